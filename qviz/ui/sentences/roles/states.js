/** Each sentence's ρ over its words, and the likeness at every phase of two roles. */

import { html } from "../../drawing/dom.js";
import { sum } from "../../drawing/amplitudes.js";
import { shortened } from "../../drawing/drawing.js";
import { createHeatmap, phaseKey } from "../../drawing/heatmap.js";
import { createMap } from "../../drawing/landscape.js";
import { about } from "../../drawing/links.js";
import { Pairs, phaseOf } from "./pairs.js";
import { header } from "./parts.js";
import { tellingRoles } from "./reason.js";

const MOST_ROWS = 16;

/**
 * C_ij = a_i a_j e^{i(φ_i − φ_j)} / Z, which γ fades off the diagonal.
 * @param {import("./parts.js").Data} data @param {number} side @param {Pairs} pairs
 * @returns {import("../../drawing/heatmap.js").Matrix}
 */
function matrixOf({ roles, clusters }, side, pairs) {
  const { text, terms } = roles.sentences[side];
  const shown = terms.slice(0, MOST_ROWS);
  const bag = sum(terms.map(({ amplitude }) => amplitude ** 2));
  const plain = { colours: /** @type {[string, string]} */ (["inherit", "inherit"]) };
  const slots = [...clusters.keys(), null];
  return {
    title: html("span", {}, "ρ of “", shortened(text, 30), "”"),
    name: `Density matrix of ${text}`,
    subject: "This sentence",
    mostNumbered: 4,
    kets: shown.map(({ word, role }) => slots.map((slot) => (slot === role ? word : null))),
    hidden: terms.length - shown.length,
    clusters: [...clusters, plain],
    links: shown.map((_, at) => about(side, [at])),
    at({ phases, decoherence }) {
      const z = (1 - decoherence) * pairs.norms(phases)[side] + decoherence * bag;
      const turned = shown.map(({ turns }) => phaseOf(turns, phases));
      const part = (/** @type {(angle: number) => number} */ wave) =>
        shown.flatMap((ket, i) =>
          shown.map((bra, j) => {
            const size = (ket.amplitude * bra.amplitude * (i === j ? 1 : 1 - decoherence)) / z;
            return size * wave(turned[i] - turned[j]);
          }),
        );
      return z ? { re: part(Math.cos), im: part(Math.sin), diagonal: bag / z } : null;
    },
  };
}

/** @param {import("./parts.js").Data} data @param {import("../../drawing/stage.js").Stage} stage */
export function createRoleMatrices(data, stage) {
  const pairs = new Pairs(data.roles.pairs);
  const heatmaps = [0, 1].map((side) =>
    createHeatmap(matrixOf(data, side, pairs), data.phaseColours, stage),
  );
  const element = html(
    "section",
    { class: "matrices bands" },
    header(
      "Each sentence is a state",
      "The diagonal shows each word's weight. The other cells hold the phases between words, which say who did what; γ fades them. Because word vectors overlap, those cells count towards the trace too.",
    ),
    ...heatmaps.map((each) => each.element),
    html("div", { class: "legend" }, "Phase:", ...phaseKey(data.phaseColours)),
  );
  return {
    element,
    draw: () => heatmaps.forEach((each) => each.draw()),
    close: () => heatmaps.forEach((each) => each.close()),
  };
}

/** @param {import("./parts.js").Data} data @param {import("../../drawing/stage.js").Stage} stage */
export function createRoleLandscape({ roles, clusters }, stage) {
  const pairs = new Pairs(roles.pairs);
  const at = (/** @type {number[]} */ phases) => pairs.height({ ...stage.dials, phases });
  const names = clusters.map(({ name }) => name);
  const map = createMap(
    { at, plane: pairs.plane(tellingRoles(roles)), names, quantity: "likeness" },
    stage,
  );
  const title = html("h2", {}, "The likeness, over two dials");
  return { element: html("section", { class: "landscape" }, title, map.element), draw: map.draw };
}
