/** An SVG from Python, in whichever of its layouts has room. */

const UNITS_PER_REM = 15; // the theme's type size, so that pictures grow with the prose
const SLIGHTLY_SMALLER = 0.85; // beyond this, a narrower layout reads better
const SMALLEST = 0.6; // beyond this, the picture scrolls

/** @typedef {{source: string, rems: number}} Layout */

/** @type {WeakMap<Element, (layouts: Layout[]) => void>} */
const fitters = new WeakMap();

/** @param {Layout} layout */
function parsed({ source, rems }) {
  const { documentElement } = new DOMParser().parseFromString(source, "image/svg+xml");
  Object.assign(documentElement.style, { width: `${rems}rem`, minWidth: `${rems * SMALLEST}rem` });
  return documentElement;
}

/** It keeps the frame's width, since measuring lays the whole page out. @param {HTMLElement} frame */
function createFitter(frame) {
  /** @type {Layout[]} */
  let layouts = [];
  /** @type {Layout} */
  let shown;
  let room = Infinity;
  const measure = () => {
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    room = frame.clientWidth / rem || room;
  };
  const choose = () => {
    const fitting = layouts.find(({ rems }) => rems * SLIGHTLY_SMALLER <= room);
    const layout = fitting ?? layouts.reduce((a, b) => (b.rems < a.rems ? b : a));
    if (layout.rems * SMALLEST > room) frame.tabIndex = 0;
    if (layout !== shown) frame.replaceChildren(parsed(layout));
    shown = layout;
  };
  new ResizeObserver(() => {
    measure();
    requestAnimationFrame(choose);
  }).observe(frame);
  // A lesson tries several zooms in a row, and needs each one's layout at once.
  frame.addEventListener("zoom", () => {
    measure();
    choose();
  });
  return (/** @type {Layout[]} */ next) => {
    layouts = next;
    if (!shown && layouts.length > 1) measure();
    choose();
  };
}

/**
 * Shows the widest layout that fits, whenever the frame's width changes.
 * @param {HTMLElement} frame
 * @param {string[]} sources
 */
export function fit(frame, sources) {
  const fitter = fitters.get(frame) ?? createFitter(frame);
  fitters.set(frame, fitter);
  const width = (/** @type {string} */ source) => Number(source.match(/ width="(\d+)"/)?.[1]);
  fitter(sources.map((source) => ({ source, rems: width(source) / UNITS_PER_REM })));
}
