// The live view: asks the recording silkmeter for its latest data until the recording ends.
import { unpackRun } from './columns.js';
import { find, findAll } from './dom.js';
import { clock } from './format.js';
import { onRestyle, say } from './settings.js';
import { Timeline } from './timeline.js';

const POLL_MS = 1000;
const TRIES = 3;

/** @typedef {{ title: string, device: string, scene: string, run: Run }} Source */
/** @typedef {'waiting' | 'recording' | 'ended' | 'lost'} State */

/** @type {Record<State, [tone: string, ...name: Phrase]>} */
const STATES = {
  waiting: ['plain', 'Waiting for the first data', '等待数据'],
  recording: ['poor beating', 'Recording', '正在录制'],
  ended: ['good', 'Finished. The terminal names the report.', '已结束。报告的位置见终端。'],
  lost: ['fair', 'silkmeter no longer answers.', 'silkmeter 已无响应。'],
};

/** @param {State} state @param {Source[]} sources */
function showState(state, sources) {
  const [tone, ...name] = STATES[state];
  const [first] = sources;
  Object.assign(find('#state'), { className: `badge ${tone}`, textContent: say(...name) });
  find('#state').dataset.state = state;
  if (first) {
    find('h1').textContent = first.title;
    document.title = `${first.title} · silkmeter`;
    find('#progress').textContent = [
      clock(Math.floor(first.run.to)),
      ...sources.map(({ device }) => device),
      first.scene && say(`scene: ${first.scene}`, `场景：${first.scene}`),
      first.run.from > 0 && say('charts show the latest part', '图表只显示最近一段'),
    ]
      .filter(Boolean)
      .join(' · ');
  }
  for (const control of findAll('.live button, .live input'))
    control.toggleAttribute('disabled', state !== 'recording');
  find('#scene').setAttribute('placeholder', say('Name of the next scene', '下一个场景的名称'));
}

function startControls() {
  const name = /** @type {HTMLInputElement} */ (find('#scene'));
  let unnamed = 0;
  // A failure needs no word here: the next poll fails too, and says so.
  /** @param {string} path */
  const send = (path, body = '') => fetch(path, { method: 'POST', body }).catch(() => {});
  find('.live').onsubmit = (event) => {
    event.preventDefault();
    send('mark', name.value.trim() || `scene ${++unnamed}`);
    name.value = '';
  };
  find('#end-scene').onclick = () => send('mark');
  find('#stop').onclick = () => send('stop');
}

/** @returns {Promise<{ ended: boolean, sources: Source[] } | null>} */
const poll = () =>
  fetch('data', { signal: AbortSignal.timeout(10 * POLL_MS) })
    .then((response) => response.json())
    .catch(() => null);

export async function startLive() {
  const timeline = new Timeline(find('#charts'));
  /** @type {State} */
  let state = 'waiting';
  /** @type {Source[]} */
  let sources = [];
  onRestyle(() => showState(state, sources));
  startControls();

  for (let failures = 0; state !== 'ended' && state !== 'lost';) {
    const answer = await poll();
    failures = answer ? 0 : failures + 1;
    if (answer) {
      sources = answer.sources;
      state = answer.ended ? 'ended' : sources.length ? 'recording' : 'waiting';
      const choices = sources.map(({ device, title, run }, index) => {
        const name = `${index + 1} · ${device || title}`;
        const unpacked = unpackRun(run);
        return { id: String(index), name: () => name, load: () => unpacked };
      });
      await timeline.offer(choices);
    }
    if (failures === TRIES) state = 'lost';
    showState(state, sources);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
