// `record` and `mark` on a phone that behaves.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { bootPhone, scripts } from './support/phone.mjs';
import {
  agents,
  assertEveryFrame,
  assertLeftAlone,
  ofType,
  sampleTimes,
  startRecording,
} from './support/record.mjs';
import { assertNear, measure, program, records, scratch, silkmeter } from './support/silkmeter.mjs';

let phone;
before(async () => (phone = await bootPhone()));
after(() => phone?.stop());

const loadGame = (profile = '13') => phone.load({ profile, script: scripts.game });
const sceneNames = ({ scenes }) => scenes.map(({ name }) => name);
const sum = (items, key) => items.reduce((total, item) => total + item[key], 0);

async function mark(...args) {
  const result = await silkmeter(['mark', ...args], { env: phone.env });
  assert.equal(result.code, 0, result.stderr);
}

for (const bits of [64, 32]) {
  test(`FPS 0 or 60 in a game: a ${bits}-bit agent sees each frame at 120 Hz, and a restart`, async () => {
    await loadGame({ base: '13', abis: String(bits) });
    const recording = await startRecording(phone);
    await recording.catchUp();
    const running = await agents(phone);
    assert.deepEqual(new Set(running.map((agent) => agent.bits)), new Set([bits]));
    const { programCount } = await phone.counters();
    await phone.play([
      ...[60, 100, 200].flatMap((stall) => [{ draw: 200 }, { stall }]),
      { draw: 200 },
      { restart: 400 },
      { draw: 400 },
      { stall: 900 },
      { draw: 200 },
    ]);
    await recording.catchUp();
    assert.equal((await phone.counters()).programCount, programCount, 'programs started');
    const { info, metrics } = await recording.stop();

    await assertEveryFrame(phone, recording.lines(), metrics);
    assert.deepEqual([metrics.small_jank, metrics.jank, metrics.big_jank], [4, 3, 2]);
    assert.equal(metrics.restarts, 1);
    assertNear(metrics.refresh_hz, 120, 0.01);
    assert.equal(info.package, phone.package);
    assert.equal(info.serial, phone.serial);
    assert.match(info.layer, /\(BLAST\)/, 'the layer that draws, not its container of zeros');
    assert.equal((await phone.counters()).appWork, 0);
    await assertLeftAlone(phone);
  });
}

test("too little memory, a stranger's traffic: all its processes count, and only they", async () => {
  await loadGame();
  const recording = await startRecording(phone, [phone.package, '--interval', '250ms']);
  await recording.catchUp();
  await phone.play([
    { traffic: { rx: 70_000, tx: 9_000 } },
    { traffic: { rx: 500_000, tx: 40_000, package: 'com.example.other' } },
  ]);
  await recording.waitFor((lines) => sampleTimes(lines).length > 6, 'samples');
  const { metrics } = await recording.stop();

  const processes = (await phone.truth()).processes.filter((one) => one.package === phone.package);
  assert.equal(processes.length, 2);
  assert.equal(metrics.pss_kb_max, sum(processes, 'pssKb'));
  assert.equal(metrics.uss_kb_max, sum(processes, 'ussKb'));
  assert.equal(metrics.threads_max, sum(processes, 'threads'));
  assert.deepEqual([metrics.net_rx_bytes, metrics.net_tx_bytes], [70_000, 9_000]);
  assert.ok(metrics.device_net_rx_bytes >= 570_000);
  assert.ok(metrics.cpu_pct <= metrics.system_cpu_pct + 1 && metrics.system_cpu_pct <= 100);
  assert.equal(metrics.battery_temp_c, 30.5);
  assert.ok(metrics.overhead_rss_kb > 0 && metrics.overhead_rss_kb < 2048);
  const times = sampleTimes(recording.lines());
  assert.ok(Math.min(...times.slice(1).map((t, i) => t - times[i])) < 0.5e9, '--interval');
});

test("marks and the app's own markers make scenes and metrics; other log text stays out", async () => {
  await loadGame();
  const recording = await startRecording(phone, [
    ...['--log-metric', String.raw`decode_ms=decoded in (\d+) ms`],
    ...['--log-scene', String.raw`entering (\w+)`],
  ]);
  const awkward = '-商店 $(id) "it\'s"';
  const scenes = (count) =>
    recording.waitFor((lines) => ofType(lines, 'scene').length === count, `${count} marks`);
  await recording.catchUp();
  await mark('menu');
  await scenes(1);
  await phone.play([{ draw: 200 }, { stall: 200 }, { draw: 200 }]);
  await mark(awkward.slice(1));
  await mark('--end');
  await scenes(3);
  await phone.play([
    { log: 'entering castle', tag: 'Game' },
    { draw: 100 },
    { log: 'decoded in 12 ms', tag: 'Codec' },
    { log: 'boot_ms=345' },
    { log: 'password hunter2', tag: 'Game' },
    { draw: 100 },
  ]);
  await recording.waitFor((lines) => ofType(lines, 'app_values').length === 2, 'app values');
  const summary = await recording.stop();

  assert.deepEqual(sceneNames(summary), ['menu', awkward.slice(1), 'castle']);
  assert.equal(summary.scenes[0].metrics.big_jank, 1);
  assert.equal(summary.scenes[2].metrics.big_jank, 0);
  assert.deepEqual([summary.metrics.decode_ms, summary.metrics.boot_ms], [12, 345]);
  assert.doesNotMatch(readFileSync(recording.path, 'utf8'), /hunter2/);
  await assertLeftAlone(phone);
});

