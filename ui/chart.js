// One uPlot with its title and legend. The cursor and the zoom belong to the timeline.
import { paintBackdrop } from './backdrop.js';
import { firstAt } from './columns.js';
import { colour, make, seriesColour, swatch } from './dom.js';
import { amount, clock, isSize, tick } from './format.js';

/** Every chart's plot begins and ends at the same x, which is what aligns them. */
export const AXIS_WIDTH = 54;
export const RIGHT_MARGIN = 14;

const TIME_AXIS_HEIGHT = 24;
const HALF_DIGIT = 3;
const TIME_STEPS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30]
  .concat([1, 2, 5, 10, 15, 30].map((minutes) => minutes * 60))
  .concat([1, 2, 3, 6, 12, 24, 48, 96].map((hours) => hours * 3600));
const SIZE_STEPS = [0, 1, 2, 3].flatMap((power) =>
  [1, 2, 5, 10, 20, 50, 100, 200, 512].map((step) => step * 1024 ** power),
);

/** @returns {import('uplot').Axis} */
const plainAxis = () => ({
  stroke: colour('muted'),
  font: `11px ${getComputedStyle(document.body).fontFamily}`,
  ticks: { show: false },
  grid: { stroke: colour('line'), width: 1 },
});

/** @returns {import('uplot').Axis} */
const timeAxis = () => ({
  ...plainAxis(),
  grid: { show: false },
  size: TIME_AXIS_HEIGHT,
  gap: 7,
  space: 72,
  incrs: TIME_STEPS,
  values: (plot, times, _axis, _space, step) =>
    times.map((time) => {
      const label = clock(time, step < 0.1 ? 2 : step < 1 ? 1 : 0);
      const room = plot.width - AXIS_WIDTH - plot.valToPos(time, 'x');
      return room < HALF_DIGIT * label.length ? null : label;
    }),
});

/** @param {Plan} plan @returns {import('uplot').Axis} */
const valueAxis = ({ id, unit, painter }) => ({
  ...plainAxis(),
  size: AXIS_WIDTH,
  gap: 8,
  space: 22,
  incrs: isSize(unit) ? SIZE_STEPS : id === 'throttling' ? [1, 2, 5] : undefined,
  values: (_plot, values) => values.map((value) => tick(unit, value)),
  ...painter?.axis,
});

/**
 * A value between two gaps has no line, so it gets a dot.
 * @param {import('uplot')} plot @param {number} series @param {boolean} showsAll
 */
function loneValues(plot, series, showsAll) {
  if (showsAll) return null;
  const values = plot.data[series];
  const [first, last] = plot.series[0].idxs ?? [0, -1];
  const lone = [];
  for (let i = first; i <= last; i++)
    if (values[i] != null && values[i - 1] == null && values[i + 1] == null) lone.push(i);
  return lone.length < plot.bbox.width ? lone : null;
}

/** Keeps a painter's settings from uPlot, which remembers its own. @param {(plot: import('uplot')) => void} paint */
const apart = (paint) => (/** @type {import('uplot')} */ plot) => {
  plot.ctx.save();
  paint(plot);
  plot.ctx.restore();
};

export class Chart {
  /** @type {import('uplot') | undefined} */
  plot;
  /** @type {HTMLElement[]} */
  readings = [];
  /** uPlot asks for the range of values before it takes on the new times. */
  view = { from: 0, to: 1 };

  /** @param {Plan} plan @param {(line: string) => number} numberOf gives each line its colour */
  constructor(plan, numberOf) {
    this.plan = plan;
    this.colours = plan.lines.map(({ name }) => seriesColour(numberOf(name)));
    this.reading = make('output');
    this.element = make('figure', { className: 'chart' }, this.caption());
    this.element.dataset.chart = plan.id;
  }

