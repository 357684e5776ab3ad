import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import {
  countPixels,
  launchBrowser,
  pointOf,
  rangeFigures,
  secondsInView,
  visit,
  writePage,
} from './support/reader.mjs';
import { appRun, hostile, hostileRun, writeRecording } from './support/recordings.mjs';
import { assertNear, measure, scratch, silkmeter, until } from './support/silkmeter.mjs';

const record = (...runs) => writeRecording(join(scratch(), 'run.silk'), ...runs);
const shopping = record(appRun({ stalls: { 50: 420 } }));
let browser, report;

before(async () => {
  [browser, report] = await Promise.all([launchBrowser(), writePage(['report', shopping])]);
});
after(() => browser?.close());

const textOf = (page, selector) => page.locator(selector).first().innerText();

async function assertFiguresOf(page, from, to) {
  const { metrics } = await measure(['summary', shopping, '--from', `${from}`, '--to', `${to}`]);
  const figures = await rangeFigures(page);
  assert.ok(Object.keys(figures).length >= 8);
  for (const [key, { value, text }] of Object.entries(figures)) {
    // A summary rounds bytes to whole ones, and the rest to three decimals.
    const rounding = /_bytes|_kb/.test(key) ? 0.5 : 0.0005;
    if (key in metrics) assertNear(value, metrics[key], rounding + value * 1e-6, key);
    else assert.equal(text, '–', key);
  }
}

