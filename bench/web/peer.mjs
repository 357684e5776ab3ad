// Usage: peer.mjs MODULES URL traced|untraced
// What a user of Puppeteer and DevTools' trace engine does for the same figures, with the same
// categories. Prints the frames and the CPU time that the renderer took for the scroll.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

const [modules, url, mode] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(createRequire(`${modules}/`).resolve(name)));
const { default: puppeteer } = await load('puppeteer-core');
const { polyfillDOMRect } = await load('@paulirish/trace_engine/analyze-trace.mjs').catch(
  () => ({}),
);
polyfillDOMRect?.();
const { TraceModel } = await load('@paulirish/trace_engine');

const browser = await puppeteer.launch({
  executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
  args: process.getuid() === 0 ? ['--no-sandbox'] : [],
  defaultViewport: { width: 1280, height: 720 },
  pipe: true,
});
const [page] = await browser.pages();
const session = await page.createCDPSession();
await session.send('Performance.enable');
const cpuMs = async () =>
  (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ProcessTime')
    .value * 1000;
const categories = [
  '-*',
  'disabled-by-default-devtools.timeline.frame',
  'disabled-by-default-devtools.timeline',
  'devtools.timeline',
  'loading',
  'blink.user_timing',
  'input.scrolling',
];
if (mode === 'traced') await page.tracing.start({ categories });
await page.goto(url);
const before = await cpuMs();
await session.send('Input.synthesizeScrollGesture', {
  x: 640,
  y: 360,
  yDistance: -4000,
  speed: 800,
});
const result = { cpuMs: (await cpuMs()) - before };
if (mode === 'traced') {
  const { traceEvents } = JSON.parse(new TextDecoder().decode(await page.tracing.stop()));
  const model = TraceModel.Model.createWithAllHandlers();
  await model.parse(traceEvents);
  const parsed = model.parsedTrace();
  result.frames = (parsed.data ?? parsed).Frames.frames.length;
}
console.log(JSON.stringify(result));
await browser.close();
