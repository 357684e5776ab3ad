// Turns a script and its steps (docs/test-phone.md) into the commands of guest/commands.c.
import { encode } from './guest.mjs';
import { Hardware } from './hardware.mjs';

const STATES = { stopped: 0, background: 1, split: 2, front: 3 };
const LOG_BUFFERS = { main: 0, system: 3, crash: 4 };
const TIMED_STEPS = ['draw', 'frames', 'stall', 'idle', 'restart'];
const MAIN_MEMORY = { javaKb: 30_000, nativeKb: 80_000, graphicsKb: 40_000 };
const SMALL_MEMORY = { javaKb: 5000, nativeKb: 4000, graphicsKb: 0 };
const LAUNCH = { coldMs: 600, warmMs: 300, hotMs: 100, splashMs: 50, contentMs: 400 };

const ns = (ms) => Math.round(ms * 1e6);
const periodNs = (hz) => (hz ? Math.round(1e9 / hz) : 0);
const fullName = (app, name) => (name.startsWith(':') ? app.package + name : name);

function completeApp(given, index) {
  const app = { activity: '.MainActivity', uid: 10100 + index, user: 0, display: 0, ...given };
  app.uid = app.user * 100_000 + (app.uid % 100_000);
  app.state ??= index === 0 ? 'front' : 'background';
  const main = {
    ...app,
    name: app.processName ?? app.package,
    memory: { ...MAIN_MEMORY, ...app.memory },
  };
  app.processes = [main, ...(app.processes ?? [])].map((process) => ({
    name: fullName(app, process.name),
    uid: process.uid ?? app.uid,
    threads: process.threads ?? 8,
    cpuPct: process.cpuPct ?? 0,
    memory: { ...SMALL_MEMORY, ...process.memory },
  }));
  return app;
}

function processIndex(app, name = app.processes[0].name) {
  const index = app.processes.findIndex((process) => process.name === fullName(app, name));
  if (index < 0) throw new Error(`${app.package} has no process "${name}"`);
  return index;
}

const memoryCommand = (index, memory) => [
  'memory',
  index,
  memory.javaKb,
  memory.nativeKb,
  memory.graphicsKb,
];
const appLog = (buffer, level, tag, text) => ['log', LOG_BUFFERS[buffer], level, tag, true, text];

function gcLine(app, api, ms) {
  const tag = api < 21 ? 'dalvikvm' : api < 26 ? 'art' : app.processes[0].name.slice(-15);
  const text =
    api < 21
      ? `GC_FOR_ALLOC freed 2049K, 65% free 3571K/9991K, paused ${ms}ms, total ${ms}ms`
      : 'Background concurrent copying GC freed 104710(7MB) AllocSpace objects, 21(416KB) LOS objects, ' +
        `33% free, 25MB/38MB, paused 1.230ms total ${ms.toFixed(3)}ms`;
  return appLog('main', api < 21 ? 'D' : 'I', tag, text);
}

function crashLine(app) {
  const lines = [
    'FATAL EXCEPTION: main',
    `Process: ${app.processes[0].name}, PID: {pid}`,
    'java.lang.IllegalStateException: scripted crash',
    `\tat ${app.package}.MainActivity.onDraw(MainActivity.java:42)`,
  ];
  return appLog('crash', 'E', 'AndroidRuntime', lines.join('\n'));
}

function anrLine(app) {
  const text = `ANR in ${app.package} (${app.package}/${app.activity})\nPID: {pid}\nReason: Input dispatching timed out`;
  return ['log', LOG_BUFFERS.system, 'E', 'ActivityManager', false, text];
}

const skippedText = (frames) =>
  `Skipped ${frames} frames!  The application may be doing too much work on its main thread.`;

/** By the step's first key. Each gets the step, the app and the script, and gives commands. */
const STEPS = {
  draw: (step) => [['draw', ns(step.draw), periodNs(step.fps)]],
  frames: (step) => [['frames', step.frames, periodNs(step.fps)]],
  stall: (step) => [['stall', ns(step.stall)]],
  idle: (step) => [['idle', ns(step.idle)]],
  restart: (step) => [['restart', ns(step.restart), step.pid]],
  kill: () => [['state', STATES.stopped]],
  start: () => [['state', STATES.front]],
  crash: (_, app) => [crashLine(app), ['state', STATES.stopped]],
  anr: (_, app) => [anrLine(app)],
  activity: (step) => [['activity', step.activity]],
  rotate: () => [['rotate']],
  state: (step) => [['state', STATES[step.state]]],
  refresh: (step) => [['refresh', periodNs(step.refresh)]],
  screen: (step) => [['screen', step.screen === 'on']],
  cpu: (step, app) => [['cpu', processIndex(app, step.process), step.thread, step.cpu]],
  memory: (step, app) => [memoryCommand(processIndex(app, step.process), step.memory)],
  traffic: ({ traffic }, app, script) => [
    ['traffic', script.indexOf(traffic.package ?? app), traffic.rx ?? 0, traffic.tx ?? 0],
  ],
  log: (step) => [appLog('main', step.level ?? 'I', step.tag ?? 'silkmeter', step.log)],
  gc: (step, app, script) => [gcLine(app, script.profile.api, step.gc)],
  skipped: (step) => [appLog('main', 'I', 'Choreographer', skippedText(step.skipped))],
  battery: (step, _, { hardware }) => [...hardware.battery(step.battery), ...hardware.thermal()],
  thermal: (step, _, { hardware }) => hardware.thermal(step.thermal),
  cpuKhz: (step, _, { hardware }) => hardware.cpuKhz(step.cpuKhz),
  gpuPct: (step, _, { hardware }) => hardware.gpuPct(step.gpuPct),
  core: (step, _, { hardware }) => hardware.core(step.core, step.online),
};

