// Carries adb's packets between the server and the guest's adbd, and makes that adbd look like
// the profile's. It has a thread of its own, so a test that blocks does not block the phone.
import { randomBytes } from 'node:crypto';
import { connect, createServer } from 'node:net';
import { parentPort } from 'node:worker_threads';

const HEADER_BYTES = 24;
const AUTH_TOKEN = 1;
const AUTH_PUBLIC_KEY = 3;
const OLD_MAX_PAYLOAD = 4096;

let settings;
const sockets = new Set();

function encode({ command, arg0, arg1, data }) {
  const header = Buffer.alloc(HEADER_BYTES);
  header.write(command);
  const checksum = command === 'WRTE' ? 0 : data.reduce((sum, byte) => sum + byte, 0);
  const words = [arg0, arg1, data.length, checksum, ~header.readUInt32LE(0) >>> 0];
  words.forEach((word, index) => header.writeUInt32LE(word, 4 + 4 * index));
  return Buffer.concat([header, data]);
}

function onPackets(socket, handle) {
  let pending = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= HEADER_BYTES) {
      const end = HEADER_BYTES + pending.readUInt32LE(12);
      if (pending.length < end) return;
      handle({
        command: pending.toString('latin1', 0, 4),
        arg0: pending.readUInt32LE(4),
        arg1: pending.readUInt32LE(8),
        data: pending.subarray(HEADER_BYTES, end),
      });
      pending = pending.subarray(end);
    }
  });
}

/** Before Android 7 every shell is a cooked terminal, and before 5 there is no exec. */
function oldService(service) {
  if (service.startsWith('shell:')) return service.replace('shell:', 'shell,pty:');
  const unknown =
    service.startsWith('shell,') || (settings.api < 21 && service.startsWith('exec:'));
  return unknown ? 'unknown:\0' : service;
}

function asOldHost(packet) {
  if (packet.command === 'CNXN') return { ...packet, arg1: OLD_MAX_PAYLOAD };
  if (packet.command !== 'OPEN') return packet;
  return { ...packet, data: Buffer.from(oldService(packet.data.toString('latin1')), 'latin1') };
}

function withBanner(packet) {
  const features = settings.api < 24 ? '' : packet.data.toString().match(/features=[^;\0]*/)[0];
  const product = `ro.product.name=sim;ro.product.model=${settings.model};ro.product.device=sim;`;
  return { ...packet, data: Buffer.from(`device::${product}${features}`) };
}

function track(socket) {
  sockets.add(socket.setNoDelay());
  return socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
}

function carry(host) {
  const guest = track(connect(settings.guestPort, '127.0.0.1'));
  guest.on('close', () => host.destroy());
  host.on('close', () => guest.destroy());
  onPackets(host, (packet) => guest.write(encode(settings.api < 24 ? asOldHost(packet) : packet)));
  onPackets(guest, (packet) =>
    host.write(encode(packet.command === 'CNXN' ? withBanner(packet) : packet)),
  );
}

/** Refuses every key, as a phone does until its owner accepts the prompt. */
function challenge(host) {
  onPackets(host, ({ command, arg0 }) => {
    if (command === 'AUTH' && arg0 === AUTH_PUBLIC_KEY) return;
    host.write(encode({ command: 'AUTH', arg0: AUTH_TOKEN, arg1: 0, data: randomBytes(20) }));
  });
}

const server = createServer((host) => {
  track(host);
  if (settings.state === 'device') carry(host);
  else if (settings.state === 'unauthorized') challenge(host);
});

server.listen(0, '127.0.0.1', () => {
  parentPort.on('message', (next) => {
    settings = next;
    for (const socket of sockets) socket.destroy();
    parentPort.postMessage('set');
  });
  parentPort.postMessage(server.address().port);
});
