// Makes up recordings of any length for tests and benchmarks of the outputs. They are seeded, and
// shaped like a source's: a batch of frames and a round of samples each second.
import { closeSync, openSync, writeSync } from 'node:fs';
import { randomUnits } from './random.mjs';

const SECOND = 1e9;
const BOOTED = 5000 * SECOND;
const FIRST_NIGHT = Date.UTC(2026, 8, 1, 2);
const CORES = 8;

export const line = (record) => `${JSON.stringify(record)}\n`;
export const header = { type: 'header', t: 0, format: 1, tool: 'tests' };

/** Writes a recording of runs, each an iterable of records, and returns its path. */
export function writeRecording(path, ...runs) {
  const file = openSync(path, 'w');
  let text = line(header);
  for (const run of runs) {
    for (const record of run) {
      text += line(record);
      if (text.length < 1e6) continue;
      writeSync(file, text);
      text = '';
    }
  }
  writeSync(file, text);
  closeSync(file);
  return path;
}

const distances = (times, t) => times.map((time, i) => time - (times[i - 1] ?? t));

function* opening(kind, { scenario, night = 0, info }, defaults) {
  yield { type: 'run', t: BOOTED, kind, scenario, unix_ms: FIRST_NIGHT + night * 86_400_000 };
  for (const [key, value] of Object.entries({ ...defaults, ...info }))
    yield { type: 'info', t: 0, key, value };
}

/** `load` scales the work, `janks` is their number a second, and an `idle` scene draws nothing. */
const SHOPPING = [
  { name: 'Home feed', seconds: 20, load: 0.8, janks: 0.05 },
  { name: 'Search', seconds: 12, load: 0.6, janks: 0 },
  { name: 'Reading', seconds: 8, load: 0.1, idle: true },
  { name: 'Product gallery', seconds: 22, load: 1.4, janks: 0.4 },
  { name: 'Checkout', seconds: 13, load: 0.7, janks: 0.1 },
];
const THREADS = { 'example.shop': 38, RenderThread: 27, 'glide-source': 12, HeapTaskDaemon: 4 };

class Phone {
  totals = {};
  heapKb = 60_000;

  constructor(random, threads, slowdown) {
    Object.assign(this, { random, threads, slowdown });
  }

  around = (value, spread = 0.15) => value * (1 + spread * (2 * this.random() - 1));
  count = (name, more) => (this.totals[name] = (this.totals[name] ?? 0) + Math.round(more));

  *cpu(t, load) {
    const ticks = Object.values(this.threads).map((share) =>
      Math.round(Math.min(this.around(share * load * this.slowdown), 100)),
    );
    const own = ticks.reduce((sum, more) => sum + more);
    const values = {
      total_ticks: this.count('total', 100 * CORES),
      busy_ticks: this.count('busy', own * 1.3 + this.around(70)),
      overhead_ticks: this.count('overhead', this.random() * 0.8),
    };
    yield { type: 'counters', t, values };
    for (const [of, more] of [
      ['com.example.shop (4100)', own],
      ['com.example.shop:media (4188)', this.around(9 * load)],
    ])
      yield { type: 'counters', t, of, values: { cpu_ticks: this.count(of, more) } };
    const tids = ticks.map((_, i) => 4100 + i);
    yield { type: 'threads', t, tids, ticks: ticks.map((more, i) => this.count(i, more)) };
    const clocks = [900, 1400, 1700].map((mhz) =>
      Math.round(this.around(mhz * (0.5 + load / 2)) / 100),
    );
    const perCore = [0, 0, 0, 0, 1, 1, 1, 2].map((i, core) => [
      `clock_khz:cpu${core}`,
      clocks[i] * 1e5,
    ]);
    yield { type: 'sample', t, values: Object.fromEntries(perCore) };
  }

  *slowSamples(t, second, load) {
    this.heapKb = this.heapKb > 110_000 ? 64_000 : Math.round(this.heapKb + 6000 * load);
    const graphics = Math.round(this.around(50_000 + 40_000 * load, 0.03));
    const memory = { java_heap_kb: this.heapKb, native_heap_kb: 84_000, graphics_kb: graphics };
    const pss = this.heapKb + graphics + 150_000;
    const of = 'com.example.shop (4100)';
    yield { type: 'sample', t, of, values: { ...memory, pss_kb: pss, rss_kb: pss + 90_000 } };
    const warmth = 1 - Math.exp(-second / 200);
    const values = {
      battery_temp_c: Number((31 + 8 * warmth).toFixed(1)),
      cpu_temp_c: Math.round(38 + 14 * warmth + 6 * load),
      battery_level_pct: 80,
      thermal_status: 0,
      power_mw: Math.round(this.around(900 + 1500 * load)),
    };
    yield { type: 'sample', t, values };
    const received = this.count('rx', 900_000 * load * this.random() ** 2);
    yield {
      type: 'counters',
      t,
      values: { net_rx_bytes: received, net_tx_bytes: Math.round(received / 30) },
    };
  }
}

