/** What the heatmap draws: the ρ of each word of a page, or any matrices from matrix.py. */

import { html } from "./dom.js";
import { sum } from "./amplitudes.js";
import { coreOf, mixture, norm, overlaps } from "./core.js";
import { rho } from "./drawing.js";
import { createHeatmap, phaseKey } from "./heatmap.js";
import { about } from "./links.js";
import { cells, follows } from "./maths.js";
import { areSame } from "./stage.js";

/**
 * @typedef {import("./amplitudes.js").Complexes} Complexes
 * @typedef {import("./figures.js").Data} Data
 * @typedef {import("./heatmap.js").Matrix} Matrix
 * @typedef {import("./stage.js").Dials} Dials
 * @typedef {import("./stage.js").Stage} Stage
 *
 * @typedef {object} Sums two words, as sums of subtrees
 * @property {import("./core.js").Sent} core
 * @property {number[][][]} weights for each word, each subtree's weight on each row
 *
 * @typedef {Pick<Matrix, "kets" | "bras" | "hidden" | "clusters"> & {title: string} & (
 *   {sums: Sums} | {values: Complexes, diagonal?: number, at: Dials | null}
 * )} Sent
 */

/**
 * A row for each sentence that stands beside the matrix, and then the others by rank.
 * @param {Data} data @param {number} index of the word @param {number} most
 */
function rowsShown({ content, sentences }, index, most) {
  const { rows } = content.words[index];
  const ranked = [...rows.keys()].sort((a, b) => rows[a].rank - rows[b].rank);
  const beside = (sentences?.[index].lines ?? []).flatMap(
    ({ subtree }) => ranked.find((row) => rows[row].sources.includes(subtree)) ?? [],
  );
  return [...new Set([...beside, ...ranked])].slice(0, most).sort((a, b) => a - b);
}

/**
 * The subtrees behind the cell of two rows, and their sentences.
 * @param {import("./maths.js").Word} word @param {number[]} rows
 */
function origins({ counts, rows, sources, side }, [i, j]) {
  if (!counts[0][i * rows.length + j]) {
    return { link: about(side, []), lines: ["No document has both."] };
  }
  const [ket, bra] = [rows[i].sources, rows[j].sources];
  const shared = (/** @type {number[]} */ ours, /** @type {number[]} */ theirs) =>
    ours.filter((s) => theirs.some((t) => sources[s].document === sources[t].document));
  const both = [...shared(ket, bra), ...shared(bra, ket)].sort((a, b) => a - b);
  const subtrees = both.length ? both : [ket[0], bra[0]];
  const texts = [...new Set(subtrees.map((s) => sources[s].text))];
  const lines = texts.length > 4 ? [...texts.slice(0, 3), "and others"] : texts;
  if (!both.length) lines.unshift("From documents that have both, in sentences like:");
  return { link: about(side, subtrees), lines };
}

/** @param {Data} data @param {number} index of the word @param {Stage} stage @returns {Matrix} */
function ofWord(data, index, stage) {
  const word = data.content.words[index];
  const shown = rowsShown(data, index, stage.options["panel.rows"] ?? data.rows ?? 8);
  const rows = shown.map((row) => word.rows[row]);
  return {
    title: rho(word.word),
    name: `Density matrix of ${word.word}`,
    subject: `“${word.word}”`,
    kets: rows.map(({ words }) => words),
    hidden: word.rowCount - shown.length,
    clusters: data.clusters,
    at: (dials) => cells(data.content, index, shown, dials),
    links: rows.map(({ sources }) => about(word.side, sources)),
    senses: rows.map(({ sense }) => word.senses[sense]),
    origins: (cell) => origins(word, [shown[cell[0]], shown[cell[1]]]),
    hasModes: true,
  };
}

/** @param {Data} data @param {Stage} stage */
export function createMatrices(data, stage) {
  const { content, phaseColours: wheel } = data;
  const heatmaps = content.words.map((_, at) =>
    createHeatmap(ofWord(data, at, stage), wheel, stage),
  );
  const header = html(
    "header",
    {},
    html("h2", {}, "Kets mix into a matrix"),
    html("p", {}, "Area is weight. Off the diagonal, a square joins kets of one document."),
  );
  return together(heatmaps, heatmaps.length > 1 ? [header] : [], [], () =>
    follows(content, stage.dials),
  );
}

/**
 * The cells of ρσ: Σ_DE a_Di ⟨φ_D|φ_E⟩ conj(b_Ej) / Z, where a_Di is the amplitude of row i in the
 * ket of document D.
 * @param {Sums} sums @param {number[]} shape rows and columns @param {Dials} dials
 */
function product({ core: sent, weights }, [height, width], dials) {
  const core = coreOf(sent);
  const z = norm(core, 0, dials) * norm(core, 1, dials);
  if (!z) return null;
  const kets = weights.map((_, side) => mixture(core, core.words[side], dials));
  const [left, right] = kets.map((each, side) =>
    each.map(({ subtrees, re, im }) => {
      const held = subtrees.map((s) => weights[side][s - core.words[side][0]]);
      return [re, im].map((part) => held[0].map((_, i) => sum(held.map((w, s) => w[i] * part[s]))));
    }),
  );
  const middle = overlaps(core, kets[0], kets[1], dials.overlap);
  const [re, im] = [0, 1].map(() => Array(height * width).fill(0));
  left.forEach(([ax, ay], d) =>
    right.forEach(([bx, by], e) => {
      const at = d * right.length + e;
      const [mx, my] = [middle.re[at], middle.im[at]];
      for (let cell = 0; (mx || my) && cell < re.length; cell++) {
        const i = Math.floor(cell / width);
        const j = cell % width;
        const x = ax[i] * bx[j] + ay[i] * by[j];
        const y = ay[i] * bx[j] - ax[i] * by[j];
        re[cell] += (x * mx - y * my) / z;
        im[cell] += (x * my + y * mx) / z;
      }
    }),
  );
  return { re, im };
}

/** @param {Data} data @param {Stage} stage */
export function createCells({ cells: matrices, phaseColours: wheel }, stage) {
  const heatmaps = matrices.map((sent) => {
    const shape = [sent.kets.length, (sent.bras ?? sent.kets).length];
    /** @type {Matrix["at"]} */
    const at = (dials) =>
      "sums" in sent
        ? product(sent.sums, shape, dials)
        : { ...sent.values, diagonal: sent.diagonal };
    return createHeatmap({ ...sent, name: sent.title, at }, wheel, stage);
  });
  const isCurrent = (/** @type {Sent} */ sent) =>
    "sums" in sent || !sent.at || areSame(sent.at, stage.dials);
  const legend = html("div", { class: "legend" }, "Phase:", ...phaseKey(wheel));
  return together(heatmaps, [], [legend], () => matrices.every(isCurrent));
}

/**
 * @param {ReturnType<typeof createHeatmap>[]} heatmaps
 * @param {HTMLElement[]} above @param {HTMLElement[]} below @param {() => boolean} isCurrent
 */
function together(heatmaps, above, below, isCurrent) {
  const parts = [...above, ...heatmaps.map((each) => each.element), ...below];
  return {
    element: html("section", { class: "matrices bands" }, ...parts),
    draw() {
      for (const heatmap of heatmaps) heatmap.draw();
      return isCurrent();
    },
    close: () => heatmaps.forEach((heatmap) => heatmap.close()),
  };
}
