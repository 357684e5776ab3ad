// compare and check on small and ten times larger inputs.
import { join } from 'node:path';
import { gameRun, seeded, writeRuns } from '../tests/e2e/support/made_runs.mjs';
import { program, root, scratch } from '../tests/e2e/support/silkmeter.mjs';
import { row, timeCommand } from './measure.mjs';

function side(runs, seed, fps) {
  const random = seeded(seed);
  const run = () => gameRun({ seconds: 60, stalls: 3, fps: fps * (0.95 + random() / 10) });
  return writeRuns(join(scratch(), 'runs.silk'), Array.from({ length: runs }, run));
}

export default async function () {
  for (const runs of [100, 1000]) {
    const [base, slower] = [side(runs / 2, 1, 55), side(runs / 2, 2, 48)];
    const jq = timeCommand(['jq', 'empty', base, slower]).wall;
    const commands = {
      compare: ['compare', base, '--with', slower, '-o', 'page.html'],
      check: ['check', base, slower, '--budget', join(root, 'examples/budget.yml')],
    };
    for (const [name, args] of Object.entries(commands)) {
      const ours = timeCommand([program, ...args], { codes: [1] }).wall;
      row({
        work: `\`${name}\` of ${runs} one-minute runs`,
        unit: 'ms',
        ours,
        theirs: jq,
        baseline: '`jq empty`',
      });
    }
  }
}
