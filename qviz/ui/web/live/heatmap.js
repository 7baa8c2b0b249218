/** One word's ρ on a canvas: area for size, colour and a needle for phase. */

import { html, set, write } from "../dom.js";
import { phaseColours, resize } from "./drawing.js";
import { createInspector } from "./inspector.js";
import { cells, TURN } from "./maths.js";
import { decimal, exact } from "./notation.js";
import { rho } from "./similarity.js";

/**
 * @typedef {"phase" | "magnitude" | "real" | "imaginary" | "difference"} Mode
 * @typedef {{mode: Mode, rows: number}} Settings
 * @typedef {{left: number, top: number, cell: number}} Grid
 * @typedef {import("./maths.js").Word} Word
 */

const NEEDLE = "#14202e";
const SMALLEST_LABEL = 8;
const LARGEST_CELL = 130;

/**
 * The largest cell at any phases tried, so that the scale need not move during a drag.
 * @param {Word} word
 * @param {number[]} shown
 */
function fixedScale(word, shown) {
  const count = word.filled.length;
  const tries = count <= 3 ? 24 ** (count - 1) : 300;
  const diagonal = shown.map((row) => word.counts[row * word.rows.length + row]);
  // Rows that fill the same slots keep their ratio, so the heaviest of each kind will do.
  const byWeight = [...shown.keys()].sort((a, b) => diagonal[a] - diagonal[b]).map((i) => shown[i]);
  const kinds = [
    ...new Map(byWeight.map((row) => [`${word.rows[row].words.map(Boolean)}`, row])).values(),
  ];
  let largest = 0;
  for (let trial = 0; trial < tries; trial++) {
    const phases = word.filled.map((_, slot) =>
      count <= 3
        ? (TURN / 24) * Math.floor((trial * 24) / 24 ** slot)
        : trial * Math.sqrt(2 + slot ** 3),
    );
    largest = Math.max(largest, ...(cells(word, kinds, phases)?.re ?? []));
  }
  return largest || 1;
}

/**
 * @param {import("./maths.js").Content} content
 * @param {0 | 1} side
 * @param {import("./phases.js").Phases} phases
 * @param {Settings} settings
 */
