// `import` of saved polls, at two sizes, and `doctor` on the test phone.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bootPhone, scripts } from '../tests/e2e/support/phone.mjs';
import { measure, program, scratch } from '../tests/e2e/support/silkmeter.mjs';
import { row, timeCommand } from './measure.mjs';

const PERIOD = 8_333_333;

/** --latency at 120 Hz, polled once a second. */
function savePolls(seconds) {
  const poll = (_, second) => {
    const times = Array.from({ length: 127 }, (_, i) => 5e12 + (second * 120 + i) * PERIOD);
    return `${PERIOD}\n${times.map((at) => `${at - 9e6}\t${at}\t${at - 5e6}\n`).join('')}\n`;
  };
  const path = join(scratch(), 'latency.txt');
  writeFileSync(path, Array.from({ length: seconds }, poll).join(''));
  return path;
}

export default async function () {
  for (const minutes of [30, 300]) {
    const path = savePolls(minutes * 60);
    const ours = timeCommand([program, 'import', path, '--no-report', '--force', '-o', 'a.silk']);
    const theirs = timeCommand(['awk', 'NF == 3 && !seen[$2]++ { n++ } END { print n }', path]);
    row({
      work: `import of ${minutes} minutes of --latency polls (${ours.mb.toFixed(0)} MB of memory)`,
      unit: 'ms of CPU',
      ours: ours.cpu,
      theirs: theirs.cpu,
      baseline: 'awk, only counting the frames',
    });
  }

  const phone = await bootPhone({ script: scripts.game });
  try {
    const began = performance.now();
    await measure(['doctor'], { env: phone.env });
    row({ work: 'doctor, on the test phone', unit: 's', ours: (performance.now() - began) / 1000 });
  } finally {
    await phone.stop();
  }
}
