// Finding the adb server, and usage errors. No phone is needed.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { scratch, silkmeter } from './support/silkmeter.mjs';

async function listen(onConnection) {
  const server = createServer(onConnection).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

async function freePort() {
  const server = await listen();
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** An environment in which adb uses this port, and looks for no phone. */
const adbAt = (port) => ({
  ADB_SERVER_SOCKET: undefined,
  ANDROID_SERIAL: undefined,
  ANDROID_ADB_SERVER_PORT: String(port),
  ADB_MDNS: '0',
  ADB_EMU: '0',
  ADB_USB: '0',
  ADB_LOCAL_TRANSPORT_MAX_PORT: '0',
  HOME: scratch(),
});

test('a phone that drops as the tool starts: adb is started if need be, never restarted', async (t) => {
  const port = await freePort();
  const env = adbAt(port);
  t.after(() => spawnSync('adb', ['kill-server'], { env: { ...process.env, ...env } }));
  const first = await silkmeter(['devices'], { env });
  assert.equal(first.code, 0, first.stderr);
  assert.match(first.stderr, /Starting the adb server[^]*No phone is attached/);

  // With no adb to run, only the running server can answer.
  const socket = { ...adbAt(1), ADB_SERVER_SOCKET: `tcp:localhost:${port}`, PATH: '' };
  const second = await silkmeter(['record', '--json'], { env: socket });
  assert.equal(second.code, 3);
  assert.match(second.stderr, /^silkmeter: No phone is attached. Turn on USB debugging/);
  assert.match(JSON.parse(second.stdout).missing.fps, /No phone/);
  assert.deepEqual(readdirSync(second.cwd), []);
});

test('no adb says how to get it', async () => {
  const env = { ...adbAt(await freePort()), PATH: '', ANDROID_HOME: '', ANDROID_SDK_ROOT: '' };
  const { code, stderr } = await silkmeter(['record'], { env });
  assert.equal(code, 3);
  assert.match(stderr, /adb is not installed. Install Android's platform tools/);
});

test("another program on the server's port is told from adb", async (t) => {
  const server = await listen((socket) =>
    socket.on('error', () => {}).once('data', () => socket.end('HTTP/1.1 400 Bad Request\r\n\r\n')),
  );
  t.after(() => server.close());
  const address = `127.0.0.1:${server.address().port}`;
  for (const args of [
    ['devices', '--adb-server', address],
    ['record', '-s', `any@${address}`],
  ]) {
    const { code, stderr } = await silkmeter(args, { env: adbAt(await freePort()) });
    assert.equal(code, 3);
    assert.match(stderr, /not an adb server/);
  }
});

test('bad usage is refused before any phone is looked for', async () => {
  const env = adbAt(await freePort());
  for (const [args, pattern, more] of [
    [['record', 'com.example; id'], /not a package name/],
    [['record', '--duration', '0'], /more than 0/],
    [['record', '--interval', '5ms'], /from 100ms to 1m/],
    [['record', '--detach', '--', 'true'], /neither --live nor a command/],
    [['record'], /ANDROID_ADB_SERVER_PORT is 'x'/, { ANDROID_ADB_SERVER_PORT: 'x' }],
    [['mark'], /needs a name/],
    [['mark', 'two\nlines'], /one line/],
    [['mark', 'a', '--begin', '--end'], /not both/],
    [['mark', 'alone'], /No recording is running/],
  ]) {
    const { code, stderr } = await silkmeter(args, { env: { ...env, ...more } });
    assert.equal(code, 2, stderr);
    assert.match(stderr, pattern);
    assert.doesNotMatch(stderr, /Starting/);
  }
});