function installCommands(app) {
  const { delayMs = 120, durationMs = 200 } = app.response ?? {};
  const launch = { ...LAUNCH, ...app.launch };
  const times = [launch.coldMs, launch.warmMs, launch.hotMs, launch.splashMs, launch.contentMs];
  const drawing = [app.surface === 'surfaceview', periodNs(app.fps), (app.jitterUs ?? 0) * 1000];
  const response = [app.response === false ? -1 : ns(delayMs), ns(durationMs)];
  return [
    ['app', app.package, app.activity, app.uid, app.display, ...drawing, ...response],
    [
      'launch',
      ...times.map(ns),
      launch.fullyDrawn,
      launch.timeout,
      ...[launch.trampoline ?? []].flat(),
    ],
    ...app.processes.flatMap((process, index) => [
      ['process', process.name, process.uid, process.threads, process.cpuPct],
      memoryCommand(index, process.memory),
    ]),
    ['open', STATES[app.state]],
  ];
}

export class Script {
  #given;

  constructor(given, profile, cores) {
    this.#given = given;
    this.profile = profile;
    this.hardware = new Hardware(profile, cores);
    this.apps = (given.apps ?? []).map(completeApp);
  }

  /** `app` is a package name, an app of this script, or undefined for the first. */
  indexOf(app = this.apps[0]) {
    const index = this.apps.findIndex(
      (candidate) => candidate === app || candidate.package === app,
    );
    if (index < 0) throw new Error(`the script has no app "${app}"`);
    return index;
  }

  #commandsOf(steps, app) {
    return steps.flatMap((step) => {
      const kind = Object.keys(step).find((key) => key in STEPS);
      if (!kind) throw new Error(`unknown step ${JSON.stringify(step)}`);
      return STEPS[kind](step, app, this);
    });
  }

  /** Sets the phone up, and resolves when its processes run. */
  async install(guest) {
    const { profile } = this;
    const given = {
      refreshHz: 60,
      screenrecordDelayMs: 150,
      screencapDelayMs: 50,
      deadLayerMs: 1500,
      ...this.#given,
    };
    const toolDelayNs = ns(given.inputDelayMs ?? (profile.api < 31 ? 300 : 20));
    const release = [profile.api, profile.ring, profile.layers, profile.hwuiProfile, toolDelayNs];
    const captureDelays = [ns(given.screenrecordDelayMs), ns(given.screencapDelayMs)];
    guest.send(this.hardware.start(given));
    guest.send([
      ['boot', ...release, periodNs(given.refreshHz), ...captureDelays, ns(given.deadLayerMs)],
    ]);
    if (given.otherProcesses) guest.send([['strangers', given.otherProcesses]]);
    if (given.minicap) guest.send([['minicap', ns(given.minicap.delayMs ?? 0)]]);
    this.apps.forEach((app, index) => guest.send(installCommands(app), index));
    guest.send([['settle']]);
    this.apps.forEach((app, index) => {
      const commands = [...this.#commandsOf(app.steps ?? [], app), ...(app.loop ? [['loop']] : [])];
      guest.send([queued(commands)], index);
    });
    await guest.ask(['now']);
  }

  /** Resolves to {ns} of the steps' end. */
  play(guest, steps, name) {
    const index = this.indexOf(name);
    const commands = this.#commandsOf(steps, this.apps[index]);
    if (!this.apps[index].loop) {
      const totalMs = steps.reduce(
        (sum, step) => sum + (step.draw ?? step.idle ?? 50 * (step.frames ?? 0)),
        0,
      );
      guest.send([queued(commands)], index);
      return guest.played(index, totalMs);
    }
    if (commands.some(([kind]) => TIMED_STEPS.includes(kind))) {
      throw new Error('an app whose script loops can only play steps that take no time');
    }
    guest.send(commands, index);
    return guest.ask(['now']);
  }
}

/** As one command, so that the app cannot run out of steps while the rest are on their way. */
function queued(commands) {
  return ['queue', commands.map(encode).join('\n')];
}