function* explain(t, intended, ms, random) {
  const stages = {
    delay: 1,
    input: 0.2,
    animation: 0.4,
    layout: 2,
    draw: 1,
    sync: 1,
    commands: 2,
    swap: 1,
  };
  const slow = ['layout', 'delay', 'sync'][Math.floor(3 * random())];
  stages[slow] = ms - 12;
  const durations = Object.entries(stages).map(([name, own]) => [name, [Math.round(own * 1e6)]]);
  yield { type: 'renders', t, intended: [intended - t], ...Object.fromEntries(durations) };
  if (slow === 'delay')
    yield { type: 'event', t: intended + 1e7, kind: 'gc', text: 'freed 18 MB', duration: 41e6 };
}

/**
 * An app's window. `stalls` maps a second to the frame time, in ms, of a frame that begins in it;
 * `extra` gives further records for the second that begins at `t`.
 */
export function* appRun(options = {}) {
  const { seed = 1, hz = 60, scenes = SHOPPING, threads = THREADS, slowdown = 1 } = options;
  const round = scenes.flatMap((scene) => Array(scene.seconds).fill(scene));
  const {
    seconds = round.length,
    stalls = {},
    extra = () => [],
    layer = 'com.example.shop/.MainActivity#412',
  } = options;
  const random = randomUnits(seed);
  const phone = new Phone(random, threads, slowdown);
  const period = Math.round(SECOND / hz);
  const source = 'SurfaceFlinger --latency';
  const about = {
    package: 'com.example.shop',
    device: 'Pixel 7',
    android: '14',
    app_version: '8.2.0',
  };
  yield* opening('app', options, { ...about, layer, frame_source: source });
  yield { type: 'missing', t: 0, key: 'gpu', reason: 'This device has no readable GPU counter.' };
  yield { type: 'sample', t: BOOTED, values: { cores: CORES, overhead_rss_kb: 820 } };
  for (const [i, name] of Object.keys(threads).entries())
    yield { type: 'thread', t: BOOTED, of: 'com.example.shop (4100)', tid: 4100 + i, name };
  yield* phone.cpu(BOOTED, 0);

  for (let second = 0, next = BOOTED + period / 2; second < seconds; second++) {
    const t = BOOTED + second * SECOND;
    const scene = round[second % round.length];
    if (scene.name && (!second || scene !== round[(second - 1) % round.length]))
      yield { type: 'scene', t, name: scene.name, edge: 'switch' };
    const janky = random() < scene.janks * slowdown;
    let stall = stalls[second] ?? (janky ? 50 + 200 * random() ** 2 : 0);
    const load = scene.load * (stall ? 1.4 : 1);
    const at = [];
    for (; next < t + SECOND; next += period) {
      if (scene.idle) continue;
      at.push(Math.round(next + 2e4 * random()));
      if (stall && next > t + 0.3 * SECOND) {
        yield* explain(t, Math.round(next), stall, random);
        next += (Math.round((stall * 1e6) / period) - 1) * period;
        stall = 0;
      } else if (random() < 0.01 * (scene.load * slowdown) ** 4) next += period;
    }
    yield { type: 'frames', t, layer, drawing: 'on_demand', period, at: distances(at, t) };
    if (second % 3 === 0) yield* phone.slowSamples(t, second, load);
    yield* phone.cpu(t + SECOND, load);
    yield* extra(second, t);
  }
  yield { type: 'end', t: BOOTED + seconds * SECOND };
}

/** A cold start with its deciding pictures. `pictures` are four JPEGs in base64. */
export function* launchRun({ ms, pictures = [], ...options }) {
  yield* opening('launch', options, {
    package: 'com.example.shop',
    device: 'Pixel 7',
    mode: 'cold',
  });
  const moments = { start: 0, first_change: 0.15, stage: 1, last_change: 1.6 };
  for (const [i, [label, share]] of Object.entries(moments).entries()) {
    const t = BOOTED + Math.round(share * ms * 1e6);
    yield { type: 'sample', t, values: { visual_progress_pct: [0, 20, 70, 100][i] } };
    if (pictures[i]) yield { type: 'picture', t, label, jpeg: pictures[i] };
  }
  const values = {
    launch_ms: ms,
    first_change_ms: 0.15 * ms,
    last_change_ms: 1.6 * ms,
    visual_error_ms: 17,
  };
  yield { type: 'result', t: BOOTED, values };
  yield { type: 'end', t: BOOTED + 3 * SECOND };
}

/** A name that is markup, script, Markdown, a format string and a formula, all at once. */
export const hostile = (what) =>
  `=1+1;@x,"${what}'></script><img src=x onerror=alert(1)>{a|b}%s\`[l](u)*<!--场景`;

/** A run in which every name that comes from outside is hostile. */
export const hostileRun = (options) =>
  appRun({
    scenario: hostile('scenario'),
    scenes: [{ name: hostile('scene'), seconds: 4, load: 1, janks: 0 }],
    threads: { [hostile('thread')]: 50 },
    layer: hostile('layer'),
    stalls: { 1: 200 },
    info: { device: hostile('device'), label: hostile('label'), note: hostile('note') },
    extra: (second, t) => [
      { type: 'event', t: t + 4e8, kind: 'crash', text: hostile('event') },
      { type: 'app_values', t, values: { [hostile('value')]: second } },
      { type: 'missing', t, key: 'gpu', reason: hostile('reason') },
      { type: 'picture', t, label: hostile('picture'), jpeg: '"><script>alert(1)</script>' },
    ],
    ...options,
  });
