/** Phases, and the amplitudes that they add up to. */

/** @typedef {{re: number[], im: number[]}} Complexes */

export const TURN = 2 * Math.PI;
export const TIE = 1e-10;
const CANCELLED = 1e-20; // as in qviz/engine/core/rounding.py

/** Into [0, 2π). @param {number} phase */
export function wrap(phase) {
  const wrapped = ((phase % TURN) + TURN) % TURN;
  return TURN - wrapped < 1e-12 ? 0 : wrapped;
}

/** @param {number[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** The indices of the weights, the largest first. Ties keep their order, as in the engine. */
export function heaviest(/** @type {number[]} */ weights) {
  const step = TIE * Math.max(...weights.map(Math.abs)) || 1;
  const steps = weights.map((weight) => Math.round(weight / step));
  return [...steps.keys()].sort((a, b) => steps[b] - steps[a]);
}

/**
 * α = Σ e^{iθ_k} for each pattern of filled slots.
 * @param {number[][]} patterns
 * @param {number[]} phases
 * @returns {Complexes}
 */
export function alphas(patterns, phases) {
  const [cos, sin] = [phases.map(Math.cos), phases.map(Math.sin)];
  const re = patterns.map((slots) => slots.reduce((total, slot) => total + cos[slot], 0));
  const im = patterns.map((slots) => slots.reduce((total, slot) => total + sin[slot], 0));
  for (let index = 0; index < re.length; index++) {
    const isLeft = re[index] ** 2 + im[index] ** 2 > CANCELLED * patterns[index].length ** 2;
    if (!isLeft) re[index] = im[index] = 0;
  }
  return { re, im };
}
