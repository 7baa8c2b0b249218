/** Numbers and phases as people read and type them. */

import { wrap } from "./amplitudes.js";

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

/** "1/21" or "√2/3", or "" if the value is no simple fraction or surd. @param {number} value */
export function exact(value) {
  const [sign, size] = [value < 0 ? "−" : "", Math.abs(value)];
  const over = (/** @type {string | number} */ top, /** @type {string | number} */ bottom) =>
    sign + (bottom === 1 ? top : `${top}/${bottom}`);
  const plain = fraction(size, 2000);
  if (plain) return plain.top < 10_000 ? over(plain.top, plain.bottom) : "";
  const square = fraction(size ** 2, 2000);
  if (!square || square.top >= 10_000) return "";
  const product = square.top * square.bottom;
  let outside = Math.floor(Math.sqrt(product));
  while (product % outside ** 2) outside--;
  const inside = product / outside ** 2;
  const factor = fraction(outside / square.bottom, 2000);
  if (!factor || inside > 200) return "";
  // 1/√2 is how physicists write √2/2.
  if (factor.bottom === inside) return over(factor.top, `√${inside}`);
  return over(`${factor.top === 1 ? "" : factor.top}√${inside}`, factor.bottom);
}

/** The exact form where it is short, else three digits. NaN is no number at all. @param {number} value */
export function brief(value) {
  if (Number.isNaN(value)) return "–";
  const form = exact(value);
  return form && form.length <= 7 ? form : decimal(value);
}

/** "1/21 ≈ 0.04762". @param {number} value */
export function exactAndDecimal(value) {
  const [form, rounded] = [exact(value), decimal(value, 4)];
  if (!form || form === rounded) return rounded;
  return `${form} ${Math.abs(Number(value.toPrecision(4)) - value) > 1e-13 ? "≈" : "="} ${rounded}`;
}

/** @param {number} value */
export function decimal(value, digits = 3) {
  const rounded = Number(value.toPrecision(digits));
  const text = rounded && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
  return text.replace(/^-/, "−");
}

/** With its trailing zeros, so that it can be read while it moves. @param {number} value */
export function steady(value, digits = 3) {
  if (!value) return "0";
  return value < 1e-4 ? value.toExponential(digits - 1) : value.toPrecision(digits);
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
  if (!y) return brief(x);
  const imaginary = brief(Math.abs(y))
    .replace(/^1(?=\/|$)/, "")
    .replace(/\/|$/, "i$&");
  return x ? `${brief(x)} ${y < 0 ? "−" : "+"} ${imaginary}` : `${y < 0 ? "−" : ""}${imaginary}`;
}

/** The parts of r·e^{iθ}. A real number has no exponent. @param {number} re @param {number} im */
export function polar(re, im) {
  const size = Math.hypot(re, im);
  if (Math.abs(im) <= 1e-12 * size) return { factor: brief(re), exponent: "" };
  const turn = Math.abs(Math.atan2(im, re));
  const written = angle(turn).includes("π") ? angle(turn).replace("π", "iπ") : `${decimal(turn)}i`;
  return { factor: brief(size), exponent: (im < 0 ? "−" : "") + written };
}

/** For a small square: the number if it is short, else its size. @param {number} re @param {number} im */
export function briefComplex(re, im) {
  const parts = /^(.+)\/(\d+) ([+−]) (.+)\/\2$/;
  const whole = complex(re, im).replace(parts, "($1$3$4)/$2");
  if (whole.length <= 8 && !whole.includes(".")) return whole;
  if (Math.abs(re) <= 1e-12 && Math.abs(im) > 1e-12) return `${decimal(im, 2)}i`;
  return decimal(Math.abs(im) > 1e-12 ? Math.hypot(re, im) : re, 2);
}

const LARGEST_BARE = 7; // radians; a larger number is in degrees, as the box shows them
const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
const PHASE = new RegExp(
  `^([+-])?(${NUMBER})?(?:/(${NUMBER}))?\\*?(pi|π)?(?:/(${NUMBER}))?` +
    "(?:(°|º|deg(?:rees?)?)|rad(?:ians?)?)?$",
);

/** Radians from "3pi/4", "135°", "135" or "2.36". @param {string} typed @returns {number | null} */
export function parsePhase(typed) {
  const text = typed.toLowerCase().replace(/(?<!\d)\s+|\s+(?!\d)/g, "");
  const match = PHASE.exec(text.replace("−", "-").replace(",", "."));
  if (!match) return null;
  const [, sign, factor, before, pi, after, inDegrees] = match;
  if (!(factor || pi) || (pi && inDegrees)) return null;
  const unit = pi ? Math.PI : inDegrees ? Math.PI / 180 : 1;
  const phase = (Number(factor ?? 1) * unit) / (Number(before ?? 1) * Number(after ?? 1));
  if (!pi && /\d$/.test(text) && phase > LARGEST_BARE) return parsePhase(`${text}°`);
  return Number.isFinite(phase) ? (sign === "-" ? -phase : phase) : null;
}
