/** The cell under the pointer or the arrow keys: its value, its ket and bra, and its sentences. */

import { html, write } from "../dom.js";
import { about } from "./links.js";
import { angle, complex, decimal } from "./notation.js";

/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {import("./maths.js").Word} word
 * @param {number[]} shown
 * @param {HTMLElement & {cells?: import("./amplitudes.js").Complexes | null}} plot
 * @param {import("./stage.js").Stage} stage
 */
export function createInspector(word, shown, plot, stage) {
  const [name, value, quotes] = [html("div"), html("b"), html("div", { class: "sources" })];
  const tip = html("div", { class: "tip tool", role: "status", hidden: "" }, name, value, quotes);
  const outline = html("div", { class: "outline tool", hidden: "" });
  const size = shown.length + Number(word.rowCount > shown.length);
  /** @type {number[] | null} */
  let at = null;
  let rest = 0;

  /** The subtrees behind a cell, and what to say of them. @param {number[]} cell */
  function origins([i, j]) {
    if (!word.counts[0][shown[i] * word.rows.length + shown[j]]) {
      return { subtrees: [], lines: ["No document has both."] };
    }
    const [ket, bra] = [i, j].map((index) => word.rows[shown[index]].sources);
    const shared = (/** @type {number[]} */ ours, /** @type {number[]} */ theirs) =>
      ours.filter((s) => theirs.some((t) => word.sources[s].document === word.sources[t].document));
    const both = [...shared(ket, bra), ...shared(bra, ket)].sort((a, b) => a - b);
    const subtrees = both.length ? both : [ket[0], bra[0]];
    const texts = [...new Set(subtrees.map((s) => word.sources[s].text))];
    const lines = texts.length > 4 ? [...texts.slice(0, 3), "and others"] : texts;
    if (!both.length) lines.unshift("From documents that have both, in sentences like:");
    return { subtrees, lines };
  }

  function refresh() {
    const { cells } = plot;
    tip.hidden = outline.hidden = !at || !cells;
    if (!at || !cells) return;
    if (at.includes(shown.length)) {
      return write(value, `They add ${decimal(rest)} to the diagonal.`);
    }
    const place = at[0] * shown.length + at[1];
    const [re, im] = [cells.re[place], cells.im[place]];
    const magnitude = Math.hypot(re, im);
    const phase = angle(Math.atan2(im, re)).replace(/(\.\d)\d+/, "$1");
    const polar =
      Math.abs(im) > 1e-12 * magnitude ? ` (size ${decimal(magnitude)}, phase ${phase})` : "";
    write(value, magnitude > 1e-15 ? complex(re, im) + polar : "0");
  }

  /** @param {number} index */
  const words = (index) =>
    word.rows[shown[index]].words
      .flatMap((w, _, all) => w ?? (all.length <= 3 ? "∅" : []))
      .join(", ");

  /** @param {number[] | null} cell */
  function point(cell) {
    if (`${cell}` === `${at}`) return;
    at = cell;
    const found = cell && !cell.includes(shown.length) ? origins(cell) : null;
    stage.point(found && about(word.side, found.subtrees));
    if (cell) {
      const [i, j] = cell;
      const others = `${word.rowCount - shown.length} lighter rows are left out.`;
      write(name, found ? `|${words(i)}⟩⟨${words(j)}|` : others);
      quotes.replaceChildren(...(found?.lines ?? []).map((line) => html("div", {}, line)));
      outline.style.cssText = tip.style.cssText = `--i:${i};--j:${j}`;
    }
    refresh();
  }

  plot.onpointermove = plot.onpointerdown = ({ clientX, clientY }) => {
    const { x, y, width } = plot.getBoundingClientRect();
    const cell = [clientY - y, clientX - x].map((along) => Math.floor((size * along) / width));
    point(Math.min(...cell) >= 0 && Math.max(...cell) < size ? cell : null);
  };
  plot.onpointerleave = (event) => event.pointerType === "touch" || point(null);
  plot.onblur = () => point(null);
  plot.onkeydown = (event) => {
    if (event.key === "Escape") point(null);
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    point(
      MOVES[event.key].map((step, axis) =>
        at ? Math.min(Math.max(at[axis] + step, 0), size - 1) : 0,
      ),
    );
  };

  return {
    elements: [outline, tip],
    /**
     * @param {import("./amplitudes.js").Complexes | null} cells as drawn
     * @param {number} remainder
     */
    show(cells, remainder) {
      [plot.cells, rest] = [cells, remainder];
      if (at) refresh();
    },
  };
}
