// The one cursor and the one selection that all charts share, by mouse, finger or keyboard.
import { AXIS_WIDTH, RIGHT_MARGIN } from './chart.js';
import { spansIn } from './columns.js';
import { around, make } from './dom.js';
import { clock } from './format.js';
import { scenesAt } from './lane.js';
import { say } from './settings.js';

const DRAG_PIXELS = 5;
const EVENTS_TOLD = 3;

/** What is known of a moment, besides its numbers. @param {Run} run @param {number} time @param {number} reach */
function circumstances(run, time, reach) {
  const bands = run.bands.filter(({ spans }) => spansIn(spans, { from: time, to: time }).length);
  const events = run.events.filter(({ at, until }) => at - reach <= time && time <= until + reach);
  return [
    ...scenesAt(run, time).map(({ name }) => name),
    ...bands.slice(-1).map(({ name }) => say(...name)),
    ...events.slice(0, EVENTS_TOLD).map(({ text }) => say(...text)),
  ];
}

export class Cursor {
  /** @type {number | null} */
  time = null;
  /** Where a drag began. @type {number | null} */
  anchor = null;
  rule = make('div', { className: 'rule', hidden: true });
  tip = make('div', { className: 'tip', hidden: true });
  selection = make('div', { className: 'selection', hidden: true });

  /** @param {import('./timeline.js').Timeline} timeline */
  constructor(timeline) {
    this.timeline = timeline;
    const { card, stack } = timeline;
    stack.append(this.selection, this.rule, this.tip);
    card.onpointerdown = (event) => this.press(event);
    card.onpointermove = (event) => this.move(event);
    card.onpointerup = (event) => this.release(event);
    card.onpointercancel = () => this.endDrag();
    card.onpointerleave = (event) => event.pointerType === 'mouse' && this.point(null);
    card.ondblclick = (event) => around(event, '.uplot') && timeline.zoom(null);
    stack.onkeydown = (event) => event.target === stack && this.key(event);
  }

  get secondsPerPixel() {
    const { view, stack } = this.timeline;
    return (view.to - view.from) / (stack.clientWidth - AXIS_WIDTH - RIGHT_MARGIN);
  }

  /** @param {number} time */
  xOf = (time) => AXIS_WIDTH + (time - this.timeline.view.from) / this.secondsPerPixel;

  /** @param {PointerEvent} event */
  timeOf(event) {
    const { view, stack } = this.timeline;
    const x = event.clientX - stack.getBoundingClientRect().left - AXIS_WIDTH;
    return Math.min(Math.max(view.from + x * this.secondsPerPixel, view.from), view.to);
  }

  /** Puts the cursor at a time, or away. @param {number | null} time @param {number} tipTop */
  point(time, tipTop = this.tip.offsetTop) {
    const { view, charts, runs, stack } = this.timeline;
    this.time = time = time !== null && time >= view.from && time <= view.to ? time : null;
    for (const chart of charts) chart.read(time, this.secondsPerPixel);
    this.rule.hidden = this.tip.hidden = time === null;
    if (time === null) return;

    const reach = 4 * this.secondsPerPixel;
    const lines = runs.length === 1 ? circumstances(runs[0].run, time, reach) : [];
    const moment = make('b', {}, clock(time, view.to - view.from < 20 ? 2 : 1));
    this.tip.replaceChildren(moment, ...lines.map((line) => make('span', {}, line)));
    const x = this.xOf(time);
    const fitsRight = x + this.tip.offsetWidth + 16 < stack.clientWidth;
    this.rule.style.left = `${x}px`;
    this.tip.style.left = `${fitsRight ? x + 10 : Math.max(x - 10 - this.tip.offsetWidth, 0)}px`;
    this.tip.style.top = `${tipTop}px`;
  }

  /** Whole seconds, unless the view is too close for that. @param {PointerEvent} event @returns {Span | null} */
  dragged(event) {
    if (this.anchor === null) return null;
    const [from, to] = [this.anchor, this.timeOf(event)].sort((a, b) => a - b);
    if (to - from < DRAG_PIXELS * this.secondsPerPixel) return null;
    return to - from < 1 ? { from, to } : { from: Math.round(from), to: Math.round(to) };
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button !== 0 || !around(event, '.uplot')) return;
    this.anchor = this.timeOf(event);
    around(event, '.uplot')?.setPointerCapture(event.pointerId);
    this.move(event);
  }

  /** @param {PointerEvent} event */
  move(event) {
    if (this.anchor === null && !around(event, '.chart')) return;
    const top = event.clientY - this.timeline.stack.getBoundingClientRect().top;
    this.point(this.timeOf(event), top + 16);
    const span = this.dragged(event);
    this.selection.hidden = !span;
    if (!span) return;
    const { view } = this.timeline;
    const left = this.xOf(Math.max(span.from, view.from));
    this.selection.style.left = `${left}px`;
    this.selection.style.width = `${this.xOf(Math.min(span.to, view.to)) - left}px`;
  }

  /** @param {PointerEvent} event */
  release(event) {
    const clickedLane = this.anchor !== null && around(event, '[data-chart="lane"]');
    const scene = clickedLane && scenesAt(this.timeline.runs[0].run, this.timeOf(event)).pop();
    const span = this.dragged(event) ?? scene;
    this.endDrag();
    if (!span) return;
    this.timeline.zoom(span);
    this.point(null);
  }

  endDrag() {
    this.anchor = null;
    this.selection.hidden = true;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { timeline } = this;
    const { from, to } = timeline.view;
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (direction) {
      const step = (direction * (to - from)) / (event.shiftKey ? 10 : 100);
      const time = (this.time ?? (from + to) / 2) + step;
      if (time < from || time > to) timeline.zoom({ from: from + step, to: to + step });
      this.point(Math.min(Math.max(time, timeline.view.from), timeline.view.to));
    } else if (event.key === '+' || event.key === '=') timeline.zoomBy(1 / 2);
    else if (event.key === '-') timeline.zoomBy(2);
    else if (event.key === '0' || event.key === 'Escape') timeline.zoom(null);
    else return;
    event.preventDefault();
  }
}
