// The chart of frame times: a bar for each frame, as wide as its wait, on a logarithmic axis.
import { viewOf, xOf } from './backdrop.js';
import { firstAt } from './columns.js';
import { colour } from './dom.js';
import { amount } from './format.js';
import { say } from './settings.js';

const FLOOR_MS = 3;
const LEAST_TOP_MS = 45;
const TICKS_MS = [8.3, 16.7, 33.3, 83.3, 250, 1000, 5000, 30000];
const GRADE_COLOURS = ['frame', 'fair', 'poor', 'grave'];

/** @param {number} ms */
const heightOf = (ms) => Math.log(Math.max(ms, FLOOR_MS * 1.1) / FLOOR_MS);

/** The frames whose wait meets a span. @param {Frames} frames @param {Span} span */
function framesIn({ at, times }, { from, to }) {
  const after = firstAt(at, to);
  const reachesIn = after < at.length && at[after] - times[after] / 1000 < to;
  return { first: firstAt(at, from), end: after + Number(reachesIn) };
}

/** -1 if there is none. @param {Frames} frames @param {Span} span */
function slowestIn(frames, span) {
  const { first, end } = framesIn(frames, span);
  let slowest = first < end ? first : -1;
  for (let i = first; i < end; i++) if (frames.times[i] > frames.times[slowest]) slowest = i;
  return slowest;
}

/**
 * For each grade, the bars to draw: of frames that end in one pixel, the slowest.
 * @param {import('uplot')} plot @param {Frames} frames
 */
function barsOf(plot, frames) {
  const view = viewOf(plot);
  const { first, end } = framesIn(frames, view);
  const pixels = plot.bbox.width / (view.to - view.from);
  /** @type {number[][]} */
  const bars = GRADE_COLOURS.map(() => []);
  const lastPixels = GRADE_COLOURS.map(() => NaN);
  for (let i = first; i < end; i++) {
    const grade = frames.grades[i];
    const own = bars[grade];
    const pixel = Math.round((frames.at[i] - view.from) * pixels);
    if (pixel !== lastPixels[grade]) own.push(i);
    else if (frames.times[i] > frames.times[own[own.length - 1]]) own[own.length - 1] = i;
    lastPixels[grade] = pixel;
  }
  return bars;
}

/**
 * Adds a frame's bar to the path. In a thinned run a usual frame also stands for those before it.
 * @param {import('uplot')} plot @param {Frames} frames @param {number} i @param {boolean} isCrowded
 */
function traceBar(plot, { at, times, grades, stride }, i, isCrowded) {
  const { ctx, bbox } = plot;
  const reach = (times[i] / 1000) * (stride > 1 && !grades[i] ? 2 * stride : 1);
  const right = xOf(plot, at[i]);
  const wait = right - xOf(plot, Math.max(at[i] - reach, at[i - 1] ?? 0));
  const width = Math.max(wait > 5 ? wait - 1 : wait, grades[i] ? devicePixelRatio : 1);
  const top = Math.round(plot.valToPos(heightOf(times[i]), 'y', true));
  const hasDot = grades[i] && width < 5 * devicePixelRatio;
  if (!hasDot || !isCrowded) ctx.rect(right - width, top, width, bbox.top + bbox.height - top);
  if (!hasDot) return;
  ctx.moveTo(right - width / 2, top);
  ctx.arc(right - width / 2, top, (isCrowded ? 1.75 : 2.5) * devicePixelRatio, 0, 2 * Math.PI);
}

/** @type {Painter} */
export const framePainter = {
  paint(plot, { frames }) {
    const byGrade = barsOf(plot, frames);
    // Many janks get dots without stems, which would hide all the other frames.
    const isCrowded = byGrade.slice(1).flat().length > plot.width / 12;
    for (const [grade, bars] of byGrade.entries()) {
      plot.ctx.fillStyle = colour(GRADE_COLOURS[grade]);
      plot.ctx.beginPath();
      for (const i of bars) traceBar(plot, frames, i, isCrowded);
      plot.ctx.fill();
    }
  },

  range({ frames }, view) {
    const slowest = frames.times[slowestIn(frames, view)] ?? 0;
    return [0, heightOf(Math.max(slowest, LEAST_TOP_MS)) * 1.06];
  },

  axis: {
    splits(_plot, _axis, _min, max) {
      let last = 0;
      return TICKS_MS.map(heightOf).filter((y) => y <= max && y - last > max / 8 && (last = y));
    },
    values: (_plot, splits) => splits.map((y) => Number((FLOOR_MS * Math.exp(y)).toFixed(1))),
  },

  keys: ({ frames }) => frames.gradeNames.map((name, i) => [GRADE_COLOURS[i + 1], say(...name)]),

  read({ frames }, time, reach) {
    const slowest = slowestIn(frames, { from: time - reach, to: time + reach });
    return slowest < 0 ? '' : amount('ms', frames.times[slowest]);
  },
};
