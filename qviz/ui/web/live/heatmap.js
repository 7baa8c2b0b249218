/** ρ as squares: area for size, colour and a needle for phase. Exports are copies of this picture. */

import { html, set, svg, write } from "../dom.js";
import { TURN } from "./amplitudes.js";
import { boxed, ket, phaseColours, rho } from "./drawing.js";
import { createInspector } from "./inspector.js";
import { about, linked } from "./links.js";
import { cells, filledSlots, follows } from "./maths.js";
import { brief, briefComplex } from "./notation.js";

/**
 * @typedef {"phase" | "magnitude" | "real" | "imaginary" | "difference"} Mode
 * @typedef {import("./amplitudes.js").Complexes} Complexes
 */

const CELL = 200; // in the picture's own units, which keeps its coordinates whole
const MOST_ROWS_WITH_NUMBERS = 6;
const MOST_LETTERS_IN_BRAS = 18; // more, and the columns go by the rows' numbers
const GREY = "#8795a8";

/**
 * The weight that a square pixel would stand for in each matrix alone. All on a page take the
 * largest, so that equal areas are equal weights.
 * @type {WeakMap<import("./stage.js").Stage, Map<Element, number>>}
 */
const pixelWeights = new WeakMap();

/**
 * The largest cell at any phases tried, so that the scale need not move during a drag.
 * @param {import("./maths.js").Content} content
 * @param {number} index
 * @param {number[]} shown
 * @param {import("./stage.js").Dials} dials
 */
function fixedScale(content, index, shown, dials) {
  const { rows, counts } = content.words[index];
  const diagonal = (/** @type {number} */ row) => counts[0][row * (rows.length + 1)];
  // Rows that fill the same slots keep their ratio, so the heaviest of each kind will do.
  const byWeight = shown.toSorted((a, b) => diagonal(a) - diagonal(b));
  const kinds = [...new Map(byWeight.map((i) => [`${filledSlots(rows[i].words)}`, i])).values()];
  let largest = 0;
  for (let trial = 0; trial < 36; trial++) {
    const phases = rows[0].words.map((_, slot, { length }) =>
      length <= 3
        ? (TURN / 6) * Math.floor((trial * 6) / 6 ** slot)
        : trial * Math.sqrt(2 + slot ** 3),
    );
    largest = Math.max(largest, ...(cells(content, index, kinds, { ...dials, phases })?.re ?? []));
  }
  return largest || 1;
}

/**
 * A row for each sentence that stands beside the matrix, and then the others by rank.
 * @param {import("./figures.js").Data} data
 * @param {number} index
 * @param {number} most
 */
function rowsShown({ content, sentences }, index, most) {
  const { rows } = content.words[index];
  const ranked = [...rows.keys()].sort((a, b) => rows[a].rank - rows[b].rank);
  const beside = (sentences?.[index].lines ?? []).flatMap(
    ({ subtree }) => ranked.find((row) => rows[row].sources.includes(subtree)) ?? [],
  );
  return [...new Set([...beside, ...ranked])].slice(0, most).sort((a, b) => a - b);
}

/** A labelled outline around each sense's block. @param {string[]} senses one for each row */
function brackets(senses) {
  return senses.flatMap((sense, start) => {
    if (sense === senses[start - 1] || senses.every((each) => each === sense)) return [];
    let end = start;
    while (senses[end] === sense) end++;
    const side = start + end <= senses.length ? "after" : "before";
    const style = `--i:${start};--n:${end - start}`;
    const box = svg("svg", {}, svg("rect", { width: "100%", height: "100%" }));
    return [html("div", { class: `sense ${side}`, style }, box, html("em", {}, sense))];
  });
}

/**
 * The part of each cell that a mode shows.
 * @param {Mode} mode
 * @param {Complexes} values
 * @returns {Complexes}
 */
function inMode(mode, values) {
  const { re, im } = values;
  if (mode === "phase" || mode === "difference") return values;
  const parts = { real: re, imaginary: im, magnitude: re.map((x, at) => Math.hypot(x, im[at])) };
  return { re: parts[mode], im: re.map(() => 0) };
}

/**
 * @param {import("./figures.js").Data} data
 * @param {number} index of the word
 * @param {import("./stage.js").Stage} stage
 */
