// The data that src/report/charts writes, and what the script makes of it. Times are seconds since
// the run began. A `Column` is a packed string in the page, and a Float32Array once unpacked.

declare const uPlot: typeof import('uplot');

type Phrase = [english: string, chinese: string];

interface Span {
  from: number;
  to: number;
}

/** One metric, a value a second, in the form that adds up (src/metrics/tally.h). */
interface Tallies {
  key: string;
  label: Phrase;
  definition: Phrase;
  unit: string;
  merge: 'ratio' | 'sum' | 'max';
  top: Float32Array;
  bottom: Float32Array;
}

interface ChartData {
  id: string;
  title: Phrase;
  unit: string;
  /** Seconds to a value. */
  step: number;
  lines: { name: Phrase; values: Float32Array }[];
}

interface Frames {
  /** Above 1, only the slowest of that many neighbours is here. */
  stride: number;
  tick: number;
  /** From the frame before. */
  ticks: Float32Array;
  /** When each reached the display: the running sum of the ticks. */
  at: Float64Array;
  /** In ms. */
  times: Float32Array;
  /** 0, or a jank's place in `gradeNames` plus one. */
  grades: Float32Array;
  gradeNames: Phrase[];
}

/** `spans` is a flat list: from, to, from, to... */
interface Run extends Span {
  tallies: Tallies[];
  charts: ChartData[];
  frames: Frames;
  scenes: { name: string; spans: number[] }[];
  bands: { kind: 'idle' | 'pause' | 'lost' | 'offline'; name: Phrase; spans: number[] }[];
  events: { at: number; until: number; grave: boolean; text: Phrase }[];
}

interface NamedRun {
  name: string;
  run: Run;
}

/** A run that a timeline can show. */
interface Choice {
  id: string;
  name: () => string;
  load: () => Promise<Run>;
}

/** One chart of the stack: lines for uPlot, or a painter of its own. */
interface Plan {
  id: string;
  title: string;
  note?: string;
  unit: string;
  height: number;
  /** The middle of each value's time. */
  times: number[];
  lines: { name: string; values: (number | null)[] }[];
  /** Whose scenes, pauses and events lie behind the lines. */
  run?: Run;
  showsIdle?: boolean;
  painter?: Painter;
}

interface Painter {
  paint(plot: import('uplot'), run: Run): void;
  /** For a y axis of its own. */
  range?(run: Run, view: Span): [number, number];
  axis?: import('uplot').Axis;
  /** Colours with their meanings, in place of a legend of lines. */
  keys?(run: Run): [colour: string, name: string][];
  read?(run: Run, time: number, reach: number): string;
}
