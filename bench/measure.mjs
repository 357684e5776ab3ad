// What the benchmarks share.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../tests/e2e/support/silkmeter.mjs';

export function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The median wall time and CPU time, in ms, and peak memory, in MB, of a command. */
export function timeCommand(argv, { runs = 3, env, codes = [0] } = {}) {
  const cwd = scratch();
  const usage = join(cwd, 'usage');
  const samples = Array.from({ length: runs }, () => {
    const began = performance.now();
    const { status, stderr } = spawnSync('time', ['-q', '-o', usage, '-f', '%U %S %M', ...argv], {
      cwd,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const wall = performance.now() - began;
    if (!codes.includes(status)) throw new Error(`${argv.join(' ')}: status ${status}\n${stderr}`);
    const [user, system, kb] = readFileSync(usage, 'utf8').split(' ').map(Number);
    return { wall, cpu: (user + system) * 1000, mb: kb / 1024 };
  });
  const of = (key) => median(samples.map((sample) => sample[key]));
  return { wall: of('wall'), cpu: of('cpu'), mb: of('mb') };
}

/**
 * Prints one result. `ours` and `theirs` are costs in `unit`; `baseline` names the second.
 * `met` is whether `target` holds, and is left out where there is none.
 */
export function row({ work, unit, ours, theirs, baseline = '', target = '', met }) {
  const number = (value) =>
    Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 6 });
  const compared = theirs !== undefined;
  const cells = [
    work,
    `${number(ours)} ${unit}`,
    compared ? `${number(theirs)} ${unit} (${baseline})` : baseline,
    !compared || !ours || !theirs
      ? ''
      : `${number(Math.max(ours / theirs, theirs / ours))}× ${ours <= theirs ? 'less' : 'more'}`,
    target,
    met === undefined ? '' : met ? 'met' : 'MISSED',
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
