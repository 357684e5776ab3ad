// Browsers that silkmeter did not start: a grid's, one that another program drives, a phone's.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import https from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { bootPhone } from './support/phone.mjs';
import { measure, root, scratch, silkmeter } from './support/silkmeter.mjs';
import { listen, relayTo, serve, startChromedriver, startChromium } from './support/web.mjs';

const site = await serve({ '/still': '<title>Still</title><h1>Still</h1>' });
const browser = await startChromium();
after(() => [site, browser].forEach((each) => each.stop()));

function makeCertificate() {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(scratch(), name));
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=grid -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], {
    stdio: 'ignore',
  });
  return { path: cert, key: readFileSync(key), cert: readFileSync(cert) };
}

test('a grid gets HTTPS, credentials and capabilities, and nothing written holds the secrets', async (t) => {
  const driver = await startChromedriver();
  const certificate = makeCertificate();
  const relay = relayTo(driver.port, []);
  const grid = await listen(
    https.createServer(certificate, async (request, response) => {
      if (request.headers.authorization !== `Basic ${btoa('tester@example.test:key/4c1e')}`)
        response.writeHead(401).end();
      else if (request.url.startsWith('/full'))
        response
          .writeHead(500)
          .end(JSON.stringify({ value: { message: `No node for ${await text(request)}` } }));
      else relay(request, response);
    }),
    'https',
  );
  t.after(() => [grid, driver].forEach((each) => each.stop()));

  const cwd = scratch();
  const capabilities = join(scratch(), 'capabilities.json');
  const given = {
    'grid:options': { accessKey: 'access-4c1e' },
    'goog:chromeOptions': { args: ['--user-agent=Gridded'] },
  };
  writeFileSync(capabilities, `\ufeff${JSON.stringify(given, null, 1).replaceAll('\n', '\r\n')}`);
  const run = (credentials, path, env = { SSL_CERT_FILE: certificate.path }) =>
    silkmeter(
      [
        'web',
        `${site.url}/still`,
        '-d',
        '300ms',
        '--keep-trace',
        'trace.json',
        '--force',
        '--capabilities',
        capabilities,
        '--webdriver',
        `https://${credentials}@127.0.0.1:${grid.port}${path}`,
      ],
      { cwd, env },
    );
  const right = 'tester%40example.test:key%2F4c1e';
  for (const [result, code, message] of [
    [await run(right, '/wd/hub'), 0, /Recording/],
    [await run('tester:wrong-4c1e', '/wd/hub'), 3, /refused the credentials/],
    [await run(right, '/full'), 3, /No node for .*"accessKey":"\*\*\*"/],
    [await run(right, '/wd/hub', {}), 3, /SSL_CERT_FILE/],
  ]) {
    assert.equal(result.code, code, result.stderr);
    assert.match(result.stderr, message);
    assert.doesNotMatch(result.stdout + result.stderr, /[-/F]4c1e|tester/);
  }
  assert.equal(
    site.requests.find((request) => request.path === '/still').headers['user-agent'],
    'Gridded',
  );
  for (const name of readdirSync(cwd))
    assert.doesNotMatch(readFileSync(join(cwd, name), 'utf8'), /[-/F]4c1e|tester/);
  assert.ok((await measure(['import', 'trace.json'], { cwd })).metrics.fcp_ms > 0);
});

test('an open tab is measured where it is, and --tab picks it', async (t) => {
  const closers = [
    await browser.open(`${site.url}/still`),
    await browser.open(`${site.url}/stage.html#forever`),
  ];
  t.after(() => Promise.all(closers.map((close) => close())));
  const front = await measure(['web', '--cdp', String(browser.port), '-d', '1s']);
  assert.match(front.info.url, /stage.html/);
  assert.ok(front.metrics.frames > 0);
  assert.match(front.missing.fcp_ms, /no page was loaded/i);
  const picked = await measure(['web', '--cdp', browser.url, '--tab', 'Still', '-d', '500ms']);
  assert.equal(picked.metrics.frames, 0);
  assert.equal((await browser.tabs()).length, 3);
});

test("a command's own tab counts, though it closes it, and the tab that was there does not", async (t) => {
  t.after(await browser.open(`${site.url}/stage.html#forever`));
  const script = `
    import { chromium } from 'playwright-core';
    const browser = await chromium.connectOverCDP('${browser.url}');
    const page = await (await browser.newContext()).newPage();
    await page.goto('${site.url}/form.html');
    await page.waitForSelector('#late');
    await page.evaluate('alert("Answered by Playwright")');
    await page.click('#slow');
    await page.waitForTimeout(1000);
    await page.close();
    process.exit(7);`;
  const { info, metrics } = await measure(
    [
      'web',
      '--cdp',
      browser.url,
      '-o',
      join(scratch(), 'run.silk'),
      '--',
      process.execPath,
      '--input-type=module',
      '-e',
      script,
    ],
    { code: 3, cwd: root },
  );
  assert.match(info.error, /status 7/);
  assert.match(info.url, /form.html/);
  assert.ok(metrics.frames >= 2 && metrics.frames < 20, `${metrics.frames} frames`);
  assert.ok(metrics.input_latency_ms_max >= 300);
});

test("a phone's browser is found and reached through adb", async (t) => {
  const phone = await bootPhone();
  t.after(() => phone.stop());
  const args = ['web', `${site.url}/stage.html`, '--scroll', '-d', '500ms', '-s', phone.serial];
  const absent = await silkmeter(args, { env: phone.env });
  assert.match(absent.stderr, /Chrome is not open for debugging/);
  await phone.relay('chrome_devtools_remote', browser.port);
  const { info, metrics } = await measure(args, { env: phone.env });
  assert.match(info.device, /on Android/);
  assert.ok(metrics.frames > 2 && metrics.fcp_ms > 0);
});