test('a wrapped command knows its phone, marks its own recording only, and may fail', async () => {
  await loadGame();
  const bystander = await startRecording(phone);
  const script = '"$0" mark inside; adb shell echo on "$ANDROID_SERIAL"; exit 7';
  const wrapped = await startRecording(phone, ['--', 'sh', '-c', script, program]);
  const summary = await wrapped.finish(3);
  assert.deepEqual(sceneNames(summary), ['inside']);
  assert.match(summary.info.error, /sh ended with status 7/);
  assert.ok(wrapped.stderr.includes(`on ${phone.serial}\n`), 'its output stays out of --json');

  await bystander.catchUp();
  const other = await bystander.stop();
  assert.deepEqual(sceneNames(other), []);
  await assertEveryFrame(phone, bystander.lines(), other.metrics);
  await assertLeftAlone(phone);
});

test('a clean stop in CI: --duration ends the run and the command, with plain lines', async () => {
  await loadGame();
  const args = ['record', '--duration', '4s', '--', 'sh', '-c', 'echo said; sleep 600; true'];
  const { code, cwd, stdout, stderr } = await silkmeter(args, { env: phone.env });
  assert.equal(code, 0, stderr);
  assert.match(stdout, /^said\n[^]*Frame rate/);
  assert.match(stderr, /^0:0\d .*janks 0/m);
  assert.ok(![...'\r\x1b'].some((control) => (stdout + stderr).includes(control)));
  const silk = readdirSync(cwd).find((name) => name.endsWith('.silk'));
  assert.ok(existsSync(join(cwd, silk.replace(/silk$/, 'html'))), 'the report');
  const lines = records(join(cwd, silk));
  assert.equal(ofType(lines, 'end')[0].t - ofType(lines, 'run')[0].t, 4e9);
  await assertLeftAlone(phone);
});

test('a terminal gets one line that is redrawn', async () => {
  await loadGame();
  const command = '"$SILKMETER" record --duration 3s --no-report';
  const { status, stdout } = spawnSync('script', ['-qec', command, '/dev/null'], {
    cwd: scratch(),
    env: { ...process.env, ...phone.env, SILKMETER: program, SHELL: '/bin/sh' },
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  assert.equal(status, 0, stdout);
  const withFigures = stdout.split('\n').filter((line) => /janks \d/.test(line));
  assert.equal(withFigures.length, 1);
  assert.ok(withFigures[0].match(/janks \d/g).length > 1);
});

test('--layer overrides the choice, and an old adbd with CRLF and no status will do', async () => {
  await loadGame('6');
  const args = ['record', '--no-report', '--duration', '1500ms', '--layer', 'StatusBar'];
  const { info } = await measure(args, { env: phone.env });
  assert.deepEqual([info.package, info.layer, info.android[0]], [phone.package, 'StatusBar', '6']);
  const missing = await silkmeter(['record', 'com.example.absent'], { env: phone.env });
  assert.equal(missing.code, 2);
  assert.match(missing.stderr, /com.example.absent is not installed/);
  await assertLeftAlone(phone);
});

test('a phone whose properties name no ABI is asked for its kernel', async () => {
  await loadGame({ base: '13', props: { 'ro.product.cpu.abilist': 'unknown' } });
  const args = ['record', '--no-report', '--duration', '500ms'];
  assert.equal((await measure(args, { env: phone.env })).metrics.duration_s, 0.5);
});

test('several phones at once are runs of one recording, each with its own scenes', async () => {
  await loadGame();
  const twin = await phone.addTwin();
  const recording = await startRecording(phone, ['-s', phone.serial, '-s', twin]);
  await mark('both');
  await mark('second', '-s', twin);
  await recording.catchUp();
  const { runs } = await recording.stop();

  assert.deepEqual(
    runs.map((run) => [run.info.serial, sceneNames(run)]),
    [
      [phone.serial, ['both']],
      [twin, ['both', 'second']],
    ],
  );
  const lines = recording.lines();
  const second = lines.findLastIndex(({ type }) => type === 'run');
  await assertEveryFrame(phone, lines.slice(0, second), runs[0].metrics);
  await assertEveryFrame(phone, lines.slice(second), runs[1].metrics);
  assert.deepEqual(readdirSync(join(recording.path, '..')), ['run.silk']);
  await assertLeftAlone(phone);
});
