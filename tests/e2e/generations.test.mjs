// Each Android version, and each oddity of a phone's sources, against what the test phone played.
import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';
import { bootPhone, frameStats, gameApp, scripts, windowApp } from './support/phone.mjs';
import {
  assertEveryFrame,
  assertLeftAlone,
  frameTimes,
  ofType,
  startRecording,
} from './support/record.mjs';
import { assertNear } from './support/silkmeter.mjs';

let phone;
before(async () => (phone = await bootPhone()));
after(() => phone?.stop());

// A recording that a failed test leaves would go on in the next one.
let current;
const begin = async (args) => (current = await startRecording(phone, args));
afterEach(() => current?.child.kill('SIGKILL'));

const other = { package: 'com.example.other', threads: 3 };
const withApp = (app, script) => ({ refreshHz: 60, apps: [app, other], ...script });
const game = (changes, script) => withApp({ ...gameApp, threads: 6, ...changes }, script);

/** Records while `act` runs, which may be steps to play, once the first readings are in. */
async function record({ profile, script = game(), args = [] }, act) {
  await phone.load({ profile, script });
  const run = await begin(['--interval', '250ms', ...args]);
  await run.waitFor((lines) => has(lines, 'net_rx_bytes') && has(lines, 'cpu_ticks'), 'readings');
  await (typeof act === 'function' ? act(run) : phone.play(act));
  return { ...(await run.stop()), lines: run.lines() };
}

const has = (lines, key) => lines.some(({ values }) => values && key in values);
const pauses = (lines) => ofType(lines, 'pause').map(({ reason }) => reason);
const subjects = (lines) =>
  new Set(lines.filter(({ values }) => values?.cpu_ticks >= 0).map(({ of }) => of.split(' ')[0]));
const sum = (items, key) => items.reduce((total, item) => total + item[key], 0);
const ownProcesses = async () =>
  (await phone.truth()).processes.filter((process) => process.package === phone.package);

function assertFigures(metrics, expected) {
  assert.deepEqual(
    Object.fromEntries(Object.keys(expected).map((key) => [key, metrics[key]])),
    expected,
  );
}

/** For where a busy machine may starve the poll: each frame is either recorded or counted as lost. */
async function assertFramesAddUp(lines, metrics) {
  const times = frameTimes(lines);
  const { frames } = await phone.truth();
  const shown = frames.map(({ ns }) => ns).filter((ns) => ns >= times[0] && ns <= times.at(-1));
  const holes = ofType(lines, 'pause').filter(({ reason }) => reason === 'lost');
  const seen = shown.filter((ns) => !holes.some(({ t, until }) => ns > t && ns < until));
  assert.deepEqual(times, seen);
  assert.ok(metrics.frames_lost > 0 || seen.length === shown.length);
  return shown.length - seen.length;
}

const stalls = [{ draw: 300 }, { stall: 200 }, { draw: 300 }, { stall: 100 }, { draw: 300 }];

