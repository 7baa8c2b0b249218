/** The similarity at every phase: a map, a curve for two clusters, and an explanation for one. */

import { button, html, set, svg, write } from "./dom.js";
import { TURN } from "./amplitudes.js";
import { axisPicker, blend, disclosure, onDrag } from "./drawing.js";
import { evaluate, follows } from "./maths.js";
import { decimal } from "./notation.js";
import { extreme, origin, phasesAt, pointOf, STEPS, survey } from "./terrain.js";

// Lightness rises all the way, so the order survives any colour blindness.
const RAMP = [
  [24, 32, 72],
  [38, 96, 152],
  [58, 160, 160],
  [168, 212, 140],
  [252, 240, 178],
];
const COLOURS = Array.from({ length: 256 }, (_, level) =>
  blend(RAMP, (level / 255) * (RAMP.length - 1)),
);
const CANCELLED = [150, 150, 150];
const NO_LANDSCAPE =
  "With one cluster there is no landscape. Its phase turns every ket alike, and ρ multiplies " +
  "each ket by its own conjugate, which turns it back. Only differences between phases matter.";

/**
 * The colours run from 0, so a similarity that hardly moves looks flat.
 * @param {HTMLCanvasElement} canvas
 * @param {Float64Array} heights
 * @param {number} highest
 */
