// Memory over long runs. SILKMETER_SOAK_MINUTES sets the length of the real one (default: 3).
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { bootPhone, scripts } from '../tests/e2e/support/phone.mjs';
import { agents, startRecording } from '../tests/e2e/support/record.mjs';
import { row } from './measure.mjs';
import { repeatRun } from './repeat-run.mjs';

const minutes = Number(process.env.SILKMETER_SOAK_MINUTES ?? 3);
// The kernel's running count, VmRSS, can lag by hundreds of kilobytes; this file counts the pages.
const residentKb = (rollup) => Number(rollup.match(/^Rss:\s+(\d+)/m)[1]);
const hostKb = ({ child }) => residentKb(readFileSync(`/proc/${child.pid}/smaps_rollup`, 'utf8'));

function flat(work, ours, theirs, baseline) {
  row({ work, unit: 'kB', ours, theirs, baseline, target: 'flat', met: ours <= theirs * 1.15 });
}

async function soak(phone) {
  const recording = await startRecording(phone, [], { timeout: (minutes + 5) * 60_000 });
  const [{ pid }] = await agents(phone);
  const resident = async () => ({
    host: hostKb(recording),
    phone: residentKb((await phone.root(`cat /proc/${pid}/smaps_rollup`)).stdout),
  });
  // By then the progress line holds the last minute, as it does from there on.
  const settled = Math.min(2, minutes / 2);
  await sleep(settled * 60_000);
  const early = await resident();
  await sleep((minutes - settled) * 60_000);
  const late = await resident();
  const { metrics } = await recording.stop();
  const work = `after ${minutes} minutes at 120 Hz`;
  flat(`Agent's memory ${work}`, late.phone, early.phone, `after ${settled}`);
  flat(`Host's memory ${work}`, late.host, early.host, `after ${settled}`);
  const lost = { ours: metrics.frames_lost, target: 'none', met: metrics.frames_lost === 0 };
  row({ work: `Frames lost of ${metrics.frames}`, unit: 'frames', ...lost });
}

/** A way to the adb server on which `onFollow` gets the socket in place of the agent. */
async function divertStream(port, onFollow) {
  const proxy = createServer((client) => {
    const server = connect(port, '127.0.0.1');
    for (const [socket, other] of [
      [client, server],
      [server, client],
    ])
      socket.on('error', () => other.destroy());
    server.pipe(client);
    client.on('end', () => server.end());
    client.on('data', (bytes) => {
      if (bytes.toString('latin1') === 'follow 0\n') onFollow(client);
      else if (!bytes.toString('latin1').startsWith('ack ')) server.write(bytes);
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  return proxy;
}

async function replay(phone) {
  const short = await startRecording(phone, ['--duration', '30s']);
  await short.finish();
  const [, ...records] = short.lines();
  const pieces = repeatRun(records, 24 * 60);
  let stream;
  const proxy = await divertStream(phone.server.port, (socket) => {
    stream = socket;
    socket.write(`ok ${records[0].t}\n${pieces.next().value}`);
  });
  const env = { ANDROID_ADB_SERVER_PORT: String(proxy.address().port) };
  const recording = await startRecording(phone, [], { env, timeout: 600_000 });
  const peaks = [0, 0];
  // Each piece is half a minute, and the last of them would end the run.
  for (let piece = 1; piece < 24 * 120; piece++) {
    stream.write(pieces.next().value);
    await sleep(25);
    const half = Number(piece > 4 * 120);
    peaks[half] = Math.max(peaks[half], hostKb(recording));
  }
  recording.child.kill('SIGKILL');
  await recording.done;
  stream.destroy();
  proxy.close();
  flat("Host's peak memory in 24 replayed hours", peaks[1], peaks[0], 'in the first 4');
}

export default async function () {
  const phone = await bootPhone({ script: scripts.demo });
  try {
    await soak(phone);
    await replay(phone);
  } finally {
    await phone.stop();
  }
}
