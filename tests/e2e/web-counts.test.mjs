// Pages with known stalls give the right counts, through each way to a browser.
import assert from 'node:assert/strict';
import http from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { assertNear, measure, records, root, scratch } from './support/silkmeter.mjs';
import {
  listen,
  relayTo,
  serve,
  startChromedriver,
  startChromium,
  suiteFile,
  withRetries,
} from './support/web.mjs';

const site = await serve();
after(() => site.stop());

const atLeast = (actual, least, what) =>
  assert.ok(actual >= least, `${what} is ${actual}, under ${least}`);
const atMost = (actual, most, what) =>
  assert.ok(actual <= most, `${what} is ${actual}, over ${most}`);

/** Every picture was drawn by the page, and only a busy machine keeps a drawn one from showing. */
function showsWhatWasDrawn({ frames }, { draws }) {
  atMost(frames, draws + 1, 'frames');
  atLeast(frames, draws * 0.8 - 2, 'frames');
}

/** The page knows how many vsyncs it missed; a late answer can cost the compositor a few more. */
function dropsOnlyWhatWasMissed({ dropped_frames }, { vsyncs, ticks }) {
  atMost(dropped_frames, 2 * Math.max(vsyncs - ticks, 0) + vsyncs * 0.15, 'dropped_frames');
}

const acts = {
  steady(metrics, did) {
    showsWhatWasDrawn(metrics, did);
    dropsOnlyWhatWasMissed(metrics, did);
    assertNear(metrics.refresh_hz, 60, 0.5, 'refresh_hz');
  },
  stalls(metrics, did) {
    showsWhatWasDrawn(metrics, did);
    dropsOnlyWhatWasMissed(metrics, did);
    atLeast(metrics.dropped_frames, 5 * 9, 'dropped_frames');
    atLeast(metrics.long_tasks, 5, 'long_tasks');
    atLeast(metrics.big_jank, 4, 'big_jank');
    atLeast(metrics.frame_time_max_ms, 180, 'frame_time_max_ms');
  },
  css(metrics) {
    atLeast(metrics.frames, 45, 'frames');
    atMost(metrics.frame_time_max_ms, 500, 'frame_time_max_ms');
    atMost(metrics.main_thread_fps, metrics.fps / 2, 'main_thread_fps');
    atLeast(metrics.long_tasks, 1, 'long_tasks');
  },
  idle(metrics) {
    assert.deepEqual([metrics.frames, metrics.dropped_frames ?? 0, metrics.fps], [0, 0, undefined]);
  },
  unpainted(metrics, did) {
    atLeast(did.ticks, 10, 'ticks');
    assert.deepEqual([metrics.frames, metrics.fps], [0, undefined]);
    dropsOnlyWhatWasMissed({ dropped_frames: 0, ...metrics }, did);
  },
  halfRate(metrics, did) {
    showsWhatWasDrawn(metrics, did);
    dropsOnlyWhatWasMissed(metrics, did);
    atMost(metrics.fps, 34, 'fps');
  },
  overload(metrics, did) {
    showsWhatWasDrawn(metrics, did);
    atLeast(metrics.dropped_frames, (did.vsyncs - did.draws) * 0.7, 'dropped_frames');
    atMost(metrics.fps, 34, 'fps');
  },
  passive(metrics) {
    atLeast(metrics.frames, 2 * metrics.long_tasks, 'frames');
    atMost(metrics.dropped_frames, metrics.frames, 'dropped_frames');
    atMost(metrics.main_thread_fps, metrics.fps / 2, 'main_thread_fps');
    atLeast(metrics.scroll_latency_ms_max, 1, 'scroll_latency_ms_max');
  },
  scripted(metrics, did) {
    // Tiles that come into view are shown in frames of their own.
    atMost(metrics.frames, 2 * did.draws, 'frames');
    atLeast(metrics.dropped_frames, 2 * metrics.frames, 'dropped_frames');
    atMost(metrics.fps, 20, 'fps');
  },
};

