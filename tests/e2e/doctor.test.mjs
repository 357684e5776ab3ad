import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { bootPhone, scripts, startAdbServer, windowApp } from './support/phone.mjs';
import { measure, scratch, silkmeter } from './support/silkmeter.mjs';

let phone;
before(async () => (phone = await bootPhone()));
after(() => phone?.stop());

const doctor = (args = [], code = 0) => measure(['doctor', ...args], { env: phone.env, code });

async function assertUntouched() {
  await phone.waitFor(async () => !(await phone.counters()).running.length, 'the agent to end');
  const { stateChanges, files } = await phone.counters();
  assert.deepEqual([stateChanges, files], [[], []]);
}

test('tells where each metric comes from, how often and at what cost, or why not', async () => {
  await phone.load({ profile: '13', script: scripts.game });
  const { checks, metrics, missing } = await doctor();
  assert.match(checks.adb.detail, /server 1\.0\.\d+ .* 1 phone/);
  assert.match(checks.app.detail, /com\.example\.game/);
  assert.match(checks.drawing.detail, /fps on SurfaceView/);
  assert.match(checks.binder.detail, /agree: layers .* battery level 80 and 80, memory/);
  assert.equal(checks.frames.result, 'skipped');
  assert.match(metrics.fps.route, /--latency.*binder/);
  for (const key of ['fps', 'cpu_pct', 'pss_kb', 'net_rx_bytes', 'cpu_temp_c', 'gpu_pct'])
    assert.ok(metrics[key].interval_ms > 0 && metrics[key].cost_ms > 0, key);
  assert.match(metrics.first_change_ms.route, /screenrecord/);
  assert.match(missing.power_mw, /plug|charg/);
  await assertUntouched();
});

test('holds --latency against gfxinfo, and knows an app at rest from a blind phone', async () => {
  const profile = { base: '10', binder: false, gpu: 'none' };
  await phone.load({ profile, script: scripts.window });
  await phone.play([{ frames: 60 }]);
  const { code, stdout } = await silkmeter(['doctor'], { env: phone.env });
  const text = stdout.replace(/\s+/g, ' ');
  assert.equal(code, 0);
  assert.match(text, /skipped drawing The app drew nothing/);
  assert.match(text, /ok frames fps, .*? From: [^;]*by dumpsys/);
  assert.match(text, /no gpu gpu_pct Why: \w/);
  assert.match(text, /skipped binder Nothing could be read over binder/);
  assert.match(text, /ok frames --latency and gfxinfo agree/);
});

test('--save keeps output that imports, without serials or other apps', async () => {
  const serial = 'R58M12ABCDE';
  const other = { package: 'org.secret.dating', activity: '.Matches', state: 'split' };
  const props = { 'ro.serialno': serial, 'persist.owner': 'jo@mail.example' };
  await phone.load({ profile: { base: '15', props }, script: { apps: [windowApp, other] } });
  await phone.play([{ frames: 30 }]);
  assert.match((await phone.shell('dumpsys SurfaceFlinger --list')).stdout, /org\.secret/);
  const folder = join(scratch(), 'report');
  await doctor(['--save', folder]);

  const read = (name) => readFileSync(join(folder, name), 'utf8');
  for (const name of readdirSync(folder)) {
    assert.ok(read(name).length, `${name} is empty`);
    for (const secret of [serial, phone.serial, 'secret', 'dating', 'Matches', 'jo@'])
      assert.ok(!read(name).includes(secret), `${name} holds ${secret}`);
  }
  assert.match(read('layers.txt'), /RequestedLayerState\{com\.example\.reader\//);
  const dumps = ['latency', 'meminfo', 'battery'].map((kind) => join(folder, `${kind}.txt`));
  const { metrics } = await measure(['import', '--no-report', ...dumps]);
  assert.ok(metrics.frames >= 30 && metrics.battery_level_pct === 80);
  const { processes } = await phone.truth();
  assert.equal(metrics.pss_kb, processes.find(({ name }) => name === windowApp.package).pssKb);
  await assertUntouched();

  const again = await silkmeter(['doctor', '--save', folder], { env: phone.env });
  assert.equal(again.code, 2);
  assert.match(again.stderr, /exists/);
});

test('on Android 4.0 it gives the reason why there are no frames', async () => {
  await phone.load({ profile: '4.0', script: scripts.game });
  const { metrics, missing } = await doctor();
  assert.match(missing.fps, /Android/);
  assert.match(metrics.cpu_pct.route, /proc/);
  assert.match(metrics.first_change_ms.route, /screencap/);
  assert.equal((await doctor(['com.example.gane'], 2)).checks.app.result, 'failed');
});

test('without a phone it still checks the computer', async (t) => {
  const server = await startAdbServer();
  t.after(() => server.stop());
  const { checks } = await measure(['doctor'], { env: server.env, code: 3 });
  assert.deepEqual([checks.adb.result, checks.phone.result], ['ok', 'failed']);
  assert.match(checks.browser.detail, /Chrom/);
});
