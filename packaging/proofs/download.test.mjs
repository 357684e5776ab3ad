// What a download must do on any system with no phone. SILKMETER names the executable.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertNear, measure, scratch, silkmeter } from '../../tests/e2e/support/silkmeter.mjs';

const cwd = join(scratch(), '测试 目录');
mkdirSync(cwd);
const read = (name) => readFileSync(join(cwd, name), 'utf8');

test('a dump is imported and reported under Chinese names', async () => {
  const rows = Array.from({ length: 100 }, (_, i) => `${5e12 + i * 2e7}\t`.repeat(3).trim());
  writeFileSync(join(cwd, '帧.txt'), ['20000000', ...rows, ''].join('\r\n'));
  const args = ['import', '帧.txt', '-o', '记录.silk', '--label', '首页😀'];
  const { metrics } = await measure(args, { cwd });
  assertNear(metrics.fps, 50, 0.01);
  assert.match(read('记录.silk'), /首页😀/);
  assert.doesNotMatch(read('记录.silk'), /\r/);

  const { code, stderr } = await silkmeter(['report', '记录.silk', '-o', '报告.html'], { cwd });
  assert.equal(code, 0, stderr);
  assert.match(read('报告.html'), /uPlot/);
});

test('an error names a Chinese file, and the exit code arrives', async () => {
  const { code, stderr } = await silkmeter(['summary', '没有.silk'], { cwd });
  assert.equal(code, 2);
  assert.match(stderr, /没有\.silk/);
});

// Between them, every decoder and every container that carries times.
for (const [encoder, name] of [
  ['libx264', '录屏.mp4'],
  ['libx264', '录屏.ts'],
  ['libx265', '录屏.mov'],
  ['libvpx', '录屏.webm'],
  ['libvpx-vp9', '录屏.mkv'],
  ['mjpeg', '录屏.avi'],
]) {
  test(`a change is timed in ${name}, from ${encoder}`, async () => {
    const scene =
      "color=white:s=180x320:r=25:d=2,drawbox=20:80:140:160:blue:fill:enable='gte(t,1)'";
    const make = ['-v', 'error', '-f', 'lavfi', '-i', scene, '-c:v', encoder, name];
    execFileSync('ffmpeg', make, { cwd, stdio: 'pipe' });
    const { metrics } = await measure(['video', name, '-o', `${name}.silk`], { cwd });
    assertNear(metrics.first_change_ms, 1000, 1);
    assert.match(read(`${name}.silk`), /\/9j\//, 'a frame kept as a JPEG, in Base64');
  });
}
