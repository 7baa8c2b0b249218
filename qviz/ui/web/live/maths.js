/** ρ's cells and the similarity at any phases. It mirrors qviz/engine/polynomial.py. */

/**
 * @typedef {object} Row
 * @property {(string | null)[]} words one for each slot; null is the empty slot
 * @property {number} rank 0 for the heaviest row
 * @property {[number, number][]} sources usages that hold it, each with a sentence
 *
 * @typedef {object} Word
 * @property {string} word
 * @property {number[][]} channels the slots of each pattern whose α spans the others
 * @property {number[]} norm Z as a quadratic form in the channels' α
 * @property {number[]} diagonal likewise Z · Σ C_ii, over every row
 * @property {number[][]} patterns the heaviest combinations of filled slots
 * @property {number} patternCount
 * @property {boolean[]} filled whether any subtree fills each slot
 * @property {Row[]} rows the heaviest, in the order of the text
 * @property {number} rowCount
 * @property {number[]} counts N_ij for those rows
 *
 * @typedef {{name: string, colours: [string, string], effective: boolean}} Cluster
 *
 * @typedef {object} Content
 * @property {Cluster[]} clusters
 * @property {[Word, Word]} words
 * @property {{left: number[], right: number[], value: number[]}} tensor T, folded on its diagonal
 * @property {{names: [string, string], overlaps: number[]}[]} pairs the heaviest pairs of documents
 * @property {Record<number, string>} sentences
 * @property {number[] | null} paperPhases
 * @property {boolean} isLatent if so, each row is one word's vector, in one slot
 * @property {number[][]} phaseColours
 * @property {string} stamp changes when anything above does
 *
 * @typedef {{re: number[], im: number[]}} Complexes
 * @typedef {{top: number, z: [number, number], similarity: number | null, products: Complexes}} Value
 */

export const TURN = 2 * Math.PI;

/** Into [0, 2π). @param {number} phase */
export function wrap(phase) {
  const wrapped = ((phase % TURN) + TURN) % TURN;
  return TURN - wrapped < 1e-12 ? 0 : wrapped;
}

/**
 * α = Σ e^{iθ_k} for each pattern of filled slots.
 * @param {number[][]} patterns
 * @param {number[]} phases
 * @returns {Complexes}
 */
export function alphas(patterns, phases) {
  const [cos, sin] = [phases.map(Math.cos), phases.map(Math.sin)];
  const re = patterns.map((slots) => slots.reduce((sum, slot) => sum + cos[slot], 0));
  const im = patterns.map((slots) => slots.reduce((sum, slot) => sum + sin[slot], 0));
  for (let index = 0; index < re.length; index++) {
    if (re[index] ** 2 + im[index] ** 2 < 1e-26) re[index] = im[index] = 0;
  }
  return { re, im };
}

/**
 * Σ conj(α_k) α_l M_kl, or 0 where that is only rounding.
 * @param {number[]} matrix
 * @param {Complexes} alpha
 */
function quadratic(matrix, { re, im }) {
  const sizes = re.map((part, k) => Math.hypot(part, im[k]));
  let [sum, scale] = [0, 0];
  for (let k = 0; k < re.length; k++) {
    for (let l = 0; l < re.length; l++) {
      const entry = matrix[k * re.length + l];
      sum += entry * (re[k] * re[l] + im[k] * im[l]);
      scale += Math.abs(entry) * sizes[k] * sizes[l];
    }
  }
  return sum > 1e-13 * scale ? sum : 0;
}

/** Z with every phase 0. @param {Word} word */
export function alignedNorm({ channels, norm }) {
  return quadratic(norm, { re: channels.map((slots) => slots.length), im: channels.map(() => 0) });
}

/**
 * Z, and exactly 0 if the word has cancelled out.
 * @param {Word} word
 * @param {Complexes} alpha of its channels
 */
function norm(word, alpha) {
  const z = quadratic(word.norm, alpha);
  return z > 1e-20 * alignedNorm(word) ? z : 0;
}

/**
 * @param {Content} content
 * @param {number[]} phases
 * @returns {Value} with a null similarity if either word has cancelled out
 */
export function evaluate({ words, tensor }, phases) {
  const [a, b] = words.map((word) => alphas(word.channels, phases));
  /** @type {Complexes} */
  const products = { re: [], im: [] };
  const { re, im } = products;
  for (let k = 0; k < a.re.length; k++) {
    for (let l = 0; l < b.re.length; l++) {
      re.push(a.re[k] * b.re[l] + a.im[k] * b.im[l]);
      im.push(a.re[k] * b.im[l] - a.im[k] * b.re[l]);
    }
  }
  const sizes = re.map((part, index) => Math.sqrt(part ** 2 + im[index] ** 2));
  const { left, right, value } = tensor;
  let [top, scale] = [0, 0];
  for (let entry = 0; entry < value.length; entry++) {
    const p = left[entry];
    const q = right[entry];
    top += value[entry] * (re[p] * re[q] + im[p] * im[q]);
    scale += Math.abs(value[entry]) * sizes[p] * sizes[q];
  }
  if (top <= 1e-14 * scale) top = 0;
  /** @type {[number, number]} */
  const z = [norm(words[0], a), norm(words[1], b)];
  return { top, z, products, similarity: z[0] && z[1] ? Math.min(top / (z[0] * z[1]), 1) : null };
}

/**
 * What each listed pair of documents adds to the similarity, and last what all the others add.
 * @param {Content} content
 * @param {Value} value
 */
export function breakdown({ pairs }, { products, z, similarity }) {
  const total = similarity ?? 0;
  const parts = pairs.map(({ overlaps }) => {
    const [re, im] = [products.re, products.im].map((part) =>
      overlaps.reduce((sum, overlap, index) => sum + overlap * part[index], 0),
    );
    return total && (re ** 2 + im ** 2) / (z[0] * z[1]);
  });
  const rest = parts.reduce((left, part) => left - part, total);
  return [...parts, rest].map((part) => (part > 1e-12 * total ? part : 0));
}

/**
 * C_ij = α_i · conj(α_j) · N_ij / Z, row by row, or null if the word has cancelled out.
 * @param {Word} word
 * @param {number[]} shown which of its rows
 * @param {number[]} phases
 * @returns {(Complexes & {diagonal: number}) | null} `diagonal` is Σ C_ii over all its rows
 */
export function cells(word, shown, phases) {
  const channels = alphas(word.channels, phases);
  const z = norm(word, channels);
  if (!z) return null;
  const patterns = shown.map((row) => word.rows[row].words.flatMap((w, slot) => (w ? [slot] : [])));
  const alpha = alphas(patterns, phases);
  const [re, im] = [new Array(shown.length ** 2), new Array(shown.length ** 2)];
  for (let i = 0; i < shown.length; i++) {
    for (let j = 0; j < shown.length; j++) {
      const weight = word.counts[shown[i] * word.rows.length + shown[j]] / z;
      re[i * shown.length + j] = weight * (alpha.re[i] * alpha.re[j] + alpha.im[i] * alpha.im[j]);
      im[i * shown.length + j] = weight * (alpha.im[i] * alpha.re[j] - alpha.re[i] * alpha.im[j]);
    }
  }
  return { re, im, diagonal: quadratic(word.diagonal, channels) / z };
}
