// Opens silkmeter's pages in a real browser, as their reader would.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { scratch, silkmeter } from './silkmeter.mjs';

export function launchBrowser() {
  const executablePath = execFileSync('sh', [
    '-c',
    'command -v chromium || command -v google-chrome',
  ]);
  return chromium.launch({ executablePath: String(executablePath).trim() });
}

/** Runs a command that writes a page to -o, and returns the page's address. */
export async function writePage(args, { code = 0 } = {}) {
  const path = join(scratch(), 'page.html');
  const result = await silkmeter([...args, '-o', path]);
  assert.equal(result.code, code, result.stderr);
  return pathToFileURL(path).href;
}

/**
 * Gives `use` a page at `url`, then requires that it logged no error, opened no dialog and asked
 * for nothing but what lies under its own address.
 */
export async function visit(browser, url, options, use) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 900 },
    locale: 'en-US',
    ...options,
  });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (message) => /error|warning/.test(message.type()) && faults.push(message.text()),
  );
  page.on('dialog', (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on('request', (request) => {
    if (![url, 'data:'].some((own) => request.url().startsWith(own))) faults.push(request.url());
  });
  try {
    await page.goto(url);
    if (url.startsWith('file:') && options.javaScriptEnabled !== false)
      await page.waitForSelector('body.ready');
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** The toolbar's figures by key: `{value, text}`. */
export const rangeFigures = (page) =>
  page.$$eval('.range-figures [data-key]', (cells) =>
    Object.fromEntries(
      cells.map(({ dataset, textContent }) => [
        dataset.key,
        { value: Number(dataset.value), text: textContent },
      ]),
    ),
  );

export const secondsInView = (page) =>
  Promise.all(['from', 'to'].map((name) => page.inputValue(`[name=${name}]`)));

/** The point of a chart that lies `share` of the way along its time axis. */
export async function pointOf(page, chart, share) {
  const plot = page.locator(`[data-chart="${chart}"] .u-over`);
  await plot.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  const { x, y, width, height } = await plot.boundingBox();
  return [x + share * width, y + height / 2];
}

/** The pixels of a chart that have one of the theme's colours. */
export const countPixels = (page, chart, colour) =>
  page.$eval(
    `[data-chart="${chart}"] canvas`,
    (canvas, name) => {
      const hex = getComputedStyle(canvas).getPropertyValue(`--${name}`).trim();
      const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      let count = 0;
      for (let i = 0; i < data.length; i += 4)
        count += data[i] === red && data[i + 1] === green && data[i + 2] === blue;
      return count;
    },
    colour,
  );