const stepsOf = (name) => [
  { open: `${site.url}/stage.html?${name}` },
  { hover: [5, 5] },
  { wait: '300ms' },
  { scene: name },
  { script: `play('${name}')` },
  ...(['passive', 'scripted'].includes(name) ? [{ scroll: 1000 }] : []),
  { script: 'tell()' },
  'end_scene',
];

/** Plays all the acts in one run, and then again those that a busy machine spoiled. */
async function playAll(options) {
  let left = Object.keys(acts);
  await withRetries(async () => {
    const suite = suiteFile({ url: `${site.url}/stage.html`, steps: left.flatMap(stepsOf) });
    const { scenes } = await measure(['run', suite, '--no-report', ...options]);
    const faults = [];
    left = left.filter((name) => {
      const { metrics } = scenes.find((scene) => scene.name === name);
      const did = site.told.findLast((told) => told.name === name);
      try {
        return acts[name](metrics, did);
      } catch (error) {
        return faults.push(`${name}: ${error.message} ${JSON.stringify(did)}`);
      }
    });
    assert.deepEqual(faults, []);
  });
}

test('nine kinds of page are counted right over the pipe', () => playAll([]));

test('and through a WebDriver behind a plain relay, with only the calls that a grid has', async (t) => {
  const driver = await startChromedriver();
  const calls = [];
  const relay = await listen(http.createServer(relayTo(driver.port, calls)));
  t.after(() => [relay, driver].forEach((each) => each.stop()));
  await playAll(['--webdriver', `${relay.url}/wd/hub/`]);
  assert.deepEqual([...new Set(calls)].sort(), [
    'DELETE /session/ID',
    'POST /session',
    'POST /session/ID/execute/sync',
    'POST /session/ID/goog/cdp/execute',
    'POST /session/ID/se/log',
  ]);
});

test('and in a browser that is already open, which is left as it was', async (t) => {
  const browser = await startChromium();
  t.after(() => browser.stop());
  await playAll(['--cdp', browser.url]);
  assert.deepEqual(
    (await browser.tabs()).map((tab) => tab.url),
    ['about:blank'],
  );
});

test('a kept trace gives the same figures when it is imported', async () => {
  const cwd = scratch();
  const page = join(root, 'examples/pages/orbits.html');
  await withRetries(async () => {
    const live = await measure(
      ['web', page, '--keep-trace', 'kept.json.gz', '-o', 'live.silk', '--force'],
      { cwd },
    );
    const imported = await measure(['import', 'kept.json.gz'], { cwd });
    const figures = ({ scenes }, name) => {
      const { frames, dropped_frames, big_jank, long_tasks } =
        scenes.find((scene) => scene.name === name)?.metrics ?? {};
      return { frames, dropped_frames, big_jank, long_tasks };
    };
    for (const name of ['smooth', 'janky'])
      assert.deepEqual(figures(imported, name), figures(live, name));
    assert.equal(imported.metrics.lcp_ms, live.metrics.lcp_ms);
    atLeast(figures(live, 'janky').big_jank, figures(live, 'smooth').big_jank + 1, 'big_jank');
    assert.ok(
      records(join(cwd, 'live.silk')).some((record) =>
        /^draw \(file:.*orbits.html:\d+\)$/.test(record.text),
      ),
    );
    assert.ok(live.metrics.cpu_pct > 0 && live.metrics.js_heap_kb > 100 && live.metrics.fcp_ms > 0);
    assert.match(live.info.rendering, /^(software|gpu)$/);
  });
});

test('a run that outgrows the trace buffer is fetched in parts, and says what it missed', async () => {
  const cwd = scratch();
  const url = `${site.url}/stage.html#forever`;
  const { info } = await measure(
    ['web', url, '--trace-buffer', '1', '-d', '5s', '-o', 'long.silk'],
    { cwd },
  );
  const all = records(join(cwd, 'long.silk'));
  const pause = all.find((record) => record.type === 'pause');
  assert.match(info.note_parts, /not observed/);
  assert.ok(all.some((record) => record.type === 'frames' && record.at && record.t < pause.t));
  assert.ok(all.some((record) => record.type === 'frames' && record.at && record.t > pause.t));
});
