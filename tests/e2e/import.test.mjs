import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  assertNear,
  dataPath,
  measure,
  needsData,
  program,
  scratch,
  silkmeter,
} from './support/silkmeter.mjs';

const real = needsData('device-output/INDEX.tsv');
const realFile = (name) => dataPath(`device-output/${name}`);
const imported = (args, code = 0) => measure(['import', '--no-report', ...args], { code });

function saved(content, name = 'dump.txt') {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

/** The metric that each of the index's values becomes, for the kinds that `import` takes. */
const METRICS = {
  latency: { frames: 'frames', fps: 'fps', max_interval_ms: 'frame_time_max_ms' },
  gfxinfo: {
    total_frames: 'hwui_frames',
    janky_frames: 'hwui_janky_frames',
    p90_ms: 'hwui_p90_ms',
  },
  meminfo: {
    total_pss_kb: 'pss_kb',
    java_heap_kb: 'java_heap_kb',
    native_heap_kb: 'native_heap_kb',
    graphics_kb: 'graphics_kb',
  },
  battery: { level: 'battery_level_pct', temperature_c: 'battery_temp_c' },
  thermal: {
    status: 'thermal_status',
    cpu_max_c: 'cpu_temp_c',
    gpu_max_c: 'gpu_temp_c',
    battery_max_c: 'battery_temp_c',
    skin_max_c: 'skin_temp_c',
  },
  'am-start': { total_ms: 'launch_ms' },
};

function index() {
  const rows = readFileSync(realFile('INDEX.tsv'), 'utf8').trim().split('\n').slice(1);
  return rows.map((row) => {
    const cells = row.split('\t');
    const pairs = cells.at(-1).split('; ');
    const expected = Object.fromEntries(pairs.map((pair) => pair.split('=')));
    return { file: cells[0], keys: METRICS[cells[0].split('/')[0]], expected };
  });
}

function exitCodeFor({ file, keys, expected }) {
  if (!readFileSync(realFile(file)).length) return 2;
  const hasFigure = Object.keys(keys).some((key) => Number(expected[key]) > 0);
  return hasFigure || expected.profile_ms_rows ? 0 : 3;
}

test('real phones’ dumps give their expected values', real, async () => {
  for (const row of index().filter(({ keys }) => keys)) {
    const { file, keys, expected } = row;
    const code = exitCodeFor(row);
    const { metrics, missing } = await imported([realFile(file)], code);
    for (const [name, key] of Object.entries(keys)) {
      const what = `${key} of ${file}`;
      if (expected[name] === 'none') assert.equal(metrics[key], undefined, what);
      else if (Number(expected[name])) assertNear(metrics[key], expected[name], 0.011, what);
      else if (name in expected && !code) assert.equal(metrics[key], 0, what);
    }
    if (expected.period_ns) assertNear(metrics.refresh_hz, 1e9 / expected.period_ns, 0.051, file);
    if (expected.fps === 'none') assert.match(missing.fps, /--list/);
    if (code) assert.ok(Object.keys(missing).length, `${file} gives a reason`);
  }
});

test('no other kind of output is mistaken for one that it takes', real, async () => {
  for (const { file } of index().filter(({ keys }) => !keys)) {
    const { code, stderr } = await silkmeter(['import', realFile(file)]);
    assert.equal(code, 2, file);
    assert.match(stderr, /not a file that silkmeter imports/);
  }
});

test('dumps read the same however they were saved', real, async () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  const ways = {
    powershell: utf16,
    bigEndian: (text) => utf16(text).swap16(),
    byteOrderMark: (text) => `\ufeff${text.trimEnd()}`,
    oldAdbOnWindows: (text) => text.replaceAll('\n', '\r\r\n'),
    prompt: (text) => `\nPS C:\\Users\\me> adb shell dumpsys\n${text}\nPS C:\\Users\\me> `,
    webPage: (text) => text.replace(/[ \t]/g, '\u00a0').replaceAll('\n', '\n\n'),
  };
  const files = [
    'latency/oneplus6-excerpt-283ms-gap.txt',
    'gfxinfo/a9-sunmi-t2s-launcher-framestats.txt',
    'meminfo/a14-t865.txt',
    'battery/a8-pixel.txt',
    'thermal/a10-pixel.txt',
    'am-start/camera-cold.txt',
  ].map(realFile);
  const { metrics } = await imported(files);
  for (const key of ['fps', 'hwui_frames', 'pss_kb', 'battery_level_pct', 'launch_ms'])
    assert.ok(metrics[key] > 0, key);
  for (const [way, save] of Object.entries(ways)) {
    const copies = files.map((file) => saved(save(readFileSync(file, 'utf8'))));
    assert.deepEqual((await imported(copies)).metrics, metrics, way);
  }
});

const PERIOD = 10_000_000;
/** A poll that shows the frames of the given vsyncs, at 100 Hz. */
function poll(from, to) {
  const times = Array.from({ length: to - from }, (_, i) => 5e12 + (from + i) * PERIOD);
  return `${PERIOD}\n${times.map((at) => `${at - 9}\t${at}\t${at - 5}\n`).join('')}\n`;
}

