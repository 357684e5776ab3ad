// Importing large traces, and how soon `web` has its result once a scroll is over.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { measure, program, root, scratch } from '../tests/e2e/support/silkmeter.mjs';
import { serve } from '../tests/e2e/support/web.mjs';
import { median, row, timeCommand } from './measure.mjs';

const peers = ['puppeteer-core@24', '@paulirish/trace_engine@0.0.61'];
const article = `<!doctype html>${'<h2>Heading</h2><p>Some words to read.</p>'.repeat(300)}
  <script>addEventListener('scrollend', () => scrollY > 3000 && fetch('/scrolled'))</script>`;

/** Repeats a real trace, each time later, until the file has this size. */
function enlarge(events, megabytes) {
  const path = join(scratch(), 'trace.json');
  const times = events
    .map((event) => event.ts)
    .filter(Boolean)
    .sort((a, b) => a - b);
  const length = times.at(-1) - times[0] + 1;
  appendFileSync(path, '{"traceEvents":[');
  for (let round = 0; statSync(path).size < megabytes * 1e6; round++) {
    const lines = events.map((event) =>
      JSON.stringify({ ...event, ts: event.ts && event.ts + round * length }),
    );
    appendFileSync(path, (round ? ',\n' : '') + lines.join(',\n'));
  }
  appendFileSync(path, ']}');
  return { path, megabytes: Math.round(statSync(path).size / 1e6) };
}

async function importing(site) {
  const cwd = scratch();
  await measure(
    ['web', `${site.url}/stage.html#forever`, '--scroll', '-d', '2s', '--keep-trace', 'seed.json'],
    { cwd },
  );
  const { traceEvents } = JSON.parse(readFileSync(join(cwd, 'seed.json')));
  const cost = ({ path }) =>
    timeCommand([program, 'import', path, '-o', 'run.silk', '--force', '--no-report']);

  const small = enlarge(traceEvents, 60);
  const ours = cost(small);
  const parse = `const text = fs.readFileSync(process.argv[1], 'utf8'), began = performance.now();
    JSON.parse(text); console.log(performance.now() - began)`;
  const theirs = median(
    [1, 2, 3].map(() =>
      Number(execFileSync(process.execPath, ['-e', parse, small.path], { encoding: 'utf8' })),
    ),
  );
  row({
    work: `\`import\` of a ${small.megabytes} MB trace`,
    unit: 'ms',
    ours: ours.wall,
    theirs,
    baseline: "Node's `JSON.parse` alone",
    target: '2.5× less',
    met: ours.wall * 2.5 <= theirs,
  });

  const large = enlarge(traceEvents, 600);
  const more = cost(large);
  rmSync(large.path);
  const scaled = (ours.wall * large.megabytes) / small.megabytes;
  row({
    work: `\`import\` of a ${large.megabytes} MB trace`,
    unit: 'ms',
    ours: more.wall,
    theirs: scaled,
    baseline: 'the smaller, scaled',
    target: 'linear',
    met: more.wall <= 1.25 * scaled,
  });
  row({ work: 'its memory', unit: 'MB', ours: more.mb, target: 'under 64 MB', met: more.mb < 64 });
}

function installPeers() {
  const folder = resolve(process.env.SILKMETER_CACHE ?? join(root, '.cache'), 'web-peers');
  if (!existsSync(join(folder, 'node_modules/@paulirish/trace_engine')))
    execFileSync('npm', [
      'install',
      '--prefix',
      folder,
      '--silent',
      '--no-audit',
      '--ignore-scripts',
      ...peers,
    ]);
  return folder;
}

/** The time from the page's word that the scroll is over to the tool's output; its own memory. */
async function afterScroll(scrolled, [command, ...args]) {
  const child = spawn(command, args, { cwd: scratch(), stdio: ['ignore', 'pipe', 'ignore'] });
  const closed = once(child, 'close');
  const [output] = await Promise.race([once(child.stdout, 'data'), closed]);
  const ms = performance.now() - scrolled.at;
  const mb = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1] / 1024;
  assert.deepEqual(await closed, [0, null]);
  return { ms, mb, ...JSON.parse(output) };
}

async function scrolling(site, scrolled) {
  const url = `${site.url}/article`;
  const peer = [process.execPath, join(root, 'bench/web/peer.mjs'), installPeers(), url];
  const commands = [
    [program, 'web', url, '--scroll', '--json', '--no-report'],
    [...peer, 'traced'],
    [...peer, 'untraced'],
  ];
  const samples = commands.map(() => []);
  for (let run = 0; run < 3; run++)
    for (const [index, command] of commands.entries())
      samples[index].push(await afterScroll(scrolled, command));
  const of = (key) => samples.map((runs) => median(runs.map((run) => run[key])));
  const baseline = "Puppeteer and DevTools' trace engine";
  const [[ms, theirMs], [mb, theirMb], [, traced, untraced]] = [of('ms'), of('mb'), of('cpuMs')];
  row({
    work: "`web`, from a 5 s scroll's end to the result",
    unit: 'ms',
    ours: ms,
    theirs: theirMs,
    baseline,
    target: '3× less',
    met: ms * 3 <= theirMs,
  });
  row({
    work: 'its memory',
    unit: 'MB',
    ours: mb,
    theirs: theirMb,
    baseline,
    target: '10× less',
    met: mb * 10 <= theirMb,
  });
  row({
    work: "the renderer's CPU time in that scroll, traced",
    unit: 'ms',
    ours: traced,
    theirs: untraced,
    baseline: 'not traced',
  });
}

export default async function () {
  const scrolled = {};
  const site = await serve({
    '/article': article,
    '/scrolled': (request, response) => response.end(String((scrolled.at = performance.now()))),
  });
  try {
    await importing(site);
    await scrolling(site, scrolled);
  } finally {
    site.stop();
  }
}
