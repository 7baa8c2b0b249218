/** One plain line on why two sentences are as alike as they are, at the dials as they stand. */

import { html, set } from "../../drawing/dom.js";
import { boxed } from "../../drawing/drawing.js";
import { about, linked } from "../../drawing/links.js";
import { degrees } from "../../drawing/notation.js";
import { phaseOf } from "./pairs.js";
import { coloured, NOT, onNewDials } from "./parts.js";

const NEARLY = 20; // degrees
const TWINS = 0.6; // the cosine of words that can nearly stand for each other

/** How far from 0°, either way. @param {number} phase */
function offBy(phase) {
  return Math.round(Math.min(degrees(phase), degrees(-phase)));
}

/** What a swap does to its two arrows, which turn by the same angle in opposite ways. */
function ofSwap(/** @type {number} */ turn) {
  if (!turn)
    return "but their roles have the same phase, so their arrows line up until you turn one.";
  if (turn < 90 - NEARLY) return "so their arrows point apart, and partly cancel.";
  if (turn <= 90 + NEARLY) return `so their arrows ${turn === 90 ? "" : "nearly "}cancel.`;
  return "so both their arrows point backwards, against the others.";
}

/** What the dials cannot change. {0} and {1} are words of the first sentence, and {2} of the second. */
const FIXED = {
  unrelated: "No word of one is much like a word of the other, so the arrows are short.",
  shifted: "Every word turns by the same angle, and a phase that all words share changes nothing.",
  "unknown first": "{0} has no vector, so it is like nothing but itself. Is it misspelt?",
  "unknown second": "{2} has no vector, so it is like nothing but itself. Is it misspelt?",
  unlike:
    "{0} and {2} have unlike vectors, so their arrow is short. The words that match give the likeness.",
  "only first":
    "Nothing in the second sentence is like {0}, so that part of the first goes unmatched.",
  "only second":
    "Nothing in the first sentence is like {2}, so that part of the second goes unmatched.",
  alike: "{0} and {2} have like vectors and the same role, so their arrow lines up with the rest.",
  prepositions:
    "{0} has another preposition in each sentence, but the rule leaves prepositions out.",
  rearranged: "{0} has moved, but within a phrase or across “is”, where all words turn together.",
  regrouped:
    "{0} goes with another word in each sentence, but the rule hears only its role, which is the same.",
  same: "The same words have the same roles, so their arrows line up, whatever the dials say.",
};

/** "subject + object", for an object within the subject. @param {number[]} turns @param {string[]} names */
function rolesIn(turns, names) {
  return (
    names
      .slice(0, NOT)
      .flatMap((name, role) => Array(turns[role]).fill(name))
      .join(" + ") || "none"
  );
}

/** @param {import("./parts.js").Data} data @param {import("../../drawing/stage.js").Dials} dials */
function wording(data, dials) {
  const { kind, leftOut } = data.roles.reason;
  if (kind === "left out") {
    return `The rule leaves out small words such as “{3}”${leftOut[1] ? " and “{4}”" : ""}, so to it these sentences are the same.`;
  }
  const line = FIXED[/** @type {keyof typeof FIXED} */ (kind)] ?? ofTurning(data, dials);
  const [ours, theirs] = data.roles.sentences.map(({ terms }) =>
    terms.some(({ turns }) => turns[NOT]),
  );
  return ours === theirs || ["negated", "shifted"].includes(kind)
    ? line
    : `${line} One sentence is also negated.`;
}

/** @param {import("./parts.js").Data} data @param {import("../../drawing/stage.js").Dials} dials */
function ofTurning({ roles: { sentences, reason, cosines }, clusters }, { phases, decoherence }) {
  const { kind, cells, inPlace } = reason;
  const names = clusters.map(({ name }) => name);
  const [ours, theirs] = cells[0].map((at, side) => sentences[side].terms[at].turns);
  const what = {
    swapped: "{0} and {1} have changed places",
    negated: `Only one sentence negates ${ours[NOT] > theirs[NOT] ? "{0}" : "{2}"}`,
    moved: `The role of {0} is ${rolesIn(ours, names)}, but that of {2} in the second sentence is ${rolesIn(theirs, names)}`,
  }[kind];
  if (decoherence === 1 || phases.every((phase) => !offBy(phase))) {
    const when = decoherence === 1 ? "At γ = 1" : "With all phases 0";
    return `${what}. ${when} a sentence is a bag of words, so that goes unheard.`;
  }
  const turn = offBy(phaseOf(theirs, phases) - phaseOf(ours, phases));
  const ofOne = turn
    ? `so its arrow turns by ${turn}°.`
    : "and at these phases its arrow does not turn.";
  const line = `${what}, ${kind === "swapped" ? ofSwap(turn) : ofOne}`;
  if (turn && decoherence)
    return `${line} But γ has faded ${decoherence < 0.5 ? "some" : "most"} of that.`;
  if (!turn || kind !== "swapped") return line;
  if (cosines[cells[0][0]][cells[1][1]] > TWINS) {
    return `${line} But the two are so alike that each nearly stands in for the other.`;
  }
  return inPlace > 1 ? `${line} The other words are in place, and still add up.` : line;
}

/** @param {import("./parts.js").Data} data @param {import("../../drawing/stage.js").Stage} stage */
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
    const template = wording(data, dials);
    if (template === shown) return;
    shown = template;
    const pieces = template.split(/\{(\d)\}/).map((piece, at) => {
      if (!(at % 2)) return piece;
      if (Number(piece) >= places.length) return reason.leftOut[Number(piece) - places.length];
      const [side, term] = places[Number(piece)];
      return set(coloured(data, sentences[side].terms[term]), linked(about(side, [term])));
    });
    line.replaceChildren(...pieces);
  });
  return { element, draw };
}
