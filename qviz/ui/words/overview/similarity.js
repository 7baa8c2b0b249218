/** The similarity of two words, on its scale from 0 to 1. */

import { button, html, set, write } from "../../drawing/dom.js";
import { credit } from "../../drawing/captions.js";
import { boxed, rho } from "../../drawing/drawing.js";
import { evaluate, follows } from "../../drawing/maths.js";
import { decimal, exact, steady } from "../../drawing/notation.js";
import { areSame } from "../../drawing/stage.js";

/**
 * @param {import("../../drawing/figures.js").Data} data
 * @param {import("../../drawing/stage.js").Stage} stage
 */
export function createSimilarity({ content, idle, departures }, stage) {
  const [first, second] = content.words.map(({ word }) => word);
  let digits = 3;
  const toggle = () => {
    digits = digits === 3 ? 6 : 3;
    stage.changed();
  };
  const number = button("", toggle, {
    "data-testid": "similarity",
    title: "More or fewer decimals",
  });
  const [form, note] = [html("span", { class: "exact" }), html("p", { class: "note" })];
  const whose = html("p", { class: "credit" });
  const bar = html("div", { class: "bar" });
  const trace = html("span", { class: "trace" }, "Tr(", rho(first), " ", rho(second), ")");
  const formula = html("p", {}, "That is the similarity, from 0 to 1: ", trace);
  const element = html(
    "section",
    { class: "similarity" },
    html("header", {}, html("h2", {}, "The matrices overlap"), formula),
    boxed("total", number, form),
    html("div", { class: "meter" }, bar),
    whose,
    note,
  );
  let isCancelled = false;
  stage.idle = idle;
  if (idle[stage.chosen]) stage.chosen = Math.max(idle.indexOf(""), 0);
  stage.changed();

  /** @param {import("../../drawing/maths.js").Value} value */
  function noteOn({ z, similarity }) {
    if (similarity === null) return `“${z[0] ? second : first}” has cancelled out; turn a dial.`;
    const pinned = stage.pinned && evaluate(content, stage.pinned).similarity;
    if (pinned === null) return "";
    const change = Math.abs(similarity - pinned) > 1e-12 * pinned ? similarity - pinned : 0;
    return `${change < 0 ? "" : "+"}${decimal(change)} from the pinned phases`;
  }

  function draw() {
    const value = evaluate(content, stage.dials);
    const { similarity } = value;
    if (isCancelled !== (similarity === null)) {
      isCancelled = !isCancelled;
      stage.idle = isCancelled ? [] : idle; // even an idle dial can bring a word back
      stage.changed();
    }
    write(number, similarity === null ? "none" : steady(similarity, digits));
    set(number, { "data-value": similarity ?? "" });
    write(form, similarity && exact(similarity).includes("/") ? ` = ${exact(similarity)}` : "");
    write(whose, credit(departures, stage.dials));
    write(note, noteOn(value));
    bar.style.scale = `${similarity ?? 0} 1`;
    return follows(content, stage.dials);
  }
  function close() {
    if (stage.idle === idle) stage.idle = [];
    stage.changed();
  }
  return { element, draw, close };
}

/**
 * Where the similarity stands among those of other words. Only Python knows.
 * @param {import("../../drawing/figures.js").Data} data
 * @param {import("../../drawing/stage.js").Stage} stage
 */
export function createYardstick({ yardstick: { at, notes } }, stage) {
  const element = html("section", {}, ...notes.map((note) => html("p", {}, note)));
  return { element, draw: () => !notes.length || areSame(at, stage.dials) };
}
