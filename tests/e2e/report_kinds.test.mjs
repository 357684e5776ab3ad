// Reports of anything but one run of an app.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { countPixels, launchBrowser, visit, writePage } from './support/reader.mjs';
import { appRun, hostile, hostileRun, launchRun, writeRecording } from './support/recordings.mjs';
import { scratch } from './support/silkmeter.mjs';

const record = (...runs) => writeRecording(join(scratch(), 'run.silk'), ...runs);
const repeat = (count, run) => Array.from({ length: count }, (_, seed) => run(seed));
let browser;

before(async () => (browser = await launchBrowser()));
after(() => browser?.close());

test('shards merge into tabs, and repeats lie over each other', async () => {
  const repeats = record(
    ...repeat(3, (seed) => appRun({ seed, scenario: 'browse', seconds: 9 + seed })),
  );
  const other = record(appRun({ scenario: 'pay', seconds: 5, hz: 120 }));
  await visit(browser, await writePage(['report', repeats, other]), {}, async (page) => {
    assert.deepEqual(await page.locator('.tabs a').allInnerTexts(), ['Overview', 'browse', 'pay']);
    assert.match(
      await page.innerText('#overview .kind'),
      /browse[^]*\s3\s+(59|60)\.\d fps[^]*pay[^]*\s1\s+1[12]\d\.\d fps/,
    );
    const legend = (view) =>
      page.locator(`${view} [data-chart=fps] .legend button`).allInnerTexts();
    assert.deepEqual(await legend('#overview'), ['browse', 'pay']);

    await page.click('.tabs a:text-is("browse")');
    await page.waitForSelector('#s0 [data-chart=fps] canvas');
    assert.equal(await page.isVisible('#overview'), false);
    assert.deepEqual(await legend('#s0'), ['Run 1', 'Run 2', 'Run 3']);
    assert.equal(await page.locator('#s0 .runs tbody tr').count(), 3);
    assert.equal(await page.locator('#s0 .tiles > div:first-child circle').count(), 3);

    await page.click('#s0 .chips:not([hidden]) button:text-is("Run 2")');
    await page.waitForSelector('#s0 [data-chart=frames] canvas');
    assert.equal(await page.inputValue('#s0 [name=to]'), '0:10');
  });
});

test('a launch shows the deciding frames of its typical run', async () => {
  const make = '-v error -f lavfi -i color=blue:s=72x160 -frames:v 1 -f mjpeg -';
  const pictures = Array(4).fill(execFileSync('ffmpeg', make.split(' ')).toString('base64'));
  const launches = record(...[500, 900, 600].map((ms) => launchRun({ ms, pictures })));
  await visit(browser, await writePage(['report', launches]), {}, async (page) => {
    assert.equal(await page.innerText('.verdict h2'), 'Starts in 600 ms');
    assert.match(await page.innerText('.tiles'), /500 ms – 900 ms/);
    const film = page.locator('.films details[open]');
    assert.match(await film.innerText(), /Run 3[^]*90.0 ms\s+First change[^]*960 ms\s+Last change/);
    const widths = await film
      .locator('img')
      .evaluateAll((all) => all.map((img) => img.naturalWidth));
    assert.deepEqual(widths, [72, 72, 72, 72]);
  });
});

test('a crash, a hole and damage are told, and drawn', async () => {
  const trouble = (t) => [
    { type: 'event', t, kind: 'crash', text: 'NullPointerException' },
    { type: 'pause', t, reason: 'lost', until: t + 2e9 },
    { type: 'info', t, key: 'error', value: 'The cable was pulled.' },
  ];
  const path = record(
    appRun({ seconds: 8, extra: (second, t) => (second === 3 ? trouble(t) : []) }),
  );
  appendFileSync(path, 'not a record\n');
  await visit(browser, await writePage(['report', path]), {}, async (page) => {
    const alerts = (await page.locator('.alert').allInnerTexts()).join('\n');
    assert.match(alerts, /Damaged recording[^]*The cable was pulled[^]*0:03.0 Crash NullPointer/);
    assert.ok(await countPixels(page, 'cpu', 'poor'));
    await page.focus('.stack');
    await page.keyboard.press('ArrowRight');
    assert.match(await page.innerText('.tip'), /Frames missed by silkmeter/);
  });
});

test('a run that measured nothing gives reasons, and no zero', async () => {
  const nothing = record([
    { type: 'run', t: 1, kind: 'app' },
    { type: 'missing', t: 1, key: 'frames', reason: 'The screen was off.' },
  ]);
  await visit(browser, await writePage(['report', nothing]), {}, async (page) => {
    const text = await page.innerText('main');
    assert.match(text, /The screen was off/);
    assert.doesNotMatch(text, /Smooth|\b0 fps/);
  });
});

test('a comparison puts what got worse first, with every run of both sides', async () => {
  const side = (first, slowdown) =>
    record(...repeat(7, (seed) => hostileRun({ seed: first + seed, slowdown, seconds: 12 })));
  const url = await writePage(['compare', side(0, 1), '--with', side(10, 1.4)], { code: 1 });
  await visit(browser, url, {}, async (page) => {
    assert.match(await page.innerText('.verdict h2'), /got worse/);
    assert.equal(await page.textContent('section:has(.changes) h2'), hostile('scenario'));
    assert.match(await page.innerText('.changes tbody tr'), /worse/);
    const cpu = page.locator('.changes tr.poor:has([data-defines=cpu_pct])').first();
    const dots = (name) =>
      cpu
        .locator(`.${name} circle`)
        .evaluateAll((all) => all.map((dot) => dot.getBoundingClientRect().x));
    const [base, next] = [await dots('base'), await dots('new')];
    assert.deepEqual([base.length, next.length], [7, 7]);
    assert.ok(Math.max(...base) < Math.min(...next));
  });
});

test('a trend marks the night on which a metric stepped', async () => {
  const folder = scratch();
  for (let night = 0; night < 20; night++) {
    const info = { device: 'Pixel 7', label: `${hostile('build')} ${night}` };
    const run = hostileRun({
      seed: night,
      night,
      info,
      seconds: 12,
      slowdown: night < 12 ? 1 : 1.4,
    });
    writeRecording(join(folder, `${99 - night}.silk`), run);
  }
  await visit(browser, await writePage(['report', '--trend', folder]), {}, async (page) => {
    const step = await page.locator('.steps tr:has-text("App CPU")').first().textContent();
    assert.ok(step.startsWith(`2026-09-13 ${hostile('build')} 12`), step);
    assert.match(step, /worse/);
    const chart = page.locator('.trend:has([data-defines=cpu_pct])');
    assert.equal(await chart.locator('.step.poor').count(), 1);
    assert.equal(await page.locator('.trend:has([data-defines=pss_kb]) .step').count(), 0);
    await chart.locator('> svg').hover({ position: { x: 2, y: 50 } });
    assert.equal(
      await chart.locator('.reading').textContent(),
      `2026-09-01 · ${hostile('build')} 0`,
    );
  });
});
