// The host's side of `record`, on the test phone.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { bootPhone, scripts } from '../tests/e2e/support/phone.mjs';
import { startRecording } from '../tests/e2e/support/record.mjs';
import { program, scratch, start } from '../tests/e2e/support/silkmeter.mjs';
import { median, row, timeCommand } from './measure.mjs';
import { repeatRun } from './repeat-run.mjs';

async function timeToFirstSample(phone) {
  const path = join(scratch(), 'run.silk');
  const began = performance.now();
  const running = start(['record', '--no-report', '-o', path], { env: phone.env });
  while (!existsSync(path) || !readFileSync(path, 'utf8').includes('total_ticks')) {
    if (running.child.exitCode !== null) throw new Error(running.stderr);
    await sleep(2);
  }
  const ms = performance.now() - began;
  running.child.kill('SIGINT');
  await running.done;
  return ms;
}

function wallMs([file, ...args], env) {
  const began = performance.now();
  const { status } = spawnSync(file, args, { env: { ...process.env, ...env }, stdio: 'ignore' });
  if (status !== 0) throw new Error(`${file} ${args.join(' ')}: status ${status}`);
  return performance.now() - began;
}

/** Takes the two in turns, so that both meet the same load, and gives their medians. */
async function inTurns(rounds, ours, theirs) {
  const pairs = [];
  while (pairs.length < rounds) pairs.push([await ours(), await theirs()]);
  return { ours: median(pairs.map(([a]) => a)), theirs: median(pairs.map(([, b]) => b)) };
}

async function startUp(phone) {
  const times = await inTurns(
    9,
    () => timeToFirstSample(phone),
    () => wallMs(['adb', 'shell', 'true'], phone.env),
  );
  row({
    work: '`record` to its first sample',
    unit: 'ms',
    ...times,
    baseline: '`adb shell true`',
    target: 'within 10 times',
    met: times.ours <= 10 * times.theirs,
  });
}

async function smallCommands(phone) {
  const recording = await startRecording(phone);
  for (const args of [['mark', 'scene'], ['--version']]) {
    const times = await inTurns(
      101,
      () => wallMs([program, ...args], phone.env),
      () => wallMs(['/bin/true'], phone.env),
    );
    row({
      work: `\`${args[0]}\``,
      unit: 'ms',
      ...times,
      baseline: '`/bin/true`',
      target: 'within 5 ms',
      met: times.ours <= times.theirs + 5,
    });
  }
  await recording.stop();
}

async function collect(phone) {
  const recording = await startRecording(phone, ['--duration', '10s']);
  await recording.finish();
  const onPhone = '/data/local/tmp/silkmeter-bench.silk';
  for (const minutes of [10, 100]) {
    const path = join(scratch(), 'long.silk');
    const [header, ...lines] = recording.lines();
    writeFileSync(path, [`${JSON.stringify(header)}\n`, ...repeatRun(lines, minutes)].join(''));
    await phone.adb('push', path, onPhone);
    const theirs = timeCommand(['adb', 'pull', onPhone], { env: phone.env, runs: 1 }).wall;
    const ours = timeCommand([program, 'collect'], { env: phone.env, runs: 1 }).wall;
    const mb = (statSync(path).size / 1e6).toFixed(0);
    const work = `\`collect\` of ${minutes} minutes (${mb} MB), with summary and report`;
    row({ work, unit: 'ms', ours, theirs, baseline: '`adb pull`' });
  }
}

async function eightPhones(phone) {
  const serials = [phone.serial];
  while (serials.length < 8) serials.push(await phone.addTwin());
  const cost = (count) => {
    const phones = serials.slice(0, count).flatMap((serial) => ['-s', serial]);
    const argv = [program, 'record', '--duration', '20s', '--no-report', ...phones];
    return timeCommand(argv, { env: phone.env, runs: 1 });
  };
  const [one, eight] = [cost(1), cost(8)];
  const work = '20 s of 8 phones at once (8 connections to one guest)';
  const baseline = 'one phone';
  row({ work: `${work}: host CPU`, unit: 'ms', ours: eight.cpu, theirs: one.cpu, baseline });
  row({ work: `${work}: host memory`, unit: 'MB', ours: eight.mb, theirs: one.mb, baseline });
}

export default async function () {
  const phone = await bootPhone({ script: scripts.game });
  try {
    for (const bench of [startUp, smallCommands, collect, eightPhones]) await bench(phone);
  } finally {
    await phone.stop();
  }
}
