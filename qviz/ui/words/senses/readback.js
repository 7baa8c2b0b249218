/** States side by side, each with its ρ, its spectrum labelled with words, and its nearest words. */

import { html, write } from "../../drawing/dom.js";
import { sum } from "../../drawing/amplitudes.js";
import { createHeatmap, phaseKey } from "../../drawing/heatmap.js";
import { blends } from "./blend.js";

/**
 * @typedef {import("../../drawing/stage.js").Dials} Dials
 * @typedef {{spectrum: [string[], number][], nearest: [string, number][]}} Words
 * @typedef {Words & {title: string, rows: string[], cells: number[]}} Sent
 *
 * @typedef {object} State
 * @property {string} title
 * @property {string[]} rows
 * @property {import("../../drawing/heatmap.js").Matrix["at"]} cells
 * @property {(dials: Dials) => Words} words
 */

/** @param {Sent} sent @returns {State} */
function still({ title, rows, cells, ...words }) {
  const values = { re: cells, im: cells.map(() => 0) };
  return { title, rows, cells: () => values, words: () => words };
}

/** A titled list of words, each with a bar behind it. @param {string} name @param {string} title */
function createList(name, title) {
  const list = html("ul");
  /** @param {[string, number][]} entries @param {number} top the value of a full bar */
  function draw(entries, top) {
    while (list.children.length > entries.length) list.lastChild?.remove();
    while (list.children.length < entries.length) {
      list.append(html("li", {}, html("div", { class: "bar" }), html("div"), html("b")));
    }
    entries.forEach(([words, value], at) => {
      const [bar, label, number] = list.children[at].children;
      bar.setAttribute("style", `scale:${value / top} 1`);
      write(label, words);
      write(number, value.toFixed(2));
    });
  }
  return { element: html("div", { class: name }, html("p", {}, title), list), draw };
}

/** @param {Words["spectrum"]} spectrum @returns {[string, number][]} */
function withRest(spectrum) {
  const rest = 1 - sum(spectrum.map(([, value]) => value));
  /** @type {[string, number][]} */
  const named = spectrum.map(([words, value]) => [words.join(", "), value]);
  return [...named, /** @type {[string, number]} */ (["all others", rest])].filter(
    ([, value]) => value > 1e-9,
  );
}

/** @param {import("../../drawing/figures.js").Data} data @param {import("../../drawing/stage.js").Stage} stage */
export function createReadback({ bench, phaseColours: wheel }, stage) {
  /** @type {State[]} */
  const states = bench.plane ? blends(bench.plane) : bench.states.map(still);
  const columns = states.map(({ title, rows, cells }) => {
    const matrix = { title, name: `ρ of ${title}`, kets: rows.map((word) => [word]), at: cells };
    const heatmap = createHeatmap({ ...matrix, hidden: 0, clusters: [] }, wheel, stage);
    const nearest = createList("near", "Nearest words");
    const spectrum = createList("eigenvalues", "Eigenvalues");
    const parts = [heatmap, nearest, spectrum].map(({ element }) => element);
    return { heatmap, nearest, spectrum, element: html("div", { class: "state" }, ...parts) };
  });
  const legend = html("div", { class: "legend" }, "Phase:", ...phaseKey(wheel));
  const look = { class: bench.plane ? "readback blend" : "readback" };
  return {
    element: html("section", look, ...columns.map(({ element }) => element), legend),
    draw() {
      const words = states.map((state) => state.words(stage.dials));
      const top = Math.max(...words.map(({ nearest }) => nearest[0]?.[1] ?? 0));
      columns.forEach(({ heatmap, nearest, spectrum }, at) => {
        heatmap.draw();
        nearest.draw(words[at].nearest, top);
        spectrum.draw(withRest(words[at].spectrum), 1);
      });
    },
    close: () => columns.forEach(({ heatmap }) => heatmap.close()),
  };
}
