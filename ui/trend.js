// Reads a trend's charts at the recording under the pointer, all of one scenario together.
import { around, find, findAll, make } from './dom.js';
import { amount } from './format.js';

/** @param {HTMLElement} figure @param {string[]} names of the recordings */
function readerOf(figure, names) {
  const { unit = '', values = '' } = figure.dataset;
  const rule = make('div', { className: 'rule', hidden: true });
  const name = make('p', { className: 'reading', hidden: true });
  figure.append(rule, name);

  /** @type {string[] | undefined} */
  let parsed;
  return (/** @type {number | null} */ index) => {
    parsed ??= values.split(' ');
    const value = Number(parsed[index ?? names.length - 1]);
    find('output', figure).textContent = amount(unit, value);
    rule.hidden = name.hidden = index === null;
    if (index === null) return;
    rule.style.left = `${(100 * (index + 0.5)) / names.length}%`;
    name.textContent = names[index];
  };
}

/** @param {HTMLElement} section */
export function startHistory(section) {
  const list = section.querySelector('template')?.content.children ?? [];
  const names = Array.from(list, (item) => item.textContent);
  const readers = findAll('.trend', section).map((figure) => readerOf(figure, names));

  section.onpointermove = section.onpointerleave = (event) => {
    const plot = around(event, '.trend > svg')?.getBoundingClientRect();
    const share = plot && Math.max((event.clientX - plot.left) / plot.width, 0);
    const index =
      share == null ? null : Math.min(Math.floor(share * names.length), names.length - 1);
    for (const read of readers) read(index);
  };
}
