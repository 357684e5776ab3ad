// Host processes and ports for the test phone.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 60_000;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Resolves to {stdout, stderr, code} whatever the exit code; rejects if it cannot run or hangs. */
export function run(program, args, options = {}) {
  return new Promise((resolve, reject) => {
    const settings = { timeout: 2 * PATIENCE_MS, maxBuffer: 1 << 28, ...options };
    execFile(program, args, settings, (error, stdout, stderr) => {
      if (error && typeof error.code !== 'number') reject(error);
      else resolve({ stdout, stderr, code: error?.code ?? 0 });
    }).stdin.end();
  });
}

/** Starts a process that dies with this one, and that the terminal's Ctrl-C does not reach. */
export function startDaemon(program, args, options) {
  return spawn('setpriv', ['--pdeathsig', 'KILL', program, ...args], {
    detached: true,
    ...options,
  });
}

export async function endDaemon(child) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill('SIGKILL');
  await once(child, 'exit');
}

/** Resolves to the condition's first truthy result. */
export async function waitFor(condition, what = String(condition)) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let pauseMs = 10; Date.now() < deadline; pauseMs = Math.min(2 * pauseMs, 150)) {
    const result = await condition();
    if (result) return result;
    await sleep(pauseMs);
  }
  throw new Error(`timed out waiting for ${what}`);
}
