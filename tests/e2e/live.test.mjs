import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { after, before, test } from 'node:test';
import { bootPhone, scripts } from './support/phone.mjs';
import {
  countPixels,
  launchBrowser,
  rangeFigures,
  secondsInView,
  visit,
} from './support/reader.mjs';
import { hostile } from './support/recordings.mjs';
import { start, until } from './support/silkmeter.mjs';

let phone, browser;

before(async () => {
  [phone, browser] = await Promise.all([bootPhone({ script: scripts.game }), launchBrowser()]);
});
after(() => Promise.all([browser?.close(), phone?.stop()]));

async function recordLive(context) {
  const running = start(['record', phone.package, '--live', '--json'], { env: phone.env });
  context.after(() => running.child.kill());
  const [url] = await until(
    () => running.stderr.match(/http:\/\/127\.0\.0\.1:\d+\/\w+\//),
    'the URL',
  );
  return { running, url };
}

async function statusOf(url, options = {}) {
  const [response] = await once(request(url, { agent: false, ...options }).end(), 'response');
  return response.resume().statusCode;
}

test('a page follows the run, marks a scene and stops it', async (context) => {
  const { running, url } = await recordLive(context);
  await visit(browser, url, {}, async (page) => {
    await page.waitForSelector('[data-chart=frames] canvas');
    assert.equal(await page.innerText('h1'), phone.package);
    const [, first] = await secondsInView(page);
    await until(async () => (await secondsInView(page))[1] !== first, 'the charts to grow');

    await page.fill('#scene', hostile('scene'));
    await page.keyboard.press('Enter');
    await until(async () => (await page.textContent('#progress')).includes(hostile('scene')), 'it');
    await phone.play([{ draw: 300 }, { stall: 300 }, { draw: 300 }]);
    await until(() => countPixels(page, 'frames', 'grave'), 'the jank to be drawn');

    await page.click('#stop');
    await page.waitForSelector('#state[data-state=ended]');
    const { code, stdout } = await running.done;
    assert.equal(code, 0, running.stderr);
    const { metrics, scenes } = JSON.parse(stdout);
    assert.deepEqual(
      scenes.map(({ name }) => name),
      [hostile('scene')],
    );
    assert.equal((await rangeFigures(page)).jank.value, metrics.jank);
  });
});

test('strangers are refused, and a stuck tab holds nothing up', async (context) => {
  const { running, url } = await recordLive(context);
  const { origin, port, pathname } = new URL(url);
  const stop = (headers) => statusOf(`${url}stop`, { method: 'POST', headers });
  assert.equal(await statusOf(`${origin}/`), 403);
  assert.equal(await statusOf(`${origin}/${'0'.repeat(32)}/data`), 403);
  assert.equal(await stop({ Host: `site.example:${port}` }), 403);
  assert.equal(await stop({ Origin: 'http://site.example' }), 403);
  assert.equal(await statusOf(`${url}stop`), 404);

  const stuck = connect(port, '127.0.0.1').on('error', () => {});
  context.after(() => stuck.destroy());
  stuck.write(
    `POST ${pathname}mark HTTP/1.1\r\nHost: localhost:${port}\r\nContent-Length: 9\r\n\r\n`,
  );
  const recorded = async () => (await (await fetch(`${url}data`)).json()).sources[0]?.run.to > 2;
  await until(recorded, 'two seconds of recording');

  assert.equal(await stop({ Origin: origin }), 200);
  const { code, stdout } = await running.done;
  assert.equal(code, 0, running.stderr);
  assert.ok(JSON.parse(stdout).metrics.frames > 0);
});
