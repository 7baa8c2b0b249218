/** Numbers and phases as people read and type them. */

import { wrap } from "./maths.js";

/**
 * @param {number} value at least 0
 * @param {number} largest denominator
 */
function fraction(value, largest) {
  for (let bottom = 1; bottom <= largest; bottom++) {
    const top = Math.round(value * bottom);
    if (Math.abs(top / bottom - value) <= 1e-12 * value) return { top, bottom };
  }
  return null;
}

/** "1/21", or "" if the value is no simple fraction. @param {number} value */
export function exact(value) {
  const found = fraction(Math.abs(value), 500);
  return found && found.bottom > 1 ? `${value < 0 ? "−" : ""}${found.top}/${found.bottom}` : "";
}

/** @param {number} value */
export function decimal(value, digits = 3) {
  const rounded = Number(value.toPrecision(digits));
  const text = rounded && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
  return text.replace(/^-/, "−");
}

/** With a steady width, so that it can be read while it moves. @param {number} value */
export function steady(value) {
  return value && value < 1e-4 ? value.toExponential(3) : value.toFixed(6);
}

/** @param {number} phase */
export function degrees(phase) {
  return Number(((wrap(phase) * 180) / Math.PI).toFixed(4)) % 360;
}

/** A multiple of π where it is one, else degrees. @param {number} phase */
export function angle(phase) {
  const found = fraction(wrap(phase) / Math.PI, 24);
  if (!found) return `${degrees(phase)}°`;
  const { top, bottom } = found;
  return top ? `${top === 1 ? "" : top}π${bottom === 1 ? "" : `/${bottom}`}` : "0";
}

/**
 * @param {number} re
 * @param {number} im
 */
export function complex(re, im) {
  const size = Math.hypot(re, im);
  const [x, y] = [re, im].map((part) => (Math.abs(part) > 1e-12 * size ? part : 0));
  const written = (/** @type {number} */ part) => exact(part) || decimal(part);
  if (!y) return written(x);
  const imaginary = written(Math.abs(y))
    .replace(/^1(?=\/|$)/, "")
    .replace(/\/|$/, "i$&");
  return x ? `${written(x)} ${y < 0 ? "−" : "+"} ${imaginary}` : `${y < 0 ? "−" : ""}${imaginary}`;
}

const LARGEST_BARE = 7; // radians; whoever types more than a full turn probably means degrees
const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
const PHASE = new RegExp(
  `^([+-])?(${NUMBER})?(?:/(${NUMBER}))?\\*?(pi|π)?(?:/(${NUMBER}))?` +
    "(?:(°|º|deg(?:rees?)?)|rad(?:ians?)?)?$",
);

/** Radians from "3pi/4", "135°" or "2.36", as in qviz/engine/phases.py. @param {string} typed */
export function parsePhase(typed) {
  const text = typed.toLowerCase().replace(/(?<!\d)\s+|\s+(?!\d)/g, "");
  const match = PHASE.exec(text.replace("−", "-").replace(",", "."));
  if (!match) return null;
  const [, sign, factor, before, pi, after, inDegrees] = match;
  if (!(factor || pi) || (pi && inDegrees)) return null;
  const unit = pi ? Math.PI : inDegrees ? Math.PI / 180 : 1;
  const phase = (Number(factor ?? 1) * unit) / (Number(before ?? 1) * Number(after ?? 1));
  if (!pi && /\d$/.test(text) && phase > LARGEST_BARE) return null;
  return Number.isFinite(phase) ? (sign === "-" ? -phase : phase) : null;
}