describe('each version', () => {
  const versions = [
    ['4.0', { frames: /Android 4\.0/, parts: false, status: false }],
    ['4.4', { layer: /^SurfaceView$/, parts: false, status: false }],
    ['6', { layer: /^SurfaceView$/, status: false }],
    ['9', { layer: /^SurfaceView - .*\$GameActivity#0$/, status: false, gpu: true }],
    ['10', { layer: /^SurfaceView - .*#0$/ }],
    ['12', { layer: /\(BLAST\)#0$/, polls: 2 }],
    ['13', { layer: /\(BLAST\)#\d{3}/, gpu: true }],
    ['14-qpr3', { frames: /--timestats/, gpu: true }],
    ['15', { layer: /^SurfaceView\[.*\(BLAST\)#\d+$/, gpu: true }],
    ['16', { layer: /^[0-9a-f]+ SurfaceView\[.*@0\(BLAST\)#\d+$/, gpu: true }],
  ];
  for (const [profile, expected] of versions) {
    const { layer, frames, parts = true, status = true, gpu = false, polls } = expected;
    test(`Android ${profile} gives each figure of a game, or a reason and never a zero`, async () => {
      const { info, metrics, missing, lines } = await record({ profile }, [
        { traffic: { rx: 50_000, tx: 7000 } },
        { traffic: { rx: 900_000, tx: 900_000, package: other.package } },
        { log: 'level_ms=42' },
        ...stalls,
      ]);
      if (layer) {
        await assertEveryFrame(phone, lines, metrics);
        assert.match(info.layer, layer);
        assertFigures(metrics, { jank: 2, big_jank: 1 });
      } else {
        assert.match(missing.fps, frames);
        assert.match(missing.frames, frames);
      }
      const processes = await ownProcesses();
      assertFigures(metrics, {
        pss_kb_max: sum(processes, 'pssKb'),
        java_heap_kb_max: parts ? sum(processes, 'javaKb') : undefined,
        threads: sum(processes, 'threads'),
        net_rx_bytes: 50_000,
        net_tx_bytes: 7000,
        battery_temp_c: 30.5,
        cpu_temp_c: 45.5,
        thermal_status: status ? 0 : undefined,
        gpu_pct: gpu ? 40 : undefined,
        level_ms: 42,
        restarts: 0,
        crashes: 0,
      });
      assert.match(missing.power_mw, /charging/);
      assert.ok(gpu || missing.gpu_pct);

      const { dumps, appWork, programs } = await phone.counters();
      assert.equal(dumps['netstats --poll'], polls);
      assert.equal(programs.dumpsys ?? programs.logcat, undefined);
      if (layer) assert.equal(appWork, 0);
      await assertLeftAlone(phone);
    });
  }
});

describe('frames', () => {
  test('readings do not stop at 60: the rate goes from 60 to 144 and 240 Hz', async () => {
    const { metrics, lines } = await record({}, async (run) => {
      await phone.play([{ draw: 500 }, { refresh: 144 }]);
      await run.catchUp();
      await phone.play([{ refresh: 240 }, { draw: 1500 }]);
    });
    await assertFramesAddUp(lines, metrics);
    const fastest = ofType(lines, 'frames').filter(({ period }) => period < 5e6);
    assert.ok(
      fastest.slice(1, -1).some(({ at }) => at.length < 100),
      'polls that keep ahead of the ring',
    );
    const rates = new Set(ofType(lines, 'frames').map(({ period }) => Math.round(1e9 / period)));
    assert.deepEqual([...rates], [60, 144, 240]);
  });

  test('a new activity and a rotation are followed, also under the same layer name', async () => {
    const { metrics, lines } = await record({ profile: '10' }, async (run) => {
      for (const step of [{ activity: '.Level' }, { rotate: true }]) {
        await phone.play([step, { draw: 300 }]);
        await run.catchUp();
      }
    });
    await assertEveryFrame(phone, lines, metrics);
  });

  test('no FPS with the app closed: the background and a dark screen are no stalls', async () => {
    const { metrics, lines } = await record({}, async (run) => {
      for (const [leave, reason, back] of [
        [{ state: 'background' }, 'background', { state: 'front' }],
        [{ screen: 'off' }, 'screen_off', { screen: 'on' }],
      ]) {
        await phone.play([{ draw: 200 }, leave]);
        await run.waitFor((all) => pauses(all).includes(reason), reason);
        await phone.play([back, { draw: 200 }]);
      }
    });
    await assertEveryFrame(phone, lines, metrics);
    assert.equal(metrics.jank, 0);
  });

  for (const [place, changes] of [
    ['in split screen without the focus', { state: 'split' }],
    ['on a second display', { display: 1 }],
  ])
    test(`a long stall ${place} is a stall`, async () => {
      const script = {
        apps: [
          { ...gameApp, ...changes },
          { ...other, state: 'front' },
        ],
      };
      const { metrics, lines } = await record({ script, args: [gameApp.package] }, [
        { draw: 200 },
        { stall: 1000 },
        { draw: 200 },
      ]);
      await assertEveryFrame(phone, lines, metrics);
      assert.equal(metrics.big_jank, 1);
    });

  test('a smooth window is never asked; a stall is told from idle time by gfxinfo', async () => {
    const script = withApp({ ...windowApp, steps: [{ draw: 600_000 }] });
    await record({ script }, (run) => run.catchUp());
    assert.equal((await phone.counters()).appWork, 0);

    const { metrics } = await record({ script: scripts.window }, [
      { draw: 300 },
      { idle: 400 },
      { draw: 300 },
      { stall: 900 },
      { draw: 300 },
    ]);
    assertFigures(metrics, { jank: 1, frames_lost: 0 });
    assertNear(metrics.frame_time_max_ms, 900, 1);
    assert.ok(metrics.render_time_ms > 0);
  });

  test('where no layer is listed, a window is measured by framestats', async () => {
    const setup = { profile: '14-qpr3', script: scripts.window };
    const { info, metrics, lines } = await record(setup, [...stalls, { idle: 100 }]);
    const [{ t: start }] = ofType(lines, 'run');
    const { frames } = await phone.truth();
    const expected = frameStats(frames.filter(({ ns }) => ns > start));
    assert.equal(info.frame_source, 'gfxinfo framestats');
    assertFigures(metrics, { frames: expected.frames, jank: 2, big_jank: 1 });
    assertNear(metrics.fps, expected.fps, 0.1);
  });

  test('before framestats, the table in ms gives render times and a reason', async () => {
    const setup = { profile: { base: '4.4', layers: false }, script: scripts.window };
    const { info, metrics, missing } = await record(setup, async (run) => {
      await phone.waitFor(async () => (await phone.counters()).dumps.gfxinfo, 'the first dump');
      await phone.play([{ draw: 500 }]);
      await run.waitFor((lines) => ofType(lines, 'renders').length, 'renders');
    });
    assert.equal(info.frame_source, 'gfxinfo table');
    assert.ok(metrics.render_time_ms > 0);
    assert.match(missing.fps, /not when it was shown/);
  });

  test('timestats counts a 144 Hz game past 125 fps, and is turned off again', async () => {
    const setup = { profile: '14-qpr3', script: game({}, { refreshHz: 144 }) };
    const { info, metrics, missing } = await record({ ...setup, args: ['--timestats'] }, () =>
      phone.waitFor(
        async () => (await phone.counters()).dumps['SurfaceFlinger --timestats'] >= 5,
        'four dumps',
      ),
    );
    assert.equal(info.frame_source, 'SurfaceFlinger --timestats');
    assertNear(metrics.fps, 144, 3);
    assert.match(missing.jank, /without their times/);
    const { stateChanges } = await phone.counters();
    assert.match(JSON.stringify(stateChanges), /^[^,]*-enable[^,]*,[^,]*-disable[^,]*$/);
  });

  test('an overrun ring is a counted hole and no jank', async () => {
    const { metrics, lines } = await record({ script: scripts.game }, async (run) => {
      await run.catchUp();
      await phone.hang('SurfaceFlinger');
      await phone.play([{ draw: 1600 }]);
      await phone.restore('SurfaceFlinger');
      await run.catchUp();
    });
    const lost = await assertFramesAddUp(lines, metrics);
    assert.ok(lost > 0);
    assertNear(metrics.frames_lost, lost, 2);
    assert.equal(metrics.small_jank, 0);
  });

  test('a reason instead of a zero: an app that is stopped, hidden or idle, a wrong layer', async () => {
    const idle = { apps: [{ ...windowApp, steps: [{ idle: 600_000 }] }] };
    const found = (lines) => has(lines, 'cpu_ticks');
    const hidden = (lines) => found(lines) && pauses(lines).includes('background');
    for (const [script, args, ready, reason] of [
      [game({ state: 'stopped' }), [], () => true, /not running/],
      [game({ state: 'background' }), [], hidden, /in the background/],
      [game(), ['--layer', 'Nothing'], found, /no layer with frames matches 'Nothing'/],
      [idle, [], found, /drew nothing/],
    ]) {
      await phone.load({ script });
      const run = await begin([phone.package, ...args]);
      await run.waitFor(ready, 'the first readings');
      run.child.kill('SIGINT');
      await run.done;
      const { metrics, missing } = JSON.parse(run.stdout);
      assert.equal(metrics.fps, undefined);
      assert.match(missing.fps, reason);
    }
  });

  test('without binder, dumpsys gives the same figures', async () => {
    const { metrics, lines } = await record({ profile: { binder: false } }, async (run) => {
      await run.catchUp();
      await phone.play(stalls);
      await run.waitFor((all) => all.filter((line) => line.values?.pss_kb).length >= 2, 'memory');
    });
    await assertFramesAddUp(lines, metrics);
    assert.equal(metrics.pss_kb_max, sum(await ownProcesses(), 'pssKb'));
    assert.ok((await phone.counters()).programs.dumpsys > 0);
  });
});

describe('processes', () => {
  const restarted = (run, count) =>
    run.waitFor(
      (lines) => ofType(lines, 'event').filter(({ kind }) => kind === 'restart').length === count,
      'the restart',
    );

  test('CPU stays in range across restarts, with the pid reused by the app or another', async () => {
    const { metrics, lines } = await record({ script: game({ cpuPct: 20 }) }, async (run) => {
      await phone.play([{ restart: 200, pid: 'same' }]);
      await restarted(run, 1);
      await phone.play([{ restart: 200, pid: 'stranger' }, { crash: true }, { start: true }]);
      await run.waitFor((all) => all.some(({ kind }) => kind === 'crash'), 'the crash');
      await phone.play([{ anr: true }, { gc: 30 }, { skipped: 31 }]);
      await run.catchUp();
    });
    assert.ok(metrics.restarts >= 2);
    assertFigures(metrics, { crashes: 1, anrs: 1, jank: 0 });
    assert.deepEqual([...subjects(lines)], [gameApp.package, `${gameApp.package}:remote`]);
    assert.ok(metrics.cpu_pct > 0 && metrics.cpu_pct_max <= 100);
    const events = Object.fromEntries(ofType(lines, 'event').map((event) => [event.kind, event]));
    assert.equal(events.gc.duration, 30e6);
    assert.equal(events.skipped_frames.value, 31);
  });

  test("each thread's time is the kernel's, and an offline core still counts", async () => {
    const { metrics, lines } = await record({}, async (run) => {
      await phone.play([{ core: 1, online: false }, { cpu: 40, thread: 'Loader' }, { draw: 800 }]);
      await phone.play([{ cpu: 0, thread: 'Loader' }, { draw: 200 }]);
      await run.waitFor((all) => all.some((line) => line.values?.['clock_khz:cpu1'] === 0), 'it');
      await phone.play([{ core: 1, online: true }]);
      await run.catchUp();
    });
    const { tid } = ofType(lines, 'thread').find(({ name }) => name === 'Loader');
    const last = ofType(lines, 'threads').findLast(({ tids }) => tids.includes(tid));
    const [ns] = (await phone.root(`cat /proc/${tid}/schedstat`)).stdout.split(' ');
    assert.equal(last.ticks[last.tids.indexOf(tid)], Math.floor(ns / 1e7));
    const totals = lines.filter(({ values }) => values?.total_ticks);
    const [from, to] = [totals[0], totals.at(-2)];
    const ticks = to.values.total_ticks - from.values.total_ticks;
    assertNear(ticks / ((to.t - from.t) / 1e7), 2, 0.3, 'cores that were counted');
    assert.ok(metrics.cpu_normalized_pct > 0 && metrics.cpu_normalized_pct < metrics.cpu_pct);
  });

  test('work in a work profile, under other names and isolated uids, is all counted', async () => {
    const processes = [{ name: 'org.engine.audio' }, { name: ':sandbox0', uid: 1099001 }];
    const personal = { package: gameApp.package, uid: 10100, state: 'background', threads: 3 };
    const app = { ...gameApp, uid: 10100, user: 10, processName: 'org.engine.main', processes };
    const { metrics, lines } = await record({ script: { apps: [app, personal] } }, async (run) => {
      await phone.play([{ traffic: { rx: 4000, tx: 1 } }, { restart: 200 }]);
      await restarted(run, 1);
      await run.waitFor((all) => all.filter((line) => line.values?.pss_kb).length >= 6, 'memory');
    });
    assert.deepEqual(
      subjects(lines),
      new Set(['org.engine.main', 'org.engine.audio', `${gameApp.package}:sandbox0`]),
    );
    assert.equal(metrics.net_rx_bytes, 4000);
  });

  test("a WebView's renderer is counted, and another app's is not", async () => {
    const renderer = (name, uid) => [{ name: `com.android.webview:sandboxed_process${name}`, uid }];
    const apps = [
      { ...windowApp, processes: renderer('0', 99001) },
      { ...other, processes: renderer('1', 99002) },
    ];
    const { metrics, lines } = await record({ script: { apps } }, (run) =>
      run.waitFor(
        (all) => all.some(({ of, values }) => /webview/.test(of) && values?.pss_kb),
        'it',
      ),
    );
    assert.deepEqual([...subjects(lines)], [windowApp.package, apps[0].processes[0].name]);
    assert.equal(metrics.pss_kb_max, sum(await ownProcesses(), 'pssKb'));
  });

  test('an app that shares its uid is not charged with its sibling', async () => {
    const script = { apps: [gameApp, other].map((app) => ({ ...app, uid: 10100, threads: 3 })) };
    const { info, lines } = await record({ script }, []);
    assert.deepEqual([...subjects(lines)], [gameApp.package, `${gameApp.package}:remote`]);
    assert.match(info.note_traffic, /shares its uid/);
  });
});

describe('the device', () => {
  test('traffic that needs a forced poll is read at the start, the edges and the end', async () => {
    const polled = (count) => (lines) =>
      lines.filter(({ values }) => values && 'net_rx_bytes' in values).length === count;
    const { metrics, scenes } = await record({ profile: '12' }, async (run) => {
      await phone.play([{ traffic: { rx: 1000, tx: 1 } }, { draw: 500 }, { log: 'begin load' }]);
      await run.waitFor(polled(2), 'the poll at the scene');
      await phone.play([{ traffic: { rx: 80_000, tx: 1 } }, { draw: 500 }]);
    });
    assert.equal(metrics.net_rx_bytes, 81_000);
    assertNear(scenes[0].metrics.net_rx_bytes, 80_000, 1000);
    assert.equal((await phone.counters()).dumps['netstats --poll'], 3);
  });

  test('on battery there is power; without a thermal HAL the zones are read', async () => {
    const script = game({}, { battery: { plugged: false, currentUa: -500_000, voltageMv: 4000 } });
    const profile = { base: '13', thermalHal: false, thermalZones: true };
    const { info, metrics, missing } = await record({ profile, script }, []);
    assertFigures(metrics, { power_mw: 2000, cpu_temp_c: 45.5 });
    assert.equal(info.thermal_source, 'thermal zones');
    assert.match(missing.thermal_status, /no sensors/);
  });

  test('a dump that hangs and a service that dies stop no other metric', async () => {
    await phone.load({ script: game() });
    await phone.hang('meminfo');
    await phone.killService('battery');
    const run = await begin([]);
    await phone.play(stalls);
    const { metrics, missing } = await run.stop();
    await assertEveryFrame(phone, run.lines(), metrics);
    assert.match(missing.pss_kb, /does not answer/);
    assert.match(missing.battery_temp_c, /is not running/);
    assert.ok(metrics.rss_kb > 0);
    assert.equal((await phone.counters()).dumps.meminfo ?? 1, 1);
    await phone.restore('meminfo');
    await assertLeftAlone(phone);
  });

  test('suspend and jumps of the wall clock move no frame and no marker', async () => {
    const { metrics, lines } = await record({}, async (run) => {
      await phone.suspend(500);
      for (const [i, seconds] of [3600, -7200].entries()) {
        await phone.jumpClock(seconds);
        await phone.play([{ draw: 100 }, { log: `scene after ${seconds}` }]);
        await run.waitFor((all) => ofType(all, 'scene')[i], 'the marker');
      }
    });
    await assertEveryFrame(phone, lines, metrics);
    const logged = (await phone.truth()).events.filter(({ tag }) => tag === 'silkmeter');
    ofType(lines, 'scene').forEach(({ t }, i) => assertNear(t, logged[i].ns, 1e8, 'a marker'));
  });
});
