// Draws screens and encodes them as videos, so that the true time of each change is known.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomUnits } from './random.mjs';
import { scratch } from './silkmeter.mjs';

export function seeded(seed) {
  const unit = randomUnits(seed);
  const between = (low, high) => Math.round(low) + Math.floor(unit() * (high - low + 1));
  return { between, chance: (p) => unit() < p, pick: (list) => list[between(0, list.length - 1)] };
}

export const grey = (level) => [level, 128, 128];

/** A YUV 4:2:0 picture. A colour is [Y, U, V]. */
export class Canvas {
  constructor(width, height, colour = grey(235)) {
    Object.assign(this, { width, height, bytes: Buffer.alloc(width * height * 1.5) });
    this.rect(0, 0, width, height, colour);
  }

  *planes() {
    const area = this.width * this.height;
    yield { index: 0, offset: 0, shift: 0 };
    yield { index: 1, offset: area, shift: 1 };
    yield { index: 2, offset: area * 1.25, shift: 1 };
  }

  copy() {
    return Object.assign(Object.create(Canvas.prototype), this, { bytes: Buffer.from(this.bytes) });
  }

  rect(x, y, width, height, colour) {
    const [left, right] = [Math.max(x, 0), Math.min(x + width, this.width)];
    const [top, bottom] = [Math.max(y, 0), Math.min(y + height, this.height)];
    for (const { index, offset, shift } of left < right ? this.planes() : []) {
      for (let row = top >> shift; row < bottom >> shift; row++) {
        const start = offset + row * (this.width >> shift);
        for (let column = left >> shift; column < right >> shift; column++)
          this.bytes[start + column] = colour[index];
      }
    }
    return this;
  }

  /** Lines of made-up letters. */
  text(x, y, width, height, size, colour, random) {
    const pen = Math.max(1, Math.round(size / 8));
    const [half, wide] = [size >> 1, Math.round(size * 0.45)];
    for (let top = y; top + size <= y + height; top += Math.round(size * 1.6))
      for (let left = x; left + size <= x + width; left += wide + 2 * pen) {
        if (left > x && random.chance(0.17)) continue;
        const strokes = random.between(0, 31);
        this.rect(left, top + (strokes & 16 ? 0 : half), pen, strokes & 16 ? size : half, colour);
        if (strokes & 1) this.rect(left + wide - pen, top + half, pen, half, colour);
        for (const bar of [0, 1, 2])
          if (strokes & (2 << bar)) this.rect(left, top + bar * (half - pen), wide, pen, colour);
      }
    return this;
  }

  /** Moves the rows from `top` on up, and brings those that leave back in below. */
  scroll(top, pixels) {
    for (const { offset, shift } of this.planes()) {
      const stride = this.width >> shift;
      const end = offset + (this.height >> shift) * stride;
      const rows = this.bytes.subarray(offset + (top >> shift) * stride, end);
      const gone = Buffer.from(rows.subarray(0, (pixels >> shift) * stride));
      rows.copyWithin(0, gone.length).set(gone, rows.length - gone.length);
    }
    return this;
  }

  blend(other, share) {
    const { bytes } = this;
    for (let i = 0; i < bytes.length; i++) bytes[i] += (other.bytes[i] - bytes[i]) * share + 0.5;
    return this;
  }
}

const x26x = (library, preset) => ['-c:v', library, '-preset', preset];

/** `crf` is on H.264's scale, and is carried over roughly to the others. */
export const codecs = {
  h264: (crf) => ['mp4', ...x26x('libx264', 'veryfast'), '-crf', crf],
  baseline: (crf) => ['mp4', ...x26x('libx264', 'ultrafast'), '-qp', crf],
  hevc: (crf) => ['mov', ...x26x('libx265', 'ultrafast'), '-crf', crf],
  vp9: (crf) => [
    'webm',
    ...'-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -b:v 0'.split(' '),
    '-crf',
    crf + 8,
  ],
  mjpeg: (crf) => ['avi', '-c:v', 'mjpeg', '-q:v', Math.round(crf / 3) - 3],
};

export async function ffmpeg(args, chunks = []) {
  const child = spawn('ffmpeg', ['-v', 'error', '-y', ...args.map(String)], {
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  let said = '';
  child.stderr.on('data', (text) => (said += text));
  const closed = once(child, 'close');
  for (const chunk of chunks) if (!child.stdin.write(chunk)) await once(child.stdin, 'drain');
  child.stdin.end();
  if ((await closed)[0] !== 0) throw new Error(`ffmpeg ${args.join(' ')}\n${said}`);
}

/** Sets the matrix in an MP4 file's track header, as a phone that is held sideways does. */
function markTurned(path, quarterTurns) {
  const bytes = readFileSync(path);
  const [cos, sin] = [Math.cos, Math.sin].map((f) => Math.round(f((quarterTurns * Math.PI) / 2)));
  const matrix = bytes.lastIndexOf('tkhd') + 44;
  [cos, sin, 0, -sin, cos].forEach((value, i) => bytes.writeInt32BE(value << 16, matrix + 4 * i));
  writeFileSync(path, bytes);
}

const unturn = [[], ['transpose=cclock'], ['hflip', 'vflip'], ['transpose=clock']];
const rawInput = ({ width, height }) =>
  `-f rawvideo -pix_fmt yuv420p -s ${width}x${height}`.split(' ');

/** Encodes canvases, one a frame, and gives the file's path. */
export async function encode(frames, options = {}) {
  const { rate = 30, codec = 'h264', crf = 23, keyEvery = 250, quarterTurns = 0 } = options;
  const [ending, ...encoder] = codecs[codec](crf);
  const path = join(scratch(), `clip.${options.ending ?? ending}`);
  const filters = ['null', ...(options.filters ?? []), ...unturn[quarterTurns]].join(',');
  const input = [...rawInput(frames[0]), '-r', rate, '-i', '-'];
  const output = [
    ...encoder,
    '-g',
    keyEvery,
    '-threads',
    1,
    '-vsync',
    'vfr',
    ...(options.args ?? []),
  ];
  await ffmpeg(
    [...input, '-vf', filters, ...output, path],
    frames.map((frame) => frame.bytes),
  );
  if (quarterTurns) markTurned(path, quarterTurns);
  return path;
}

export async function screenshot(canvas, name = 'shot.png', filter = 'null') {
  const path = join(scratch(), name);
  await ffmpeg([...rawInput(canvas), '-i', '-', '-vf', filter, path], [canvas.bytes]);
  return path;
}
