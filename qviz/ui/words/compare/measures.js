/** Other ways to compare two words, and the picture of how far each lies within the other. */

import { html } from "../../drawing/dom.js";
import { shortened } from "../../drawing/drawing.js";
import { brief } from "../../drawing/notation.js";
import { areSame } from "../../drawing/stage.js";

/**
 * @typedef {Record<keyof typeof NAMES, number>} Column
 * @typedef {{label: string, inner: number, outer: number}} Bar
 *
 * @typedef {object} Measures
 * @property {string[]} words
 * @property {import("../../drawing/stage.js").Dials} at
 * @property {Column[]} columns the first word with the second, the reverse, and the first with itself
 * @property {Bar[][]} within for the first two columns: both words along the second's eigenvectors
 */

const NAMES = {
  trace: [
    "Trace",
    "Tr(ρσ), the similarity. It is below 1 even for a word and itself, if that is mixed.",
  ],
  fidelity: ["Fidelity", "It is 1 for a word and itself."],
  trace_distance: ["Trace distance", "From 0 for the same state to 1 for nothing shared."],
  inclusion: ["Inclusion", "How much of the first word lies within the second's usages."],
  hyponymy: ["Hyponymy", "The largest share of the second word that can be the first."],
};

/** @param {Measures} measures @param {number} side */
function word({ words }, side) {
  return html("b", { class: `word${side}` }, shortened(words[side], 20));
}

/** @param {import("../../drawing/figures.js").Data} data @param {import("../../drawing/stage.js").Stage} stage */
export function createMeasures({ measures }, stage) {
  const heads = [
    [0, 1],
    [1, 0],
    [0, 0],
  ].map(([first, second]) =>
    html("th", { scope: "col" }, word(measures, first), ", ", word(measures, second)),
  );
  const rows = Object.entries(NAMES).map(([key, [name, meaning]]) => {
    const values = measures.columns.map((column) => column[/** @type {keyof Column} */ (key)]);
    return html(
      "tr",
      { "data-measure": key },
      html("th", { scope: "row" }, name, html("small", {}, meaning)),
      ...values.map((value) => html("td", { "data-value": value }, brief(value))),
    );
  });
  const table = html("table", {}, html("tr", {}, html("td"), ...heads), ...rows);
  const element = html("section", { class: "measures" }, table);
  return { element, draw: () => areSame(measures.at, stage.dials) };
}

/** @param {Measures} measures @param {number} side of the word that may lie within the other */
function oneWay(measures, side) {
  const [{ inclusion, hyponymy }, bars] = [measures.columns[side], measures.within[side]];
  const [inner, outer] = [() => word(measures, side), () => word(measures, 1 - side)];
  const longest = Math.max(...measures.within.flat().flatMap((bar) => [bar.inner, bar.outer]));
  /** @param {string} kind @param {number} value */
  const bar = (kind, value) =>
    html("div", { class: kind, style: `width:${(100 * value) / longest}%` });
  const rows = bars.map((each) =>
    html(
      "div",
      { class: each.outer ? "along" : "along outside" },
      html(
        "span",
        {},
        shortened(each.label, 40).replace(/\S{17,}/g, (long) => shortened(long, 16)),
      ),
      html(
        "div",
        { class: "track" },
        bar(`room word${1 - side}`, each.outer),
        bar(`${hyponymy ? "unshrunk" : "filling"} word${side}`, each.inner),
        bar(`filling word${side}`, hyponymy * each.inner),
      ),
      html("span", { class: `word${side}` }, brief(each.inner)),
      html("span", { class: `word${1 - side}` }, brief(each.outer)),
    ),
  );
  const answer = hyponymy
    ? ["Yes: ", outer(), " has room for all that ", inner(), " does. Shrunk to ", brief(hyponymy)]
    : ["No: ", inclusion ? brief(1 - inclusion) : "all", " of ", inner(), " lies where ", outer()];
  const reason = hyponymy
    ? ", the whole of it fits inside."
    : " never goes. However much it shrinks, that last bar sticks out.";
  return html(
    "div",
    { class: "way" },
    html("h3", {}, html("span", {}, "Is ", inner(), " a kind of ", outer(), "?")),
    ...rows,
    html("div", { class: "answer" }, ...answer, reason),
  );
}

/** @param {import("../../drawing/figures.js").Data} data @param {import("../../drawing/stage.js").Stage} stage */
export function createInclusion({ measures }, stage) {
  const key =
    "Wide bars are the room that one word has: its eigenvalues. Thin bars are the other word's probabilities of the same usages.";
  const ways = html("div", { class: "ways" }, oneWay(measures, 0), oneWay(measures, 1));
  const element = html("section", { class: "inclusion" }, ways, html("p", {}, key));
  return { element, draw: () => areSame(measures.at, stage.dials) };
}
