// A clip for every seed: a screen, a few real changes, and things that are none.
import { Canvas, encode, grey, seeded } from './clips.mjs';

const sizes = [
  [240, 426],
  [270, 600],
  [320, 568],
  [360, 640],
  [360, 780],
  [426, 240],
  [480, 360],
  [640, 360],
];
const largeSizes = [
  [720, 1280],
  [1280, 720],
  [1080, 1920],
];

const anyColour = (random) => [
  random.between(60, 190),
  random.between(70, 190),
  random.between(70, 190),
];

function drawPage(canvas, { random, theme, unit, top }) {
  const { width, height } = canvas;
  canvas.rect(0, top, width, height, theme.paper);
  for (let y = top + unit; y < height * 0.7; y += 5 * unit) {
    const x = random.chance(0.5) ? unit : 6 * unit;
    if (x > unit) canvas.rect(unit, y, 4 * unit, 4 * unit, anyColour(random));
    canvas.text(x, y, width - x - random.between(1, 6) * unit, 4 * unit, unit, theme.ink, random);
  }
  return canvas.rect(0, Math.round(height * 0.78), width, height, theme.paper);
}

/** Each takes the present picture, and gives the pictures of one change. */
const changes = {
  page: (now, scene) => [drawPage(now.copy(), scene)],
  icon(now, { random, unit }) {
    const side = random.between(unit, 2 * unit);
    const [x, y] = [
      random.between(0, now.width - side),
      random.between(now.height * 0.1, now.height * 0.7),
    ];
    const under = now.bytes[(y + (side >> 1)) * now.width + x + (side >> 1)];
    return [now.copy().rect(x, y, side, side, [under > 128 ? 50 : 200, 90, 170])];
  },
  word(now, { random, theme, unit, order }) {
    const [x, y] = [(1 + 4 * order) * unit, Math.round(now.height * 0.8)];
    return [now.copy().text(x, y, 4 * unit, unit, unit, theme.ink, random)];
  },
  hue(now, { random, unit }) {
    const turned = now.copy();
    const [x, y] = [
      random.between(0, now.width / 2),
      random.between(now.height * 0.1, now.height * 0.6),
    ];
    const under =
      now.bytes[now.width * now.height + ((y >> 1) + 2) * (now.width >> 1) + (x >> 1) + 2];
    turned.rect(x, y, 6 * unit, 3 * unit, [0, under + (under > 128 ? -45 : 45), 150]);
    now.bytes.copy(turned.bytes, 0, 0, now.width * now.height);
    return [turned];
  },
  skeleton(now, { theme, unit, order }) {
    const level = theme.paper[0] + (theme.paper[0] > 128 ? -20 : 20);
    const [x, y] = [(1 + 5 * order) * unit, Math.round(now.height * 0.86)];
    return [now.copy().rect(x, y, 4 * unit + (unit >> 1), 3 * unit, grey(level))];
  },
  sheet(now, { random, order }) {
    const colour = [[70, 170, 120][order], random.between(90, 110), random.between(150, 170)];
    const steps = random.between(3, 8);
    const width = (step) => Math.round((now.width * (step + 1)) / steps);
    const [y, height] = [0.3, 0.4].map((share) => Math.round(now.height * share));
    return Array.from({ length: steps }, (_, step) =>
      now.copy().rect(0, y, width(step), height, colour),
    );
  },
  scroll(now, scene) {
    const frames = [drawPage(now.copy(), scene)];
    for (const pixels of [16, 12, 8, 4, 2])
      frames.push(frames.at(-1).copy().scroll(scene.top, pixels));
    return frames.map((frame) =>
      frame.rect(0, Math.round(now.height * 0.78), now.width, now.height, scene.theme.paper),
    );
  },
  fade(now, scene) {
    const next = now
      .copy()
      .rect(0, scene.top, now.width, Math.round(now.height * 0.6), [
        [128, 60, 190][scene.order],
        150,
        110,
      ]);
    return [1, 2, 3, 4].map((step) => now.copy().blend(next, step / 4));
  },
};

