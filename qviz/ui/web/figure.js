/** A picture drawn in Python, with clicks on its parts and buttons that save it. */

import { html } from "./dom.js";
import { frozen, savers } from "./export.js";

const UNITS_PER_REM = 15; // the theme's type size, so that pictures grow with the prose
const SLIGHTLY_SMALLER = 0.85; // beyond this, a narrower layout reads better
const SMALLEST = 0.6; // beyond this, the picture scrolls

/**
 * Either SVGs that qviz.figures.svg has escaped, widest first, or the selector of a Plotly chart.
 * @typedef {{layouts?: string[], chart?: string, name: string, downloads: boolean}} Figure
 */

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
function fit(frame, sources) {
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

/** @param {import("./dom.js").Component<Figure>} component */
export default function show({ data, parentElement, setTriggerValue }) {
  const focused = parentElement.activeElement?.getAttribute("data-pick");
  const frame = html("div", { class: "frame" });

  const layers = () => {
    const found = /** @type {NodeListOf<SVGSVGElement>} */ (
      data.chart
        ? document.querySelectorAll(`${data.chart} .main-svg`)
        : frame.querySelectorAll("svg")
    );
    return [...found].map(frozen);
  };
  const background = () => getComputedStyle(frame).getPropertyValue("--st-background-color");
  const tools = data.downloads ? [savers(data.name, layers, background)] : [];

  parentElement.querySelector(".figure")?.remove();
  parentElement.append(html("div", { class: "figure" }, frame, ...tools));
  if (!data.layouts) return;

  /** @param {MouseEvent | KeyboardEvent} event */
  const pick = (event) => {
    const part = /** @type {Element} */ (event.target).closest("[data-pick]");
    if (!part) return;
    event.preventDefault();
    setTriggerValue("pick", part.getAttribute("data-pick"));
  };
  frame.onclick = pick;
  frame.onkeydown = (event) => void (["Enter", " "].includes(event.key) && pick(event));
  const stop = fit(frame, data.layouts);
  /** @type {SVGElement | null} */
  const again = focused ? frame.querySelector(`[data-pick="${CSS.escape(focused)}"]`) : null;
  again?.focus({ preventScroll: true });
  return stop;
}
