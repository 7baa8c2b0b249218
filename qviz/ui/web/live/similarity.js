/** The similarity, and the pairs of documents that it comes from. */

import { html, write } from "../dom.js";
import { breakdown, evaluate } from "./maths.js";
import { decimal, exact, steady } from "./notation.js";

/** @param {string} word */
export function rho(word) {
  return html("span", {}, "ρ", html("sub", {}, word));
}

/**
 * @param {import("./maths.js").Content} content
 * @param {import("./phases.js").Phases} phases
 */
export function createSimilarity(content, phases) {
  const [first, second] = content.words.map(({ word }) => word);
  const number = html("span", { "data-testid": "similarity" });
  const [form, note] = [html("span", { class: "exact" }), html("p", { class: "note" })];
  const names = [...content.pairs.map((pair) => pair.names.join(" × ")), "all other pairs"];
  const lines = names.map((name) => {
    const [bar, value] = [html("div", { class: "bar" }), html("span")];
    return { bar, value, line: html("li", {}, bar, html("span", { title: name }, name), value) };
  });
  const element = html(
    "section",
    { class: "similarity" },
    html("h2", {}, "Similarity Tr(", rho(first), " ", rho(second), ")"),
    html("div", { class: "total" }, number, form),
    note,
  );
  if (content.pairs.length) {
    element.append(
      html("p", {}, `It adds up over pairs of documents (${first} × ${second}):`),
      html("ul", {}, ...lines.map(({ line }) => line)),
    );
  }

  /** @param {import("./maths.js").Value} value */
  function noteOn({ z, similarity }) {
    if (similarity === null) return `“${z[0] ? second : first}” has cancelled out; turn a dial.`;
    if (!content.tensor.value.length) return "It is 0 at every phase.";
    const pinned = phases.pinned && evaluate(content, phases.pinned).similarity;
    if (pinned === null) return "";
    const change = Math.abs(similarity - pinned) > 1e-12 * pinned ? similarity - pinned : 0;
    return `${change < 0 ? "" : "+"}${decimal(change)} from the pinned phases`;
  }

  /** @param {import("./maths.js").Value} value */
  function draw(value) {
    const { similarity } = value;
    write(number, similarity === null ? "none" : steady(similarity));
    number.dataset.value = String(similarity ?? "");
    write(form, similarity && exact(similarity) ? ` = ${exact(similarity)}` : "");
    write(note, noteOn(value));
    breakdown(content, value).forEach((part, index) => {
      write(lines[index].value, similarity === null ? "–" : steady(part));
      lines[index].bar.style.transform = `scaleX(${similarity ? part / similarity : 0})`;
    });
  }
  return { element, draw };
}
