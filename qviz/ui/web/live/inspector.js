/** The cell under the pointer or the arrow keys: its value, its ket and bra, and its sentences. */

import { html, write } from "../dom.js";
import { angle, complex, decimal } from "./notation.js";

/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {import("./maths.js").Content} content
 * @param {import("./maths.js").Word} word
 * @param {number[]} shown
 * @param {HTMLCanvasElement & {cells?: import("./maths.js").Complexes | null}} canvas
 * @param {import("./heatmap.js").Grid} grid
 */
export function createInspector(content, word, shown, canvas, grid) {
  const [name, value, sources] = [html("div"), html("b"), html("div", { class: "sources" })];
  const tip = html("div", { class: "tip", role: "status", hidden: "" }, name, value, sources);
  const outline = html("div", { class: "outline", hidden: "" });
  const size = shown.length + Number(word.rowCount > shown.length);
  /** @type {[number, number] | null} */
  let at = null;
  let rest = 0;

  /** @param {number} i @param {number} j */
  function origins(i, j) {
    if (!word.counts[shown[i] * word.rows.length + shown[j]]) return ["No document has both."];
    const [ket, bra] = [i, j].map((index) => word.rows[shown[index]].sources);
    const shared = (/** @type {typeof ket} */ ours, /** @type {typeof ket} */ theirs) =>
      ours.filter(([usage]) => theirs.some(([other]) => other === usage));
    const both = [...shared(ket, bra), ...shared(bra, ket)].sort((a, b) => a[1] - b[1]);
    const places = new Set((both.length ? both : [ket[0], bra[0]]).map(([, sentence]) => sentence));
    const quotes = [...places].slice(0, 4).map((place) => `“${content.sentences[place]}”`);
    return both.length ? quotes : ["From documents that have both, in sentences like:", ...quotes];
  }

  function refresh() {
    const { cells } = canvas;
    tip.hidden = outline.hidden = !at || !cells;
    if (!at || !cells) return;
    if (at.includes(shown.length))
      return write(value, `They add ${decimal(rest)} to the diagonal.`);
    const [re, im] = [cells.re, cells.im].map(
      (parts) => parts[(at?.[0] ?? 0) * shown.length + (at?.[1] ?? 0)],
    );
    const magnitude = Math.hypot(re, im);
    const polar = ` (size ${decimal(magnitude)}, phase ${angle(Math.atan2(im, re)).replace(/(\.\d)\d+/, "$1")})`;
    write(
      value,
      magnitude > 1e-15 ? complex(re, im) + (Math.abs(im) > 1e-12 * magnitude ? polar : "") : "0",
    );
  }

  /** @param {[number, number] | null} cell */
  function point(cell) {
    if (`${cell}` === `${at}`) return;
    at = cell;
    if (cell) {
      const [i, j] = cell;
      const isRest = cell.includes(shown.length);
      const words = (/** @type {number} */ index) =>
        word.rows[shown[index]].words
          .flatMap((w, _, all) => w ?? (all.length <= 3 ? "∅" : []))
          .join(", ");
      write(
        name,
        isRest
          ? `${word.rowCount - shown.length} lighter rows are left out.`
          : `|${words(i)}⟩⟨${words(j)}|`,
      );
      sources.replaceChildren(
        ...(isRest ? [] : origins(i, j)).map((line) => html("div", {}, line)),
      );
      const [left, top] = [grid.left + j * grid.cell, grid.top + i * grid.cell];
      outline.style.cssText = `left:${left}px;top:${top}px;width:${grid.cell}px;height:${grid.cell}px`;
      tip.style.bottom = `calc(100% - ${top - 4}px)`;
    }
    refresh();
  }

  canvas.onpointermove = canvas.onpointerdown = (event) => {
    const [i, j] = [event.offsetY - grid.top, event.offsetX - grid.left].map((x) =>
      Math.floor(x / grid.cell),
    );
    point(Math.min(i, j) >= 0 && Math.max(i, j) < size ? [i, j] : null);
  };
  canvas.onpointerleave = (event) => event.pointerType === "touch" || point(null);
  canvas.onblur = () => point(null);
  canvas.onkeydown = (event) => {
    if (event.key === "Escape") point(null);
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    const [i, j] = MOVES[event.key].map((step, axis) =>
      at ? Math.min(Math.max(at[axis] + step, 0), size - 1) : 0,
    );
    point([i, j]);
  };

  return {
    elements: [outline, tip],
    /**
     * @param {import("./maths.js").Complexes | null} cells as drawn
     * @param {number} remainder
     */
    show(cells, remainder) {
      [canvas.cells, rest] = [cells, remainder];
      if (at) refresh();
    },
  };
}
