// Runs the commands in the manual's shell blocks, with this machine's things for their examples.
import assert from 'node:assert/strict';
import { exec } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import { gameRun, writeRuns } from './support/made_runs.mjs';
import { bootPhone, gameApp, scripts } from './support/phone.mjs';
import { startRecording } from './support/record.mjs';
import { program, root, scratch } from './support/silkmeter.mjs';
import { serve, startChromedriver, startChromium } from './support/web.mjs';

const read = (name) => fs.readFileSync(join(root, name), 'utf8');
const pages = [
  'README.md',
  'README.zh-CN.md',
  'DEVELOPERS.md',
  ...fs.readdirSync(join(root, 'docs')).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));

/** The silkmeter and adb lines of each shell block of a page. */
const blocksOf = (page) =>
  [...read(page).matchAll(/```sh\n(.*?)```/gs)].map(([, block]) =>
    block
      .replace(/\\\n/g, '')
      .split('\n')
      .map((line) => line.replace(/ +# .*/, ''))
      .filter((line) => /^(silkmeter|adb) /.test(line)),
  );

let phone, site, driver, browser;
before(async () => {
  const page =
    '<button id="buy" onclick="this.style.scale=4">Buy</button><p style="height:9999px">';
  site = await serve({ '/': page });
  [phone, driver, browser] = await Promise.all([bootPhone(), startChromedriver(), startChromium()]);
  await browser.open(`${site.url}/`);
});
after(() => Promise.all([phone, site, driver, browser].map((each) => each?.stop())));

/** With local things for the examples' names, and shorter. */
function localised(line) {
  const timed = /^silkmeter (record|web) ?/.test(line) && !/ -- |--visual/.test(line);
  const repeated = /^silkmeter (launch|respond)|--repeat/.test(line);
  const local = line
    .replace(/"https:\S+grid\.example\.com\S+"/, driver.url)
    .replace('http://127.0.0.1:9222', browser.url)
    .replace(/https:\/\/example\.com|localhost:3000/, site.url)
    .replace(/-s R5CT\w+/, `-s ${phone.serial}`)
    .replace(/com\.example\.\w+/, phone.package)
    .replace(/ --(duration|repeat) \w+/g, '')
    .replace(/ -- (maestro|node) .*/, ' -- sleep 1');
  assert.doesNotMatch(local, /\/\/(?!127\.0\.0\.1)/, 'every address is on this machine');
  return `${local}${timed ? ' --duration 1s' : ''}${repeated ? ' --repeat 1' : ''}`;
}

function folderWithExamples() {
  const cwd = scratch();
  const runs = Array.from({ length: 5 }, () => gameRun());
  for (const name of ['run', 'pixel', 'galaxy', 'shards/1', 'nightly/1', 'base/1', 'new/1']) {
    fs.mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeRuns(join(cwd, `${name}.silk`), runs);
  }
  const suite = { package: phone.package, repeats: 5, steps: [{ wait: '200ms' }] };
  fs.writeFileSync(join(cwd, 'suite.yml'), JSON.stringify(suite));
  fs.writeFileSync(join(cwd, 'budget.yml'), 'restarts: {max: 0}');
  fs.writeFileSync(join(cwd, 'caps.json'), '{}');
  fs.symlinkSync('new.silk', join(cwd, 'base.silk'));
  fs.symlinkSync(join(root, 'examples'), join(cwd, 'examples'));
  return cwd;
}

const shell = (line, cwd) =>
  promisify(exec)(line.replace(/^silkmeter/, `'${program}'`), {
    cwd,
    env: { ...process.env, ...phone.env },
    timeout: 120_000,
  });

/** What a block takes for granted. Resolves to a function that undoes it, if any. */
async function prepare(block, cwd) {
  if (block.startsWith('silkmeter mark')) {
    const recording = await startRecording(phone);
    return () => recording.stop();
  }
  if (block.includes('checkout.mov')) {
    const colours = 'color=white:s=180x320:d=4,drawbox=t=fill:c=navy:enable=gte(t\\,2)';
    await shell(`ffmpeg -v error -y -f lavfi -i '${colours}' checkout.mov`, cwd);
  }
  if (/^silkmeter web .*-s /.test(block)) {
    const [{ pid }] = (await phone.truth()).processes;
    await phone.relay('chrome_devtools_remote', browser.port);
    await phone.relay(`webview_devtools_remote_${pid}`, browser.port);
  }
}

const seen = new Set();
for (const page of pages.filter((name) => name !== 'docs/commands.md')) {
  for (const block of blocksOf(page)) {
    const lines = block.filter((line) => !seen.has(line) && seen.add(line));
    if (!lines.length) continue;
    test(`${page}: ${lines[0]}`, async () => {
      await phone.load({ script: { ...scripts.game, apps: [{ ...gameApp, threads: 4 }] } });
      const cwd = folderWithExamples();
      const undo = await prepare(lines.join('\n'), cwd);
      for (const line of lines) await assert.doesNotReject(shell(localised(line), cwd), line);
      await undo?.();
    });
  }
}

test('the examples of --help parse', async () => {
  const examples = blocksOf('docs/commands.md').flat();
  assert.ok(examples.length > 20);
  for (const line of examples)
    assert.match((await shell(line.replace(/( -- .*|$)/, ' --help'), root)).stdout, /^Usage/);
});

test('links lead to files', () => {
  for (const page of pages)
    for (const [, target] of read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g))
      assert.ok(fs.existsSync(join(root, dirname(page), target)), `${page} links to ${target}`);
});
