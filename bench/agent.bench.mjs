// What recording costs the phone.
import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { bootPhone, gameApp, scripts, windowApp } from '../tests/e2e/support/phone.mjs';
import { startRecording } from '../tests/e2e/support/record.mjs';
import { program } from '../tests/e2e/support/silkmeter.mjs';
import { row } from './measure.mjs';

// Whole cycles of the sources that are read every five seconds, after one to settle.
const SETTLE_MS = 6000;
const SPAN_MS = 20_000;

/** The ms in each second that the phone's cores are busy while `work` runs. */
async function busyDuring(phone, work) {
  const from = await phone.busy();
  await work();
  const to = await phone.busy();
  return ((to.busyMs - from.busyMs) * 1e9) / (to.ns - from.ns);
}

const idleBusy = (phone) => busyDuring(phone, () => sleep(SPAN_MS / 2));

async function recordingCost(phone, script) {
  await phone.load({ script });
  await sleep(1000);
  const idle = await idleBusy(phone);
  const run = await startRecording(phone);
  await sleep(SETTLE_MS);
  const before = await phone.counters();
  const busy = await busyDuring(phone, () => sleep(SPAN_MS));
  const { programCount, appWork } = await phone.counters();
  const { metrics } = await run.stop();
  return { busy: busy - idle, programs: programCount - before.programCount, appWork, metrics };
}

async function shellLoopCost(phone) {
  await phone.load({ script: scripts.game });
  await sleep(1000);
  const idle = await idleBusy(phone);
  const { frames, processes } = await phone.truth();
  const { pid } = processes.find(({ name }) => name === phone.package);
  const commands = [
    `pidof ${phone.package}`,
    `cat /proc/stat /proc/${pid}/stat`,
    `dumpsys meminfo ${pid}`,
    `cat /proc/${pid}/net/dev`,
    `dumpsys SurfaceFlinger --latency '${frames.at(-1).layer}'`,
  ];
  const rounds = SPAN_MS / 2000;
  let seconds;
  const busy = await busyDuring(phone, async () => {
    const began = performance.now();
    for (let round = 0; round < rounds; round++)
      await Promise.all([sleep(1000), runInTurn(phone, commands)]);
    seconds = (performance.now() - began) / 1000;
  });
  return ((busy - idle) * seconds) / rounds;
}

async function runInTurn(phone, commands) {
  for (const command of commands) await phone.shell(command);
}

async function onTheTestPhone(phone) {
  const unit = 'ms/s';
  const loop = await shellLoopCost(phone);
  const small = await recordingCost(phone, scripts.game);
  row({
    work: 'Test phone busy, 120 Hz game with 35 threads',
    unit,
    ours: small.busy,
    theirs: loop,
    baseline: 'five `adb shell` calls a second',
    target: '20× less',
    met: small.busy * 20 <= loop,
  });
  const { programs, metrics } = small;
  row({
    work: 'Programs started meanwhile',
    unit: '',
    ours: programs,
    target: '0',
    met: !programs,
  });
  const kb = metrics.overhead_rss_kb;
  row({ work: 'Agent resident', unit: 'KB', ours: kb, target: 'under 2 MB', met: kb < 2048 });

  const apps = [{ ...gameApp, threads: 200 }];
  const large = await recordingCost(phone, { ...scripts.game, apps, otherProcesses: 800 });
  row({
    work: 'The same, 200 threads among 800 processes',
    unit,
    ours: large.busy,
    theirs: small.busy,
    baseline: 'the small case',
    target: 'at most 200/35 times',
    met: large.busy <= (small.busy * 200) / 35,
  });

  await phone.load({ script: { apps: [{ ...windowApp, steps: [{ draw: 60_000 }] }] } });
  await (await startRecording(phone, ['--duration', '10s'])).finish();
  const dumps = small.appWork + (await phone.counters()).appWork;
  row({
    work: 'Dumps run inside a smooth game and window',
    unit: '',
    ours: dumps,
    target: '0',
    met: !dumps,
  });
}

// Sixty threads, all of which work: Node's own and those of its pool.
const BUSY_APP = `process.title = 'com.example.bench';
  const hash = () => require('node:crypto').pbkdf2('a', 'b', 200, 8, 'sha1', () => {});
  setInterval(() => Array.from({ length: 60 }, hash), 100);
  hash();
  console.log('ready');`;

// Node pads the name of an abstract socket.
const FOLLOWER = `import socket, sys
agent = socket.socket(socket.AF_UNIX)
agent.connect('\\0silkmeter-' + sys.argv[1])
agent.send(b'follow 0\\n')
while agent.recv(65536): pass`;

const cpuNs = (pid) =>
  readdirSync(`/proc/${pid}/task`).reduce(
    (ns, tid) => ns + parseInt(readFileSync(`/proc/${pid}/task/${tid}/schedstat`, 'utf8')),
    0,
  );

// This machine has no Android services, so the agent reads its /proc alone.
async function natively() {
  const env = { ...process.env, UV_THREADPOOL_SIZE: '53' };
  const app = spawn(process.execPath, ['-e', BUSY_APP], { env });
  try {
    await once(app.stdout, 'data');
    const id = randomBytes(8).toString('hex');
    const arch = { x64: 'x86_64', arm64: 'arm64' }[process.arch];
    const agent = join(dirname(program), `src/agent/agent-${arch}`);
    const args = ['--keep', 'record', id, '--package', 'com.example.bench', '--linger', '1s'];
    const [, pid] = spawnSync(agent, args, { encoding: 'utf8' }).stdout.split(' ');
    const host = spawn('python3', ['-c', FOLLOWER, id]);
    await sleep(SETTLE_MS / 2);
    const before = cpuNs(pid);
    await sleep(SPAN_MS);
    const pct = (cpuNs(pid) - before) / (SPAN_MS * 1e4);
    host.kill();
    row({
      work: `Agent's CPU on this machine, ${readdirSync(`/proc/${app.pid}/task`).length} busy threads`,
      unit: '% of a core',
      ours: pct,
      target: 'under 0.1%',
      met: pct < 0.1,
    });
  } finally {
    app.kill();
  }
}

export default async function () {
  const phone = await bootPhone();
  try {
    await onTheTestPhone(phone);
  } finally {
    await phone.stop();
  }
  await natively();
}
