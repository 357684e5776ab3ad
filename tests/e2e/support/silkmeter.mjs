// Runs the built program as a user would.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const root = resolve(fileURLToPath(import.meta.url), '../../../..');
export const program = resolve(process.env.SILKMETER ?? join(root, 'build/silkmeter'));

const dataRoot = process.env.SILKMETER_TEST_DATA ?? join(root, '../shared');
export const dataPath = (name) => join(dataRoot, name);
/** Options for a test that reads real data from outside the repository. */
export const needsData = (name) => ({ skip: !existsSync(dataPath(name)) && `no ${name}` });

const scratchRoot = mkdtempSync(join(tmpdir(), 'silkmeter-test-'));
process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true }));
/** A new folder that goes when the tests end. */
export const scratch = () => mkdtempSync(join(scratchRoot, 'case-'));

/** Starts silkmeter. `stdout` and `stderr` grow; `done` resolves to the same object with `code`. */
export function start(args, { env, cwd = scratch(), timeout = 180_000 } = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, LC_ALL: 'C.UTF-8', ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout,
    killSignal: 'SIGKILL',
  });
  const running = { child, cwd, stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (running.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (running.stderr += text));
  running.done = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code, signal) => {
      if (/Sanitizer|runtime error:/.test(running.stderr)) reject(new Error(running.stderr));
      else resolve(Object.assign(running, { code, signal }));
    });
  });
  return running;
}

export const silkmeter = (args, options) => start(args, options).done;

/** Runs with --json, requires the exit code and gives the parsed summary. */
export async function measure([command, ...args], { code = 0, ...options } = {}) {
  const result = await silkmeter([command, '--json', ...args], options);
  assert.equal(result.code, code, result.stderr);
  return JSON.parse(result.stdout);
}

/** The whole lines of a recording. */
export const records = (path) =>
  readFileSync(path, 'utf8').split('\n').slice(0, -1).map(JSON.parse);

/** Waits until `condition` gives something true, and returns that. */
export async function until(condition, what, timeout = 60_000) {
  for (const deadline = Date.now() + timeout; Date.now() < deadline; await sleep(50)) {
    const found = await condition();
    if (found) return found;
  }
  throw new Error(`timed out waiting for ${what}`);
}

export function assertNear(actual, expected, tolerance, what = 'value') {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${what} is ${actual}, not within ${tolerance} of ${expected}`,
  );
}
