// `launch` and `respond` on the test phone, against what it says that it showed.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { bootPhone, scripts, windowApp } from './support/phone.mjs';
import {
  assertNear,
  measure,
  records,
  scratch,
  silkmeter,
  start,
  until,
} from './support/silkmeter.mjs';

const FRAME_MS = 1000 / 60;
const app = windowApp.package;
const once = ['--repeat', '1', '--warmup', '0'];
const quickly = ['--rest', '1s'];
let phone;

before(async () => (phone = await bootPhone()));
after(() => phone?.stop());

const load = (profile, ofApp = {}, ofScript = {}) =>
  phone.load({
    profile,
    script: { ...scripts.window, ...ofScript, apps: [{ ...windowApp, ...ofApp }] },
  });

async function assertNothingStays() {
  await phone.waitFor(async () => {
    const { running, files } = await phone.counters();
    return running.every(({ name }) => name === 'minicap') && !files.length;
  }, 'a clean phone');
  assert.deepEqual((await phone.counters()).stateChanges, []);
}

async function run(args, options) {
  const summary = await measure(args, { env: phone.env, ...options });
  await assertNothingStays();
  return summary;
}

function assertSeen(metrics, truth, tolerance = metrics.visual_error_ms) {
  assertNear(metrics.first_change_ms, (truth.firstChangeNs - truth.ns) / 1e6, tolerance, 'first');
  assertNear(metrics.last_change_ms, (truth.lastChangeNs - truth.ns) / 1e6, tolerance, 'last');
}

const lastInput = async () => (await phone.truth()).inputs.at(-1);

test('cold starts through a trampoline are timed by the system and on the screen', async () => {
  await load('13', { launch: { fullyDrawn: true, trampoline: '.HomeActivity' } });
  const path = join(scratch(), 'launch.silk');
  const { info, runs } = await run([
    'launch',
    app,
    '--repeat',
    '2',
    '--visual',
    ...quickly,
    '-o',
    path,
  ]);
  const { launches } = await phone.truth();
  assert.deepEqual(
    launches.map(({ mode }) => mode),
    ['cold', 'cold', 'cold'],
  );
  assert.equal(runs.length, 2);
  assert.match(info.activity, /HomeActivity/);
  for (const [i, { metrics }] of runs.entries()) {
    assert.equal(metrics.launch_ms, launches[i + 1].totalMs);
    assert.equal(metrics.fully_drawn_ms, launches[i + 1].fullyDrawnMs);
    assertSeen(metrics, launches[i + 1], FRAME_MS);
    assert.ok(metrics.visual_error_ms < 1.5 * FRAME_MS);
  }
  const labels = records(path)
    .filter(({ type }) => type === 'picture')
    .map(({ label }) => label);
  assert.deepEqual(labels.slice(0, 4), ['start', 'first_change', 'stage', 'last_change']);
});

for (const [profile, mode, ms] of [
  ['15', 'warm', 300],
  ['6', 'hot', 100],
])
  test(`a ${mode} start on Android ${profile}`, async () => {
    await load(profile, { state: 'stopped' });
    const { metrics, missing } = await run([
      'launch',
      app,
      '--mode',
      mode,
      ...once,
      '--drawn-timeout',
      '0',
    ]);
    assert.equal((await phone.truth()).launches.at(-1).mode, mode);
    assert.equal(metrics.launch_ms, ms);
    assert.match(missing.fully_drawn_ms, /reportFullyDrawn/);
  });

test('a link that outlasts am start is timed by the log', async () => {
  await load('10', { launch: { timeout: true, coldMs: 1200, fullyDrawn: true } });
  const { metrics, info } = await run([
    'launch',
    app,
    '--link',
    "https://example.com/?a=1&b='2'",
    ...once,
  ]);
  assert.equal(metrics.launch_ms, 1200);
  assert.match(info.note_timeout, /timed out/);
});

test('an activity that does not exist is named', async () => {
  await load('13');
  const { code, stderr } = await silkmeter(['launch', app, '--activity', 'Nowhere'], {
    env: phone.env,
  });
  assert.equal(code, 2);
  assert.match(stderr, /Nowhere.* does not exist/);
  await assertNothingStays();
});

test('a finger is timed to the frame', async () => {
  await load('12');
  const running = start(['respond', '--touch', '--json', ...quickly], { env: phone.env });
  await until(() => running.stderr.includes('Touch the screen'), 'the prompt');
  await phone.touch(100, 300);
  const { code, stdout, stderr } = await running.done;
  assert.equal(code, 0, stderr);
  const { metrics } = JSON.parse(stdout);
  assertSeen(metrics, await lastInput(), 1);
  assertNear(metrics.visual_error_ms, FRAME_MS, 0.1);
});

test('taps are timed from their injection, not from the command', async () => {
  await load('13', {}, { inputDelayMs: 600 });
  const { runs } = await run(['respond', '--tap', '50%,50%', '--repeat', '2', ...quickly]);
  const { inputs } = await phone.truth();
  assert.equal(runs.length, 2);
  for (const [i, { metrics }] of runs.entries()) {
    // A slow phone answers slowly about its events, and the bound then says so.
    assertSeen(metrics, inputs[i], Math.max(FRAME_MS, metrics.visual_error_ms - FRAME_MS));
    assert.ok(metrics.visual_error_ms < 200);
  }
});

for (const [capture, profile, input, script] of [
  ['screenrecord without device times', '9', ['--swipe', '100,500,100,100,200']],
  ['screenrecord without device times', '4.4', ['--tap', '100,300']],
  ['minicap', '9', ['--tap', '100,300', '--minicap'], { minicap: { delayMs: 150 } }],
  ['screencap', '4.0', ['--key', 'ENTER']],
])
  test(`${capture} on Android ${profile} is within its stated bound`, async () => {
    await load(profile, {}, script);
    const { info, metrics } = await run(['respond', ...input, ...quickly]);
    assert.equal(info.capture, capture);
    assertSeen(metrics, await lastInput());
  });

test('a screen that does not respond gives a reason', async () => {
  await load('13', { response: false });
  const { metrics, missing } = await run(['respond', '--tap', '9,99', '--timeout', '1s'], {
    code: 3,
  });
  assert.equal(metrics.first_change_ms, undefined);
  assert.match(missing.first_change_ms, /never changed/);
  const { code, stderr } = await silkmeter(['respond', '--minicap'], { env: phone.env });
  assert.equal(code, 3);
  assert.match(stderr, /minicap must be running/);
});

test('nothing stays on the phone when silkmeter is killed', async () => {
  await load('13');
  const running = start(['respond', '--touch'], { env: phone.env });
  await until(() => running.stderr.includes('Touch the screen'), 'the prompt');
  running.child.kill('SIGKILL');
  await running.done;
  await assertNothingStays();
});

test('bad options are refused before a phone is looked for', async () => {
  for (const [args, said] of [
    [['--tap', '5'], /--tap takes X,Y/],
    [['--swipe', '1,2,3,4,0'], /--swipe takes/],
    [['--tap', '1,1', '--touch'], /Choose one/],
    [['--key', 'a;b'], /not an Android key/],
    [['--rest', '9s', '--timeout', '5s'], /shorter than --timeout/],
  ]) {
    const { code, stderr } = await silkmeter(['respond', ...args], { env: phone.env });
    assert.equal(code, 2);
    assert.match(stderr, said);
  }
});
