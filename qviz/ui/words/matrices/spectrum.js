/** One word's purity, entropy and eigenvalues. */

import { html, write } from "../../drawing/dom.js";
import { sum } from "../../drawing/amplitudes.js";
import { coreOf } from "../../drawing/core.js";
import { eigenUsages } from "../../drawing/eigen.js";
import { trace } from "../../drawing/maths.js";
import { decimal, exactAndDecimal } from "../../drawing/notation.js";
import { areSame } from "../../drawing/stage.js";

/**
 * @typedef {{purity: number, entropy: number | null, eigenvalues: number[]}} Numbers
 * @typedef {Numbers & {
 *   at: import("../../drawing/stage.js").Dials,
 *   usages: {name: string, words: string, example: string}[],
 *   meanings: {purity: string, entropy: string},
 * }} Spectrum
 */

const LISTED = 6;

/**
 * @param {import("../../drawing/figures.js").Data["core"]} sent
 * @param {import("../../drawing/stage.js").Dials} dials
 * @returns {Numbers | null}
 */
function numbersAt(sent, dials) {
  const core = sent && coreOf(sent);
  const eigenvalues = core && eigenUsages(core, 0, dials)?.map(({ p }) => p);
  if (!eigenvalues) return null;
  const purity = trace({ ...core, words: [core.words[0], core.words[0]] }, dials).similarity ?? NaN;
  const entropy = eigenvalues.length > 1 ? -sum(eigenvalues.map((p) => p * Math.log2(p))) : 0;
  return { purity, entropy: eigenvalues.length ? entropy : null, eigenvalues };
}

/** @type {import("../../drawing/figures.js").Create} */
export function createSpectrum({ spectrum, core }, stage) {
  if (!spectrum) return { element: html("section"), draw() {} };
  const [purity, entropy] = [html("dd", { class: "purity" }), html("dd", { class: "entropy" })];
  const rows = Array.from({ length: LISTED + 1 }, (_, at) => {
    const unnamed = {
      name: at < LISTED ? `usage ${at + 1}` : "all others",
      words: "",
      example: "",
    };
    const { name, words, example } = spectrum.usages[at] ?? unnamed;
    const [bar, value] = [html("div", { class: "bar" }), html("b")];
    const about = html(
      "div",
      {},
      html("span", {}, name),
      " ",
      html("em", {}, words),
      html("small", {}, example),
    );
    return { bar, value, item: html("li", {}, bar, about, value) };
  });
  const element = html(
    "section",
    { class: "spectrum" },
    html(
      "dl",
      {},
      html("div", { title: spectrum.meanings.purity }, html("dt", {}, "Purity"), purity),
      html("div", { title: spectrum.meanings.entropy }, html("dt", {}, "Entropy"), entropy),
    ),
    html("p", {}, "ρ splits into these distinct usages. Their probabilities are its eigenvalues."),
    html("ul", {}, ...rows.map(({ item }) => item)),
  );

  const draw = () => {
    const found = areSame(spectrum.at, stage.dials) ? spectrum : numbersAt(core, stage.dials);
    const now = found ?? spectrum;
    write(purity, Number.isNaN(now.purity) ? "–" : exactAndDecimal(now.purity));
    write(entropy, now.entropy === null ? "–" : `${decimal(now.entropy, 4)} bits`);
    const listed = now.eigenvalues.slice(0, LISTED);
    const rest = listed.length ? 1 - sum(listed) : 0;
    rows.forEach(({ bar, value, item }, at) => {
      const p = at < LISTED ? (listed[at] ?? 0) : rest;
      item.hidden = at < LISTED ? !p : p < 1e-9;
      write(value, exactAndDecimal(p));
      bar.style.scale = `${p} 1`;
    });
    element.classList.toggle("turning", now !== spectrum);
    return Boolean(found);
  };
  return { element, draw };
}
