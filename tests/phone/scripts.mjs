// Ready scripts; docs/test-phone.md describes their keys.

export const gameApp = {
  package: 'com.example.game',
  activity: 'com.example.engine.Player$GameActivity',
  surface: 'surfaceview',
  threads: 35,
  processes: [{ name: ':remote' }],
};

export const windowApp = { package: 'com.example.reader', activity: '.MainActivity' };

const otherApp = { package: 'com.example.other', threads: 3 };

const scene = (name, steps) => [{ log: `begin ${name}` }, ...steps, { log: `end ${name}` }];
const playing = (seconds, rx) =>
  Array.from({ length: seconds }, () => [{ draw: 1000 }, { traffic: { rx, tx: rx / 10 } }]).flat();

const demoSteps = [
  { cpu: 8, thread: 'UnityMain' },
  { cpu: 4, thread: 'RenderThread' },
  { gpuPct: 35 },
  { cpuKhz: [1_800_000, 2_400_000] },
  { thermal: { status: 0, cpuC: 46, skinC: 33 } },
  { memory: { javaKb: 30_000, nativeKb: 180_000, graphicsKb: 90_000 } },
  ...playing(1, 20_000),
  ...scene('explore', [...playing(1, 20_000), { stall: 50 }, ...playing(1, 30_000)]),
  ...scene('loading', [
    { cpu: 40, thread: 'AssetLoader' },
    { memory: { javaKb: 42_000, nativeKb: 260_000, graphicsKb: 150_000 } },
    { draw: 400 },
    { stall: 250 },
    { skipped: 29 },
    ...playing(1, 900_000),
    { cpu: 0, thread: 'AssetLoader' },
  ]),
  ...scene('battle', [
    { cpu: 20, thread: 'UnityMain' },
    { gpuPct: 85 },
    ...playing(1, 60_000),
    { stall: 100 },
    { gc: 95 },
    { thermal: { status: 2, cpuC: 71, skinC: 39 } },
    { cpuKhz: [1_200_000, 1_400_000] },
    { draw: 1500, fps: 60 },
    { stall: 150 },
    ...playing(1, 60_000),
  ]),
];

export const scripts = {
  game: { refreshHz: 120, apps: [gameApp, otherApp] },
  window: { refreshHz: 60, apps: [windowApp, otherApp] },
  demo: {
    refreshHz: 120,
    battery: { plugged: false, currentUa: -850_000 },
    apps: [{ ...gameApp, jitterUs: 150, steps: demoSteps, loop: true }, otherApp],
  },
};
