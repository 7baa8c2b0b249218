/** The two dials that run from 0 to 1: the overlap λ, with its curve, and decoherence γ. */

import { html, set, svg, write } from "./dom.js";
import { coreOf } from "./core.js";
import { boxed } from "./drawing.js";
import { curve } from "./landscape.js";
import { trace } from "./maths.js";

const SAMPLES = 10;
const NO_OVERLAP =
  "λ needs the paper's model and an English text, since it uses English word vectors.";
const SLIDERS = {
  overlap: [
    "Overlap λ",
    "At 0, different neighbours have nothing in common, as in the paper. At 1, neighbours with similar meanings count as partly the same. The curve shows the similarity.",
  ],
  decoherence: [
    "Decoherence γ",
    "At 0, the sentences of a document interfere with each other. At 1, each sentence counts on its own.",
  ],
};

/**
 * @param {keyof typeof SLIDERS} name
 * @param {import("./figures.js").Data} data its `core` is replaced as the words change
 * @param {import("./stage.js").Stage} stage
 */
export function createSlider(name, data, stage, [label, usual] = SLIDERS[name]) {
  const title = (name === "decoherence" && data.offered.decoherence) || usual;
  const input = html("input", { type: "range", min: 0, max: 1, step: 0.01, "aria-label": label });
  const value = html("output", { "aria-hidden": "true" });
  const [line, area] = [svg("path"), svg("path", { class: "area" })];
  const look = {
    class: "curve",
    viewBox: "0 0 1 1",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  };
  const track = boxed("track", svg("svg", look, line, area), input);
  const element = html(
    "div",
    { class: "slider extra", "data-dial": name, title },
    boxed("caption", label, value),
    track,
  );
  let isKeyed = false;
  input.onkeydown = () => void (isKeyed = true);
  input.onpointerdown = () => void (isKeyed = false);
  input.oninput = () => stage.move(name, input.valueAsNumber);
  input.onchange = () => (isKeyed ? stage.settleKey() : stage.settle());
  // A drag that ends where it began sends no change.
  input.onpointerup = input.onpointercancel = () => stage.settle();

  /** @type {unknown[]} */
  let drawnFor = [];
  function drawCurve() {
    const [{ core }, { phases, decoherence }] = [data, stage.dials];
    const inputs = [core, phases, decoherence];
    if (inputs.every((each, at) => each === drawnFor[at])) return;
    drawnFor = inputs;
    if (core?.words.length !== 2 || input.disabled)
      return [line, area].forEach((path) => set(path, { d: "" }));
    const heights = Array.from({ length: SAMPLES + 1 }, (_, step) => {
      const dials = { phases, decoherence, overlap: step / SAMPLES };
      return trace(coreOf(core), dials).similarity ?? 0;
    });
    const d = curve(heights, Math.max(...heights));
    set(line, { d });
    set(area, { d: `${d}V1H0z` });
  }

  function draw() {
    const now = stage.dials[name];
    if (now) element.classList.remove("extra"); // for good, or it would vanish when dragged to 0
    if (input.valueAsNumber !== now) input.value = String(now);
    write(value, String(Number(now.toFixed(3))));
    if (name !== "overlap") return;
    input.disabled = !data.offered.overlap;
    element.title = input.disabled ? NO_OVERLAP : title;
    drawCurve();
  }
  return { element, draw };
}
