// Which charts to draw: everything of one run, or the main line of each of several.
import { framePainter } from './frames.js';
import { laneHeight, lanePainter } from './lane.js';
import { say } from './settings.js';

const TALL = 170;
const USUAL = 130;

/** These name their lines by what each run happened to have. */
const NOT_OVERLAID = ['threads', 'clocks'];

/** @param {Float32Array} values @param {number} count */
const withGaps = (values, count = values.length) =>
  Array.from({ length: count }, (_, i) => (Number.isFinite(values[i]) ? values[i] : null));

/** @param {Span} extent @param {number} step */
function middles({ from, to }, step) {
  const times = [];
  for (let start = from; start < to; start += step)
    times.push((start + Math.min(start + step, to)) / 2);
  return times;
}

/** @param {ChartData} chart @param {Span} extent @returns {Plan} */
const planOf = (chart, extent) => ({
  id: chart.id,
  title: say(...chart.title),
  note: chart.step > 1 ? say(`mean of every ${chart.step} s`, `每 ${chart.step} 秒的平均值`) : '',
  unit: chart.unit,
  height: chart.id === 'fps' ? TALL : USUAL,
  times: middles(extent, chart.step),
  lines: [],
});

/** @param {Run} run @returns {Plan} */
function framePlan(run) {
  const { stride } = run.frames;
  const thinned = say(
    `slowest of every ${stride} frames; all around the worst janks`,
    `每 ${stride} 帧取最慢的一帧；最严重的卡顿前后保留全部帧`,
  );
  return {
    id: 'frames',
    title: say('Frame time', '帧时间'),
    note: stride > 1 ? thinned : '',
    unit: 'ms',
    height: TALL,
    times: [run.from, run.to],
    lines: [],
    run,
    showsIdle: true,
    painter: framePainter,
  };
}

/** Undefined if the run has no scenes or events. @param {Run} run @returns {Plan | undefined} */
export function lanePlan(run) {
  const height = laneHeight(run);
  const plan = { id: 'lane', title: '', unit: '', times: [run.from, run.to], lines: [] };
  return height ? { ...plan, height, run, painter: lanePainter } : undefined;
}

/** @param {Run} run */
function singlePlans(run) {
  /** @type {Plan[]} */
  const plans = run.charts.map((chart) => ({
    ...planOf(chart, run),
    lines: chart.lines.map(({ name, values }) => ({
      name: say(...name),
      values: withGaps(values),
    })),
    run,
    showsIdle: chart.id === 'fps',
  }));
  if (run.frames.at.length) plans.splice(Number(plans[0]?.id === 'fps'), 0, framePlan(run));
  return plans;
}

/** @param {NamedRun[]} runs @param {Span} extent */
function overlayPlans(runs, extent) {
  const charts = runs.flatMap(({ run }) => run.charts);
  const models = charts.filter(
    (chart) =>
      !NOT_OVERLAID.includes(chart.id) && charts.find(({ id }) => id === chart.id) === chart,
  );
  return models.map((model) => {
    const plan = planOf(model, extent);
    const [english, chinese] = model.lines[0].name;
    const lines = runs.map(({ name, run }) => {
      const own = run.charts.find(({ id }) => id === model.id);
      const values = own?.lines.find((line) => line.name[0] === english)?.values;
      return { name, values: withGaps(values ?? new Float32Array(), plan.times.length) };
    });
    const title = say(english, chinese);
    return { ...plan, title: model.id === 'traffic' ? `${plan.title} · ${title}` : title, lines };
  });
}

/** @param {NamedRun[]} runs @param {Span} extent @returns {Plan[]} */
export const plansOf = (runs, extent) =>
  runs.length === 1 ? singlePlans(runs[0].run) : overlayPlans(runs, extent);
