// What lies behind a chart's lines: idle time, pauses, holes, the edges of scenes, grave events.
import { spansIn } from './columns.js';
import { colour } from './dom.js';
import { say } from './settings.js';

const SCENE_EDGES_MAX = 10;

/** @param {import('uplot')} plot @returns {Span} */
export const viewOf = (plot) => ({ from: plot.scales.x.min ?? 0, to: plot.scales.x.max ?? 0 });

/** Canvas pixels, kept inside the plot. @param {import('uplot')} plot @param {number} time */
export function xOf(plot, time) {
  const { left, width } = plot.bbox;
  return Math.round(Math.min(Math.max(plot.valToPos(time, 'x', true), left), left + width));
}

/** @param {CanvasRenderingContext2D} context */
function hatching(context) {
  const size = Math.round(7 * devicePixelRatio);
  const tile = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext('2d'));
  pen.strokeStyle = colour('faint');
  pen.moveTo(0, size);
  pen.lineTo(size, 0);
  pen.stroke();
  return context.createPattern(tile, 'repeat') ?? '';
}

/** @param {import('uplot')} plot @param {number} size @param {number} weight */
export function setFont(plot, size, weight = 400) {
  const family = getComputedStyle(document.body).fontFamily;
  plot.ctx.font = `${weight} ${size * devicePixelRatio}px ${family}`;
  plot.ctx.textAlign = 'left';
  plot.ctx.textBaseline = 'middle';
}

/**
 * A pause is drawn over the idle time that it explains.
 * @param {import('uplot')} plot @param {Run['bands'][0]} band
 */
function paintBand(plot, band) {
  const name = say(...band.name);
  const { ctx, bbox } = plot;
  const spans = spansIn(band.spans, viewOf(plot));
  if (!spans.length) return;
  const isHole = band.kind === 'lost' || band.kind === 'offline';
  const fills = isHole ? [colour('card'), hatching(ctx)] : [colour('idle')];
  const ink = colour('muted');
  const margin = 6 * devicePixelRatio;
  setFont(plot, 11);
  const nameWidth = ctx.measureText(name).width + 2 * margin;
  for (const span of spans) {
    const left = xOf(plot, span.from);
    const width = Math.max(xOf(plot, span.to) - left, isHole ? devicePixelRatio : 0);
    for (const fill of fills) {
      ctx.fillStyle = fill;
      ctx.fillRect(left, bbox.top, width, bbox.height);
    }
    ctx.fillStyle = ink;
    if (width > nameWidth) ctx.fillText(name, left + margin, bbox.top + 2 * margin);
  }
}

/** @param {import('uplot')} plot @param {number[]} times @param {string} fill */
function paintRules(plot, times, fill) {
  const { from, to } = viewOf(plot);
  plot.ctx.fillStyle = fill;
  for (const time of times) {
    if (time > from && time < to)
      plot.ctx.fillRect(xOf(plot, time), plot.bbox.top, devicePixelRatio, plot.bbox.height);
  }
}

/** @param {import('uplot')} plot @param {Plan} plan */
export function paintBackdrop(plot, { run, showsIdle }) {
  if (!run) return;
  for (const band of run.bands) {
    if (showsIdle || band.kind === 'offline') paintBand(plot, band);
  }
  const scenes = run.scenes.flatMap(({ spans }) => spansIn(spans, viewOf(plot)));
  const edges = scenes.flatMap(({ from, to }) => [from, to]);
  if (scenes.length <= SCENE_EDGES_MAX) paintRules(plot, edges, colour('line-strong'));
  const grave = run.events.filter((event) => event.grave).map(({ at }) => at);
  paintRules(plot, grave, colour('poor'));
}
