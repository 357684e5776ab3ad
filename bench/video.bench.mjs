// `video` beside bare decoding, on a phone-sized screen that rests or scrolls.
import { join } from 'node:path';
import { Canvas, ffmpeg, grey, screenshot, seeded } from '../tests/e2e/support/clips.mjs';
import { program, scratch } from '../tests/e2e/support/silkmeter.mjs';
import { row, timeCommand } from './measure.mjs';

const FRAMES = 600;

/** One second is encoded, and repeated. */
async function clip(picture, filter, encoder, frames) {
  const [second, whole] = ['second.mkv', 'whole.mkv'].map((name) => join(scratch(), name));
  const filters = `format=yuv420p,loop=59:1,setpts=N/60/TB,${filter}`;
  await ffmpeg(['-r', 60, '-i', picture, '-vf', filters, ...encoder.split(' '), second]);
  await ffmpeg(['-stream_loop', frames / 60 - 1, '-i', second, '-c', 'copy', whole]);
  return whole;
}

const ours = (path, runs) =>
  timeCommand([program, 'video', path, '--no-report', '--force', '-o', 'video.silk'], {
    codes: [0, 3],
    runs,
  });

export default async function () {
  const page = new Canvas(1080, 2400).text(40, 0, 1000, 2400, 40, grey(30), seeded(1));
  for (let y = 100; y < 2400; y += 600) page.rect(40, y, 1000, 300, [120, 90 + y / 30, 160]);
  const picture = await screenshot(page);
  const h264 = '-c:v libx264 -preset veryfast -bf 0';
  const scroll = `scroll=vertical=${1 / 60}`;

  for (const [name, filter] of [
    ['still', 'null'],
    ['scrolling', scroll],
  ]) {
    const path = await clip(picture, filter, h264, FRAMES);
    const { cpu, wall, mb } = ours(path);
    const bare = timeCommand([
      'ffmpeg',
      '-v',
      'error',
      '-threads',
      '1',
      '-i',
      path,
      '-f',
      'null',
      '-',
    ]);
    const work = `video, 1080x2400 at 60 fps, ${name}`;
    const baseline = 'ffmpeg -threads 1';
    row({
      work: `${work}: CPU`,
      unit: 'ms',
      ours: cpu,
      theirs: bare.cpu,
      baseline,
      target: 'at most 1.3× more',
      met: cpu <= 1.3 * bare.cpu,
    });
    row({
      work: `${work}: time`,
      unit: 'ms',
      ours: wall,
      theirs: bare.wall,
      baseline,
      target: 'both cores used',
      met: cpu > 1.2 * wall,
    });
    if (filter !== scroll) continue;
    const longer = ours(await clip(picture, filter, h264, 10 * FRAMES), 1);
    row({
      work: `${work}: memory, ten times longer`,
      unit: 'MB',
      ours: longer.mb,
      theirs: mb,
      baseline: 'the short clip',
      target: 'flat',
      met: longer.mb < 1.2 * mb,
    });
  }

  // minicap's JPEGs take the same way through the decoder and the comparison as these.
  const perFrame = ours(await clip(picture, scroll, '-c:v mjpeg -q:v 4', FRAMES)).cpu / FRAMES;
  row({
    work: 'One 1080x2400 minicap frame, decoded and compared: CPU',
    unit: 'ms',
    ours: perFrame,
    target: 'under 16.7 ms',
    met: perFrame < 1000 / 60,
  });
}
