/** One plain line on why two sentences are as alike as they are, at the dials as they stand. */

import { html, set } from "../../dom.js";
import { boxed } from "../drawing.js";
import { about, linked } from "../links.js";
import { degrees } from "../notation.js";
import { phaseOf } from "./pairs.js";
import { coloured, onNewDials } from "./parts.js";

const NOT = 3; // the last of the roles
const NEARLY = 20; // degrees
const TWINS = 0.6; // the cosine of words that can nearly stand for each other

/** How far from 0°, either way. @param {number} phase */
function offBy(phase) {
  return Math.round(Math.min(degrees(phase), degrees(-phase)));
}

/** What a swap does to its two arrows, which turn by the same angle in opposite ways. */
function ofSwap(/** @type {number} */ turn) {
  if (!turn) return "but their roles have the same phase, so their arrows still line up.";
  if (turn < 90 - NEARLY) return "so their arrows point apart, and partly cancel.";
  if (turn <= 90 + NEARLY) return `so their arrows ${turn === 90 ? "" : "nearly "}cancel.`;
  return "so both their arrows point backwards, against the others.";
}

/** What the dials cannot change. {0} and {1} are words of the first sentence, and {2} of the second. */
const FIXED = {
  unrelated: "No word of one is much like a word of the other, so the arrows are short.",
  unlike:
    "{0} and {2} are not alike, so their arrow is short. The words that match give the likeness.",
  "only first":
    "{0} has no like in the second sentence, so it lengthens its own and adds little to the sum.",
  "only second":
    "{2} has no like in the first sentence, so it lengthens its own and adds little to the sum.",
  alike: "{0} and {2} have like vectors and the same role, so their arrow lines up with the rest.",
  prepositions:
    "{0} has another preposition in each sentence, but the rule leaves prepositions out.",
  rearranged: "{0} has moved, but within a phrase or across “is”, where all words turn together.",
  same: "The same words have the same roles, so their arrows line up, whatever the dials say.",
};

/** @param {import("./parts.js").Roles} roles @param {import("../stage.js").Dials} dials */
function wording({ sentences, reason, cosines }, { phases, decoherence }) {
  const { kind, cells, inPlace } = reason;
  if (kind in FIXED) return FIXED[/** @type {keyof typeof FIXED} */ (kind)];
  const [ours, theirs] = cells[0].map((at, side) => sentences[side].terms[at].turns);
  const what = {
    swapped: "{0} and {1} have changed places",
    negated: `Only one sentence negates ${ours[NOT] > theirs[NOT] ? "{0}" : "{2}"}`,
    moved: "{0} has another role than its like in the second sentence",
  }[kind];
  if (decoherence === 1 || phases.every((phase) => !offBy(phase))) {
    const when = decoherence === 1 ? "At γ = 1" : "With all phases 0";
    return `${what}. ${when} a sentence is a bag of words, so that goes unheard.`;
  }
  const turn = offBy(phaseOf(theirs, phases) - phaseOf(ours, phases));
  if (kind !== "swapped") {
    return `${what}, ${turn ? `so its arrow turns by ${turn}°.` : "but its arrow does not turn at these phases."}`;
  }
  const line = `${what}, ${ofSwap(turn)}`;
  if (!turn) return line;
  if (cosines[cells[0][0]][cells[1][1]] > TWINS) {
    return `${line} But the two are so alike that each nearly stands in for the other.`;
  }
  return inPlace > 1 ? `${line} The other words are in place, and still add up.` : line;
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
  const element = html("section", { class: "reason" }, boxed("wording", line));
  let shown = "";
  const draw = onNewDials(stage, (dials) => {
    const template = wording(data.roles, dials);
    if (template === shown) return;
    shown = template;
    const pieces = template.split(/\{(\d)\}/).map((piece, at) => {
      const [side, term] = places[Number(piece)] ?? [];
      if (!(at % 2)) return piece;
      return set(coloured(data, sentences[side].terms[term]), linked(about(side, [term])));
    });
    line.replaceChildren(...pieces);
  });
  return { element, draw };
}
