// A real adb server that belongs to one test and leaves the developer's own alone.
import { mkdirSync } from 'node:fs';
import { connect } from 'node:net';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { endDaemon, freePort, run, startDaemon, waitFor } from './processes.mjs';

const cache =
  process.env.SILKMETER_CACHE ?? fileURLToPath(new URL('../../.cache', import.meta.url));
const NO_DISCOVERY = {
  ADB_MDNS: '0',
  ADB_EMU: '0',
  ADB_USB: '0',
  ADB_LOCAL_TRANSPORT_MAX_PORT: '0',
};

class AdbServer {
  #child;

  constructor(port) {
    this.port = port;
    // Variables that are undefined here are left out of a child's environment.
    this.env = {
      ...NO_DISCOVERY,
      ANDROID_ADB_SERVER_PORT: String(port),
      ANDROID_ADB_SERVER_ADDRESS: undefined,
      ADB_SERVER_SOCKET: undefined,
      ANDROID_SERIAL: undefined,
    };
  }

  async start() {
    const home = resolve(join(cache, 'phone', 'adb-home')); // where it keeps its key
    mkdirSync(home, { recursive: true });
    this.#child = startDaemon('adb', ['-L', `tcp:${this.port}`, 'nodaemon', 'server'], {
      env: { ...process.env, ...this.env, HOME: home },
      stdio: 'ignore',
    });
    await waitFor(() => {
      if (this.#child.exitCode !== null) throw new Error('adb did not start: is it installed?');
      return this.request('host:version').catch(() => false);
    }, 'the adb server');
  }

  /** Sends one request of the server's protocol, and resolves to the raw answer. */
  async request(text) {
    const socket = connect(this.port, '127.0.0.1').setEncoding('utf8');
    socket.write(text.length.toString(16).padStart(4, '0') + text);
    let answer = '';
    for await (const chunk of socket) answer += chunk;
    return answer;
  }

  /** "device", "offline" and so on; undefined when the server does not list the serial. */
  async stateOf(serial) {
    const lines = (await this.request('host:devices')).slice('OKAY0000'.length).split('\n');
    return lines.map((line) => line.split('\t')).find(([name]) => name === serial)?.[1];
  }

  adb(...args) {
    return run('adb', args, { env: { ...process.env, ...this.env } });
  }

  stop() {
    return endDaemon(this.#child);
  }
}

export async function startAdbServer() {
  const server = new AdbServer(await freePort());
  await server.start();
  return server;
}
