// Makes a long run out of a short one that an agent recorded.

const TOTALS = new Set(['counters', 'threads']);
const REPEATED = new Set(['frames', 'sample', ...TOTALS]);

/** The record, as it would be so many seconds later: each total has grown by that much. */
function later(record, seconds) {
  const copy = { ...record, t: record.t + seconds * 1e9 };
  if (!TOTALS.has(record.type)) return copy;
  const grow = (total) => total + seconds * 1000;
  if (record.ticks) return { ...copy, ticks: record.ticks.map(grow) };
  const values = Object.entries(record.values).map(([name, total]) => [name, grow(total)]);
  return { ...copy, values: Object.fromEntries(values) };
}

/** Yields the text of a run of about `minutes`, given the records of one from `run` to `end`. */
export function* repeatRun(records, minutes) {
  const text = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  const end = records.at(-1);
  const period = Math.ceil((end.t - records[0].t) / 1e9);
  const repeated = records.filter(({ type }) => REPEATED.has(type));
  yield text(records.slice(0, -1));
  let seconds = period;
  for (; seconds < minutes * 60; seconds += period)
    yield text(repeated.map((record) => later(record, seconds)));
  yield text([later(end, seconds - period)]);
}