/** A caret, and a status bar whose clock runs. */
function distract(frames, scene, { rate, caret, statusBar }) {
  const { random, theme, unit, top } = scene;
  const [phase, blink, tick] = [
    random.between(0, rate),
    Math.round(rate / 2),
    random.between(3, rate),
  ];
  return frames.map((frame, i) => {
    const { width, height } = frame;
    const drawn = frame.copy();
    if (caret && Math.floor((i + phase) / blink) % 2)
      drawn.rect(
        width - 2 * unit,
        Math.round(height * 0.82),
        Math.max(2, unit >> 3),
        Math.round(unit * 1.5),
        theme.ink,
      );
    if (statusBar)
      drawn.text(unit, 2, 5 * unit, top >> 1, top >> 1, theme.ink, seeded(Math.floor(i / tick)));
    return drawn;
  });
}

/** A camera on a table: grain, light that flickers, and a tremble of a pixel. */
const filmed = (seed) => [
  `crop=iw-4:ih-4:2+1.4*sin(n*1.7+${seed}):2+1.4*sin(n*1.1):exact=1`,
  'eq=contrast=1+0.03*sin(n*2.1):eval=frame',
  `noise=alls=10:allf=t:all_seed=${seed}`,
];

function chooseEncoding(random, seed, large) {
  const codec = random.pick(
    large ? ['baseline'] : ['h264', 'h264', 'h264', 'baseline', 'hevc', 'vp9', 'mjpeg'],
  );
  const grain = random.pick([0, 0, 0, 6, 12, 20]);
  const camera = !large && random.chance(0.1);
  return {
    codec,
    camera,
    rate: random.pick(large ? [15, 24] : [15, 24, 25, 30, 30, 50, 60]),
    crf: random.between(18, camera ? 26 : 32),
    keyEvery: random.pick([8, 15, 30, 250]),
    quarterTurns: /h264|hevc/.test(codec) && random.chance(0.3) ? random.between(1, 3) : 0,
    filters: camera
      ? filmed(seed)
      : grain && !large
        ? [`noise=alls=${grain}:allf=t:all_seed=${seed}`]
        : [],
  };
}

/** Gives `{path, firstMs, lastMs, frameMs, about}`. */
export async function seededClip(seed) {
  const random = seeded(seed);
  const large = random.chance(0.05);
  const [width, height] = random.pick(large ? largeSizes : sizes);
  const encoding = chooseEncoding(random, seed, large);
  const { rate, camera } = encoding;
  const theme = random.chance(0.3)
    ? { paper: grey(30), ink: grey(220) }
    : { paper: grey(232), ink: grey(35) };
  const unit = Math.round(Math.min(width, height) / 22);
  const scene = { random, theme, unit, top: 2 * Math.round(height * 0.02) };

  const frames = [drawPage(new Canvas(width, height, theme.paper), scene)];
  const hold = (lowMs, highMs) => {
    const count = Math.ceil((random.between(lowMs, highMs) * rate) / 1000);
    frames.push(...Array(count).fill(frames.at(-1)));
  };
  // Faint changes, and a scroll's last pixels, are less than a camera's flicker and tremble.
  const usable = camera ? ['page', 'icon', 'sheet'] : Object.keys(changes);
  const kinds = Array.from({ length: random.between(1, 3) }, () => random.pick(usable));
  const changed = [];
  for (const [order, kind] of kinds.entries()) {
    hold(order ? 100 : 400, order ? 300 : 700);
    for (const picture of changes[kind](frames.at(-1), { ...scene, order }))
      changed.push(frames.push(picture) - 1);
  }
  hold(600, 800);

  const extras = {
    caret: random.chance(0.4),
    statusBar: height > 1.6 * width && random.chance(0.6),
  };
  const varies = encoding.codec !== 'mjpeg' && random.chance(0.25);
  const kept = ['not(mod(n,5))', ...changed.map((n) => `eq(n,${n})`)];
  if (varies) encoding.filters.push(`select='${kept.join('+')}'`);
  const frameMs = 1000 / rate;
  return {
    path: await encode(distract(frames, scene, { rate, ...extras }), encoding),
    firstMs: changed[0] * frameMs,
    lastMs: changed.at(-1) * frameMs,
    frameMs,
    about: JSON.stringify({ seed, width, height, kinds, varies, ...extras, ...encoding }),
  };
}