function paint(canvas, heights, highest) {
  // One more row and column than there are samples, because 2π is 0 again.
  const image = new ImageData(STEPS + 1, STEPS + 1);
  image.data.fill(255);
  for (let row = STEPS, at = 0; row >= 0; row--) {
    for (let step = 0; step <= STEPS; step++, at += 4) {
      const value = heights[(row % STEPS) * STEPS + (step % STEPS)];
      const rgb = COLOURS[Math.round((255 * Math.max(value, 0)) / (highest || 1))] ?? CANCELLED;
      for (let part = 0; part < 3; part++) image.data[at + part] = rgb[part];
    }
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** A path through heights, evenly across a unit square. It breaks at NaN. @param {number[]} heights */
function curve(heights, /** @type {number} */ highest) {
  const points = heights.map((value, step) => {
    const pen = step && !Number.isNaN(heights[step - 1]) ? "L" : "M";
    return Number.isNaN(value)
      ? ""
      : `${pen}${step / (heights.length - 1)} ${1 - value / (highest || 1)}`;
  });
  return points.join("");
}

/** @param {number} least @param {number} highest */
function range(least, highest) {
  if (highest - least <= 1e-9 * highest) return `It is flat, at ${decimal(highest)}.`;
  const share = Math.round((100 * (highest - least)) / highest) || "under 1";
  // The true minimum can lie between two samples.
  const from = least && least < 1e-3 * highest ? "about 0" : decimal(least);
  return `From ${from} to ${decimal(highest)}: the phases can take away ${share}% of it.`;
}

/**
 * @typedef {object} Terrain
 * @property {import("./terrain.js").Evaluate} at
 * @property {import("./terrain.js").Plane} plane
 * @property {string[]} names of all the dials
 * @property {string} quantity
 */

/**
 * A quantity at every phase of one dial or two. Dragging on it turns them.
 * @param {Terrain} terrain
 * @param {import("./stage.js").Stage} stage
 * @param {HTMLElement[]} tools to stand above it
 */
export function createMap({ at, plane, names, quantity }, stage, tools = []) {
  const { axes, reference } = plane;
  const isCurve = axes.length === 1;
  const [canvas, line] = [html("canvas", { width: STEPS + 1, height: STEPS + 1 }), svg("path")];
  const graph = svg(
    "svg",
    { class: "curve", viewBox: "0 0 1 1", preserveAspectRatio: "none" },
    line,
  );
  const [marker, pin] = [html("div", { class: "marker" }), html("div", { class: "marker pin" })];
  const map = html("div", { class: "map", role: "img" }, isCurve ? graph : canvas, pin, marker);
  const [across, up] = axes.map(
    (slot) => names[slot] + (reference === undefined ? "" : ` − ${names[reference]}`),
  );
  const ticks = (/** @type {string} */ name) =>
    html("div", { class: name }, ...["0", "180°", "360°"].map((text) => html("span", {}, text)));
  const [extent, top] = [html("p"), html("span")];
  const ramp = RAMP.map((rgb) => html("i", { style: `background:rgb(${rgb})` }));
  const go = (/** @type {1 | -1} */ sign) => () =>
    stage.jump(extreme(at, plane, stage.dials.phases, sign));
  const element = html(
    "div",
    {},
    html("p", {}, `Drag on the ${isCurve ? "curve" : "map"} to turn the dials.`),
    ...tools,
    html("small", {}, `↑ ${up ?? quantity}`),
    html("div", { class: "axes" }, isCurve ? html("div") : ticks("up"), map, ticks("across")),
    html("small", { class: "across-name" }, `${across} →`),
    ...(isCurve
      ? []
      : [html("div", { class: "range" }, "0", html("span", { class: "ramp" }, ...ramp), top)]),
    extent,
    html(
      "div",
      { class: "buttons tool" },
      button("Go to minimum", go(-1)),
      button("Go to maximum", go(1)),
    ),
  );

  let [surveyed, highest] = ["", 1];
  /** Only the dials that are not on an axis change the picture. */
  function redrawIfMoved() {
    const { phases, overlap, decoherence } = stage.dials;
    const others = phases.map((phase, slot) =>
      axes.includes(slot) ? 0 : phase - origin(plane, phases),
    );
    if (`${[others, overlap, decoherence]}` === surveyed) return;
    surveyed = `${[others, overlap, decoherence]}`;
    const heights = survey(at, plane, phases);
    highest = heights.reduce((most, value) => (value > most ? value : most), 0);
    const lowest = heights.reduce((least, value) => (value < least ? value : least), highest);
    if (isCurve) set(line, { d: curve([...heights, heights[0]], highest) });
    else paint(canvas, heights, highest);
    write(top, decimal(highest));
    write(extent, range(lowest, highest));
    set(map, { "aria-label": `The ${quantity} at every phase. ${extent.textContent}` });
  }

  /** @param {HTMLElement} dot @param {import("./stage.js").Dials | null} dials */
  function place(dot, dials) {
    dot.hidden = !dials;
    if (!dials) return;
    const [x, y] = pointOf(plane, dials.phases).map((phase) => phase / TURN);
    const level = y ?? Math.min((at(dials.phases).similarity ?? 0) / (highest || 1), 1);
    dot.style.cssText = `left:${100 * x}%;top:${100 * (1 - level)}%`;
  }

  onDrag(
    map,
    (x, y, event) => {
      const point = [x, 1 - y].map((share) =>
        stage.snap(TURN * Math.min(Math.max(share, 0), 0.9986), event.shiftKey),
      );
      stage.move("phases", phasesAt(plane, stage.dials.phases, point));
    },
    () => stage.settle(),
  );

  function draw() {
    redrawIfMoved();
    place(marker, stage.dials);
    place(pin, stage.pinned);
  }
  return { element, draw };
}

/**
 * The map of two words' similarity. Among more than three clusters, the user picks its axes.
 * @param {import("./figures.js").Data} data
 * @param {import("./stage.js").Stage} stage
 */
function createSimilarityMap({ content, clusters, idle }, stage) {
  const names = clusters.map(({ name }) => name);
  const telling = [...names.keys()].sort((a, b) => Number(!idle[b]) - Number(!idle[a]));
  const wanted = stage.options["panel.axes"] ?? [];
  const isChosen = new Set(wanted).size === 2 && wanted.every((slot) => names[slot]);
  const many = isChosen ? wanted : telling.slice(1, 3);
  const axes = names.length > 3 ? many : [...names.keys()].slice(1);
  const plane = { axes, reference: telling.find((slot) => !axes.includes(slot)) };
  const at = (/** @type {number[]} */ phases) => evaluate(content, { ...stage.dials, phases });
  const pickers = ["Across", "Up"].map((label, axis) => {
    const choose = (/** @type {number[]} */ next) => stage.choose("panel.axes", next);
    return html("label", {}, label, axisPicker(label, names, axes, axis, choose));
  });
  const tools = names.length > 3 ? [html("div", { class: "buttons tool" }, ...pickers)] : [];
  return createMap({ at, plane, names, quantity: "similarity" }, stage, tools);
}

/**
 * @param {import("./figures.js").Data} data
 * @param {import("./stage.js").Stage} stage
 */
export function createLandscape(data, stage) {
  const hasMap = data.clusters.length > 1;
  const body = hasMap
    ? createSimilarityMap(data, stage)
    : { element: html("p", {}, NO_LANDSCAPE), draw() {} };
  const isInUse = () => Boolean(stage.options["panel.axes"]);
  const more = disclosure(
    stage,
    "panel.landscape",
    "Landscape: all phases at once",
    body.element,
    isInUse,
  );
  return {
    element: html("section", { class: "landscape" }, more.toggle, body.element),
    draw() {
      if (!more.draw()) return true;
      body.draw();
      return follows(data.content, stage.dials);
    },
  };
}
