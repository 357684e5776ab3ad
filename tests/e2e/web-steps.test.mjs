// Steps, settings and --visual, judged by what the page and its server saw.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { measure, records, scratch, silkmeter } from './support/silkmeter.mjs';
import { serve, suiteFile, withRetries } from './support/web.mjs';

const thirdParty = await serve();
const elsewhere = `http://localhost:${thirdParty.port}`;
const site = await serve({
  '/private': `<h1>Private</h1><img src="/own.png"><img src="${elsewhere}/ad.png"><img src="/away.png">
    <script>fetch('/echo?' + new URLSearchParams({ back: document.cookie }))</script>`,
  '/away.png': (request, response) =>
    response.writeHead(302, { location: `${elsewhere}/led.png` }).end(),
  '/late': `<h1>Early</h1><script>setTimeout(() => (document.body.style.background = 'navy'), 700)</script>`,
});
after(() => [site, thirdParty].forEach((server) => server.stop()));
const form = `${site.url}/form.html`;

test('each step is real input, and reaches its element', async () => {
  const cwd = scratch();
  const steps = [
    { wait_for: '#late' },
    { type: { selector: '#name', text: 'wrong' } },
    { key: 'Control+a' },
    { type: 'Hi 世界!?' },
    { key: 'Backspace' },
    { hover: '#list' },
    { scroll: { selector: '#list', by: 300 } },
    { drag: { from: '#knob', to: '#list', duration: '200ms' } },
    { scene: 'click' },
    { click: '#slow' },
    { wait: '200ms' },
    'end_scene',
    { click: '#far' },
    { script: 'const answer = await tell(); return answer.ok' },
  ];
  const suite = suiteFile({ url: form, viewport: '700x500', steps });
  const { metrics, scenes } = await measure(['run', suite, '-o', 'run.silk'], { cwd });
  const { seen, typed, listTop, screen } = site.told.at(-1);
  assert.deepEqual(
    { typed, listTop, screen },
    { typed: 'Hi 世界!', listTop: 300, screen: [700, 500, 1] },
  );
  for (const event of [
    'mouseover knob',
    'pointerdown knob mouse',
    'click slow mouse',
    'click far mouse',
  ])
    assert.ok(seen.includes(event), `${event} is not in ${seen}`);
  assert.ok(!seen.includes('pointerup knob mouse'));
  assert.ok(scenes[0].metrics.input_latency_ms_max >= 300);
  assert.ok(metrics.lcp_ms > 0 && metrics.cls >= 0);
  assert.ok(
    records(join(cwd, 'run.silk')).some((record) => record.text?.startsWith('slowHandler (')),
  );
});

test('a phone is emulated and its network slowed, in each repeat', async () => {
  const steps = [
    { wait_for: '#late' },
    { wait: '700ms' },
    { click: '#slow' },
    { scroll: 300 },
    { script: 'tell()' },
  ];
  const suite = suiteFile({
    url: form,
    device: 'phone',
    network: { latency: '600ms' },
    cpu_slowdown: 2,
    repeats: 2,
    steps,
  });
  const { runs } = await measure(['run', suite]);
  const { seen, screen, agent } = site.told.at(-1);
  assert.deepEqual(screen, [412, 823, 1.75]);
  assert.match(agent, /Android.*Mobile/);
  assert.ok(seen.includes('click slow touch'), String(seen));
  assert.equal(runs.length, 2);
  for (const { metrics } of runs) assert.ok(metrics.fcp_ms >= 600, `fcp_ms is ${metrics.fcp_ms}`);
});

test('secrets reach the site, and neither a third party nor anything that is written', async () => {
  const cwd = scratch();
  const env = { TOKEN: 'tok-7f3a9c', SESSION: 'ses/51d2+e8', CODE: 'code 99b1' };
  const suite = suiteFile({
    url: `${site.url}/private?code=\${CODE}`,
    headers: { Authorization: 'Bearer ${TOKEN}' },
    cookies: { session: '${SESSION}' },
    setup: [{ open: form }, { type: { selector: '#name', text: '${TOKEN}' } }],
    steps: [{ wait: '300ms' }, { script: 'throw new Error(document.cookie + location.search)' }],
  });
  const result = await silkmeter(['run', suite, '--keep-trace', 'trace.json'], { cwd, env });
  assert.equal(result.code, 3);
  assert.match(result.stderr, /The script threw Error: session=\*+\?code=\*+/);
  for (const path of ['/private', '/own.png']) {
    const { headers } = site.requests.find((request) => request.path === path);
    assert.deepEqual(
      [headers.authorization, headers.cookie],
      [`Bearer ${env.TOKEN}`, `session=${env.SESSION}`],
    );
  }
  assert.match(
    site.requests.find((request) => request.path === '/own.png').headers.referer,
    /private/,
  );
  assert.deepEqual(thirdParty.requests.map((request) => request.path).sort(), [
    '/ad.png',
    '/led.png',
  ]);
  const written = readdirSync(cwd).map((name) => readFileSync(join(cwd, name), 'utf8'));
  assert.equal(written.length, 3);
  for (const text of [
    ...written,
    result.stdout,
    result.stderr,
    JSON.stringify(thirdParty.requests),
  ])
    assert.doesNotMatch(text, /7f3a9c|51d2.{1,3}e8|code.{1,3}99b1/);
  const trace = JSON.parse(readFileSync(join(cwd, 'trace.json')));
  assert.deepEqual(Object.keys(trace), ['traceEvents']);
  assert.ok(trace.traceEvents.some((event) => event.args?.data?.url?.includes('/echo?back=')));
});

test('--visual times a 300 ms click handler', async (t) => {
  await withRetries(async () => {
    const suite = suiteFile({ url: form, steps: [{ wait_for: '#late' }, { click: '#slow' }] });
    const { metrics } = await measure(['run', suite, '--visual']);
    t.diagnostic(
      `first_change_ms ${metrics.first_change_ms}, the browser's own ${metrics.input_latency_ms_max}`,
    );
    // A busy machine really does show it later, as the browser's own figure then says.
    const latest = Math.max(350, metrics.input_latency_ms_max + 15);
    assert.ok(
      metrics.first_change_ms >= 300 && metrics.first_change_ms <= latest,
      `${metrics.first_change_ms} ms`,
    );
    assert.equal(metrics.last_change_ms, metrics.first_change_ms);
    assert.ok(metrics.visual_error_ms > 0);
  });
});

test('--visual times a load, from its navigation', async () => {
  await withRetries(async () => {
    const { metrics } = await measure(['web', `${site.url}/late`, '--visual']);
    const { first_change_ms: first, speed_index_ms: index, last_change_ms: last } = metrics;
    assert.ok(
      first > 0 && first < index && index <= last && last >= 700,
      `${first}, ${index}, ${last}`,
    );
  });
});