function createHeatmap(data, index, stage) {
  const { content, clusters, phaseColours: wheel } = data;
  const word = content.words[index];
  const shown = rowsShown(data, index, stage.options["panel.rows"] ?? data.rows ?? 8);
  const [count, hidden] = [shown.length, word.rowCount - shown.length];
  const size = count + Number(hidden > 0);
  const colourOf = phaseColours(wheel);
  let [largest, scale, scaledFor] = [1, 1, ""];
  let [cellPixels, cellLetters] = [0, 0]; // the side of a cell; the latter in the size of its number
  const weights = pixelWeights.get(stage) ?? new Map();
  pixelWeights.set(stage, weights);
  const links = shown.map((row) => about(word.side, word.rows[row].sources));

  const side = size * CELL;
  const lines = Array.from(
    { length: size + 1 },
    (_, n) => `M0 ${n * CELL}H${side}M${n * CELL} 0V${side}`,
  );
  const bands = links.map((link, i) => {
    const d = `M0 ${i * CELL}H${side}v${CELL}H0zM${i * CELL} 0h${CELL}V${side}h-${CELL}z`;
    return svg("path", { class: "cross", d, ...linked(link) });
  });
  const [squares, needles] = [svg("g"), svg("path", { class: "needles" })];
  const rest = svg("path", { class: "rest" });
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${side} ${side}`, class: size > 16 ? "fine" : "", "aria-hidden": "true" },
    ...bands,
    svg("path", { class: "rules", d: lines.join("") }),
    squares,
    needles,
    rest,
  );
  const numbers = Array.from(
    { length: size <= MOST_ROWS_WITH_NUMBERS ? count ** 2 : 0 },
    (_, at) => {
      const [i, j] = [Math.floor(at / count), at % count];
      return html("span", { class: "number", style: `--i:${i};--j:${j}` });
    },
  );
  const s = count === 1 ? "" : "s";
  const description =
    `Density matrix of ${word.word}, ${count} ket${s} by ${count} bra${s}. ` +
    "The arrow keys read out its cells.";
  const look = { class: "plot", tabindex: 0, role: "img", "aria-label": description };
  const plot = html(
    "div",
    look,
    picture,
    ...numbers,
    ...brackets(shown.map((row) => word.rows[row].sense)),
  );
  const inspector = createInspector(word, shown, plot, stage);
  const labels = shown.map((row, i) =>
    html("div", linked(links[i]), ket(word.rows[row].words, clusters), html("i", {}, `${i + 1}`)),
  );
  if (hidden) labels.push(html("div", {}, `${hidden.toLocaleString("en")} more`, html("i")));
  const letters = Math.max(...labels.map((each) => each.textContent.length));
  const heads = shown.map((row, j) => {
    const number = size > 16 && j % 5 < 4 ? "" : `${j + 1}`;
    const bra = size * letters <= MOST_LETTERS_IN_BRAS && ket(word.rows[row].words, clusters, "⟨|");
    return html("i", linked(links[j]), bra || number);
  });
  const cancelled = html("p", { class: "cancelled", role: "status" });
  const shares = html("p");
  shares.title = "Kets that overlap let the cells off the diagonal add to the trace too.";
  const element = html(
    "div",
    { class: "heatmap band", style: `--rows:${size};--letters:${letters}` },
    html("h3", {}, rho(word.word)),
    html(
      "div",
      { class: "matrix" },
      html("div", { class: "heads" }, ...heads),
      html("div", { class: "labels" }, ...labels),
      html("div", { class: "stage" }, plot, cancelled, ...inspector.elements),
    ),
    boxed("shares", shares),
  );

  /** One path for each colour: far fewer nodes than cells. @param {Complexes} values */
  function drawCells({ re, im }, /** @type {Mode} */ mode) {
    /** @type {Map<string, string>} */
    const paths = new Map();
    const grown = links.map((link) => (stage.isLit(link) ? (stage.growth ?? 1) : 1));
    let needle = "";
    for (let at = 0; at < re.length; at++) {
      const i = Math.floor(at / count);
      const j = at % count;
      const magnitude = Math.sqrt(re[at] ** 2 + im[at] ** 2);
      const share = Math.sqrt(Math.min(magnitude / scale, 1) * grown[i] * grown[j]);
      const half = Math.round(0.47 * CELL * share);
      if (numbers[at]) label(numbers[at], share, half ? briefComplex(re[at], im[at]) : "", im[at]);
      if (!half) continue;
      const x = (j + 0.5) * CELL;
      const y = (i + 0.5) * CELL;
      const colour = mode === "magnitude" ? GREY : colourOf(Math.atan2(im[at], re[at]));
      const square = `M${x - half} ${y - half}h${2 * half}v${2 * half}h${-2 * half}z`;
      paths.set(colour, (paths.get(colour) ?? "") + square);
      if (mode === "magnitude" || half * 300 < 2.5 * side) continue;
      needle += `M${x} ${y}l${Math.round((half * re[at]) / magnitude)} ${Math.round((-half * im[at]) / magnitude)}`;
    }
    while (squares.childElementCount < paths.size) squares.append(svg("path"));
    const entries = [...paths];
    [...squares.children].forEach((path, n) => {
      const [fill, d] = entries[n] ?? ["none", ""];
      set(path, { fill, d });
    });
    set(needles, { d: needle });
  }

  /**
   * A number stands in its square, away from the needle, or else under it.
   * @param {HTMLElement} number
   * @param {number} share of a full square's side
   * @param {string} text
   * @param {number} rise
   */
  function label(number, share, text, rise) {
    write(number, text);
    const fits = share * cellLetters > Math.max(2.5, 0.53 * text.length);
    number.style.setProperty("--share", share.toFixed(2));
    number.dataset.place = fits ? (rise < -1e-12 ? "above" : "inside") : "under";
  }

  const observer = new ResizeObserver(([{ contentRect }]) => {
    cellPixels = contentRect.width / size;
    cellLetters = cellPixels / parseFloat(getComputedStyle(numbers[0] ?? plot).fontSize);
    stage.changed();
  });
  observer.observe(plot);

  /** What a full square stands for, given the other matrices. */
  function sharedScale() {
    const own = cellPixels && largest / cellPixels ** 2;
    if (own !== weights.get(plot)) stage.changed();
    weights.set(plot, own);
    return Math.max(largest, Math.max(...weights.values()) * cellPixels ** 2);
  }

  function close() {
    observer.disconnect();
    weights.delete(plot);
    stage.changed();
  }

  /** @type {unknown[]} */
  let drawnFor = [];
  function draw() {
    const setting = `${[stage.dials.overlap, stage.dials.decoherence]}`;
    if (!scaledFor || (!stage.held && setting !== scaledFor)) {
      [largest, scaledFor] = [fixedScale(content, index, shown, stage.dials), setting];
    }
    const inputs = [
      stage.dials,
      stage.options,
      stage.growth,
      scaledFor,
      cellLetters,
      sharedScale(),
    ];
    if (inputs.every((each, at) => each === drawnFor[at])) return;
    drawnFor = inputs;
    const mode = stage.options["panel.mode"] ?? "phase";
    const now = cells(content, index, shown, stage.dials);
    const before =
      mode === "difference" && cells(content, index, shown, stage.pinned ?? stage.dials);
    if (!now || before === null) {
      const where = now ? "the pinned" : "these";
      const why = "its subtrees add up to nothing, so it has no ρ.";
      write(cancelled, `“${word.word}” has cancelled out at ${where} phases: ${why}`);
      write(shares, "");
      const nothing = new Array(count ** 2).fill(0);
      drawCells({ re: nothing, im: nothing }, mode);
      set(rest, { d: "" });
      return inspector.show(null, 0);
    }
    write(cancelled, "");
    largest = shown.reduce((most, _, i) => Math.max(most, now.re[i * (count + 1)]), largest);
    scale = sharedScale();
    const minus = (/** @type {number[]} */ a, /** @type {number[]} */ b) =>
      a.map((x, at) => x - b[at]);
    const values = before ? { re: minus(now.re, before.re), im: minus(now.im, before.im) } : now;
    drawCells(inMode(mode, values), mode);
    // The rows left out are one hollow square, for what they add to the diagonal.
    const left = Math.max(
      shown.reduce((x, _, i) => x - now.re[i * (count + 1)], now.diagonal),
      0,
    );
    const width = hidden ? 0.9 * CELL * Math.sqrt(Math.min(left / scale, 1)) : 0;
    const corner = side - (CELL + width) / 2;
    set(rest, { d: `M${corner} ${corner}h${width}v${width}h${-width}z` });
    const [diagonal, cross] = [now.diagonal, 1 - now.diagonal].map((x) =>
      (Math.abs(x) < 5e-4 ? 0 : x).toFixed(3).replace("-", "−"),
    );
    const trace =
      cross === "0.000"
        ? "The diagonal adds up to 1"
        : `Trace 1 = diagonal ${diagonal} + cross terms ${cross}`;
    write(shares, `${trace}. A full square is ${brief(scale)}.`);
    inspector.show(values, left);
  }
  return { element, draw, close };
}

/**
 * @param {import("./figures.js").Data} data
 * @param {import("./stage.js").Stage} stage
 */
export function createMatrices(data, stage) {
  const { content } = data;
  const heatmaps = content.words.map((_, index) => createHeatmap(data, index, stage));
  const header = html(
    "header",
    {},
    html("h2", {}, "Kets mix into a matrix"),
    html("p", {}, "Area is weight. Off the diagonal, a square joins kets of one document."),
  );
  const parts = [...(heatmaps.length > 1 ? [header] : []), ...heatmaps.map((each) => each.element)];
  return {
    element: html("section", { class: "matrices bands" }, ...parts),
    draw() {
      for (const heatmap of heatmaps) heatmap.draw();
      return follows(content, stage.dials);
    },
    close: () => heatmaps.forEach((heatmap) => heatmap.close()),
  };
}
