/** An SVG from Python, in whichever of its layouts has room. */

const UNITS_PER_REM = 15; // the theme's type size, so that pictures grow with the prose
const SLIGHTLY_SMALLER = 0.85; // beyond this, a narrower layout reads better
const SMALLEST = 0.6; // beyond this, the picture scrolls

/** @param {string} source */
function parsed(source) {
  const { documentElement } = new DOMParser().parseFromString(source, "image/svg+xml");
  const rems = Number(documentElement.getAttribute("width")) / UNITS_PER_REM;
  Object.assign(documentElement.style, { width: `${rems}rem`, minWidth: `${rems * SMALLEST}rem` });
  return { picture: documentElement, rems };
}

/**
 * Shows the widest layout that fits, whenever the frame's width changes.
 * @param {HTMLElement} frame
 * @param {string[]} sources
 */
export function fit(frame, sources) {
  const layouts = sources.map(parsed);
  const choose = () => {
    const room =
      frame.clientWidth / parseFloat(getComputedStyle(document.documentElement).fontSize);
    if (!room) return;
    const fitting = layouts.find(({ rems }) => rems * SLIGHTLY_SMALLER <= room);
    const { picture, rems } = fitting ?? layouts.reduce((a, b) => (b.rems < a.rems ? b : a));
    if (rems * SMALLEST > room) frame.tabIndex = 0;
    if (picture.parentNode !== frame) frame.replaceChildren(picture);
  };
  frame.append(layouts[0].picture);
  if (layouts.length > 1) choose();
  const observer = new ResizeObserver(() => requestAnimationFrame(choose));
  observer.observe(frame);
  return () => observer.disconnect();
}
