// A stack of charts on one time axis, for one run or for several laid over each other.
import { Chart } from './chart.js';
import { Cursor } from './cursor.js';
import { make } from './dom.js';
import { lanePlan, plansOf } from './plans.js';
import { onRestyle, say } from './settings.js';
import { Toolbar } from './toolbar.js';

const CLOSEST_S = 0.1;
const OVERLAID_MAX = 8;
const PAPER_WIDTH = 670;

export class Timeline {
  /** @type {Choice[]} */
  choices = [];
  /** The id of the one run that shows; '' lays all over each other. */
  chosen = '';
  /** @type {NamedRun[]} */
  runs = [];
  /** @type {Chart[]} */
  charts = [];
  /** @type {Span | null} */
  zoomed = null;
  extent = { from: 0, to: 1 };
  /** What the charts were built for. While it holds, new data goes into the same charts. */
  shape = '';
  /** A line keeps its colour while others come and go. @type {Map<string, string[]>} */
  linesSeen = new Map();
  printing = false;
  loads = 0;

  chips = make('div', { className: 'chips' });
  stack = make('div', { className: 'stack', tabIndex: 0, role: 'group' });
  card = make('div', { className: 'card', hidden: true });
  toolbar = new Toolbar(this);
  cursor = new Cursor(this);

  /** @param {HTMLElement} host */
  constructor(host) {
    this.card.append(this.toolbar.element, this.stack);
    host.append(this.chips, this.card);
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.card);
    onRestyle(() => this.restyle());
    for (const moment of ['beforeprint', 'afterprint']) {
      addEventListener(moment, () => {
        this.printing = moment === 'beforeprint';
        document.documentElement.classList.toggle('printing', this.printing);
        this.restyle();
      });
    }
  }

  get view() {
    return this.zoomed ?? this.extent;
  }

  /** @param {Choice[]} choices */
  offer(choices) {
    this.choices = choices;
    return this.choose(choices.length === 1 ? choices[0].id : this.chosen);
  }

  /** @param {string} id */
  async choose(id) {
    const load = ++this.loads;
    const picked = this.choices.filter((choice) => !id || choice.id === id).slice(0, OVERLAID_MAX);
    const runs = await Promise.all(picked.map((choice) => choice.load()));
    if (load !== this.loads || !runs.length) return;
    this.chosen = id;
    this.runs = runs.map((run, index) => ({
      run,
      get name() {
        return picked[index].name();
      },
    }));
    const from = Math.min(...runs.map((run) => run.from));
    this.extent = { from, to: Math.max(from + CLOSEST_S, ...runs.map((run) => run.to)) };
    this.build();
  }

  restyle() {
    this.shape = '';
    if (this.runs.length) this.build();
  }

  build() {
    const lane = this.runs.length === 1 && lanePlan(this.runs[0].run);
    const plans = [...(lane ? [lane] : []), ...plansOf(this.runs, this.extent)];
    const names = plans.map(({ id, note, lines }) => [id, note, lines.map(({ name }) => name)]);
    const shape = JSON.stringify([this.chosen, this.choices.length, names]);
    // While its charts are empty, a shorter page would lose the reader's place.
    this.card.style.minHeight = `${this.card.offsetHeight}px`;
    if (shape === this.shape) plans.forEach((plan, index) => this.charts[index].update(plan));
    else this.replaceCharts(plans);
    this.shape = shape;
    this.card.hidden = false;
    this.zoom(this.zoomed);
    this.card.style.minHeight = '';
  }

  /** @param {Plan[]} plans */
  replaceCharts(plans) {
    const old = this.charts;
    this.charts = plans.map((plan) => new Chart(plan, (line) => this.numberOf(plan, line)));
    for (const { plan, element } of this.charts)
      (plan.id === 'lane' ? this.toolbar.element : this.stack).append(element);
    for (const chart of old) {
      chart.plot?.destroy();
      chart.element.remove();
    }
    this.stack.ariaLabel = say(
      'Charts. Arrow keys move the cursor, plus and minus zoom, zero shows all.',
      '图表。方向键移动光标，加号和减号缩放，0 显示全部。',
    );
    this.replaceChips();
  }

  /** @param {Plan} plan @param {string} line */
  numberOf(plan, line) {
    const key = `${document.documentElement.lang} ${this.chosen} ${plan.id}`;
    const seen = this.linesSeen.get(key) ?? [];
    this.linesSeen.set(key, seen);
    return seen.includes(line) ? seen.indexOf(line) : seen.push(line) - 1;
  }

  replaceChips() {
    const all =
      this.choices.length > OVERLAID_MAX
        ? say(`First ${OVERLAID_MAX} together`, `前 ${OVERLAID_MAX} 个叠加`)
        : say('All together', '全部叠加');
    const hadFocus = this.chips.contains(document.activeElement);
    const chips = [{ id: '', name: () => all }, ...this.choices].map(({ id, name }) =>
      make(
        'button',
        { ariaPressed: String(id === this.chosen), onclick: () => this.choose(id) },
        name(),
      ),
    );
    this.chips.replaceChildren(...(this.choices.length > 1 ? chips : []));
    if (hadFocus) chips.find((chip) => chip.ariaPressed === 'true')?.focus();
  }

  draw() {
    const width = this.printing ? PAPER_WIDTH : this.stack.clientWidth;
    if (!width) return;
    for (const chart of this.charts) chart.draw(width, this.view);
    this.cursor.point(this.cursor.time);
  }

  /** Shows as much of a span as there is, or everything. @param {Span | null} span */
  zoom(span) {
    const { extent } = this;
    const from = Math.min(Math.max(span?.from ?? 0, extent.from), extent.to - CLOSEST_S);
    const to = Math.max(Math.min(span?.to ?? Infinity, extent.to), from + CLOSEST_S);
    this.zoomed = span && (from > extent.from || to < extent.to) ? { from, to } : null;
    this.toolbar.update();
    this.draw();
  }

  /** Around the cursor, or else the middle. @param {number} factor */
  zoomBy(factor) {
    const { from, to } = this.view;
    const centre = this.cursor.time ?? (from + to) / 2;
    this.zoom({ from: centre - (centre - from) * factor, to: centre + (to - centre) * factor });
  }
}