export function createHeatmap(content, side, phases, settings) {
  const word = content.words[side];
  const shown = [...word.rows.keys()].filter((row) => word.rows[row].rank < settings.rows);
  const hidden = word.rowCount - shown.length;
  const size = shown.length + Number(hidden > 0);
  const scale = fixedScale(word, shown);
  const colourOf = phaseColours(content.phaseColours);

  const s = shown.length === 1 ? "" : "s";
  const description =
    `Density matrix of ${word.word}, ${shown.length} ket${s} by ${shown.length} bra${s}. ` +
    "The arrow keys read out its cells.";
  const canvas = html("canvas", { tabindex: 0, role: "img", "aria-label": description });
  const [cancelled, shares] = [html("p", { class: "cancelled", role: "status" }), html("p")];
  const stage = html("div", { class: "stage" }, canvas, cancelled);
  const full = html("small", {}, ` a full square is ${exact(scale) || decimal(scale, 2)}`);
  const element = html(
    "section",
    { class: `heatmap side-${side}` },
    html("h2", {}, rho(word.word), full),
    stage,
    shares,
  );
  /** @type {Grid} */
  const grid = { left: 0, top: 0, cell: 0 };
  const inspector = createInspector(content, word, shown, canvas, grid);
  stage.append(...inspector.elements);
  let context = resize(canvas, 1, 1);
  let paper = "";

  /** @param {import("./drawing.js").Theme} theme */
  function layOut(theme) {
    const width = stage.clientWidth;
    const labels = shown.map((row) =>
      word.rows[row].words.flatMap((each, slot, all) =>
        each || all.length <= 3
          ? [{ text: each ?? "∅", colour: content.clusters[slot].colours[Number(theme.dark)] }]
          : [],
      ),
    );
    if (hidden) labels.push([{ text: `${hidden.toLocaleString("en")} others`, colour: theme.ink }]);
    const fontSize = Math.max(SMALLEST_LABEL, Math.min(theme.size * 0.9, (width * 0.62) / size));
    context.font = `${fontSize}px ${theme.font}`;
    const widths = labels.map(
      (parts) => context.measureText(`|${parts.map((p) => p.text).join(", ")}⟩`).width,
    );
    grid.left = Math.ceil(Math.min(Math.max(...widths), width * 0.4) + 6);
    grid.top = Math.ceil(grid.left * 0.71 + fontSize / 2);
    const room = Math.min(
      width - grid.left - 1,
      Math.max(innerHeight * 0.34, 220),
      size * LARGEST_CELL,
    );
    grid.cell = room / size;

    context = resize(canvas, Math.ceil(grid.left + room) + 1, Math.ceil(grid.top + room) + 1);
    paper = theme.paper;
    context.fillStyle = paper;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.font = `${fontSize}px ${theme.font}`;
    context.textBaseline = "middle";
    const every = Math.ceil(SMALLEST_LABEL / grid.cell);
    labels.forEach((parts, index) => {
      if (index % every) return;
      const centre = (index + 0.5) * grid.cell;
      const squeeze = Math.min(1, (grid.left - 6) / widths[index]);
      const isRest = index === shown.length;
      drawLabel(
        parts,
        isRest ? ["", ""] : ["|", "⟩"],
        theme.ink,
        [grid.left - 4, grid.top + centre],
        0,
        squeeze,
      );
      drawLabel(
        parts,
        isRest ? ["", ""] : ["⟨", "|"],
        theme.ink,
        [grid.left + centre, grid.top - 6],
        TURN / 8,
        squeeze,
      );
    });
  }

  /**
   * A ket or a bra that ends at a point, with each word in its cluster's colour.
   * @param {{text: string, colour: string}[]} parts
   * @param {[string, string]} brackets
   * @param {string} ink
   * @param {[number, number]} end
   * @param {number} tilt
   * @param {number} squeeze
   */
  function drawLabel(parts, [open, close], ink, end, tilt, squeeze) {
    const pieces = parts.flatMap((part, index) => [
      { text: index ? ", " : open, colour: ink },
      part,
    ]);
    context.save();
    context.translate(...end);
    context.rotate(tilt);
    context.scale(squeeze, Math.max(squeeze, 0.8));
    let x = 0;
    for (const { text, colour } of [...pieces, { text: close, colour: ink }].reverse()) {
      x -= context.measureText(text).width;
      context.fillStyle = colour;
      context.fillText(text, x, 0);
    }
    context.restore();
  }

  function drawGrid() {
    const { left, top, cell } = grid;
    context.fillStyle = paper;
    context.fillRect(left - 1, top - 1, size * cell + 3, size * cell + 3);
    context.fillStyle = "#8883";
    for (let line = 0; line <= size; line++) {
      context.fillRect(Math.round(left + line * cell), top, 1, size * cell);
      context.fillRect(left, Math.round(top + line * cell), size * cell, 1);
    }
  }

  /** @param {import("./maths.js").Complexes} values */
  function drawCells({ re, im }) {
    const { left, top, cell } = grid;
    const { mode } = settings;
    const needles = new Path2D();
    let colour = "";
    for (let index = 0; index < re.length; index++) {
      const whole = Math.sqrt(re[index] ** 2 + im[index] ** 2);
      const x = mode === "magnitude" ? whole : mode === "imaginary" ? im[index] : re[index];
      const y = mode === "phase" || mode === "difference" ? im[index] : 0;
      const magnitude = Math.sqrt(x * x + y * y);
      const half = 0.47 * cell * Math.sqrt(Math.min(magnitude / scale, 1));
      if (half < 0.05) continue;
      const centreX = left + 0.5 + ((index % shown.length) + 0.5) * cell;
      const centreY = top + 0.5 + (Math.floor(index / shown.length) + 0.5) * cell;
      const wanted = mode === "magnitude" ? "#8795a8" : colourOf(Math.atan2(y, x));
      if (wanted !== colour) context.fillStyle = colour = wanted;
      context.fillRect(centreX - half, centreY - half, 2 * half, 2 * half);
      if (mode === "magnitude" || half < 2.5) continue;
      needles.moveTo(centreX, centreY);
      needles.lineTo(centreX + (half * x) / magnitude, centreY - (half * y) / magnitude);
    }
    Object.assign(context, { strokeStyle: NEEDLE, lineWidth: cell > 24 ? 2 : 1 });
    context.stroke(needles);
  }

  /** The rows left out, as one hollow square for what they add to the diagonal. @param {number} rest */
  function drawRest(rest) {
    const half = 0.45 * grid.cell * Math.sqrt(Math.min(rest / scale, 1));
    const centre = (size - 0.5) * grid.cell;
    Object.assign(context, { strokeStyle: "#8795a8", lineWidth: 1 });
    context.strokeRect(grid.left + centre - half, grid.top + centre - half, 2 * half, 2 * half);
  }

  function draw() {
    const now = cells(word, shown, phases.values);
    const isDifference = settings.mode === "difference";
    const before = isDifference ? cells(word, shown, phases.pinned ?? phases.values) : null;
    const exists = now && (before || !isDifference);
    write(
      cancelled,
      exists
        ? ""
        : `“${word.word}” has cancelled out at ${now ? "the pinned" : "these"} phases: its ` +
            "subtrees add up to nothing, so it has no ρ.",
    );
    drawGrid();
    if (!exists) {
      write(shares, "");
      return inspector.show(null, 0);
    }
    const drawn = before
      ? {
          re: now.re.map((x, at) => x - before.re[at]),
          im: now.im.map((y, at) => y - before.im[at]),
        }
      : now;
    const rest = shown.reduce((left, _, i) => left - now.re[i * (shown.length + 1)], now.diagonal);
    drawCells(drawn);
    if (hidden) drawRest(Math.max(rest, 0));
    const [diagonal, cross] = [now.diagonal, 1 - now.diagonal].map((x) =>
      (Math.abs(x) < 5e-4 ? 0 : x).toFixed(3),
    );
    write(shares, `Trace 1 = diagonal ${diagonal} + cross terms ${cross.replace("-", "−")}`);
    inspector.show(drawn, Math.max(rest, 0));
  }
  set(shares, {
    title:
      "Kets with an empty slot overlap the others, so the cells off the diagonal add to the trace too.",
  });
  return { element, canvas, layOut, draw };
}