test('polls are merged without doubles, from one file or many in any order', async () => {
  const polls = Array.from({ length: 30 }, (_, i) => poll(i * 100, i * 100 + 127));
  const pasted = await imported([saved(polls.join(''))]);
  assert.equal(pasted.metrics.frames, 3027);
  assert.equal(pasted.metrics.fps, 100);
  const files = polls.map((text, i) => [String(i), saved(text)]).sort();
  assert.deepEqual((await imported(files.map(([, path]) => path))).metrics, pasted.metrics);
});

test('a dump may come through a pipe', () => {
  const script = 'cat "$1" | "$0" import /dev/stdin --json --no-report';
  const printed = execFileSync('sh', ['-c', script, program, saved(poll(0, 50))], {
    cwd: scratch(),
    stdio: 'pipe',
  });
  assert.equal(JSON.parse(printed).metrics.frames, 50);
});

test('frames between two polls that do not meet are lost, and no jank', async () => {
  const { metrics } = await imported([saved(poll(0, 127) + poll(177, 304))]);
  assert.deepEqual([metrics.fps, metrics.jank, metrics.frames_lost], [100, 0, 50]);
});

test('dumps that are far apart are repeats', async () => {
  const { runs } = await imported([saved(poll(0, 50)), saved(poll(90_000, 90_030))]);
  assert.deepEqual(
    runs.map((run) => run.metrics.frames),
    [50, 30],
  );
});

test('framestats gives frames, and tells a stall from idle time', async () => {
  const row = (vsync, ms) => `0,${5e12 + vsync * PERIOD},${5e12 + vsync * PERIOD + ms * 1e6},\n`;
  const burst = (from) => Array.from({ length: 20 }, (_, i) => row(from + i, 4)).join('');
  const header = '---PROFILEDATA---\nFlags,IntendedVsync,FrameCompleted,\n';
  const text = header + burst(0) + row(20, 195) + burst(40) + burst(100);
  const { metrics } = await imported([saved(text + text)]);
  assert.deepEqual([metrics.frames, metrics.jank, metrics.frame_time_max_ms], [61, 1, 200]);
});

const memory = (name, kb) => `** MEMINFO in pid 7 [${name}] **\n  TOTAL ${kb} 1 1\n`;

test('an app’s processes are summed, and its readings averaged', async () => {
  const reading = (kb) => memory('a.b', kb) + memory('a.b:remote', 50);
  const { metrics, info } = await imported([saved(reading(100) + reading(300))]);
  assert.deepEqual([info.package, metrics.pss_kb, metrics.pss_kb_max], ['a.b', 250, 350]);
});

test('different apps are never added up', async () => {
  const path = saved(memory('a.b', 100) + memory('c.d', 900));
  assert.match((await imported([path], 2)).info.error, /a\.b and c\.d.*--package/);
  assert.equal((await imported([path, '--package', 'c.d'])).metrics.pss_kb, 900);
  assert.match((await imported([path, '--package', 'e.f'], 3)).missing.pss_kb, /no process/);
});

test('each launch is a run, and one that launched nothing has no time', async () => {
  const launch = (ms) => `Status: ok\nLaunchState: COLD\nActivity: a.b/.M\nTotalTime: ${ms}\n`;
  const { metrics, runs, info } = await imported([saved([300, 900, 0, 400].map(launch).join(''))]);
  assert.deepEqual([metrics.launch_ms, runs.length, info.mode], [400, 4, 'cold']);
  assert.match(runs[2].missing.launch_ms, /in front already/);
});

test('a dump without data gives a reason and exit code 3', async () => {
  const cases = [
    ['No process found for: a.b\n', 'pss_kb', /running/],
    ['Starting: Intent { cmp=a.b/.M }\n', 'launch_ms', /-W/],
    ['  (UPDATES STOPPED -- use reset)\n  level: 5\n', 'battery_level_pct', /battery reset/],
    ['Thermal Status: 0\nHAL Ready: false\n', 'cpu_temp_c', /HAL Ready/],
  ];
  for (const [text, key, reason] of cases) {
    const { metrics, missing } = await imported([saved(text)], 3);
    assert.deepEqual(metrics, {});
    assert.match(missing[key], reason);
  }
});

test('one bad file among good ones is named, and leaves no recording', async () => {
  const cases = [
    [saved('\n', 'blank.txt'), /blank\.txt is empty/],
    [saved('name,age\n1 2 3\n', 'people.csv'), /people\.csv is not a file that/],
    [saved('adb: no devices/emulators found\n'), /no devices\/emulators/],
    [join(scratch(), 'absent.txt'), /Cannot read .*absent\.txt/],
  ];
  for (const [path, message] of cases) {
    const { code, stderr, cwd } = await silkmeter([
      'import',
      saved(poll(0, 9)),
      path,
      '-o',
      'a.silk',
    ]);
    assert.equal(code, 2);
    assert.match(stderr, message);
    assert.equal(existsSync(join(cwd, 'a.silk')), false);
  }
});
