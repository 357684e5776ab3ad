// Unpacks a run. src/report/charts/column.h describes the packing.

/** @param {unknown} packed */
async function unpack(packed) {
  const text = atob(String(packed));
  const deflated = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) deflated[i] = text.charCodeAt(i);
  const inflating = new DecompressionStream('deflate');
  const writer = inflating.writable.getWriter();
  writer.write(deflated);
  writer.close();
  const planes = new Uint8Array(await new Response(inflating.readable).arrayBuffer());

  const count = planes.length / 4;
  const bits = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    bits[i] =
      planes[i] |
      (planes[count + i] << 8) |
      (planes[2 * count + i] << 16) |
      (planes[3 * count + i] << 24);
  }
  return new Float32Array(bits.buffer);
}

/** @template {string} Key @param {Record<Key, Float32Array>} holder @param {Key[]} keys */
const unpackMembers = (holder, ...keys) =>
  keys.map(async (key) => (holder[key] = await unpack(holder[key])));

/** @param {Run} run as parsed; it is changed in place */
export async function unpackRun(run) {
  const { frames } = run;
  await Promise.all([
    ...run.tallies.flatMap((tallies) => unpackMembers(tallies, 'top', 'bottom')),
    ...run.charts.flatMap(({ lines }) => lines.flatMap((line) => unpackMembers(line, 'values'))),
    ...unpackMembers(frames, 'ticks', 'times', 'grades'),
  ]);
  frames.at = new Float64Array(frames.ticks.length);
  for (let i = 0, ticks = 0; i < frames.at.length; i++) {
    ticks += frames.ticks[i];
    frames.at[i] = ticks * frames.tick;
  }
  return run;
}

/** The index of the first value at or after `time`. @param {ArrayLike<number>} sorted @param {number} time */
export function firstAt(sorted, time) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The spans of a flat list that meet a view. @param {number[]} spans @param {Span} view */
export function spansIn(spans, view) {
  const found = [];
  for (let i = firstAt(spans, view.from) & ~1; i < spans.length && spans[i] <= view.to; i += 2)
    found.push({ from: spans[i], to: spans[i + 1] });
  return found;
}
