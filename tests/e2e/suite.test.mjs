import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { bootPhone, scripts } from './support/phone.mjs';
import { measure, root, scratch, silkmeter } from './support/silkmeter.mjs';

let phone;
before(async () => (phone = await bootPhone({ script: scripts.game })));
after(() => phone?.stop());

const example = join(root, 'examples/suite.yml');
const unpassed = ({ checks }) =>
  checks
    .filter((check) => check.outcome !== 'passed')
    .map((check) => `${check.scenario} ${check.metric}`);

function suiteFile(suite) {
  const path = join(scratch(), 'suite.yml');
  writeFileSync(path, JSON.stringify(suite));
  return path;
}

test('the schema takes the example and the docs, and refuses a misspelt step', () => {
  const schema = JSON.parse(readFileSync(join(root, 'docs/suite.schema.json'), 'utf8'));
  const valid = new Ajv({ allowUnionTypes: true }).compile(schema);
  const manual = readFileSync(join(root, 'docs/suite-file.md'), 'utf8');
  const blocks = [...manual.matchAll(/```yaml\n(.*?)```/gs)].map((match) => match[1]);
  for (const text of [readFileSync(example, 'utf8'), ...blocks])
    assert.ok(valid(parse(text)), JSON.stringify(valid.errors));
  assert.ok(!valid({ url: 'a', steps: [{ scrol: 5 }] }));
});

test('the example suite passes, in shards that report merges', async () => {
  const cwd = scratch();
  for (const shard of [1, 2]) {
    const args = ['run', example, '--shard', `${shard}/2`, '-o', `${shard}.silk`, '--label', 'v1'];
    const result = await measure([...args, '--commit', 'abc123'], { env: phone.env, cwd });
    assert.deepEqual(
      result.runs.map((run) => run.info.scenario),
      [shard === 1 ? 'battle' : 'shop'],
    );
    assert.deepEqual([result.info.label, result.info.commit], ['v1', 'abc123']);
  }
  const { inputs } = await phone.truth();
  assert.deepEqual(
    inputs.map((input) => input.source),
    ['tap', 'swipe'],
  );
  assert.equal((await silkmeter(['report', '.', '-o', 'all.html'], { cwd })).code, 0);
  assert.match(readFileSync(join(cwd, 'all.html'), 'utf8'), /battle.*shop/s);
});

test('it fails on exactly the scenario and metric that a slowdown is put into', async () => {
  const folder = scratch();
  cpSync(example, join(folder, 'suite.yml'));
  const page = readFileSync(join(root, 'examples/shop.html'), 'utf8');
  writeFileSync(join(folder, 'shop.html'), page.replace('checkoutMs = 30', 'checkoutMs = 1500'));
  const slowPage = await measure(['run', join(folder, 'suite.yml')], { env: phone.env, code: 1 });
  assert.deepEqual(unpassed(slowPage), ['shop input_latency_ms_max']);

  await phone.play([{ memory: { nativeKb: 900_000 } }]);
  const heavyApp = await measure(['run', example, '--only', 'battle'], { env: phone.env, code: 1 });
  assert.deepEqual(unpassed(heavyApp), ['battle pss_kb_max']);
});

test('a failing scenario stops no other, and its recording passes no later check', async () => {
  await phone.load({ script: scripts.game });
  const suite = suiteFile({
    package: phone.package,
    scenarios: {
      broken: { setup: [{ command: 'exit 4' }], steps: [{ wait: '1s' }] },
      late: { time_limit: '10s', steps: [{ command: 'sleep 60' }] },
      fine: { warmups: 1, repeats: 2, steps: [{ command: 'echo x >> count' }, { wait: '500ms' }] },
    },
  });
  const cwd = scratch();
  const result = await measure(['run', suite, '-o', 'a.silk'], { env: phone.env, cwd, code: 3 });
  assert.deepEqual(unpassed(result), ['broken run', 'late run']);
  assert.match(result.checks[0].detail, /status 4/);
  assert.match(result.checks[1].detail, /time limit/);
  assert.equal(result.scenarios.find(({ name }) => name === 'fine').run_count, 2);
  assert.equal(readFileSync(join(suite, '../count'), 'utf8'), 'x\nx\nx\n');
  writeFileSync(join(cwd, 'budget.yml'), 'scenarios: {fine: {duration_s: {min: 0}}}');
  await measure(['check', 'a.silk', '--budget', 'budget.yml'], { cwd, code: 3 });
});

test('scenarios run side by side on two phones, and end in one recording', async () => {
  const twin = await phone.addTwin();
  // Each waits for the other, so they can only end if they run at once.
  const meet = (mine, other) => ({
    steps: [{ command: `touch ${mine}; until test -e ${other}; do sleep 0.1; done` }],
  });
  const suite = suiteFile({
    package: phone.package,
    time_limit: '60s',
    scenarios: { a: meet('a', 'b'), b: meet('b', 'a') },
  });
  const cwd = scratch();
  const args = ['run', suite, '-s', phone.serial, '-s', twin, '-o', 'both.silk'];
  const { runs } = await measure(args, { env: phone.env, cwd });
  assert.deepEqual(
    runs.map(({ info }) => [info.scenario, info.serial]),
    [
      ['a', phone.serial],
      ['b', twin],
    ],
  );
  assert.deepEqual(readdirSync(cwd), ['both.html', 'both.silk']);
});
