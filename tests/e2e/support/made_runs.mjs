// Recordings with chosen figures, for the commands that only read them.
import { writeRecording } from './recordings.mjs';

export function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** The records of a game at `fps` with a 200 ms stall in each of its first `stalls` seconds. */
export function gameRun({
  fps = 60,
  seconds = 10,
  stalls = 0,
  pssKb = 200_000,
  scene = 'scroll',
  ...info
} = {}) {
  const gaps = Array.from({ length: Math.round(fps * seconds) }, () => Math.round(1e9 / fps));
  for (let i = 0; i < stalls; i++) gaps[Math.round((i + 0.5) * fps)] = 200e6;
  const end = gaps.reduce((sum, gap) => sum + gap, 1e9);
  return [
    { type: 'run', t: 1e9, kind: 'app' },
    ...Object.entries({ package: 'com.example.game', device: 'Pixel 7', ...info }).map(
      ([key, value]) => ({ type: 'info', t: 0, key, value }),
    ),
    { type: 'scene', t: 1e9, name: scene },
    { type: 'frames', t: 1e9, drawing: 'continuous', period: 16666667, at: gaps },
    { type: 'sample', t: 1e9, values: { pss_kb: pssKb } },
    { type: 'app_values', t: 2e9, values: { decode_ms: 12 } },
    { type: 'end', t: end },
  ];
}

export const writeRuns = (path, runs) => writeRecording(path, ...runs);