test('the first screen says whether it was smooth, where not, on what, and at what cost', () =>
  visit(browser, report, {}, async (page) => {
    const { metrics } = await measure(['summary', shopping]);
    assert.match(
      await textOf(page, '.verdict'),
      new RegExp(`Some stutter\\s+${metrics.jank} janks`),
    );
    assert.match(await textOf(page, '.tiles'), new RegExp(`${metrics.fps.toFixed(1)} fps`));
    assert.match(await textOf(page, '.spots li'), /^Product gallery/);
    assert.match(await textOf(page, '.pairs'), /Pixel 7[^]*Meter's cost.*820 KB/);
    assert.match(await textOf(page, '.gaps'), /GPU\s+This device has no readable GPU counter/);
    const facts = await page.locator('.row').first().boundingBox();
    assert.ok(facts.y + facts.height < 900);

    await page.click('.tiles [data-metric=jank]');
    await page.waitForSelector('details[open] > [data-defines=jank]:has-text("83.3 ms")');
  }));

test("dragging zooms every chart, and a range's figures are the summary's", () =>
  visit(browser, report, {}, async (page) => {
    const charts = await page.$$eval('.stack .chart', (all) => all.map((one) => one.dataset.chart));
    assert.equal(charts.join(), 'fps,frames,cpu,threads,clocks,memory,traffic,heat,power');
    await assertFiguresOf(page, 0, 75);
    assert.ok(await countPixels(page, 'fps', 'idle'));

    await page.mouse.move(...(await pointOf(page, 'cpu', 44 / 75)));
    await page.mouse.down();
    await page.mouse.move(...(await pointOf(page, 'cpu', 57 / 75)), { steps: 3 });
    await page.mouse.up();
    assert.deepEqual(await secondsInView(page), ['0:44', '0:57']);
    await assertFiguresOf(page, 44, 57);
    assert.equal(await countPixels(page, 'fps', 'idle'), 0);

    // Across the edge of idle time, wholly inside it, and a single second.
    for (const [from, to] of [
      [29, 43],
      [34, 38],
      [50, 51],
    ]) {
      for (const [name, second] of Object.entries({ from, to })) {
        await page.fill(`[name=${name}]`, `${second}`);
        await page.keyboard.press('Enter');
      }
      await assertFiguresOf(page, from, to);
    }
    await page.click('[name=whole]');
    assert.deepEqual(await secondsInView(page), ['0:00', '1:15']);
  }));

test('one cursor reads all charts, by mouse and by keyboard', () =>
  visit(browser, report, {}, async (page) => {
    const { metrics } = await measure(['summary', shopping, '--from', '25', '--to', '26']);
    await page.mouse.move(...(await pointOf(page, 'memory', 25.5 / 75)));
    assert.match(await textOf(page, '.tip'), /0:25\.\d\s+Search/);
    assertNear(
      parseFloat(await textOf(page, '[data-chart=cpu] .legend output')),
      metrics.cpu_pct,
      0.06,
    );
    assertNear(parseFloat(await textOf(page, '[data-chart=power] output')), metrics.power_mw, 0.6);

    await page.mouse.move(0, 0);
    await page.focus('.stack');
    await page.keyboard.press('+');
    assert.deepEqual(await secondsInView(page), ['0:18', '0:57']);
    await page.keyboard.press('Shift+ArrowLeft');
    assert.match(await textOf(page, '.tip'), /0:33\.\d\s+Reading\s+Idle/);
    await page.keyboard.press('0');
    assert.deepEqual(await secondsInView(page), ['0:00', '1:15']);
  }));

test('a jank has its evidence, and is a click from its place', () =>
  visit(browser, report, {}, async (page) => {
    const worst = await textOf(page, '.janks tbody tr');
    assert.match(worst, /0:50\.7\s+Product gallery\s+417 ms/);
    assert.match(worst, /Slowest stage\s+.* · 408 ms[^]*Busiest threads\s+example.shop \d+%/);
    await page.click('.janks tbody a');
    await page.waitForSelector('[data-chart=frames] output:text-is("417 ms")');
    assert.deepEqual(await secondsInView(page), ['0:48', '0:53']);
    const aroundJank = await countPixels(page, 'frames', 'frame');
    assert.ok((await countPixels(page, 'frames', 'grave')) > 5000);

    // The axis follows the zoom, so where nothing is slow the usual frames stand taller.
    await page.click('table.figures a:text-is("Search")');
    await until(async () => (await secondsInView(page))[0] === '0:20', 'the scene');
    assert.ok((await countPixels(page, 'frames', 'frame')) > 1.5 * aroundJank);
  }));

test("the language is the browser's, and it and the theme switch without losing the zoom", () =>
  visit(browser, report, { locale: 'zh-CN', colorScheme: 'dark' }, async (page) => {
    const background = () => page.$eval('body', (body) => getComputedStyle(body).backgroundColor);
    assert.equal(await textOf(page, '.verdict h2'), '有卡顿');
    assert.equal(await textOf(page, '[data-chart=fps] b'), '帧率');
    await page.click('table.figures a:text-is("Search")');
    await page.waitForSelector('[name=whole]:enabled');
    const dark = await background();

    await page.click('#language');
    await page.click('#theme');
    assert.equal(await textOf(page, '.verdict h2'), 'Some stutter');
    assert.doesNotMatch(await textOf(page, 'main'), /\p{Script=Han}/u);
    assert.notEqual(await background(), dark);
    assert.deepEqual(await secondsInView(page), ['0:20', '0:32']);
    assert.ok(await countPixels(page, 'frames', 'frame'));
  }));

test('it fits a phone, and paper', () =>
  visit(browser, report, { viewport: { width: 360, height: 700 } }, async (page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.ok(await countPixels(page, 'frames', 'frame'));
    assert.ok((await page.pdf()).length > 50_000);
  }));

test('its tables read without scripts, and without styles too', async () => {
  const url = await writePage(['report', shopping, '--lang', 'zh']);
  const path = new URL(url);
  writeFileSync(path, readFileSync(path, 'utf8').replace(/<style>[^]*?<\/style>/, ''));
  await visit(browser, url, { javaScriptEnabled: false }, async (page) => {
    const text = await textOf(page, 'main');
    assert.match(text, /Product gallery 22 s\s+有卡顿\s+[\d.]+ fps/);
    assert.match(text, /250–500 ms\s+1\s/);
    assert.match(text, /图表需要运行脚本/);
    assert.doesNotMatch(text, /Frame rate|Worst janks/);
  });
});

test('hostile names stay text', async () => {
  const url = await writePage([
    'report',
    record(hostileRun(), hostileRun(), appRun({ seconds: 3 })),
  ]);
  await visit(browser, url, {}, async (page) => {
    await page.click('.tabs a:nth-child(2)');
    await page.click('#s0 .janks tbody a');
    await page.waitForSelector('#s0 [data-chart=threads] canvas');
    for (const language of ['first', 'second']) {
      const text = await page.textContent('#s0');
      for (const what of 'scenario scene thread layer device label note event value reason'.split(
        ' ',
      ))
        assert.ok(text.includes(hostile(what)), `${what} in the ${language} language`);
      assert.equal(await page.locator('[onerror], script:text-is("alert(1)")').count(), 0);
      await page.click('#language');
    }
  });
});

test('a long run is thinned, and keeps its single worst frame', async () => {
  const scenes = [{ seconds: 1, load: 0.5, janks: 0 }];
  const long = record(appRun({ seconds: 2700, hz: 120, scenes, stalls: { 1234: 650 } }));
  await visit(browser, await writePage(['report', long]), {}, async (page) => {
    assert.match(await textOf(page, '[data-chart=frames] small'), /slowest of every 2 frames/);
    assert.ok(await countPixels(page, 'frames', 'grave'));
    assert.equal((await rangeFigures(page)).frame_time_max_ms.text, '650 ms');
    await page.mouse.move(...(await pointOf(page, 'frames', 1234.9 / 2700)));
    assert.equal(await textOf(page, '[data-chart=frames] output'), '650 ms');
  });
});

test('the report goes beside its recording, and never over one', async () => {
  const path = record(appRun({ seconds: 2 }));
  assert.equal((await silkmeter(['report', path])).code, 0);
  assert.ok(existsSync(path.replace('.silk', '.html')));
  const content = readFileSync(path, 'utf8');
  for (const command of ['report', 'export']) {
    assert.equal((await silkmeter([command, path, '-o', path])).code, 2);
    assert.equal(readFileSync(path, 'utf8'), content);
  }
});