  caption() {
    const { title, note, unit, lines, painter, run } = this.plan;
    if (!title) return '';
    const notes = [isSize(unit) || unit === '%' ? '' : unit, note].filter(Boolean).join(' · ');
    const keys = (run && painter?.keys?.(run)) ?? [];
    const legend = make(
      'span',
      { className: 'legend' },
      ...keys.map(([fill, name]) => make('span', {}, swatch(fill), name)),
    );
    if (lines.length === 1 && lines[0].name === title) this.readings = [this.reading];
    else legend.append(...lines.map((line, index) => this.toggle(line.name, index)));
    const heading = [make('b', {}, title), make('small', {}, notes), this.reading];
    return make('figcaption', {}, make('span', {}, ...heading), legend);
  }

  /** @param {string} name @param {number} index */
  toggle(name, index) {
    this.readings[index] = make('output');
    const button = make(
      'button',
      { ariaPressed: 'true', title: name },
      swatch(this.colours[index]),
      make('span', {}, name),
      this.readings[index],
    );
    button.onclick = () => {
      const show = button.ariaPressed !== 'true';
      button.ariaPressed = String(show);
      this.plot?.setSeries(index + 1, { show });
    };
    return button;
  }

  /** @param {number | null} least @param {number | null} most @returns {[number, number]} */
  valueRange(least, most) {
    const { painter, run, unit } = this.plan;
    if (run && painter?.range) return painter.range(run, this.view);
    if (least == null || most == null) return [0, 1];
    if (unit === '°C') return [Math.floor(least) - 1, Math.ceil(most) + 1];
    return [Math.min(least, 0), Math.max(most * 1.1, 0) || 1];
  }

  /** @param {number} width @returns {import('uplot').Options} */
  options(width) {
    const { id, height, lines } = this.plan;
    const isLane = id === 'lane';
    const series = this.colours.map(colour).map((stroke) => ({
      stroke,
      fill: lines.length === 1 ? `${stroke}16` : undefined,
      width: 1.5,
      points: { size: 4, space: 14, fill: stroke, filter: loneValues },
    }));
    const paintOwn = apart(
      (plot) => this.plan.run && this.plan.painter?.paint(plot, this.plan.run),
    );
    return {
      width,
      height,
      padding: [isLane ? 0 : 8, RIGHT_MARGIN, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, auto: false },
        y: { range: (_plot, least, most) => this.valueRange(least, most) },
      },
      axes: [isLane ? { show: false } : timeAxis(), valueAxis(this.plan)],
      series: [{}, ...(series.length ? series : [{}])],
      hooks: {
        drawAxes: isLane ? [] : [apart((plot) => paintBackdrop(plot, this.plan))],
        draw: [paintOwn],
      },
    };
  }

  /** @returns {import('uplot').AlignedData} */
  data() {
    const { times, lines } = this.plan;
    return [times, ...(lines.length ? lines.map(({ values }) => values) : [[null, null]])];
  }

  /** The same lines with newer values. @param {Plan} plan */
  update(plan) {
    this.plan = plan;
    this.plot?.setData(this.data(), false);
  }

  /** @param {number} width @param {Span} view */
  draw(width, view) {
    this.view = view;
    this.plot ??= new uPlot(this.options(width), this.data(), this.element);
    const { plot } = this;
    if (plot.width !== width || plot.height !== this.plan.height)
      plot.setSize({ width, height: this.plan.height });
    plot.setScale('x', { min: view.from, max: view.to });
  }

  /** Shows the values at a time, or none. @param {number | null} time @param {number} reach */
  read(time, reach) {
    const { times, lines, unit, painter, run } = this.plan;
    if (run && painter?.read)
      this.reading.textContent = time === null ? '' : painter.read(run, time, reach);
    const next = Math.min(firstAt(times, time ?? 0), times.length - 1);
    const nearest = next - Number(next > 0 && (time ?? 0) < (times[next - 1] + times[next]) / 2);
    for (const [index, { values }] of lines.entries())
      this.readings[index].textContent = time === null ? '' : amount(unit, values[nearest] ?? NaN);
  }
}
