// The test phone, as tests use it. docs/test-phone.md is its manual.
import { setTimeout as sleep } from 'node:timers/promises';
import { startAdbServer } from '../../phone/adb-server.mjs';
import { openCable } from '../../phone/cable.mjs';
import { startGuest } from '../../phone/guest.mjs';
import { waitFor } from '../../phone/processes.mjs';
import { MODEL, profileCommands, resolveProfile } from '../../phone/profiles.mjs';
import { Script } from '../../phone/script.mjs';
import { scripts } from '../../phone/scripts.mjs';
import { shapeCounters, shapeTruth } from '../../phone/truth.mjs';

export { profiles } from '../../phone/profiles.mjs';
export { gameApp, windowApp } from '../../phone/scripts.mjs';
export { frameStats } from '../../phone/truth.mjs';
export { scripts, startAdbServer };

/** adbd behaves alike within each of these spans of API levels. */
const adbdGeneration = (api) => (api < 21 ? 15 : api < 24 ? 21 : 24);

class Phone {
  #machine;
  #guest;
  #ownServer;
  #cables = [];
  #plugged; // the generation of adbd that the server is connected to
  #loaded;
  #script;

  waitFor = waitFor;

  async boot({ arch = process.env.SILKMETER_PHONE_ARCH ?? 'arm64', cores = 2, server, ...setup }) {
    this.#machine = { arch, cores };
    this.#guest = await startGuest(this.#machine);
    this.server = server ?? (this.#ownServer = await startAdbServer());
    this.#cables = [await openCable(this.server)];
    this.serial = this.#cables[0].serial;
    this.env = this.server.env;
    await this.#install(setup);
    await this.plug();
  }

  async #install({ profile = '13', script = scripts.game }) {
    this.#loaded = { profile, script };
    this.profile = resolveProfile(profile);
    this.#script = new Script(script, this.profile, this.#machine.cores);
    this.package = this.#script.apps[0]?.package;
    this.#guest.send([['clock', `${Date.now()}000000`]]);
    this.#guest.send(profileCommands(this.profile, this.#machine.arch));
    await this.#script.install(this.#guest);
  }

  async load(setup = {}) {
    for (const twin of this.#cables.splice(1)) {
      await twin.unplug();
      await twin.close();
    }
    await this.#guest.reset();
    await this.#install(setup);
    if (this.#plugged !== adbdGeneration(this.profile.api)) await this.plug();
  }

  play(steps, options = {}) {
    return this.#script.play(this.#guest, steps, options.package);
  }

  adb(...args) {
    return this.server.adb('-s', this.serial, ...args);
  }

  shell(command) {
    return this.adb('shell', command);
  }

  async root(command) {
    const { stdout, stderr, code } = await this.#guest.ask(['root', command]);
    return { stdout, stderr, code };
  }

  async #do(...command) {
    this.#guest.send([command]);
    await this.now();
  }

  async now() {
    return (await this.#guest.ask(['now'])).ns;
  }

  async truth(name) {
    const { apps } = this.#script;
    const answer = await this.#guest.ask(['truth'], apps.length ? this.#script.indexOf(name) : -1);
    return shapeTruth(answer, apps);
  }

  async counters() {
    return shapeCounters(await this.#guest.ask(['counters']));
  }

  async busy() {
    // The kernel times idleness exactly, but only samples the busy columns.
    const { ns, text } = await this.#guest.ask(['read', '/proc/stat']);
    const [idleTicks, waitTicks] = text.split(/\s+/).slice(4, 6).map(Number);
    const busyMs = (this.#machine.cores * ns) / 1e6 - 10 * (idleTicks + waitTicks);
    return { ns, busyMs, hostCpuMs: this.#guest.hostCpuMs() };
  }

  touch(x = 360, y = 800) {
    return this.#do('touch', x, y);
  }

  async relay(name, port) {
    const { code, stderr } = await this.adb('reverse', `localabstract:${name}`, `tcp:${port}`);
    if (code !== 0) throw new Error(`cannot relay ${name}: ${stderr}`);
    this.#plugged = undefined; // so that the next load reconnects, which ends the relay
  }

  #connect(cable, state) {
    const { api } = this.profile;
    return cable.plug({ state, api, model: MODEL, guestPort: this.#guest.adbPort });
  }

  async setState(state) {
    await this.#connect(this.#cables[0], state);
    this.#plugged = state === 'device' ? adbdGeneration(this.profile.api) : undefined;
  }

  plug() {
    return this.setState('device');
  }

  unplug() {
    this.#plugged = undefined;
    return this.#cables[0].unplug();
  }

  async addTwin() {
    const twin = await openCable(this.server);
    this.#cables.push(twin);
    await this.#connect(twin, 'device');
    return twin.serial;
  }

  async restartAdbServer({ downMs = 0 } = {}) {
    await this.server.stop();
    await sleep(downMs);
    await this.server.start();
    await this.plug();
  }

  async reboot() {
    await this.unplug();
    const { stdout: storage } = await this.root('tar c -C /data local/tmp | base64');
    await this.#guest.stop();
    this.#guest = await startGuest(this.#machine);
    await this.#install(this.#loaded);
    this.#guest.send([['write', '/run/storage', storage]]);
    await this.root('base64 -d /run/storage | tar x -C /data');
    await this.plug();
  }

  hang(service) {
    return this.#do('hang', service);
  }

  killService(service) {
    return this.#do('kill-service', service);
  }

  restore(service) {
    return this.#do('restore', service);
  }

  async fillDisk() {
    await this.root('mount -o remount,size=4m /data; cat /dev/zero >/data/filler');
  }

  async freeze(ms) {
    this.#guest.signal('SIGSTOP');
    await sleep(ms);
    this.#guest.signal('SIGCONT');
  }

  async suspend(ms) {
    await this.#guest.monitor('stop');
    await sleep(ms);
    await this.#guest.monitor('cont');
    await this.jumpClock(ms / 1000);
  }

  jumpClock(seconds) {
    return this.#do('clock', BigInt(Math.round(seconds * 1e9)), true);
  }

  async stop() {
    for (const cable of this.#cables.splice(0)) {
      if (!this.#ownServer) await cable.unplug().catch(() => {}); // its owner may have stopped it
      await cable.close();
    }
    await this.#ownServer?.stop();
    await this.#guest?.stop();
  }
}

export async function bootPhone(options = {}) {
  const phone = new Phone();
  try {
    await phone.boot(options);
    return phone;
  } catch (error) {
    await phone.stop();
    throw error;
  }
}
