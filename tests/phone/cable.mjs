// What stands for the USB cable: one serial on an adb server, which can be pulled.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { waitFor } from './processes.mjs';

class Cable {
  #worker;
  #server;

  constructor(worker, server, port) {
    this.#worker = worker;
    this.#server = server;
    this.serial = `127.0.0.1:${port}`;
  }

  async #set(settings) {
    this.#worker.postMessage(settings);
    await once(this.#worker, 'message');
  }

  #reach(state) {
    const reached = async () => (await this.#server.stateOf(this.serial)) === state;
    return waitFor(reached, `adb to list the phone as ${state ?? 'gone'}`);
  }

  /** `settings` are {state, guestPort, api, model}. */
  async plug(settings) {
    const state = settings.state === 'offline' ? 'device' : settings.state;
    await this.unplug();
    await this.#set({ ...settings, state });
    await waitFor(async () => {
      await this.#server.request(`host:connect:${this.serial}`);
      return this.#server.stateOf(this.serial);
    }, 'adb to connect');
    await this.#reach(state);
    if (settings.state === 'offline') {
      await this.#set(settings);
      await this.#reach('offline');
    }
  }

  async unplug() {
    // The server keeps a lost network device listed until its next retry, so ask until it is gone.
    await waitFor(async () => {
      await this.#server.request(`host:disconnect:${this.serial}`);
      return !(await this.#server.stateOf(this.serial));
    }, 'adb to drop the phone');
  }

  close() {
    return this.#worker.terminate();
  }
}

export async function openCable(server) {
  const worker = new Worker(new URL('cable-worker.mjs', import.meta.url));
  const [port] = await once(worker, 'message');
  return new Cable(worker, server, port);
}
