// The steps of a suite, on the phone.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { bootPhone, scripts } from './support/phone.mjs';
import { assertLeftAlone } from './support/record.mjs';
import { program, scratch, start, until } from './support/silkmeter.mjs';

let phone;
before(async () => (phone = await bootPhone()));
after(() => phone?.stop());

function startSuite(scenario) {
  const path = join(scratch(), 'suite.yml');
  writeFileSync(path, JSON.stringify({ package: phone.package, ...scenario }));
  return start(['run', path, '--json', '--no-report'], { env: phone.env });
}

test('a scenario waits for the phone to cool, and each step reaches it as written', async () => {
  await phone.load({ script: { ...scripts.game, battery: { tempC: 41 } } });
  const text = `it's "$(id)" & more`;
  const running = startSuite({
    cool_to: 35,
    setup: ['stop'],
    steps: [
      'launch',
      { scene: 'touch' },
      { tap: ['50%', '25%'] },
      { swipe: { from: [100, 900], to: [100, 300], duration: '200ms' } },
      { command: `"${program}" mark keys` },
      { text },
      { key: 'enter' },
      'end_scene',
    ],
  });
  await until(() => /to cool from 41/.test(running.stderr), 'the wait for cooling');
  assert.deepEqual((await phone.truth()).launches, []);
  await phone.play([{ battery: { tempC: 34 } }]);
  const { code, stdout, stderr } = await running.done;
  assert.equal(code, 0, stderr);

  const { inputs, launches } = await phone.truth();
  assert.deepEqual(
    inputs.map(({ source, args }) => [source, ...args]),
    [
      ['tap', '360', '400'],
      ['swipe', '100', '900', '100', '300', '200'],
      ['text', text.replaceAll(' ', '%s')],
      ['keyevent', '66'],
    ],
  );
  const { metrics, scenes } = JSON.parse(stdout);
  assert.deepEqual(
    launches.map(({ mode, totalMs }) => [mode, totalMs]),
    [['cold', metrics.launch_ms]],
  );
  assert.deepEqual(
    scenes.map(({ name }) => name),
    ['touch', 'keys'],
  );
  await assertLeftAlone(phone);
});

test('a step that the phone refuses fails the scenario, also with no exit status', async () => {
  await phone.load({ profile: '4.0', script: scripts.window });
  const { code, stderr } = await startSuite({ steps: [{ tap: [10, 10] }] }).done;
  assert.equal(code, 3);
  assert.match(stderr, /taps and swipes need Android 4.1/);
  await assertLeftAlone(phone);
});
