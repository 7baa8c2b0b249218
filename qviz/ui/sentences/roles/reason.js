/** One plain line on why two sentences are as alike as they are, at the dials as they stand. */

import { html, set } from "../../drawing/dom.js";
import { boxed, shortened } from "../../drawing/drawing.js";
import { about, linked } from "../../drawing/links.js";
import { degrees } from "../../drawing/notation.js";
import { phaseOf } from "./pairs.js";
import { coloured, NOT, onNewDials } from "./parts.js";

const NEARLY = 20; // degrees
const TWINS = 0.6; // the cosine of words that can nearly stand for each other
const ALIKE = 0.4; // words with a smaller cosine are not paired up

/** @typedef {import("./parts.js").Roles} Roles @typedef {import("./parts.js").Term} Term */

/** Pairs each word with the most similar word of the other sentence, if there is one. */
function partnersOf(/** @type {Roles} */ { sentences, cosines }) {
  const [ours, theirs] = sentences.map(({ terms }) => terms);
  const cells = ours.flatMap((s, i) =>
    theirs.map((t, j) => {
      const fit = cosines[i][j] + (`${s.turns}` === `${t.turns}` ? 1e-3 : 0); // roles break ties
      return { i, j, s, t, fit, weight: (s.amplitude * t.amplitude * cosines[i][j]).toFixed(1) };
    }),
  );
  /** @type {typeof cells} */
  const found = [];
  for (const cell of cells.sort((a, b) => b.fit - a.fit)) {
    const isFree = found.every(({ i, j }) => i !== cell.i && j !== cell.j);
    if (isFree && cosines[cell.i][cell.j] > ALIKE) found.push(cell);
  }
  return found.sort((a, b) => Number(b.weight) - Number(a.weight));
}

/** The main difference between two sentences: its `kind`, and the `cells` of the grid it is about. */
export function reasonOf(/** @type {Roles} */ roles) {
  const [partners, [first, second]] = [partnersOf(roles), roles.sentences];
  const differIn = (/** @type {keyof Term} */ key) =>
    partners.filter(({ s, t }) => s[key] !== t[key]);
  const moved = partners
    .filter(({ s, t }) => `${s.turns.slice(0, NOT)}` !== `${t.turns.slice(0, NOT)}`)
    .sort((a, b) => Number(b.s.leads) - Number(a.s.leads)); // a noun before its adjectives
  const swaps = moved.flatMap((a, at) =>
    moved
      .slice(at + 1)
      .filter((b) => `${a.s.turns}` === `${b.t.turns}` && `${b.s.turns}` === `${a.t.turns}`)
      .map((b) => [a, b]),
  );
  const negated = partners.filter(({ s, t }) => s.turns[NOT] !== t.turns[NOT]);
  const [rows, columns] = [first, second].map(({ terms }) =>
    [...terms.keys()]
      .filter((at) => partners.every(({ s, t }) => s !== terms[at] && t !== terms[at]))
      .sort((a, b) => terms[b].amplitude - terms[a].amplitude),
  );
  const [onlyFirst, onlySecond] = [
    rows.map((i) => ({ i, j: 0 })),
    columns.map((j) => ({ i: 0, j })),
  ];
  const shifts = new Set(partners.map(({ s, t }) => `${t.turns.map((n, at) => n - s.turns[at])}`));
  const isShifted =
    shifts.size === 1 && moved.length + negated.length && !(rows.length + columns.length);
  const leftOut = [...first.ignored, ...second.ignored]
    .filter((word) => first.ignored.includes(word) !== second.ignored.includes(word))
    .sort();
  // The first kind that applies is the reason.
  const found = {
    shifted: isShifted ? partners : [],
    swapped: swaps[0] ?? [],
    negated,
    moved,
    "unknown first": onlyFirst.filter(({ i }) => first.terms[i].isUnknown),
    "unknown second": onlySecond.filter(({ j }) => second.terms[j].isUnknown),
    unrelated: partners.length ? [] : onlyFirst,
    unlike: rows.length ? columns.map((j) => ({ i: rows[0], j })) : [],
    "only first": onlyFirst,
    "only second": onlySecond,
    alike: differIn("lemma"),
    prepositions: differIn("preposition"),
    rearranged: differIn("leads"),
    regrouped: differIn("governor"),
    "left out": leftOut.length ? partners : [],
  };
  const [kind, cells] = Object.entries(found).find(([, each]) => each.length) ?? ["same", partners];
  return {
    kind,
    cells: cells.map(({ i, j }) => [i, j]),
    inPlace: partners.length - moved.length,
    leftOut,
  };
}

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
    "{0} goes with another word in each sentence, but the rule records only its role, which is the same.",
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

/** @type {typeof ofTurning} */
function wording(data, reason, dials) {
  const { kind, leftOut } = reason;
  if (kind === "left out") {
    return `The rule leaves out small words such as “{3}”${leftOut[1] ? " and “{4}”" : ""}, so to it these sentences are the same.`;
  }
  const line = FIXED[/** @type {keyof typeof FIXED} */ (kind)] ?? ofTurning(data, reason, dials);
  const [ours, theirs] = data.roles.sentences.map(({ terms }) =>
    terms.some(({ turns }) => turns[NOT]),
  );
  return ours === theirs || ["negated", "shifted"].includes(kind)
    ? line
    : `${line} One sentence is also negated.`;
}

/**
 * @param {import("./parts.js").Data} data @param {ReturnType<typeof reasonOf>} reason
 * @param {import("../../drawing/stage.js").Dials} dials
 */
function ofTurning({ roles: { sentences, cosines }, clusters }, reason, { phases, decoherence }) {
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
    return `${what}. ${when} a sentence is a bag of words, so that makes no difference.`;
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
  const [{ sentences }, reason] = [data.roles, reasonOf(data.roles)];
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
    const template = wording(data, reason, dials);
    if (template === shown) return;
    shown = template;
    const pieces = template.split(/\{(\d)\}/).map((piece, at) => {
      if (!(at % 2)) return piece;
      if (Number(piece) >= places.length)
        return shortened(reason.leftOut[Number(piece) - places.length], 18);
      const [side, term] = places[Number(piece)];
      return set(coloured(data, sentences[side].terms[term]), linked(about(side, [term])));
    });
    line.replaceChildren(...pieces);
  });
  return { element, draw };
}
