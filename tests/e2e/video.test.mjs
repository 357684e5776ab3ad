import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { test } from 'node:test';
import { Canvas, encode, ffmpeg, grey, screenshot, seeded } from './support/clips.mjs';
import { seededClip } from './support/seeded-clips.mjs';
import {
  assertNear,
  dataPath,
  measure,
  needsData,
  records,
  scratch,
  silkmeter,
} from './support/silkmeter.mjs';

const video = (path, args = [], options = {}) =>
  measure(['video', path, '--no-report', ...args], options);
const times = ({ metrics }) => [metrics.first_change_ms, metrics.last_change_ms].map(Math.round);
const repeat = (count, canvas) => Array(count).fill(canvas);

const blank = new Canvas(320, 240);
const half = blank.copy().rect(0, 0, 160, 240, [80, 100, 180]);
const whole = half.copy().rect(160, 0, 160, 240, [120, 170, 90]);
const inTwoSteps = [...repeat(15, blank), ...repeat(15, half), ...repeat(15, whole)];

test('at least 99 of 100 seeded clips are right to the frame', async () => {
  const wrong = [];
  const seeds = Array(100).keys();
  const work = async () => {
    for (const seed of seeds) {
      const { path, firstMs, lastMs, frameMs, about } = await seededClip(seed);
      const [first, last] = times(
        JSON.parse((await silkmeter(['video', path, '--json', '--no-report'])).stdout),
      );
      if (!(Math.max(Math.abs(first - firstMs), Math.abs(last - lastMs)) < frameMs / 2))
        wrong.push(`${first} and ${last}, not ${firstMs} and ${lastMs}: ${about}`);
    }
  };
  await Promise.all([work(), work()]);
  assert.ok(wrong.length <= 1, wrong.join('\n'));
});

test('recordings of real phones', needsData('videos'), async () => {
  const keyboard = await video(dataPath('videos/screenrecord-v1-open-keyboard.mp4'));
  assert.deepEqual([keyboard.metrics.video_frames, ...times(keyboard)], [85, 27, 979]);
  assert.equal(keyboard.info.device_first_frame_ns, '19446131807000');
  assert.equal(keyboard.info.device_last_frame_ns, '19448501007000');
  assertNear(keyboard.metrics.visual_error_ms, 1000 / 90, 0.5);

  const locked = await video(dataPath('videos/screenrecord-v2-lock-screen.mp4'), [], { code: 3 });
  assert.deepEqual(locked.metrics, { video_frames: 123 });
  assert.equal(locked.info.device_unix_offset_ns, '1666360836964946615');
  assert.match(locked.missing.first_change_ms, /never changed/);

  const bunched = await video(dataPath('videos/launch-bunched-timestamps.mp4'));
  assert.deepEqual([bunched.metrics.video_frames, ...times(bunched)], [53, 10000, 15000]);
});

test('stages, Speed Index and the deciding frames', async () => {
  const output = join(scratch(), 'video.silk');
  const titled = whole.copy().rect(20, 20, 10, 10, grey(235));
  const { metrics, info } = await video(await encode([...inTwoSteps, ...repeat(15, titled)]), [
    '-o',
    output,
  ]);
  assert.deepEqual(times({ metrics }), [500, 1500]);
  assert.equal(info.stages_ms, '1000');
  assertNear(metrics.speed_index_ms, 750, 20);
  assertNear(metrics.visual_error_ms, 1000 / 30, 0.1);
  const pictures = records(output).filter(({ type }) => type === 'picture');
  assert.deepEqual(
    pictures.map(({ label }) => label),
    ['start', 'first_change', 'stage', 'last_change'],
  );
});

test('--start, --fps, and a region of a rotated video', async () => {
  const path = await encode(inTwoSteps, { quarterTurns: 1 });
  assert.deepEqual(times(await video(path, ['--start', '600ms'])), [400, 400]);
  assert.deepEqual(times(await video(path, ['--fps', '60'])), [250, 500]);
  assert.deepEqual(times(await video(path, ['--region', '10,10,100,50'])), [500, 500]);
  assert.deepEqual(times(await video(path, ['--ignore', '0,0,160,240'])), [1000, 1000]);
});

test('a screen that never rests needs --ignore or --until', async () => {
  const page = (seed) => blank.copy().text(10, 10, 300, 160, 12, grey(30), seeded(seed));
  const frames = [...repeat(10, blank), ...repeat(10, page(1)), ...repeat(25, page(2))];
  const path = await encode(
    frames.map((frame, i) => frame.copy().rect(6 * i, 210, 10, 10, grey(30))),
  );
  assert.match((await video(path)).missing.last_change_ms, /never came to rest/);
  assert.deepEqual(times(await video(path, ['--ignore', '0,200,320,40'])), [333, 667]);
  const larger = await screenshot(page(2), 'shot.png', 'scale=640:480');
  assert.equal(times(await video(path, ['--until', larger]))[1], 667);
  const absent = await screenshot(page(3), 'shot.jpg');
  assert.match(
    (await video(path, ['--until', absent])).missing.last_change_ms,
    /never looked like/,
  );
});

test('a slow fade is found within the stated bound', async () => {
  const fade = Array.from({ length: 40 }, (_, i) => new Canvas(320, 240, grey(234 - i)));
  const { metrics } = await video(
    await encode([...repeat(15, blank), ...fade, ...repeat(30, fade.at(-1))]),
  );
  assertNear(metrics.first_change_ms, 500, metrics.visual_error_ms);
  assertNear(metrics.last_change_ms, 1800, metrics.visual_error_ms);
});

async function assertRefused(path, said, args = []) {
  const { code, stderr } = await silkmeter(['video', path, ...args]);
  assert.equal(code, 2, `${path}: ${stderr}`);
  assert.match(stderr, said);
}

test('a file that is cut off is refused', async () => {
  const filters = ['noise=alls=20:allf=t'];
  for (const options of [
    {},
    { args: ['-movflags', '+faststart'] },
    { ending: 'mkv' },
    { codec: 'mjpeg' },
  ]) {
    const bytes = readFileSync(await encode(inTwoSteps, { ...options, filters }));
    const path = join(scratch(), 'cut.video');
    writeFileSync(path, bytes.subarray(0, bytes.length * 0.6));
    await assertRefused(path, /cut off/);
  }
});

test('what is no video is refused', async () => {
  const path = (name) => join(folder, name);
  const folder = scratch();
  writeFileSync(path('notes.txt'), 'A launch took a second.\n'.repeat(200));
  writeFileSync(path('empty.mp4'), '');
  await ffmpeg(['-f', 'lavfi', '-i', 'sine=d=0.2', path('sound.m4a')]);
  for (const file of [
    path('notes.txt'),
    path('empty.mp4'),
    path('sound.m4a'),
    await screenshot(blank),
  ])
    await assertRefused(file, new RegExp(`${extname(file)} .*not a video`));
  await assertRefused(path('absent.mp4'), /Cannot read/);
  const raw = await encode(inTwoSteps, { ending: 'h264' });
  await assertRefused(raw, /--fps/);
  assert.deepEqual(times(await video(raw, ['--fps', '30'])), [500, 1000]);
  await assertRefused(raw, /nothing of the 320x240/, ['--fps', '30', '--region', '400,0,9,9']);
});
