// The figures of the seconds in view. They are sums of what silkmeter worked out for each second:
// this file knows how tallies add up, and no metric's definition.
import { make, seriesColour, swatch } from './dom.js';
import { amountParts } from './format.js';
import { say } from './settings.js';

/** @param {Tallies} tallies @param {number} first @param {number} end */
function addUp(tallies, first, end) {
  let [top, bottom] = [tallies.merge === 'max' ? -Infinity : 0, 0];
  for (let i = Math.max(first, 0); i < Math.min(end, tallies.top.length); i++) {
    if (!tallies.bottom[i]) continue;
    top = tallies.merge === 'max' ? Math.max(top, tallies.top[i]) : top + tallies.top[i];
    bottom += tallies.bottom[i];
  }
  if (!bottom) return NaN;
  return tallies.merge === 'ratio' ? top / bottom : top;
}

/** @param {'dd' | 'td'} tag @param {Run} run @param {string} key @param {Span} seconds */
function figure(tag, run, key, seconds) {
  const tallies = run.tallies.find((own) => own.key === key);
  const value = tallies ? addUp(tallies, seconds.from - run.from, seconds.to - run.from) : NaN;
  const [number, unit] = amountParts(tallies?.unit ?? '', value);
  const element = make(tag, {}, number, make('small', {}, unit));
  Object.assign(element.dataset, { key, value });
  return element;
}

/** @param {'dt' | 'th'} tag @param {Tallies} tallies */
const heading = (tag, { label, definition }) =>
  make(tag, { title: say(...definition) }, say(...label));

/** @param {NamedRun[]} runs @param {Span} seconds whole ones */
export function figuresOf(runs, seconds) {
  const byKey = new Map(runs.flatMap(({ run }) => run.tallies.map((own) => [own.key, own])));
  const metrics = [...byKey.values()];
  if (runs.length === 1) {
    const pairs = metrics.map((metric) =>
      make('div', {}, heading('dt', metric), figure('dd', runs[0].run, metric.key, seconds)),
    );
    return make('dl', {}, ...pairs);
  }
  const rows = runs.map(({ name, run }, number) =>
    make(
      'tr',
      {},
      make('th', { scope: 'row' }, swatch(seriesColour(number)), name),
      ...metrics.map(({ key }) => figure('td', run, key, seconds)),
    ),
  );
  const head = make('tr', {}, make('td'), ...metrics.map((metric) => heading('th', metric)));
  return make('table', { className: 'figures' }, make('thead', {}, head), ...rows);
}
