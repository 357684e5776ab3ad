// Usage: test.mjs BUILD_FOLDER [NAME...]
// Runs the unit tests, then the end-to-end tests, and counts their cases together.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';

const [build, ...names] = process.argv.slice(2);
const total = { passed: 0, failed: 0, skipped: 0 };
const count = (text, pattern) => text.match(pattern)?.length ?? 0;

function runUnitTests() {
  const suites = names.filter((name) => existsSync(`tests/unit/${name}/meson.build`));
  if (names.length && !suites.length) return;
  const options = suites.flatMap((suite) => ['--suite', suite]);
  const { status } = spawnSync('meson', ['test', '-C', build, '--print-errorlogs', ...options], {
    stdio: 'inherit',
  });
  if (status !== 0) total.failed++;
  const log = `${build}/meson-logs/testlog.txt`;
  const text = existsSync(log) ? readFileSync(log, 'utf8') : '';
  total.passed += count(text, /^\[ +OK \]/gm);
  // cmocka names a skipped case when it runs, and again in its closing list.
  total.skipped += count(text, /^\[ +SKIPPED \] \w+$/gm) / 2;
}

async function runEndToEnd(file) {
  const began = Date.now();
  const child = spawn(process.execPath, ['--test-reporter=tap', `tests/e2e/${file}`], {
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: 600_000,
  });
  let text = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (more) => (text += more));
  const [status] = await once(child, 'close');
  const figure = (name) => Number(text.match(new RegExp(`^# ${name} (\\d+)$`, 'm'))?.[1] ?? 0);
  const [passed, skipped] = [figure('pass'), figure('skipped')];
  total.passed += passed;
  total.skipped += skipped;
  if (status !== 0) total.failed += Math.max(figure('fail'), 1);
  if (status !== 0 || names.length) console.log(text);
  const seconds = ((Date.now() - began) / 1000).toFixed(0);
  console.log(
    `${status === 0 ? 'ok  ' : 'FAIL'} ${file}: ${passed} ok, ${skipped} skips, ${seconds} s`,
  );
}

runUnitTests();
const files = readdirSync('tests/e2e')
  .filter((file) => file.endsWith('.test.mjs'))
  .filter((file) => !names.length || names.some((name) => file.startsWith(name)));
async function work(queue) {
  while (queue.length) await runEndToEnd(queue.shift());
}
// Most tests mainly wait, so two run at once. Those that count a browser's frames run alone.
const needsQuiet = (file) => file.startsWith('web');
const shared = files.filter((file) => !needsQuiet(file));
await Promise.all([work(shared), work(shared)]);
await work(files.filter(needsQuiet));
console.log(`${total.passed} passed, ${total.failed} failed, ${total.skipped} skipped`);
process.exitCode = total.failed || !(total.passed + total.skipped) ? 1 : 0;
