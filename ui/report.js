// Brings a report's static HTML to life: tabs, timelines, links into them, definitions.
import { unpackRun } from './columns.js';
import { around, find, findAll } from './dom.js';
import { Timeline } from './timeline.js';
import { startHistory } from './trend.js';

/** @type {Map<string, Promise<Run>>} */
const unpacked = new Map();

/** @param {HTMLElement} button @returns {Choice} */
function choiceOf(button) {
  const id = button.dataset.run ?? '';
  const load = () => {
    const run = unpacked.get(id) ?? unpackRun(JSON.parse(find(`#${id}`).textContent));
    unpacked.set(id, run);
    return run;
  };
  return { id, name: () => button.textContent, load };
}

/** @param {HTMLElement} section */
function startTimeline(section) {
  find('.no-script', section).remove();
  const timeline = new Timeline(section);
  const shown = timeline.offer(findAll('[data-run]', section).map(choiceOf));

  section.closest('article')?.addEventListener('click', async (event) => {
    const place = around(event, '[data-from]')?.dataset;
    const id = around(event, '[data-run]')?.dataset.run;
    if (!place || !id) return;
    event.preventDefault();
    await timeline.choose(id);
    timeline.zoom({ from: Math.floor(Number(place.from)), to: Math.ceil(Number(place.to)) });
    section.scrollIntoView();
    timeline.stack.focus({ preventScroll: true });
    const frames = find('[data-chart="frames"]', section);
    timeline.cursor.point(place.at ? Number(place.at) : null, (frames?.offsetTop ?? 0) + 40);
  });
  return shown;
}

/** With tabs, only the article that the address points into shows. */
function followAddress() {
  const target = document.getElementById(location.hash.slice(1));
  target?.querySelector(':scope > th > details')?.setAttribute('open', '');
  const tabs = findAll('.tabs a');
  if (!tabs.length) return;
  const current = target?.closest('article') ?? find('article');
  for (const article of findAll('article')) article.classList.toggle('away', article !== current);
  for (const tab of tabs)
    tab.ariaCurrent = tab.getAttribute('href') === `#${current.id}` ? 'page' : null;
  if (target === current) scrollTo(0, 0);
  else target?.scrollIntoView();
}

function offerDefinitions() {
  document.addEventListener('pointerover', (event) => {
    const label = around(event, '[data-metric]');
    const definition =
      label &&
      findAll('[data-defines]').find(({ dataset }) => dataset.defines === label.dataset.metric);
    if (label && definition) label.title = definition.textContent;
  });
  for (const button of findAll('.unfold')) {
    const all = Array.from(button.closest('section')?.querySelectorAll('details') ?? []);
    button.hidden = false;
    button.onclick = () => {
      const open = all.some((details) => !details.open);
      for (const details of all) details.open = open;
    };
  }
}

function unfoldForPaper() {
  const folded = findAll('.fold:not([open])');
  const toggle = () => folded.forEach((details) => details.toggleAttribute('open'));
  toggle();
  addEventListener('afterprint', toggle, { once: true });
}

export async function startReport() {
  addEventListener('hashchange', followAddress);
  addEventListener('beforeprint', unfoldForPaper);
  followAddress();
  offerDefinitions();
  findAll('.history').forEach(startHistory);
  for (const section of findAll('.timeline')) await startTimeline(section);
}
