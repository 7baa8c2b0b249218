/** The similarity over a plane of two phase differences, or a line of one. */

import { TURN, wrap } from "./amplitudes.js";

/**
 * Each axis is a cluster's phase, minus the reference cluster's if there is one. The others stay put.
 * @typedef {{axes: number[], reference?: number}} Plane
 * @typedef {(phases: number[]) => {similarity: number | null, z: number[], top?: number}} Evaluate
 *   with `top`, the similarity is top / (z[0] · z[1]), and each is of degree 2 in every phase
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

// In any one phase, the numerator and each Z have harmonics up to the second, so five samples fix
// them. These weights read a value off those five.
const WEIGHTS = Array.from({ length: STEPS }, (_, step) =>
  [0, 1, 2, 3, 4].map((sample) => {
    const apart = TURN * (step / STEPS - sample / 5);
    return (1 + 2 * Math.cos(apart) + 2 * Math.cos(2 * apart)) / 5;
  }),
);

/** @param {number[]} samples five @param {number} step */
function interpolate(samples, step) {
  const w = WEIGHTS[step];
  return (
    samples[0] * w[0] +
    samples[1] * w[1] +
    samples[2] * w[2] +
    samples[3] * w[3] +
    samples[4] * w[4]
  );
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
  const five = [0, 0.2, 0.4, 0.6, 0.8];
  const columns = five.map((x) => five.map((y) => at(x, y)));
  const fields = [
    columns.map((column) => column.map(({ top }) => top ?? NaN)),
    ...[0, 1].map((side) => columns.map((column) => column.map(({ z }) => z[side]))),
  ];
  const largest = fields.map((field) => Math.max(...field.flat()));
  const heights = new Float64Array(STEPS ** plane.axes.length);
  for (let row = 0; row < heights.length / STEPS; row++) {
    const [tops, firsts, seconds] = fields.map((field) =>
      field.map((column) => interpolate(column, row)),
    );
    for (let step = 0; step < STEPS; step++) {
      const [top, bottom] = [
        interpolate(tops, step),
        interpolate(firsts, step) * interpolate(seconds, step),
      ];
      // Near cancellation, interpolating would divide one rounding error by another.
      heights[row * STEPS + step] =
        !Number.isNaN(top) && bottom > 1e-6 * largest[1] * largest[2]
          ? (top > 1e-13 * largest[0] ? top : 0) / bottom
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
