// Everything that reads recordings, on 2.4 and on 24 hours at 120 Hz.
import { linkSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bootPhone, scripts } from '../tests/e2e/support/phone.mjs';
import { launchBrowser } from '../tests/e2e/support/reader.mjs';
import { appRun, writeRecording } from '../tests/e2e/support/recordings.mjs';
import { program, scratch, start, until } from '../tests/e2e/support/silkmeter.mjs';
import { median, row, timeCommand } from './measure.mjs';

const DAY_S = 86_400;
const EXPORTS = [
  'csv --per second',
  'csv --per frame',
  'csv --per scene',
  'json',
  'trace',
  'markdown',
];

const game = (seconds) =>
  appRun({
    seconds,
    hz: 120,
    threads: Object.fromEntries(
      Array.from({ length: 12 }, (_, i) => [`worker-${i}`, 40 / (i + 1)]),
    ),
    scenes: [
      { name: 'lobby', seconds: 300, load: 0.6, janks: 0.002 },
      { name: 'battle', seconds: 900, load: 1.1, janks: 0.02 },
    ],
  });

function rowLinear(work, large, small, baseline) {
  const [ours, theirs] = [large.wall, 10 * small.wall];
  row({ work, unit: 'ms', ours, theirs, baseline, target: 'linear', met: ours < 1.3 * theirs });
}

function benchReading(day, tenth) {
  const jq = timeCommand(['jq', 'empty', day]);
  for (const command of ['summary', 'report']) {
    const ours = timeCommand([program, command, day]);
    const work = `\`${command}\` of 24 hours`;
    const against = { theirs: jq.wall, baseline: '`jq empty`', target: 'twice as fast' };
    row({ work, unit: 'ms', ours: ours.wall, ...against, met: 2 * ours.wall <= jq.wall });
    row({ work, unit: 'MB', ours: ours.mb, target: 'under 200 MB', met: ours.mb < 200 });
    rowLinear(work, ours, timeCommand([program, command, tenth]), '10 × 2.4 hours');
  }
  for (const format of EXPORTS) {
    const time = (path) => timeCommand([program, 'export', path, '--format', ...format.split(' ')]);
    rowLinear(
      `\`export --format ${format}\` of 24 hours`,
      time(day),
      time(tenth),
      '10 × 2.4 hours',
    );
  }
}

async function benchOpening(path) {
  const mb = statSync(path).size / 1e6;
  row({ work: 'Size of that report', unit: 'MB', ours: mb, target: 'under 10 MB', met: mb < 10 });
  const browser = await launchBrowser();
  const times = [];
  for (let i = 0; i < 5; i++) {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(path).href, { waitUntil: 'commit' });
    const drawn = () => document.querySelector('body.ready canvas') && performance.now();
    times.push(await (await page.waitForFunction(drawn)).jsonValue());
    await page.close();
  }
  await browser.close();
  const ours = median(times);
  row({
    work: 'Opening it, until the charts are drawn',
    unit: 'ms',
    ours,
    target: 'a second',
    met: ours < 1000,
  });
}

// The live view reads its file only once a page asks, so a long recording can be slipped under it.
async function timeUpdates(phone, recording) {
  const path = join(scratch(), 'live.silk');
  const running = start(['record', '--live', '--no-report', '-o', path], { env: phone.env });
  const [url] = await until(() => running.stderr.match(/http:\S+/), 'the live view');
  rmSync(path);
  linkSync(recording, path);
  const times = [];
  for (let i = 0; i < 10; i++) {
    const began = performance.now();
    await (await fetch(`${url}data`)).arrayBuffer();
    times.push(performance.now() - began);
  }
  running.child.kill();
  await running.done;
  return median(times);
}

async function benchLiveView(day, tenth) {
  const phone = await bootPhone({ script: scripts.game });
  const [ours, theirs] = [await timeUpdates(phone, day), await timeUpdates(phone, tenth)];
  await phone.stop();
  const work = 'An update of the live view after 24 hours';
  row({ work, unit: 'ms', ours, theirs, baseline: 'after 2.4 hours' });
}

function benchTrend(folder) {
  const [large, small] = [1000, 100].map((nights) => {
    const nightly = join(folder, `${nights}`);
    mkdirSync(nightly);
    for (let night = 0; night < nights; night++) {
      const slowdown = night < 0.6 * nights ? 1 : 1.2;
      writeRecording(join(nightly, `${night}.silk`), appRun({ seed: night, night, slowdown }));
    }
    return timeCommand([program, 'report', '--trend', nightly]);
  });
  rowLinear('`report --trend` of 1,000 recordings', large, small, '10 × 100 recordings');
}

export default async function () {
  const folder = scratch();
  const day = writeRecording(join(folder, 'day.silk'), game(DAY_S));
  const tenth = writeRecording(join(folder, 'tenth.silk'), game(DAY_S / 10));
  benchReading(day, tenth);
  await benchOpening(join(folder, 'day.html'));
  await benchLiveView(day, tenth);
  benchTrend(folder);
}
