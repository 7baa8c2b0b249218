/** The similarity over a plane of two phase differences, or a line of one. */

import { sum, TURN, wrap } from "./amplitudes.js";

/**
 * Each axis is a cluster's phase, minus the reference cluster's if there is one. The others stay put.
 * @typedef {object} Plane
 * @property {number[]} axes
 * @property {number} [reference]
 * @property {number} [degree] the highest harmonic of `top` and `z` in any one phase; 2 if not given
 * @property {boolean} [hasRoot] whether the height is top / √(z[0] · z[1])
 *
 * @typedef {(phases: number[]) => {similarity: number | null, z: number[], top?: number}} Evaluate
 *   with `top`, the similarity is top / (z[0] · z[1])
 */

/** Samples along an axis: a multiple of 24, so that every snapped setting is one. */
export const STEPS = 72;
const DIRECTIONS = [1, 0, -1].flatMap((dx) => [1, 0, -1].map((dy) => [dx, dy]));

/** The phase that the axes are measured from. @param {Plane} plane @param {number[]} phases */
export function origin({ reference }, phases) {
  return reference === undefined ? 0 : phases[reference];
}

/**
 * @param {Plane} plane
 * @param {number[]} phases
 * @param {number[]} point
 */
export function phasesAt(plane, phases, point) {
  const { axes } = plane;
  return phases.map((phase, slot) =>
    axes.includes(slot) ? wrap(origin(plane, phases) + point[axes.indexOf(slot)]) : phase,
  );
}

/** @param {Plane} plane @param {number[]} phases */
export function pointOf(plane, phases) {
  return plane.axes.map((slot) => wrap(phases[slot] - origin(plane, phases)));
}

/** By the number of samples, as a drag surveys in every frame. @type {number[][][]} */
const knownWeights = [];

/**
 * With harmonics up to `degree`, 2 · degree + 1 evenly spaced samples fix a function of one phase.
 * These weights read each step's value off them.
 * @param {number[]} spots the samples' places, as shares of a turn
 */
function weightsFor(spots) {
  return Array.from({ length: STEPS }, (_, step) =>
    spots.map((spot) => {
      const apart = TURN * (step / STEPS - spot);
      return (
        sum(spots.map((_, n) => Math.cos((n - (spots.length - 1) / 2) * apart))) / spots.length
      );
    }),
  );
}

/** @param {number[]} samples @param {number[]} weights */
function interpolate(samples, weights) {
  let value = 0;
  for (let at = 0; at < samples.length; at++) value += samples[at] * weights[at];
  return value;
}

/**
 * Heights, row by row, with NaN where a word has cancelled out. A line is one row.
 * @param {Evaluate} evaluate
 * @param {Plane} plane
 * @param {number[]} phases
 */
export function survey(evaluate, plane, phases) {
  const at = (/** @type {number} */ x, /** @type {number} */ y) =>
    evaluate(phasesAt(plane, phases, [TURN * x, TURN * y]));
  const count = 2 * (plane.degree ?? 2) + 1;
  const spots = Array.from({ length: count }, (_, spot) => spot / count);
  const columns = spots.map((x) => spots.map((y) => at(x, y)));
  const weights = (knownWeights[count] ??= weightsFor(spots));
  const fields = [
    columns.map((column) => column.map(({ top }) => top ?? NaN)),
    ...[0, 1].map((side) => columns.map((column) => column.map(({ z }) => z[side]))),
  ];
  const largest = fields.map((field) => Math.max(...field.flat()));
  const heights = new Float64Array(STEPS ** plane.axes.length);
  for (let row = 0; row < heights.length / STEPS; row++) {
    const [tops, firsts, seconds] = fields.map((field) =>
      field.map((column) => interpolate(column, weights[row])),
    );
    for (let step = 0; step < STEPS; step++) {
      const top = interpolate(tops, weights[step]);
      const bottom = interpolate(firsts, weights[step]) * interpolate(seconds, weights[step]);
      // Near cancellation, interpolating would divide one rounding error by another.
      heights[row * STEPS + step] =
        !Number.isNaN(top) && bottom > 1e-6 * largest[1] * largest[2]
          ? (top > 1e-13 * largest[0] ? top : 0) / (plane.hasRoot ? Math.sqrt(bottom) : bottom)
          : (at(step / STEPS, row / STEPS).similarity ?? NaN);
    }
  }
  return heights;
}

/**
 * The phases of the highest point (sign 1) or the lowest (sign −1): the best sample, then refined.
 * @param {Evaluate} evaluate
 * @param {Plane} plane
 * @param {number[]} phases
 * @param {1 | -1} sign
 */
export function extreme(evaluate, plane, phases, sign) {
  const heights = survey(evaluate, plane, phases);
  const scale = heights.reduce((most, height) => (height > most ? height : most), 0);
  // Among equals, prefer a setting that the dials snap to.
  const merit = (/** @type {number} */ index) =>
    sign * heights[index] + 1e-9 * scale * Number(!(index % 3) && !(Math.floor(index / STEPS) % 3));
  let best = heights.findIndex((height) => !Number.isNaN(height));
  if (best < 0) return phases;
  for (let index = best; index < heights.length; index++) {
    if (merit(index) > merit(best) + 1e-12 * scale) best = index;
  }

  const aligned = evaluate(phases.map(() => 0)).z;
  const floor = 1e-9 * aligned[0] * aligned[1];
  let point = [best % STEPS, Math.floor(best / STEPS)].map((step) => (TURN * step) / STEPS);
  let height = sign * heights[best];
  for (let reach = TURN / STEPS, moves = 0; reach > 1e-8 && moves < 300; moves++) {
    const from = point;
    for (const [dx, dy] of DIRECTIONS) {
      const trial = [from[0] + dx * reach, from[1] + dy * reach];
      const { similarity, z } = evaluate(phasesAt(plane, phases, trial));
      if (
        similarity !== null &&
        z[0] * z[1] > floor &&
        sign * similarity > height + 1e-13 * scale
      ) {
        [point, height] = [trial, sign * similarity];
      }
    }
    if (point === from) reach /= 2;
  }
  return phasesAt(plane, phases, point);
}
