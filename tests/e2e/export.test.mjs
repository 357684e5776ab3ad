import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { appRun, hostile, hostileRun, writeRecording } from './support/recordings.mjs';
import { assertNear, measure, scratch, silkmeter } from './support/silkmeter.mjs';

const shopping = writeRecording(join(scratch(), 'run.silk'), appRun({ stalls: { 50: 420 } }));
const nasty = writeRecording(join(scratch(), 'run.silk'), hostileRun());
const summary = await measure(['summary', shopping]);

async function exported(...args) {
  const result = await silkmeter(['export', ...args]);
  assert.equal(result.code, 0, result.stderr);
  return result.stdout;
}

/** RFC 4180, after a byte-order mark. */
function parseCsv(text) {
  assert.ok(text.startsWith('\uFEFF') && text.endsWith('\r\n'));
  const rows = [[]];
  for (const [, quoted, bare, end] of text
    .slice(1)
    .matchAll(/(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n)/gy)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? bare);
    if (end !== ',') rows.push([]);
  }
  assert.deepEqual(rows.pop(), []);
  const keys = rows.shift();
  for (const row of rows) assert.equal(row.length, keys.length);
  return rows.map((row) => Object.fromEntries(row.map((cell, i) => [keys[i], cell])));
}

const total = (rows, key) => rows.reduce((sum, row) => sum + Number(row[key] ?? 0), 0);

test('a row of CSV is the summary of its second, and empty where that is missing', async () => {
  const rows = parseCsv(await exported(shopping, '--format', 'csv'));
  assert.equal(rows.length, 75);
  assert.equal(total(rows, 'frames'), summary.metrics.frames);
  for (const [second, scene] of [
    [35, 'Reading'],
    [50, 'Product gallery'],
  ]) {
    const range = ['--from', `${second}`, '--to', `${second + 1}`];
    const { metrics } = await measure(['summary', shopping, ...range]);
    assert.equal(rows[second].scene, scene);
    for (const [key, cell] of Object.entries(rows[second]).slice(5))
      assert.equal(cell === '' ? undefined : Number(cell), metrics[key], key);
  }
});

test('CSV has every frame, with no frame time after idle time', async () => {
  const rows = parseCsv(await exported(shopping, '--per', 'frame'));
  assert.equal(rows.length, summary.metrics.frames);
  assert.equal(rows.filter(({ jank }) => jank).length, summary.metrics.small_jank);
  assertNear(total(rows, 'frame_time_ms') / 1000, summary.metrics.active_s, 0.002);
  assert.equal(rows.find((row) => row.shown_ms > 39_000).frame_time_ms, '');
});

test('CSV has the whole run and each scene', async () => {
  const [whole, ...scenes] = parseCsv(await exported(shopping, '--per', 'scene'));
  assert.equal(Number(whole.frame_time_p99_ms), summary.metrics.frame_time_p99_ms);
  assert.deepEqual(
    scenes.map((row) => [row.scene, Number(row.cpu_pct)]),
    summary.scenes.map(({ name, metrics }) => [name, metrics.cpu_pct]),
  );
});

test('no cell of CSV is a formula, whether commas or semicolons divide it', async () => {
  for (const per of ['second', 'frame', 'scene']) {
    const text = await exported(nasty, '--per', per);
    assert.equal(parseCsv(text).at(-1).scene, `'${hostile('scene').replace(';@', ";'@")}`);
    assert.doesNotMatch(text, /[,;\n]"*[=+@]/);
  }
});

test('JSON is the summary, with seconds, events and the worst janks', async () => {
  const { timelines, ...rest } = JSON.parse(await exported(shopping, '--format', 'json'));
  assert.deepEqual(rest, summary);
  const [{ seconds, worst_janks: janks, scenes }] = timelines;
  assert.equal(total(seconds, 'jank'), summary.metrics.jank);
  assert.deepEqual(scenes[1], { name: 'Search', from_ms: 20_000, to_ms: 32_000 });
  assertNear(janks[0].frame_time_ms, summary.metrics.frame_time_max_ms, 0.002);
  assert.match(janks[0].evidence.find(({ kind }) => kind === 'threads').text, /^example.shop/);

  const [timeline] = JSON.parse(await exported(nasty, '--format', 'json')).timelines;
  assert.equal(timeline.events.find(({ kind }) => kind === 'crash').text, hostile('event'));
});

test('a trace has frames that never overlap, scenes that end, and counters', async () => {
  const path = join(scratch(), 'run.trace.json');
  await exported(shopping, nasty, '-o', path);
  const { traceEvents } = JSON.parse(readFileSync(path, 'utf8'));
  const [first, second] = traceEvents.filter(({ name }) => name === 'process_name');
  assert.equal(second.args.name, hostile('scenario'));
  const own = (name) =>
    traceEvents.filter((event) => event.pid === first.pid && event.name === name);

  const frames = own('frame');
  assert.equal(frames.length, summary.metrics.frames);
  assert.ok(frames.every(({ ts }, i) => !i || ts >= frames[i - 1].ts + frames[i - 1].dur));
  assert.equal(own('big_jank').filter(({ ph }) => ph === 'X').length, summary.metrics.big_jank);
  assert.deepEqual(
    own('Search').map(({ ph, ts }) => [ph, ts]),
    [
      ['b', 20e6],
      ['e', 32e6],
    ],
  );
  assert.equal(
    Math.max(...own('pss_kb').map(({ args }) => args.value)),
    summary.metrics.pss_kb_max,
  );
});

test('Markdown gives the verdict, the scenes and the reasons, and keeps names as text', async () => {
  const text = await exported(shopping, '--format', 'markdown');
  assert.match(
    text,
    /\*\*Some stutter\*\*[^]*\| Reading \| – \|[^]*\*\*417 ms\*\*[^]*no readable GPU/,
  );
  assert.match(await exported(shopping, '--format', 'markdown', '--lang', 'zh'), /\| 全程 \|/);

  const escaped = await exported(nasty, '--format', 'markdown');
  assert.ok(escaped.replaceAll('\\', '').includes(hostile('scene')));
  const markup = escaped.replace(/\\./g, '').replace(/<\/?(details|summary)>/g, '');
  assert.doesNotMatch(markup, /[<>[\]`@](?<!^>)|a\|b/m);
});

test('a place that cannot be written, and --per without CSV, are usage errors', async () => {
  const lost = await silkmeter(['export', shopping, '-o', join(scratch(), 'no/such.csv')]);
  assert.deepEqual([lost.code, /Cannot write/.test(lost.stderr)], [2, true]);
  const mixed = await silkmeter(['export', shopping, '--format', 'json', '--per', 'frame']);
  assert.deepEqual([mixed.code, /--per is for CSV/.test(mixed.stderr)], [2, true]);
});
