// The lane above the charts: scenes, those that overlap in further rows, then a row of events.
import { setFont, viewOf, xOf } from './backdrop.js';
import { spansIn } from './columns.js';
import { colour, seriesColour } from './dom.js';
import { say } from './settings.js';

const ROW = 22;
const EVENT_ROW = 12;
const ROWS_MAX = 3;

/** @typedef {Span & { name: string, number: number, row: number }} Stretch */

/** @type {WeakMap<Run, Stretch[]>} */
const layouts = new WeakMap();

/** @param {Run} run */
function stretchesOf(run) {
  const known = layouts.get(run);
  if (known) return known;
  const stretches = run.scenes
    .flatMap(({ name, spans }, number) =>
      spansIn(spans, run).map((span) => ({ ...span, name, number, row: 0 })),
    )
    .sort((a, b) => a.from - b.from || b.to - a.to);
  const takenUntil = Array(ROWS_MAX).fill(-Infinity);
  for (const stretch of stretches) {
    while (stretch.row < ROWS_MAX - 1 && takenUntil[stretch.row] > stretch.from) stretch.row++;
    takenUntil[stretch.row] = stretch.to;
  }
  layouts.set(run, stretches);
  return stretches;
}

/** In CSS pixels; 0 if there is nothing to show. @param {Run} run */
export function laneHeight(run) {
  const rows = stretchesOf(run).reduce((most, { row }) => Math.max(most, row + 1), 0);
  return rows * ROW + (run.events.length ? EVENT_ROW : 0);
}

/** The scenes that are open at a time, outermost first. @param {Run} run @param {number} time */
export const scenesAt = (run, time) =>
  stretchesOf(run).filter(({ from, to }) => from <= time && time < to);

/** @param {CanvasRenderingContext2D} context @param {string} text @param {number} room */
function shortened(context, text, room) {
  const share = room / context.measureText(text).width;
  if (share >= 1) return text;
  const letters = [...text];
  return `${letters.slice(0, Math.max(Math.floor(letters.length * share) - 2, 1)).join('')}…`;
}

/** @param {import('uplot')} plot @param {Stretch} stretch @param {string} fill @param {string} ink */
function paintStretch(plot, stretch, fill, ink) {
  const { ctx } = plot;
  const unit = devicePixelRatio;
  const left = xOf(plot, stretch.from);
  const width = Math.max(xOf(plot, stretch.to) - left - unit, unit);
  const top = plot.bbox.top + stretch.row * ROW * unit;
  ctx.beginPath();
  ctx.roundRect(left, top, width, (ROW - 2) * unit, 4 * unit);
  ctx.fillStyle = `${fill}30`;
  ctx.fill();
  if (width < 28 * unit) return;
  ctx.fillStyle = ink;
  const name = shortened(ctx, stretch.name, width - 8 * unit);
  ctx.fillText(name, left + 5 * unit, top + (ROW / 2 - 0.5) * unit);
}

/** @param {import('uplot')} plot @param {Run['events']} events @param {string} fill */
function paintEvents(plot, events, fill) {
  const { ctx, bbox } = plot;
  const size = 6 * devicePixelRatio;
  ctx.fillStyle = fill;
  ctx.beginPath();
  for (const { at, until } of events) {
    const width = Math.max(xOf(plot, until) - xOf(plot, at), size);
    const middle = (xOf(plot, until) + xOf(plot, at)) / 2;
    ctx.roundRect(middle - width / 2, bbox.top + bbox.height - 1.4 * size, width, size, size / 2);
  }
  ctx.fill();
}

/** @param {import('uplot')} plot */
function nameEventRow(plot) {
  setFont(plot, 10);
  plot.ctx.fillStyle = colour('muted');
  const middle = plot.bbox.top + plot.bbox.height - (EVENT_ROW / 2 - 1) * devicePixelRatio;
  plot.ctx.fillText(say('Events', '事件'), 0, middle);
}

/** @type {Painter} */
export const lanePainter = {
  paint(plot, run) {
    const { from, to } = viewOf(plot);
    const fills = run.scenes.map((_, number) => colour(seriesColour(number)));
    const ink = colour('ink');
    setFont(plot, 11.5, 500);
    for (const stretch of stretchesOf(run)) {
      if (stretch.to > from && stretch.from < to)
        paintStretch(plot, stretch, fills[stretch.number], ink);
    }
    if (run.events.length) nameEventRow(plot);
    const events = run.events.filter(({ at, until }) => until >= from && at <= to);
    const grave = events.filter((event) => event.grave);
    paintEvents(plot, events, colour('faint'));
    paintEvents(plot, grave, colour('poor'));
  },
  range: () => [0, 1],
  axis: { splits: () => [] },
};
