/** One plain line on why two sentences are as alike as they are, at the dials as they stand. */

import { html } from "../../dom.js";
import { boxed } from "../drawing.js";
import { linked } from "../links.js";
import { degrees } from "../notation.js";
import { phaseOf } from "./pairs.js";
import { coloured, onNewDials } from "./parts.js";

const NEARLY = 20; // degrees
const TWINS = 0.6; // the cosine of words that can nearly stand for each other

/** How far from 0°, either way. @param {number} phase */
function offBy(phase) {
  return Math.round(Math.min(degrees(phase), degrees(-phase)));
}

/** What a swap does to its two arrows, which turn by the same angle in opposite ways. */
function ofSwap(/** @type {number} */ turn) {
  if (!turn) return "but their roles have the same phase, so nothing tells the sentences apart.";
  if (turn < 90 - NEARLY) return "so their arrows point apart, and partly cancel.";
  if (turn <= 90 + NEARLY) return `so their arrows ${turn === 90 ? "" : "nearly "}cancel.`;
  return "so both their arrows point backwards, against the others.";
}

/**
 * The line, with {0} and {1} for the first sentence's words of its cells, and {2} for the second's.
 * @param {import("./parts.js").Roles} roles
 * @param {import("../stage.js").Dials} dials
 */
function wording({ sentences: [ours, theirs], reason, cosines }, { phases, decoherence }) {
  const { kind, cells } = reason;
  const isBag = decoherence === 1 || phases.every((phase) => !offBy(phase));
  const bag = `${decoherence === 1 ? "At γ = 1" : "With all phases 0"} a sentence is a bag of words`;
  if (kind === "unrelated")
    return "No word of one is much like a word of the other, so the arrows are short.";
  if (kind === "same")
    return "The same words have the same roles, so their arrows line up, whatever the dials say.";
  const [[i, j]] = cells;
  const turn = offBy(phaseOf(theirs.terms[j].turns, phases) - phaseOf(ours.terms[i].turns, phases));
  const turned = turn
    ? `so its arrow turns by ${turn}°.`
    : "but at these phases its arrow does not turn.";
  const word = ours.terms[i].word === theirs.terms[j].word ? "{0}" : "{0}, or {2},";
  if (kind === "swapped") {
    const areTwins = turn && !isBag && cosines[i][cells[1][1]] > TWINS;
    const twins = areTwins
      ? " But the two are so alike that each nearly stands in for the other."
      : "";
    return `{0} and {1} have changed places${isBag ? `. ${bag}, so that goes unheard.` : `, ${ofSwap(turn)}`}${twins}`;
  }
  if (kind === "negated" || kind === "moved") {
    const what =
      kind === "moved" ? "has another role in each sentence" : "is negated in one sentence only";
    return `${word} ${what}${isBag ? `. ${bag}, so that goes unheard.` : `, ${turned}`}`;
  }
  if (kind === "alike")
    return "{0} and {2} have like vectors and the same role, so their arrow lines up with the rest.";
  return `${word} has the same role in both, and gives a long arrow. Words that have no like in the other sentence give short ones.`;
}

/** @param {import("./parts.js").Data} data @param {import("../stage.js").Stage} stage */
export function createReason(data, stage) {
  const { sentences, reason } = data.roles;
  const [first, second] = reason.cells;
  const places = [
    [0, first?.[0]],
    [0, second?.[0]],
    [1, first?.[1]],
  ];
  const line = html("p", { role: "status" });
  const link = [0, 1].map((side) => reason.cells.map((cell) => cell[side]));
  const element = html("section", { class: "reason", ...linked(link) }, boxed("wording", line));
  let shown = "";
  const draw = onNewDials(stage, (dials) => {
    const template = wording(data.roles, dials);
    if (template === shown) return;
    shown = template;
    const pieces = template.split(/\{(\d)\}/).map((piece, at) => {
      const [side, term] = places[Number(piece)] ?? [];
      return at % 2 ? coloured(data, sentences[side].terms[term]) : piece;
    });
    line.replaceChildren(...pieces);
  });
  return { element, draw };
}
