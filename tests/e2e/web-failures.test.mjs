// Whatever goes wrong is named, keeps what was measured, and leaves nothing behind.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import http from 'node:http';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { records, scratch, silkmeter, start, until } from './support/silkmeter.mjs';
import { listen, relayTo, serve, startChromedriver, suiteFile } from './support/web.mjs';

/** A page that draws ten frames, and then does something. */
const drawsThen = (code) => `<h1>0</h1><script>let n = 0; (function tick() {
  document.querySelector('h1').textContent = ++n; n < 10 ? requestAnimationFrame(tick) : setTimeout(trouble, 300);
})(); function trouble() { ${code} }</script>`;

const site = await serve({
  '/short': '<h1>Short</h1><div id="cover" style="position: fixed; inset: 0"></div>',
  '/dialog': drawsThen('alert("Saved!")'),
  '/hang': drawsThen('for (;;);'),
  '/quiet': drawsThen('fetch("/drawn")'),
  '/never': () => {},
});
const driver = await startChromedriver();
const calls = [];
const relay = await listen(http.createServer(relayTo(driver.port, calls)));
after(() => [site, relay, driver].forEach((each) => each.stop()));

const processesUnder = (folder) =>
  execFileSync('ps', ['-eww', '-o', 'pid,args'], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(folder));

async function fails(args, message, { code = 3, ...options } = {}) {
  const result = await silkmeter([...args, '--json', '--no-report'], options);
  assert.equal(result.code, code, result.stderr);
  assert.match(result.stderr, message);
  return result.stdout && JSON.parse(result.stdout);
}

// These spend their time waiting, so they can share the machine.
describe('a page that stops', { concurrency: 2 }, () => {
  for (const [way, options] of [
    ['the pipe', []],
    ['a WebDriver', ['--webdriver', driver.url]],
  ]) {
    test(`hangs, over ${way}`, async () => {
      const cwd = scratch();
      const args = ['web', `${site.url}/hang`, '-d', '2m', '-o', 'run.silk', ...options];
      const { metrics } = await fails(args, /The page hangs/, { cwd });
      assert.ok(metrics.frames > 0);
      assert.ok(
        records(join(cwd, 'run.silk')).some(
          (record) => record.kind === 'long_task' && record.duration > 5e9,
        ),
      );
    });

    test(`opens a dialog, over ${way}`, async () => {
      const { metrics } = await fails(
        ['web', `${site.url}/dialog`, '-d', '2m', ...options],
        /dialog.*"Saved!"/,
      );
      assert.ok(metrics.frames > 0);
    });
  }
});

async function startMeasuring(options) {
  const folder = scratch();
  const drawn = () => site.requests.filter((request) => request.path === '/drawn').length;
  const before = drawn();
  const running = start(['web', `${site.url}/quiet`, '-d', '2m', '--json', ...options], {
    env: { TMPDIR: folder },
  });
  await until(() => drawn() > before, 'the page to draw');
  return { running, folder };
}

async function assertNothingIsLeft(folder) {
  assert.deepEqual(readdirSync(folder), []);
  await until(() => !processesUnder(folder).length, 'the browser to be gone', 5000);
}

test('Ctrl-C keeps the run, and leaves no process and no profile', async () => {
  const { running, folder } = await startMeasuring([]);
  assert.ok(processesUnder(folder).length > 1);
  running.child.kill('SIGINT');
  const { code, stdout } = await running.done;
  assert.equal(code, 0);
  assert.ok(JSON.parse(stdout).metrics.frames > 0);
  await assertNothingIsLeft(folder);
});

test('so does Ctrl-C while the browser starts', async () => {
  const folder = scratch();
  const running = start(['web', `${site.url}/quiet`], { env: { TMPDIR: folder } });
  await until(() => processesUnder(folder).length, 'the browser');
  running.child.kill('SIGINT');
  await running.done;
  await assertNothingIsLeft(folder);
});

test("Ctrl-C closes a WebDriver's session", async () => {
  const { running } = await startMeasuring(['--webdriver', relay.url]);
  running.child.kill('SIGINT');
  assert.ok(JSON.parse((await running.done).stdout).metrics.frames > 0);
  assert.equal(calls.at(-1), 'DELETE /session/ID');
});

test('a crash is named, and the frames before it are kept', async () => {
  const { running, folder } = await startMeasuring([]);
  // Only renderers of the browser that this test started have its folder in their command line.
  for (const line of processesUnder(folder))
    if (line.includes('--type=renderer')) process.kill(parseInt(line), 'SIGKILL');
  const { code, stdout, stderr } = await running.done;
  assert.equal(code, 3);
  assert.match(stderr, /The page crashed/);
  assert.ok(JSON.parse(stdout).metrics.frames > 0);
  await assertNothingIsLeft(folder);
});

test('a page that does not load says why', async () => {
  const closed = await listen(http.createServer());
  closed.stop();
  await fails(['web', closed.url], /did not load: net::ERR_CONNECTION_REFUSED/);
  await fails(['web', `${site.url}/absent`], /did not load: .*HTTP 404/);
  await fails(
    ['web', `${site.url}/never`, '--timeout', '1s'],
    /did not load: It was not done after 1 s/,
  );
  await fails(['web', '--cdp', closed.url], /Cannot reach a browser/);
  await fails(['web', site.url, '--webdriver', closed.url], /Cannot talk to the WebDriver/);
  await fails(['web', '--cdp', site.url], /does not serve DevTools/);
  await fails(['web', site.url, '--browser', 'false'], /did not start as a browser/);
});

test('a step that cannot be done says why', async () => {
  const url = `${site.url}/short`;
  await fails(['web', url, '--scroll', '-d', '300ms'], /The scroll moved nothing/);
  await fails(
    ['run', suiteFile({ url, steps: [{ click: { selector: 'h1', timeout: '3s' } }] })],
    /"h1" still is covered by div#cover/,
  );
  await fails(['web', url, '--click', 'h1[['], /not a valid CSS selector/, { code: 2 });
});

test('mistakes in the command are refused before a browser starts', async () => {
  for (const [args, message] of [
    [[], /Give the page's URL/],
    [['absent.html'], /There is no file absent.html/],
    [[site.url, '--viewport', 'wide'], /--viewport takes/],
    [[site.url, '--cdp', '9222', '--webdriver', relay.url], /Give one of them/],
    [[site.url, '--webdriver', relay.url, '--header', 'A: b'], /third party/],
    [[site.url, '--webdriver', relay.url, '--capabilities', '{"a": }'], /one JSON object/],
  ])
    await fails(['web', ...args], message, { code: 2 });
});
