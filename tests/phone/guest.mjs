// The QEMU process, and the line to the system_server inside it.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { endDaemon, freePort, run, startDaemon } from './processes.mjs';

const ANSWER_TIMEOUT_MS = 180_000;

const MACHINES = {
  arm64: {
    qemu: 'qemu-system-aarch64',
    type: 'virt',
    cpu: 'cortex-a76',
    bus: 'device',
    tty: 'ttyAMA0',
  },
  amd64: { qemu: 'qemu-system-x86_64', type: 'pc', cpu: 'qemu64', bus: 'pci', tty: 'ttyS0' },
};

const KERNEL_OPTIONS = 'quiet panic=-1 mitigations=off cryptomgr.notests audit=0 init_on_alloc=0';

/** One command of guest/commands.c, from its name and fields. */
export function encode(fields) {
  const escapes = { '\\': '\\\\', '\t': '\\t', '\n': '\\n' };
  const text = (field) => String(typeof field === 'boolean' ? Number(field) : (field ?? ''));
  return fields
    .map((field) => text(field).replace(/[\\\t\n]/g, (found) => escapes[found]))
    .join('\t');
}

async function build(arch) {
  const script = fileURLToPath(new URL('build-guest', import.meta.url));
  const { stdout, stderr, code } = await run(script, [arch], { timeout: 1_200_000 });
  if (code !== 0) throw new Error(`cannot build the test phone:\n${stderr}`);
  return stdout.trim();
}

function qemuArguments(machine, { image, cores, folder, adbPort }) {
  const accel = process.env.SILKMETER_PHONE_ACCEL ?? 'tcg';
  return [
    ['-M', machine.type, '-accel', accel, '-cpu', accel === 'tcg' ? machine.cpu : 'host'],
    ['-smp', String(cores), '-m', '768', '-nodefaults', '-display', 'none', '-no-reboot'],
    ['-kernel', join(image, 'kernel'), '-initrd', join(image, 'initrd')],
    ['-append', `console=${machine.tty} ${KERNEL_OPTIONS}`],
    ['-serial', `file:${join(folder, 'console')}`],
    ['-qmp', `unix:${join(folder, 'monitor')},server=on,wait=off`],
    // This adbd asks for no key, so the guest is reachable from loopback only and reaches nothing.
    ['-netdev', `user,id=net,restrict=on,ipv6=off,hostfwd=tcp:127.0.0.1:${adbPort}-:5555`],
    ['-device', `virtio-net-${machine.bus},netdev=net${machine.bus === 'pci' ? ',romfile=' : ''}`],
    [
      '-chardev',
      'stdio,id=control,signal=off',
      '-device',
      `virtio-serial-${machine.bus},max_ports=2`,
    ],
    ['-device', 'virtserialport,chardev=control'],
  ].flat();
}

class Guest {
  #child;
  #folder = mkdtempSync(join(tmpdir(), 'silkmeter-phone-'));
  #waiting = new Map();
  #lastId = 0;
  #errors = '';
  #removeFolder = () => rmSync(this.#folder, { recursive: true, force: true });

  async start({ arch, cores }) {
    process.once('exit', this.#removeFolder);
    const image = await build(arch);
    const machine = MACHINES[arch];
    this.adbPort = await freePort();
    const args = qemuArguments(machine, {
      image,
      cores,
      folder: this.#folder,
      adbPort: this.adbPort,
    });
    this.#child = startDaemon(machine.qemu, args);
    this.#child.stdin.on('error', () => this.#failAll('cannot be reached'));
    this.#child.stderr.on('data', (chunk) => (this.#errors += chunk));
    this.#child.on('close', () => this.#failAll('has stopped'));
    createInterface({ input: this.#child.stdout }).on('line', (line) => this.#receive(line));
    await this.#answerTo('started');
  }

  #receive(line) {
    const answer = JSON.parse(line);
    const waiter = this.#waiting.get(answer.id);
    if (waiter) waiter.resolve(answer);
    else if (answer.id === 'started') this.#failAll('lost its system_server');
  }

  #failAll(reason) {
    for (const { reject } of this.#waiting.values()) reject(this.#failure(reason));
  }

  #failure(reason) {
    const log = readFileSync(join(this.#folder, 'console'), { encoding: 'utf8', flag: 'a+' });
    return new Error(`the test phone ${reason}\n${this.#errors}${log.slice(-3000)}`);
  }

  async #answerTo(id, extraMs = 0) {
    let timer;
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting.set(id, { resolve, reject });
        timer = setTimeout(
          () => reject(this.#failure('does not answer')),
          ANSWER_TIMEOUT_MS + extraMs,
        );
      });
    } finally {
      clearTimeout(timer);
      this.#waiting.delete(id);
    }
  }

  /** Sends commands, each an array of fields, for the app of that index. */
  send(commands, app = -1) {
    this.#child.stdin.write(commands.map((fields) => `${app}\t${encode(fields)}\n`).join(''));
  }

  /** Sends a command that answers. */
  ask([name, ...fields], app) {
    const id = String(++this.#lastId);
    this.send([[name, id, ...fields]], app);
    return this.#answerTo(id);
  }

  /** Resolves when the app has played all that is queued, which takes about `expectedMs`. */
  played(app, expectedMs) {
    const id = String(++this.#lastId);
    this.send([['queue', encode(['now', id])]], app);
    return this.#answerTo(id, expectedMs);
  }

  /** Ends everything in the guest but adbd. */
  reset() {
    this.#failAll('was loaded anew');
    this.send([['reset']]);
    return this.#answerTo('started');
  }

  /** Runs a command of QEMU's monitor. */
  async monitor(command) {
    const socket = connect(join(this.#folder, 'monitor'));
    socket.write(`{"execute":"qmp_capabilities"}{"execute":"${command}","id":"done"}`);
    for await (const line of createInterface({ input: socket })) {
      if (JSON.parse(line).id === 'done') break;
    }
    await once(socket.destroy(), 'close');
  }

  signal(name) {
    this.#child.kill(name);
  }

  hostCpuMs() {
    const fields = readFileSync(`/proc/${this.#child.pid}/stat`, 'utf8').split(') ')[1].split(' ');
    return 10 * (Number(fields[11]) + Number(fields[12]));
  }

  async stop() {
    this.#failAll('was stopped');
    if (this.#child) await endDaemon(this.#child);
    process.off('exit', this.#removeFolder);
    this.#removeFolder();
  }
}

export async function startGuest(options) {
  const guest = new Guest();
  try {
    await guest.start(options);
    return guest;
  } catch (error) {
    await guest.stop();
    throw error;
  }
}
