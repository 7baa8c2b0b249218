/** What the panel's pictures share: colours, sharp canvases and dragging. */

import { TURN, wrap } from "./maths.js";

/** @typedef {{dark: boolean, ink: string, paper: string, font: string, size: number}} Theme */

/** @param {Element} root @returns {Theme} */
export function themeOf(root) {
  const style = getComputedStyle(root);
  const dark = Number(style.color.match(/\d+/)?.[0]) > 128;
  const size = parseFloat(style.fontSize);
  return { dark, ink: style.color, paper: style.backgroundColor, font: style.fontFamily, size };
}

/** @param {import("./maths.js").Cluster} cluster */
export function clusterColour({ colours }) {
  return `var(--light, ${colours[0]}) var(--dark, ${colours[1]})`;
}

/**
 * @param {number[][]} stops
 * @param {number} at from 0 to the last stop's index
 */
export function blend(stops, at) {
  const index = Math.min(Math.floor(at), stops.length - 2);
  return stops[index].map((low, rgb) =>
    Math.round(low + (at - index) * (stops[index + 1][rgb] - low)),
  );
}

/** A function from a phase to its colour. @param {number[][]} stops evenly around the circle */
export function phaseColours(stops) {
  const closed = [...stops, stops[0]];
  const wheel = Array.from({ length: 360 }, (_, degree) =>
    blend(closed, (degree / 360) * stops.length),
  );
  const written = wheel.map((rgb) => `rgb(${rgb})`);
  return (/** @type {number} */ phase) => written[Math.round((wrap(phase) / TURN) * 360) % 360];
}

/**
 * Size a canvas in CSS pixels, and clear it.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function resize(canvas, width, height) {
  [canvas.width, canvas.height] = [width, height].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/**
 * Follow a mouse, a finger or a pen from press to release, even outside the element.
 * @param {HTMLElement} element
 * @param {(x: number, y: number, event: PointerEvent) => void} move in pixels from its corner
 * @param {() => void} end
 */
export function onDrag(element, move, end) {
  /** @type {DOMRect | null} */
  let box = null;
  element.onpointermove = (event) => {
    if (box) move(event.clientX - box.left, event.clientY - box.top, event);
  };
  element.onpointerdown = (event) => {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    box = element.getBoundingClientRect();
    element.onpointermove?.(event);
  };
  element.onlostpointercapture = () => {
    box = null;
    end();
  };
}
