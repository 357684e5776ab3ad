// Long and unattended runs: nothing recorded is lost on a bad day.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { after, before, beforeEach, test } from 'node:test';
import { bootPhone, scripts } from './support/phone.mjs';
import {
  agents,
  assertEveryFrame,
  assertLeftAlone,
  frameTimes,
  ofType,
  sampleTimes,
  startRecording,
} from './support/record.mjs';
import { measure, program, records, scratch, silkmeter } from './support/silkmeter.mjs';

let phone;
before(async () => (phone = await bootPhone()));
beforeEach(() => phone.load({ script: scripts.game }));
after(() => phone?.stop());

const run = (...args) => silkmeter(args, { env: phone.env });
const holes = (lines) => ofType(lines, 'pause').filter(({ reason }) => reason === 'offline');
const stall = [{ draw: 600 }, { stall: 200 }, { draw: 1200 }];

/** Runs silkmeter where no file can grow beyond so many blocks of 512 bytes. */
const runWithRoom = (blocks, ...args) =>
  spawnSync('sh', ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', program, ...args], {
    env: { ...process.env, ...phone.env },
    encoding: 'utf8',
    timeout: 120_000,
  });

test('long runs that die: a pulled cable and a new adb server lose and double nothing', async () => {
  const recording = await startRecording(phone);
  await recording.catchUp();
  await phone.unplug();
  await recording.said(/connection is lost/);
  assert.equal((await run('mark', 'unplugged')).code, 0);
  await phone.play(stall);
  await phone.plug();
  await recording.catchUp();
  await phone.server.stop();
  await phone.play(stall);
  // The new server knows nothing of a phone on the network until silkmeter adds it again.
  await phone.server.start();
  await recording.catchUp();
  const { metrics, scenes } = await recording.stop();

  const lines = recording.lines();
  await assertEveryFrame(phone, lines, metrics);
  assert.equal(metrics.big_jank, 2);
  assert.deepEqual([scenes[0].name, scenes[0].metrics.big_jank], ['unplugged', 2]);
  const times = sampleTimes(lines);
  assert.deepEqual(
    times,
    [...new Set(times)].sort((a, b) => a - b),
  );
  assert.ok(times.length >= Math.floor(metrics.duration_s), 'a sample each second');
  assert.deepEqual(holes(lines), []);
  await assertLeftAlone(phone);
});

test('a run whose time is up while the cable is out is fetched when it is back', async () => {
  const recording = await startRecording(phone, ['--duration', '3s']);
  await phone.unplug();
  await phone.play([{ draw: 3200 }]);
  await phone.plug();
  const { metrics } = await recording.finish();
  assert.equal(metrics.duration_s, 3);
  await assertEveryFrame(phone, recording.lines(), metrics);
  await assertLeftAlone(phone);
});

test('after a killed agent and a reboot it goes on, and the holes are no janks', async () => {
  const recording = await startRecording(phone);
  const goesOn = (count) =>
    recording.waitFor((lines) => {
      const since = lines.slice(lines.indexOf(holes(lines)[count - 1]));
      return holes(lines).length === count && frameTimes(since).length && sampleTimes(since)[1];
    }, 'frames after the hole');
  await recording.catchUp();
  await phone.root(`kill -9 ${(await agents(phone))[0].pid}`);
  await goesOn(1);
  await phone.reboot();
  await goesOn(2);
  await phone.play([{ stall: 200 }, { draw: 200 }]);
  await recording.catchUp();
  const { metrics } = await recording.stop();

  assert.match(recording.stderr, /agent was ended[^]*has rebooted/);
  const lines = recording.lines();
  assert.deepEqual(
    ['run', 'clock', 'end'].map((type) => ofType(lines, type).length),
    [1, 1, 1],
  );
  assert.equal(metrics.jank, 1);
  assert.ok(metrics.frame_time_max_ms < 201 && metrics.active_s < metrics.duration_s);
  assert.ok(metrics.cpu_pct_max <= 100 && metrics.system_cpu_pct_max <= 100);
  const { processes } = await phone.truth();
  const pss = processes.reduce((kb, one) => kb + (one.package === phone.package) * one.pssKb, 0);
  assert.equal(metrics.pss_kb_max, pss, 'the processes from before the reboot are gone');
  await assertLeftAlone(phone);
});

test('after kill -9 the recording opens, and the agent ends by itself', async () => {
  const recording = await startRecording(phone, ['--linger', '3s']);
  await recording.catchUp();
  recording.child.kill('SIGKILL');
  await recording.done;
  const { metrics } = await measure(['summary', recording.path]);
  assert.equal(metrics.frames, frameTimes(recording.lines()).length);
  await assertLeftAlone(phone);
  const { code, stderr } = await run('mark', 'too late');
  assert.equal(code, 2);
  assert.match(stderr, /No recording is running/);
});

