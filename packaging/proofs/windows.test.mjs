// What differs on Windows. Run by ./wine, which sets SILKMETER and WINEPREFIX.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { after, before, test } from 'node:test';
import { bootPhone, scripts } from '../../tests/e2e/support/phone.mjs';
import * as recorded from '../../tests/e2e/support/record.mjs';
import {
  measure,
  program,
  records,
  root,
  scratch,
  silkmeter,
  until,
} from '../../tests/e2e/support/silkmeter.mjs';

const executable = join(dirname(program), 'silkmeter.exe');
const drive = join(process.env.WINEPREFIX, 'drive_c');
const localAppData = `users/${userInfo().username}/AppData/Local`;

let phone;
before(async () => (phone = await bootPhone({ script: scripts.game })));
after(() => phone.stop());

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts silkmeter at a terminal, which Wine turns into a Windows console. */
function atConsole(line, cwd) {
  const child = spawn('script', ['-qec', `stty cols 200; exec '${program}' ${line}`, '/dev/null'], {
    cwd,
    env: { ...process.env, ...phone.env },
    timeout: 180_000,
  });
  const running = { child, screen: '', done: once(child, 'close') };
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    output += text;
    // Wine draws a space by moving the cursor.
    running.screen = stripVTControlCharacters(output.replaceAll('\x1b[1C', ' '));
  });
  return running;
}

/** Puts a program on drive C: for one test. Any will do: silkmeter only has to find and start it. */
function install(t, path) {
  mkdirSync(dirname(join(drive, path)), { recursive: true });
  copyFileSync(executable, join(drive, path));
  t.after(() => rmSync(join(drive, path)));
}

test('the console shows Chinese', async () => {
  const running = atConsole('summary 没有这个文件.silk', scratch());
  assert.equal((await running.done)[0], 2);
  assert.match(running.screen, /没有这个文件\.silk/);
});

// `mark` is left out: it finds recordings by listing named pipes, which Wine 8 cannot do.
test('Ctrl-C ends a recording in order, with every frame', async () => {
  const cwd = scratch();
  const running = atConsole('record -o 游戏.silk', cwd);
  await until(() => /Recording/.test(running.screen), 'the recording to start');
  await phone.play([{ draw: 1000 }, { stall: 200 }, { draw: 1000 }]);
  running.child.stdin.write('\x03');
  assert.equal((await running.done)[0], 0, running.screen);

  const { metrics } = await measure(['summary', '游戏.silk'], { cwd });
  await recorded.assertEveryFrame(phone, records(join(cwd, '游戏.silk')), metrics);
  assert.match(readFileSync(join(cwd, '游戏.html'), 'utf8'), /<\/html>/);
  await recorded.assertLeftAlone(phone);
});

test('a wrapped batch file gets its arguments whole, and its failure counts', async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, '步骤.cmd'), `@"${executable.replaceAll('/', '\\')}" %*\r\n`);
  const args = ['record', '--no-report', '--', '步骤', 'summary', '甲 & 乙.silk'];
  const { code, stderr } = await silkmeter(args, { cwd, env: phone.env });
  assert.equal(code, 3, stderr);
  assert.match(stderr, /甲 & 乙\.silk/);
});

test('the live view is served', async () => {
  const running = atConsole('record --live --no-report', scratch());
  const address = () => running.screen.match(/http:\/\/[\w.:/?=-]+[\w/]/)?.[0];
  const page = await fetch(await until(address, 'the address of the live view'));
  assert.match(await page.text(), /uPlot/);
  await until(() => /Recording/.test(running.screen), 'the recording to start');
  running.child.stdin.write('\x03');
  await running.done;
});

// Chrome for Windows is not at hand, so these drive the browser of this machine.
const unsandboxed = process.getuid() === 0 ? ['--no-sandbox'] : [];
const headless = ['--headless', '--disable-background-networking', ...unsandboxed];
for (const { option, start, args } of [
  {
    option: '--webdriver',
    start: (port) => ['chromedriver', `--port=${port}`],
    args: unsandboxed.map((flag) => `--browser-arg=${flag}`),
  },
  {
    option: '--cdp',
    start: (port) => [
      'chromium',
      `--remote-debugging-port=${port}`,
      `--user-data-dir=${scratch()}`,
      ...headless,
    ],
    args: [],
  },
]) {
  test(`a page is measured through ${option}`, async (t) => {
    const port = await freePort();
    const [name, ...flags] = start(port);
    const server = spawn(name, flags, { stdio: 'ignore' });
    t.after(() => server.kill() && once(server, 'exit'));
    const address = `http://127.0.0.1:${port}`;
    await until(() => fetch(address).catch(() => null), name);
    const page = `file://${root}/examples/pages/orbits.html`;
    const { metrics } = await measure(['web', page, option, address, '-d', '2s', ...args]);
    assert.ok(metrics.frames > 2);
  });
}

for (const [sdk, env] of [
  [`${localAppData}/Android/Sdk`, {}],
  ['Program Files (x86)/Android/android-sdk', {}],
  ['安卓', { ANDROID_HOME: 'C:\\安卓' }],
]) {
  test(`adb is found and started in C:/${sdk}`, async (t) => {
    install(t, `${sdk}/platform-tools/adb.exe`);
    const port = { ANDROID_ADB_SERVER_PORT: await freePort() };
    const { stderr } = await silkmeter(['devices'], { env: { ...env, ...port } });
    const expected = `Run 'C:/${sdk}/platform-tools/adb.exe start-server'`;
    assert.ok(stderr.replaceAll('\\', '/').includes(expected), stderr);
  });
}

for (const browser of [
  'Program Files/Google/Chrome/Application/chrome.exe',
  `${localAppData}/Google/Chrome/Application/chrome.exe`,
  'Program Files (x86)/Microsoft/Edge/Application/msedge.exe',
]) {
  test(`the browser is found at C:/${browser}`, async (t) => {
    install(t, browser);
    const env = { ANDROID_ADB_SERVER_PORT: await freePort() };
    const { stdout } = await silkmeter(['doctor'], { env });
    const unwrapped = stdout.replace(/\s+/g, ' ').replaceAll('\\', '/');
    assert.ok(unwrapped.includes(`C:/${browser}`), stdout);
  });
}
