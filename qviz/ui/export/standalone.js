/** Live figures in a file of their own. standalone.py writes the page. */

import { createScene, pageData } from "./scene.js";

const [LARGEST, SMALLEST] = [15, 9.5]; // type, in pixels; every figure is sized from it

const root = document.documentElement;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const frame = /** @type {HTMLElement | null} */ (frameElement); // null in another site's page
const height = () => Math.ceil(main.getBoundingClientRect().height);

/** Small enough for the dials to fit one line on a phone, and the wide layout to fit a notebook. */
const usual = () => Math.min(innerWidth / (innerWidth < 700 ? 26 : 60), LARGEST);

/** The largest type up to `size` at which all is in view. If there is none, the page scrolls. */
function shrink(size = usual()) {
  root.style.fontSize = `${size < SMALLEST ? usual() : size}px`;
  if (size >= SMALLEST && height() > innerHeight) shrink(size - 0.5);
}

createScene(main, pageData());

if (frame?.hasAttribute("data-grow")) {
  root.classList.add("growing");
  const grow = () => {
    root.style.fontSize = `${usual()}px`;
    if (height()) frame.style.height = `${height()}px`;
  };
  new ResizeObserver(() => requestAnimationFrame(grow)).observe(main);
} else if (parent !== window) {
  // Type grows back only with the frame, so that a dial does not move while it is dragged.
  const refit = () => shrink(parseFloat(root.style.fontSize) || usual());
  new ResizeObserver(() => requestAnimationFrame(refit)).observe(main);
  addEventListener("resize", () => shrink());
}