test('Ctrl-C with the cable out keeps what came, and says what is lacking', async () => {
  const recording = await startRecording(phone);
  await recording.catchUp();
  await phone.unplug();
  await recording.said(/connection is lost/);
  const { info, metrics } = await recording.stop(3);
  await phone.plug();
  assert.match(info.error, /out of reach/);
  assert.equal(metrics.jank, 0);
  assert.equal(holes(recording.lines()).length, 1);
});

test('a full disk on the host ends the run, which stays readable', async () => {
  const path = join(scratch(), 'full.silk');
  const { status, stderr } = runWithRoom(24, 'record', '-o', path, '--interval', '100ms');
  assert.equal(status, 3, stderr);
  assert.match(stderr, /Cannot write .*full.silk.*make room/);
  assert.ok((await measure(['summary', path])).metrics.duration_s > 0);
  await assertLeftAlone(phone);
});

test('a full disk on the phone is named, and no piece of the agent stays', async () => {
  await phone.fillDisk();
  const { files } = await phone.counters();
  const { code, stderr } = await run('record');
  assert.equal(code, 3);
  assert.match(stderr, /No space left.*Free some storage/);
  assert.deepEqual((await phone.counters()).files, files);
});

test('a detached run takes marks, outlasts the cable, and leaves only once it is safe', async () => {
  const { info } = await measure(['record', '--detach', '--label', 'night'], { env: phone.env });
  assert.equal(info.package, phone.package);
  assert.equal((await run('mark', 'battery')).code, 0);
  await phone.unplug();
  await phone.play(stall);
  await phone.plug();

  const peek = await measure(['collect', '--keep', '--no-report'], { env: phone.env });
  assert.ok(peek.metrics.frames > 0);
  assert.equal((await agents(phone)).length, 1);
  const failed = runWithRoom(2, 'collect', '-o', join(scratch(), 'full.silk'));
  assert.equal(failed.status, 3);
  assert.match(failed.stderr, /still on the phone/);

  const path = join(scratch(), 'night.silk');
  const summary = await measure(['collect', '-o', path, '--no-report'], { env: phone.env });
  await assertEveryFrame(phone, records(path), summary.metrics);
  assert.equal(summary.info.label, 'night');
  assert.deepEqual([summary.scenes[0].name, summary.scenes[0].metrics.big_jank], ['battery', 1]);
  await assertLeftAlone(phone);
  const again = await run('collect');
  assert.equal(again.code, 3);
  assert.match(again.stderr, /no detached recording/);
});

async function assertRefused([command, ...args], code, pattern, env) {
  const result = await silkmeter([command, '--json', ...args], { env: { ...phone.env, ...env } });
  assert.equal(result.code, code, result.stderr);
  assert.match(result.stderr, pattern);
  assert.match(JSON.parse(result.stdout).info.error, pattern);
}

test('a wrong package, regex or command is named, and nothing stays behind', async () => {
  await assertRefused(['record', 'com.example.gmae'], 2, /not installed.*mean com.example.game\?/);
  await assertRefused(['record', '--log-metric', 'time=(open'], 2, /\(open/);
  await phone.play([{ kill: true }], { package: 'com.example.other' });
  await assertRefused(['record', 'com.example.other', '-d', '500ms'], 3, /did not run.*Open it/);
  await assertRefused(['record', '--', 'no-such-program'], 3, /Cannot start no-such-program/);
  await assertLeftAlone(phone);
});

test('an unauthorised or offline phone, and two phones, each get their next step', async () => {
  await phone.setState('unauthorized');
  await assertRefused(['record'], 3, /unauthorized.*Allow USB debugging/);
  assert.match((await run('devices')).stdout, /unauthorized +Unlock it/);
  await phone.setState('offline');
  await assertRefused(['record'], 3, /offline.*adb reconnect/);
  await phone.setState('device');

  const twin = await phone.addTwin();
  const env = { ANDROID_SERIAL: '' };
  await assertRefused(['record'], 2, /2 phones are attached. Choose with -s/, env);
  await assertRefused(['record'], 3, /No phone has the serial gone/, { ANDROID_SERIAL: 'gone' });
  await assertRefused(['record', '-s', twin, '-s', twin], 2, /twice/);
  const listed = await measure(['devices'], { env: phone.env });
  assert.deepEqual(
    listed.map(({ serial, android }) => [serial, android]).sort(),
    [phone.serial, twin].sort().map((serial) => [serial, '13']),
  );
});
