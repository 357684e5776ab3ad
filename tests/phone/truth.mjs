// Shapes the guest's account of what happened, and works out the figures that follow from it.

const FRAME_KINDS = ['first', 'smooth', 'stall', 'idle'];

function framesOf(rows) {
  let layer;
  return rows.map(([ns, kind, frameTimeNs, sinceCompletedNs, periodNs, newLayer]) => ({
    ns,
    completedNs: ns - sinceCompletedNs,
    periodMs: periodNs / 1e6,
    layer: (layer = newLayer ?? layer),
    kind: FRAME_KINDS[kind],
    frameTimeMs: frameTimeNs ? frameTimeNs / 1e6 : null,
  }));
}

function inputsOf(events) {
  const inputs = [];
  for (const { type, ns, eventNs, source, args, firstChangeNs, lastChangeNs } of events) {
    if (type === 'input') inputs.push({ ns: eventNs ?? ns, source, args });
    if (type === 'response') Object.assign(inputs.at(-1), { firstChangeNs, lastChangeNs });
  }
  return inputs;
}

function trafficOf(events, apps) {
  const totals = Object.fromEntries(apps.map((app) => [app.package, { rx: 0, tx: 0 }]));
  for (const event of events.filter(({ type }) => type === 'traffic')) {
    totals[event.package].rx += event.rx;
    totals[event.package].tx += event.tx;
  }
  return totals;
}

export function shapeTruth({ ns, bootOffsetNs, frames, processes, events }, apps) {
  return {
    ns,
    bootOffsetNs,
    frames: framesOf(frames),
    processes,
    events,
    launches: events.filter(({ type }) => type === 'launch'),
    inputs: inputsOf(events),
    traffic: trafficOf(events, apps),
  };
}

export function shapeCounters({ ns, stateChanges, dumps, appWork, ended, running, files }) {
  const alive = running.filter(({ name }) => !name.startsWith('adbd'));
  const started = [...ended, ...alive.filter(({ forked }) => !forked).map(({ name }) => name)];
  const programs = {};
  for (const name of started) programs[name] = (programs[name] ?? 0) + 1;
  return {
    ns,
    stateChanges,
    dumps,
    appWork,
    programs,
    programCount: started.length,
    running: alive.map(({ pid, name, bits }) => ({ pid, name, bits })),
    files: files.filter((path) => !/\/\.\.?$/.test(path)),
  };
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The main frame metrics of consecutive frames. The first one's frame time lies before them. */
export function frameStats(frames) {
  const times = [];
  const janks = [];
  let previous = [];
  for (const { frameTimeMs, kind, periodMs } of frames.slice(1)) {
    if (kind === 'first' || kind === 'idle') previous = [];
    if (frameTimeMs === null) continue;
    const meanMs = (sum(previous) + (3 - previous.length) * periodMs) / 3;
    if (frameTimeMs > 2 * meanMs) janks.push(frameTimeMs);
    times.push(frameTimeMs);
    previous = [...previous.slice(-2), frameTimeMs];
  }
  const janksOver = (ms) => janks.filter((frameTimeMs) => frameTimeMs > ms).length;
  return {
    frames: frames.length,
    fps: (1000 * times.length) / sum(times),
    active_s: sum(times) / 1000,
    frame_time_max_ms: times.reduce((longest, ms) => Math.max(longest, ms), 0),
    small_jank: janksOver(41.7),
    jank: janksOver(83.3),
    big_jank: janksOver(125),
  };
}
