// The rig's own test: what the stand-ins show through adb agrees with the truth that they report.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { bootPhone, frameStats, profiles, scripts, windowApp } from './support/phone.mjs';

let phone;
before(async () => (phone = await bootPhone()));
after(() => phone?.stop());

const output = async (command) => (await phone.shell(command)).stdout;
const download = (path) =>
  execFileSync('adb', ['exec-out', `cat ${path}`], { env: { ...process.env, ...phone.env } });

test('a game plays its stalls, its restart and its traffic exactly', async () => {
  const wlanBytes = async () =>
    Number((await output('cat /proc/net/dev')).match(/wlan0: *(\d+)/)[1]);
  const bytesBefore = await wlanBytes();
  await phone.play([
    ...[50, 100, 200].flatMap((stall) => [{ frames: 10 }, { stall }]),
    { traffic: { rx: 123_456 } },
    { restart: 100 },
    { frames: 10 },
  ]);
  const { frames, events } = await phone.truth();
  const stats = frameStats(frames);
  assert.deepEqual([stats.small_jank, stats.jank, stats.big_jank], [3, 2, 1]);
  assert.equal(frames.filter(({ kind }) => kind === 'first').length, 1);
  const { pid } = events.findLast(({ type, name }) => type === 'start' && name === phone.package);
  await phone.waitFor(async () => (await output(`ls /proc/${pid}/task | wc -l`)) === '35\n');
  assert.equal((await wlanBytes()) - bytesBefore, 123_456);
});

test('every profile with layers shows the true frames in --latency', async () => {
  for (const [profile, { api, layers = true, ring = 127 }] of Object.entries(profiles)) {
    if (api < 16 || !layers) continue;
    await phone.load({ profile, script: { apps: [{ ...windowApp, threads: 2 }] } });
    await phone.play([{ refresh: 1000 }, { frames: 130 }]);
    const { frames } = await phone.truth();
    const text = await output(`dumpsys SurfaceFlinger --latency '${frames[0].layer}'`);
    const presented = [...text.matchAll(/\t(\d+)\t/g)].map((match) => Number(match[1]));
    assert.deepEqual(
      presented,
      frames.slice(-ring).map(({ ns }) => ns),
      profile,
    );
    assert.equal(text.includes('\r\n'), api < 24, profile);
  }
});

test('state changes, programs and work inside the app are counted', async () => {
  await phone.load({ script: scripts.window });
  await output(
    `dumpsys meminfo --local ${phone.package}; dumpsys gfxinfo ${phone.package} reset; touch /data/local/tmp/left`,
  );
  const counters = await phone.counters();
  assert.deepEqual(counters.stateChanges, [`gfxinfo ${phone.package} reset`]);
  assert.equal(counters.appWork, 1);
  assert.equal(counters.dumps.meminfo, 1);
  assert.equal(counters.programs.dumpsys, 2);
  assert.deepEqual(counters.files, ['/data/local/tmp/left']);
});

test('a screen recording decodes, and its time track holds the launch', async () => {
  await phone.load({ script: { apps: [{ ...windowApp, state: 'stopped' }] } });
  const path = '/data/local/tmp/launch.mp4';
  const recording = phone.shell(`screenrecord ${path}`);
  await phone.waitFor(async () => (await phone.root(`test -s ${path}`)).code === 0);
  assert.match(await output(`am start -W ${phone.package}`), /COLD\n.*\nTotalTime: 600\n/);
  const {
    launches: [launch],
    bootOffsetNs,
  } = await phone.truth();
  await phone.waitFor(async () => (await phone.now()) > launch.lastChangeNs);
  await phone.root('kill -INT $(pidof screenrecord)');
  await recording;

  const video = download(path);
  const times = video.subarray(video.indexOf('#VV1NSC0PET1ME!#') + 20);
  const timeUs = (frame) => Number(times.readBigUInt64LE(8 * frame));
  const expectedUs = [launch.firstChangeNs, launch.lastChangeNs].map((ns) =>
    Math.floor((ns + bootOffsetNs) / 1000),
  );
  assert.deepEqual([timeUs(1), timeUs(3)], expectedUs);
  const decode = '-v error -xerror -i - -fps_mode passthrough -f framecrc -'.split(' ');
  const checksums = String(execFileSync('ffmpeg', decode, { input: video })).match(/ 0x\w+$/gm);
  assert.equal(new Set(checksums).size, 4);
});

test('services hang and die, and the cable comes out', async () => {
  await phone.hang('battery');
  const dump = output('dumpsys battery');
  await phone.waitFor(async () => (await phone.counters()).dumps.battery);
  await phone.restore('battery');
  assert.match(await dump, /level: 80/);

  await phone.killService('battery');
  assert.match((await phone.shell('dumpsys battery')).stderr, /Can't find service/);
  await phone.restore('battery');

  await phone.unplug();
  assert.match((await phone.shell('true')).stderr, /not found/);
  await phone.plug();
  assert.match(await output('dumpsys battery'), /level: 80/);
});
