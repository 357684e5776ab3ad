// What the tests of `record` share.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { frameStats } from './phone.mjs';
import { assertNear, records, scratch, start, until } from './silkmeter.mjs';

/** The times of a recording's frames, as they were written. */
export function frameTimes(lines) {
  return lines.flatMap(({ type, t, at = [] }) =>
    type === 'frames' ? at.map((step) => (t += step)) : [],
  );
}

export const ofType = (lines, type) => lines.filter((line) => line.type === type);

/** The times of the readings of the phone's CPU. */
export const sampleTimes = (lines) =>
  lines.filter(({ values }) => values && 'total_ticks' in values).map(({ t }) => t);

/** Starts `record --json`, and resolves once it records. */
export async function startRecording(phone, args = [], { env, timeout } = {}) {
  const path = join(scratch(), 'run.silk');
  const running = start(['record', '--json', '--no-report', '-o', path, ...args], {
    env: { ...phone.env, ...env },
    timeout,
  });
  const lines = () => (existsSync(path) ? records(path) : []);
  const waitFor = (condition, what) =>
    until(() => {
      const found = condition();
      assert.ok(found || running.child.exitCode === null, `no ${what}:\n${running.stderr}`);
      return found;
    }, what);
  const said = (pattern) => waitFor(() => pattern.test(running.stderr), `message ${pattern}`);
  await said(/^Recording /m);

  /** Waits for the end, requires the exit code and gives the summary. */
  async function finish(code = 0) {
    await running.done;
    assert.equal(running.code, code, running.stderr);
    return JSON.parse(running.stdout);
  }
  return Object.assign(running, {
    path,
    lines,
    said,
    finish,
    /** Waits until a frame and a sample from after this moment are in the file. */
    async catchUp() {
      const now = await phone.now();
      const caught = (all) => frameTimes(all).at(-1) > now && sampleTimes(all).at(-1) > now;
      await waitFor(() => caught(lines()), 'new frames and samples');
    },
    waitFor: (condition, what) => waitFor(() => condition(lines()), what),
    stop(code) {
      running.child.kill('SIGINT');
      return finish(code);
    },
  });
}

/** Requires that the run holds each frame that the phone showed in it, once, and no other. */
export async function assertEveryFrame(phone, lines, metrics) {
  const [{ t: from }] = ofType(lines, 'run');
  const [{ t: to }] = ofType(lines, 'end');
  const times = frameTimes(lines).filter((ns) => ns >= from && ns <= to);
  const { frames } = await phone.truth();
  // The last frames can still be pending as the run ends.
  const shown = frames.filter(({ ns }) => ns >= from && ns <= Math.max(times.at(-1), to - 1e8));
  const seen = new Set(times);
  const missed = shown.filter(({ ns }) => !seen.has(ns)).map(({ ns }) => ns);
  const pauses = JSON.stringify(ofType(lines, 'pause'));
  assert.ok(!missed.length, `in ${from}..${to}, missed ${missed[0]}..${missed.at(-1)}; ${pauses}`);
  assert.deepEqual(
    times.sort((a, b) => a - b),
    shown.map(({ ns }) => ns),
  );
  const expected = frameStats(shown);
  for (const key of ['frames', 'jank', 'big_jank', 'small_jank'])
    assert.equal(metrics[key], expected[key], key);
  for (const key of ['fps', 'active_s', 'frame_time_max_ms'])
    assertNear(metrics[key], expected[key], 0.01, key);
  assert.equal(metrics.frames_lost, 0);
}

export const agents = async (phone) =>
  (await phone.counters()).running.filter(({ name }) => name.startsWith('silkmeter'));

/** Requires that nothing on the phone was changed, and that nothing stays on it. */
export async function assertLeftAlone(phone) {
  await phone.waitFor(async () => !(await agents(phone)).length, 'the agent to end');
  const { stateChanges, files } = await phone.counters();
  assert.deepEqual({ stateChanges, files }, { stateChanges: [], files: [] });
}
