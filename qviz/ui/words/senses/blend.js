/** The mixture and the superposition of two words. Both lie in the plane of their vectors. */

import { html } from "../../drawing/dom.js";
import { createDial } from "../../drawing/dials.js";
import { createSlider } from "../../drawing/slider.js";

/**
 * @typedef {import("./readback.js").State} State
 * @typedef {import("../../drawing/stage.js").Dials} Dials
 * @typedef {{words: string[], cosine: number, near: string[], places: number[][]}} Plane
 * @typedef {[number, number, number]} Form the real part of ρ in the plane: xx, xy and yy
 */

const NEAREST = 6;
const WORDS_EACH = 3;

/** The words v with the largest ⟨v|ρ|v⟩. @param {Plane} plane @param {Form} form */
function nearest({ near, places }, [xx, xy, yy], count = NEAREST) {
  /** @type {[string, number][]} */
  const scores = places.map(([x, y], at) => [near[at], xx * x * x + 2 * xy * x * y + yy * y * y]);
  return scores.sort((a, b) => b[1] - a[1]).slice(0, count);
}

/** @param {Plane} plane @param {Form} form */
function label(plane, form) {
  return nearest(plane, form, WORDS_EACH).map(([word]) => word);
}

/**
 * ρ = Σ C_ij |i⟩⟨j| over the two words, as C and as a form. `coherence` is 1 for the superposition
 * √(1 − p) |a⟩ + √p e^{iφ} |b⟩, and 0 for the mixture. The slider keeps p as the stage's γ.
 * @param {Plane} plane @param {Dials} dials @param {number} coherence
 */
function blended({ cosine }, { phases: [phase = 0], decoherence: p }, coherence) {
  const cross = coherence * Math.sqrt(p * (1 - p));
  const z = 1 + 2 * cosine * cross * Math.cos(phase);
  const [a, b, re, im] = [1 - p, p, cross * Math.cos(phase), cross * Math.sin(phase)].map(
    (each) => each / z,
  );
  const sine = Math.sqrt(1 - cosine ** 2);
  /** @type {Form} */
  const form = [a + 2 * re * cosine + b * cosine ** 2, (re + b * cosine) * sine, b * sine ** 2];
  return { form, cells: { re: [a, re, re, b], im: [0, -im, im, 0], diagonal: a + b } };
}

/** A real matrix of trace 1 has its eigenvectors at right angles. @param {Plane} plane @param {Form} form */
function spectrum(plane, [xx, xy, yy]) {
  const [angle, gap] = [Math.atan2(2 * xy, xx - yy) / 2, Math.hypot(2 * xy, xx - yy)];
  return [0, 1].map((second) => {
    const [x, y] = [Math.cos, Math.sin].map((part) => part(angle + (second * Math.PI) / 2));
    const value = (1 + (second ? -gap : gap)) / 2;
    return /** @type {[string[], number]} */ ([label(plane, [x * x, x * y, y * y]), value]);
  });
}

/** @param {Plane} plane @returns {State[]} */
export function blends(plane) {
  const [first, second] = plane.words;
  const titles = [`Mixture: ${first} or ${second}`, `Superposition: ${first} + ${second}`];
  return titles.map((title, coherence) => ({
    title,
    rows: plane.words,
    cells: (dials) => blended(plane, dials, coherence).cells,
    words(dials) {
      const { form } = blended(plane, dials, coherence);
      return {
        spectrum: coherence ? [[label(plane, form), 1]] : spectrum(plane, form),
        nearest: nearest(plane, form),
      };
    },
  }));
}

/** @param {import("../../drawing/figures.js").Data} data @param {import("../../drawing/stage.js").Stage} stage */
export function createBlender(data, stage) {
  const [first, second] = data.bench.words;
  const complaint = html("p", { class: "complaint", role: "alert" });
  const about = [`Share of ${second}`, `At 0 both states are ${first}, and at 1 ${second}.`];
  const parts = [
    createSlider("decoherence", data, stage, about),
    createDial(data.clusters[0], 0, stage, complaint),
  ];
  const hint = html(
    "p",
    {},
    "The share moves both states. The phase moves only the superposition.",
  );
  const look = { class: "dials blender", "aria-label": "Dials" };
  return {
    element: html("section", look, ...parts.map(({ element }) => element), hint, complaint),
    draw: () => parts.forEach((part) => part.draw()),
    close: () => stage.settle(),
  };
}
