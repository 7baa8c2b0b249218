/** The similarity of two words, on its scale from 0 to 1. */

import { html, set, write } from "../../drawing/dom.js";
import { credit } from "../../drawing/captions.js";
import { boxed, rho } from "../../drawing/drawing.js";
import { evaluate, follows } from "../../drawing/maths.js";
import { decimal, exact, steady } from "../../drawing/notation.js";
import { areSame } from "../../drawing/stage.js";
import { verdict } from "./verdict.js";

/**
 * @param {import("../../drawing/figures.js").Data} data
 * @param {import("../../drawing/stage.js").Stage} stage
 */
export function createSimilarity(data, stage) {
  const { content, idle, departures } = data;
  const [first, second] = content.words.map(({ word }) => word);
  const number = html("span", { "data-testid": "similarity" });
  const [level, against] = [html("b"), new Text()];
  const [form, note] = [html("span", { class: "exact" }), html("p", { class: "note" })];
  const whose = html("p", { class: "credit" });
  const bar = html("div", { class: "bar" });
  const trace = html("span", { class: "trace" }, "Tr(", rho(first), " ", rho(second), ")");
  const formula = html("p", {}, "Their similarity, from 0 to 1, is ", trace);
  const element = html(
    "section",
    { class: "similarity" },
    html("header", {}, html("h2", {}, "The matrices overlap"), formula),
    boxed("total", number, form),
    html("div", { class: "meter" }, bar),
    html("p", { class: "verdict" }, level, against),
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
    write(number, similarity === null ? "none" : steady(similarity, 3));
    set(number, { "data-value": similarity ?? "" });
    write(form, similarity && exact(similarity).includes("/") ? ` = ${exact(similarity)}` : "");
    const words = similarity === null ? ["", ""] : verdict(similarity, data, stage.dials);
    write(level, words[0]);
    write(against, words[1]);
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
