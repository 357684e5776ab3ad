import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gameRun, seeded, writeRuns } from './support/made_runs.mjs';
import { assertNear, measure, root, scratch, silkmeter } from './support/silkmeter.mjs';

const recording = (...runs) => writeRuns(join(scratch(), 'runs.silk'), runs);

function budget(text) {
  const path = join(scratch(), 'budget.yml');
  writeFileSync(path, text);
  return path;
}

/** Runs whose frame rate and memory vary by about 3%. */
function noisy(count, seed, vary = () => ({})) {
  const random = seeded(seed);
  const noise = () => 1 + (random() - 0.5) / 10;
  const run = (_, index) => {
    const { pssKb = 200_000, ...rest } = vary(index);
    return gameRun({ fps: 55 * noise(), pssKb: pssKb * noise(), ...rest });
  };
  return recording(...Array.from({ length: count }, run));
}

const withOutcome = ({ checks }, outcome) =>
  checks.filter((check) => check.outcome === outcome).map((check) => check.metric);
const worse = ({ changes }) =>
  changes
    .filter((change) => change.verdict === 'worse' && !change.scene)
    .map((change) => change.metric);

test('summary gives medians, spread, each run and a range', async () => {
  const path = recording(
    gameRun({ fps: 30 }),
    gameRun({ fps: 60, stalls: 2 }),
    gameRun({ fps: 50 }),
  );
  const all = await measure(['summary', path]);
  assertNear(all.metrics.fps, 50, 0.01);
  assertNear(all.spread.fps.min, 30, 0.01);
  assert.deepEqual(
    all.runs.map((run) => run.metrics.jank),
    [0, 2, 0],
  );
  assert.match(all.missing.cpu_pct, /\w/);
  const part = await measure(['summary', path, '--from', '1s', '--to', '3s']);
  assert.equal(part.runs[1].metrics.jank, 1);
  const chinese = await silkmeter(['summary', path], { env: { LC_ALL: 'zh_CN.UTF-8' } });
  assert.match(chinese.stdout, /帧率 +50\.0 fps/);
});

test('a mistyped command, option or value names the next step', async () => {
  const path = recording(gameRun());
  for (const [args, advice] of [
    [['sumary'], /Did you mean summary/],
    [['summary', path, '--jsno'], /Did you mean --json/],
    [['summary', path, '--from', 'soon'], /such as 500ms/],
    [['summary', 'absent.silk'], /Cannot read absent.silk/],
    [['summary', path, '-o', path], /never written over/],
    [['check', path, '--budget', budget('\nfsp: {min: 1}')], /budget.yml:2: .* 'fps'/],
    [['check', path, '--budget', budget('# nothing yet\n')], /empty/],
  ]) {
    const { code, stderr } = await silkmeter(args);
    assert.equal(code, 2);
    assert.match(stderr, advice);
  }
});

test('the example budget passes a smooth run and fails a janky one', async () => {
  const options = ['--budget', join(root, 'examples/budget.yml')];
  await measure(['check', recording(gameRun()), ...options]);
  const result = await measure(['check', recording(gameRun({ stalls: 1 })), ...options], {
    code: 1,
  });
  assert.deepEqual(withOutcome(result, 'failed'), ['big_jank']);
});

test('a missing metric, scene or scenario never passes, and app values have budgets', async () => {
  const limits = budget(
    'gpu_pct: {max: 100}\nlaunch_ms: {max: 1}\ndecode_ms: {max: 20}\n' +
      'scenes: {menu: {jank: {max: 9}}}\nscenarios: {other: {fps: {min: 1}}}',
  );
  const result = await measure(['check', recording(gameRun()), '--budget', limits], { code: 1 });
  assert.deepEqual(withOutcome(result, 'failed'), ['gpu_pct', 'launch_ms', 'jank', 'fps']);
  assert.deepEqual(withOutcome(result, 'passed'), ['decode_ms']);
});

test('hostile names stay text in the terminal, JUnit and Markdown', async () => {
  const scene = '<b>"|\u001b[2J滚动';
  const limits = budget(JSON.stringify({ scenes: { [scene]: { fps: { min: 99 } } } }));
  const args = ['--budget', limits, '--junit', 'out.xml', '--markdown', 'out.md'];
  const { code, stdout, cwd } = await silkmeter(['check', recording(gameRun({ scene })), ...args]);
  assert.equal(code, 1);
  assert.ok(!stdout.includes('\u001b'));
  const xml = readFileSync(join(cwd, 'out.xml'), 'utf8');
  assert.match(xml, /tests="1" failures="1"/);
  assert.match(xml, /name="&#60;b&#62;&#34;\|\uFFFD\[2J滚动: fps"/);
  assert.match(readFileSync(join(cwd, 'out.md'), 'utf8'), /\\<b\\>"\\\|/);
});

test('compare passes a build against itself and fails on exactly what got worse', async () => {
  const base = noisy(7, 1);
  assert.deepEqual(worse(await measure(['compare', base, '--with', noisy(7, 2)])), []);
  const heavier = noisy(7, 3, () => ({ pssKb: 225_000 }));
  const result = await measure(['compare', base, '--with', heavier], { code: 1 });
  assert.deepEqual(worse(result), ['pss_kb', 'pss_kb_max']);
  const back = await silkmeter(['compare', heavier, '--with', base, '-o', 'page.html']);
  assert.equal(back.code, 0);
  assert.match(back.stdout, /pss_kb .* better/);
  assert.match(readFileSync(join(back.cwd, 'page.html'), 'utf8'), /<svg/);
});

test('longer runs with the same rate of janks are no regression', async () => {
  const short = noisy(7, 4, () => ({ seconds: 10, stalls: 2 }));
  const long = noisy(7, 5, (index) => ({ seconds: 30 + 5 * index, stalls: 6 + index }));
  await measure(['compare', short, '--with', long]);
  const janky = noisy(7, 6, () => ({ seconds: 30, stalls: 20 }));
  assert.ok(
    worse(await measure(['compare', short, '--with', janky], { code: 1 })).includes('jank'),
  );
});

test('compare does not pass with too few runs, or across devices unless asked', async () => {
  const few = await silkmeter([
    'compare',
    noisy(3, 1),
    '--with',
    noisy(3, 2),
    '--junit',
    'out.xml',
  ]);
  assert.equal(few.code, 3);
  assert.match(few.stderr, /too few runs.* 5 a side/);
  assert.match(readFileSync(join(few.cwd, 'out.xml'), 'utf8'), /errors="1"/);
  for (const other of [{ device: 'Pixel 9' }, { package: 'com.example.other' }]) {
    const args = ['compare', noisy(5, 1), '--with', noisy(5, 1, () => other)];
    const refused = await silkmeter(args);
    assert.equal(refused.code, 2);
    assert.match(refused.stderr, /--allow-mismatch/);
    await measure([...args, '--allow-mismatch']);
  }
});
