// What silkmeter asks a page between its steps. It only reads, apart from bringing an element into
// view, and leaves nothing behind. No call waits long, so that the caller's deadlines hold.

const atMost = (ms, begin) =>
  new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    begin(() => resolve(clearTimeout(timer)));
  });

const painted = () =>
  atMost(1000, (done) => requestAnimationFrame(() => requestAnimationFrame(done)));

function isVisible(element) {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && getComputedStyle(element).visibility === 'visible';
}

/** The first visible match, else the first; open shadow roots are searched if need be. */
function search(selector, root = document) {
  const matches = [...root.querySelectorAll(selector)];
  if (matches.length) return matches.find(isVisible) ?? matches[0];
  for (const host of root.querySelectorAll('*')) {
    const found = host.shadowRoot && search(selector, host.shadowRoot);
    if (found) return found;
  }
  return null;
}

function find(selector) {
  let element;
  try {
    element = search(selector);
  } catch {
    return { invalid: true, problem: 'is not a valid CSS selector' };
  }
  if (!element) return { problem: 'matches nothing' };
  return isVisible(element) ? { element } : { problem: 'is hidden' };
}

function* ancestry(element) {
  for (
    ;
    element;
    element = element.assignedSlot ?? element.parentElement ?? element.parentNode?.host
  )
    yield element;
}

function elementAt({ x, y }) {
  let element = document.elementFromPoint(x, y);
  for (let inner; (inner = element?.shadowRoot?.elementFromPoint(x, y)) && inner !== element;)
    element = inner;
  return element;
}

/** Points in the part of a box that is in view, the middle first. */
function pointsIn(box) {
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  const [width, height] = [
    Math.min(box.right, innerWidth) - left,
    Math.min(box.bottom, innerHeight) - top,
  ];
  const shares = width > 0 && height > 0 ? [0.5, 0.25, 0.75, 0.03, 0.95] : [];
  return shares.flatMap((down) =>
    shares.map((across) => ({ x: left + width * across, y: top + height * down })),
  );
}

function reach(element) {
  const hit = () =>
    pointsIn(element.getBoundingClientRect()).find((point) =>
      [...ancestry(elementAt(point))].includes(element),
    );
  if (!hit()) element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  return hit();
}

/** Input is aimed in the visual viewport, which differs on a page that is wider than a phone. */
const onScreen = ({ x, y }) => ({
  x: x - visualViewport.offsetLeft,
  y: y - visualViewport.offsetTop,
});

const root = () => document.scrollingElement ?? document.documentElement;
const overflows = (element) =>
  element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
const scrollsItself = (element) =>
  element.tagName === 'IFRAME' ||
  (element !== root() &&
    overflows(element) &&
    /auto|scroll/.test(getComputedStyle(element).overflow) &&
    // The body's overflow is the viewport's, unless the root has its own.
    (element !== document.body ||
      getComputedStyle(document.documentElement).overflow !== 'visible'));
const scrollerOf = (element) => [...ancestry(element)].find(scrollsItself) ?? root();

/** Where the wheel moves the element, or else the page, or else the list that fills the page. */
function wheelPoint(element) {
  const viewport = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const points = pointsIn(element?.getBoundingClientRect() ?? viewport);
  const wanted = element
    ? scrollerOf(element)
    : root().scrollHeight > root().clientHeight + 1 && root();
  const fits = (scroller) => (wanted ? scroller === wanted : scroller !== root());
  return points.find((point) => fits(scrollerOf(elementAt(point)))) ?? points[0];
}

// eslint-disable-next-line no-unused-vars -- the caller appends its use
const probe = {
  facts: () => ({
    cores: navigator.hardwareConcurrency,
    url: location.href,
    width: visualViewport.width,
    height: visualViewport.height,
    startedAt: Date.now() - performance.now(),
  }),

  gpu() {
    const gl = document
      .createElement('canvas')
      .getContext('webgl', { failIfMajorPerformanceCaveat: true });
    const info = gl?.getExtension('WEBGL_debug_renderer_info');
    return { renderer: info ? gl.getParameter(info.UNMASKED_RENDERER_WEBGL) : '' };
  },

  stamp: (name) => console.timeStamp(name) ?? {},

  async loaded() {
    if (document.readyState !== 'complete')
      await atMost(500, (done) => addEventListener('load', () => setTimeout(done), { once: true }));
    return {
      ready: document.readyState === 'complete',
      status: performance.getEntriesByType('navigation')[0]?.responseStatus ?? 0,
      failed: location.protocol === 'chrome-error:',
    };
  },

  painted: async () => (await painted()) ?? {},

  visible(selector) {
    const { invalid, problem } = find(selector);
    return { invalid, problem };
  },

  /** A point at which input reaches the element. */
  async locate(selector) {
    const { element, ...trouble } = find(selector);
    if (!element) return trouble;
    if (element.disabled) return { problem: 'is disabled' };
    reach(element);
    await painted();
    const point = reach(element);
    if (point) return onScreen(point);
    const cover = elementAt(pointsIn(element.getBoundingClientRect())[0] ?? { x: -1, y: -1 });
    const name = cover && cover.localName + (cover.id && `#${cover.id}`);
    return { problem: name ? `is covered by ${name}` : 'cannot be brought into view' };
  },

  async wheel(selector) {
    const { element, ...trouble } = selector ? find(selector) : {};
    if (trouble.problem) return trouble;
    if (element) reach(element);
    await painted();
    const point = wheelPoint(element);
    return point ? onScreen(point) : { problem: 'cannot be brought into view' };
  },

  /** How far a wheel can go. `place` changes whenever something moves, also by a script's doing. */
  scrolled(x, y) {
    const element = elementAt({
      x: x + visualViewport.offsetLeft,
      y: y + visualViewport.offsetTop,
    });
    const scroller = scrollerOf(element);
    const box = element?.getBoundingClientRect();
    const inner = element?.contentWindow && element.contentDocument?.scrollingElement;
    const { scrollTop, scrollLeft, scrollHeight, clientHeight } = inner ?? scroller;
    return {
      above: scrollTop,
      below: scrollHeight - clientHeight - scrollTop,
      opaque: Boolean(element?.contentWindow && !inner),
      place: [
        scrollTop,
        scrollLeft,
        visualViewport.pageTop,
        visualViewport.pageLeft,
        box?.top,
        box?.left,
      ].join(),
    };
  },
};
