// Above the charts: the seconds in view, the zoom buttons, and the figures of those seconds.
import { make } from './dom.js';
import { figuresOf } from './figures.js';
import { clock, parseClock } from './format.js';
import { say } from './settings.js';

export class Toolbar {
  from = make('input', { name: 'from', autocomplete: 'off' });
  to = make('input', { name: 'to', autocomplete: 'off' });
  closer = make('button', { name: 'closer' }, '+');
  farther = make('button', { name: 'farther' }, '−');
  whole = make('button', { name: 'whole' });
  hint = make('span', { className: 'hint' });
  figures = make('div', { className: 'range-figures scroller' });
  element = make('div', { className: 'toolbar' });

  /** @param {import('./timeline.js').Timeline} timeline */
  constructor(timeline) {
    this.timeline = timeline;
    const { from, to, farther, closer, whole, hint } = this;
    const controls = make('div', { className: 'controls' }, from, '–', to);
    controls.append(farther, closer, whole, hint);
    this.element.append(controls, this.figures);
    from.onchange = to.onchange = () => this.zoomToTyped();
    closer.onclick = () => timeline.zoomBy(1 / 2);
    farther.onclick = () => timeline.zoomBy(2);
    whole.onclick = () => timeline.zoom(null);
  }

  zoomToTyped() {
    const { timeline } = this;
    const from = Math.floor(parseClock(this.from.value));
    const to = Math.ceil(parseClock(this.to.value));
    if (Number.isNaN(from + to)) return this.update(true);
    timeline.zoom({ from, to: to > from ? to : timeline.extent.to });
    this.update(true);
  }

  /** @param {boolean} alsoWhileTyping */
  update(alsoWhileTyping = false) {
    const { view, runs, zoomed } = this.timeline;
    const seconds = { from: Math.floor(view.from), to: Math.ceil(view.to) };
    for (const edge of /** @type {const} */ (['from', 'to'])) {
      if (alsoWhileTyping || document.activeElement !== this[edge])
        this[edge].value = clock(seconds[edge]);
    }
    this.from.ariaLabel = say('From', '起点');
    this.to.ariaLabel = say('To', '终点');
    this.closer.ariaLabel = this.closer.title = say('Zoom in (+)', '放大 (+)');
    this.farther.ariaLabel = this.farther.title = say('Zoom out (−)', '缩小 (−)');
    this.whole.textContent = say('Show all', '显示全部');
    this.whole.disabled = this.farther.disabled = !zoomed;
    this.hint.textContent = say(
      'Drag across a chart to zoom in and get the figures of that range.',
      '在图表上拖动即可放大，并得到该时间段的指标。',
    );
    this.element.classList.toggle('sticky', runs.length === 1);
    this.figures.replaceChildren(figuresOf(runs, seconds));
  }
}
