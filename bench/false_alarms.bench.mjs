// How often compare fails a page against itself, on real Chromium runs.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from '../tests/e2e/support/made_runs.mjs';
import { measure, root, scratch, silkmeter } from '../tests/e2e/support/silkmeter.mjs';
import { row } from './measure.mjs';

const [RUNS, SIDE, DRAWS] = [42, 7, 500];

export default async function () {
  const cwd = scratch();
  const args = ['run', join(root, 'examples/suite.yml'), '--only', 'shop', '--repeat', `${RUNS}`];
  await measure([...args, '-o', 'all.silk', '--no-report'], { cwd, timeout: 900_000 });
  const [header, ...runs] = readFileSync(join(cwd, 'all.silk'), 'utf8').split(
    /^(?=\{"type":"run")/m,
  );
  async function fails(chosen) {
    writeFileSync(join(cwd, 'a.silk'), header + chosen.slice(0, SIDE).join(''));
    writeFileSync(join(cwd, 'b.silk'), header + chosen.slice(SIDE, 2 * SIDE).join(''));
    return (await silkmeter(['compare', 'a.silk', '--with', 'b.silk'], { cwd })).code !== 0;
  }

  const random = seeded(1);
  const shuffled = () =>
    runs
      .map((run) => [random(), run])
      .sort(([a], [b]) => a - b)
      .map(([, run]) => run);
  // Runs in the order of measuring also carry the machine's drift, which shuffling hides.
  const samples = {
    'random draws': Array.from({ length: DRAWS }, shuffled),
    'consecutive stretches': Array.from({ length: RUNS - 2 * SIDE + 1 }, (_, first) =>
      runs.slice(first),
    ),
  };
  for (const [name, choices] of Object.entries(samples)) {
    let failed = 0;
    for (const chosen of choices) failed += await fails(chosen);
    const ours = (100 * failed) / choices.length;
    row({
      work: `False alarms of \`compare\`: ${choices.length} ${name} of 7 against 7 from ${RUNS} Chromium runs`,
      unit: '%',
      ours,
      target: 'at most 2%',
      met: ours <= 2,
    });
  }
}
