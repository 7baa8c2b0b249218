/** The similarity at every phase: a map, a curve for two clusters, and an explanation for one. */

import { button, html, set, write } from "../dom.js";
import { blend, onDrag, resize } from "./drawing.js";
import { TURN } from "./maths.js";
import { decimal } from "./notation.js";
import { extreme, phasesAt, pointOf, STEPS, survey } from "./terrain.js";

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
const [LEFT, TOP, BOTTOM, RIGHT] = [44, 8, 38, 10];

/**
 * @param {import("./maths.js").Content} content
 * @param {import("./phases.js").Phases} phases
 * @param {{axes: number[]}} settings the user's choice, kept from one pair of words to the next
 */
export function createLandscape(content, phases, settings) {
  const { clusters } = content;
  const element = html("section", { class: "landscape" }, html("h2", {}, "Landscape"));
  if (clusters.length === 1) {
    const why =
      "With one cluster there is no landscape. Its phase turns every ket alike, and ρ multiplies " +
      "each ket by its own conjugate, which turns it back. Only differences between phases matter.";
    element.append(html("p", {}, why));
    return { element, canvas: null, layOut() {}, draw() {} };
  }

  const isCurve = clusters.length === 2;
  const telling = [...clusters.keys()].sort(
    (a, b) => Number(clusters[b].effective) - Number(clusters[a].effective),
  );
  const isChosen =
    clusters.length > 3 &&
    new Set(settings.axes).size === 2 &&
    settings.axes.every((slot) => clusters[slot]);
  const axes = isChosen
    ? settings.axes
    : clusters.length > 3
      ? telling.slice(1, 3)
      : isCurve
        ? [1]
        : [1, 2];
  const plane = { axes, reference: 0 };
  const canvas = html("canvas", { role: "img" });
  const [marker, pin] = [html("div", { class: "marker" }), html("div", { class: "marker pin" })];
  const stage = html("div", { class: "stage" }, canvas, pin, marker);
  const [low, high] = [html("span"), html("span")];
  const ramp = html("span", {
    class: "ramp",
    style: `background:linear-gradient(90deg,${RAMP.map((rgb) => `rgb(${rgb})`)})`,
  });
  const go = (/** @type {1 | -1} */ sign) => () =>
    phases.jump(extreme(content, plane, phases.values, sign));
  element.append(
    html(
      "p",
      {},
      clusters.length > 3
        ? "Two dials turn, and the others are held still. Drag on the map to turn those two."
        : `The similarity at every phase. Drag on the ${isCurve ? "curve" : "map"} to turn the dials.`,
    ),
    ...(clusters.length > 3
      ? [html("div", { class: "buttons" }, axisPicker(0), axisPicker(1))]
      : []),
    stage,
    html("div", { class: "range" }, low, isCurve ? "to" : ramp, high),
    html(
      "div",
      { class: "buttons" },
      button("Go to minimum", go(-1)),
      button("Go to maximum", go(1)),
    ),
  );

  let [width, height, surveyed, ceiling] = [0, 0, "", 1];
  let context = resize(canvas, 1, 1);
  /** @type {import("./drawing.js").Theme} */
  let theme;

  /** @param {number} axis */
  function axisPicker(axis) {
    const picker = html("select", {}, ...clusters.map(({ name }) => html("option", {}, name)));
    picker.selectedIndex = axes[axis];
    picker.onchange = () => {
      if (picker.selectedIndex === axes[1 - axis]) axes[1 - axis] = axes[axis];
      axes[axis] = picker.selectedIndex;
      element
        .querySelectorAll("select")
        .forEach((each, index) => (each.selectedIndex = axes[index]));
      settings.axes = axes;
      phases.edit("panel.axes", [...axes]);
      layOut(theme);
      phases.changed();
    };
    return html("label", {}, axis ? "Up" : "Across", picker);
  }

  /** @param {import("./drawing.js").Theme} current */
  function layOut(current) {
    theme = current;
    plane.reference = telling.find((slot) => !axes.includes(slot)) ?? 0;
    width = Math.min(stage.clientWidth - LEFT - RIGHT, Math.max(innerHeight * 0.3, 200));
    height = isCurve ? Math.round(width * 0.7) : width;
    context = resize(canvas, LEFT + width + RIGHT, TOP + height + BOTTOM);
    context.fillStyle = theme.paper;
    context.fillRect(0, 0, canvas.width, canvas.height);
    Object.assign(context, {
      font: `13px ${theme.font}`,
      fillStyle: theme.ink,
      textAlign: "center",
      textBaseline: "middle",
    });
    ["0", "π", "2π"].forEach((label, half) => {
      context.fillText(label, LEFT + (half * width) / 2, TOP + height + 12);
      if (!isCurve) context.fillText(label, LEFT - 13, TOP + height - (half * height) / 2);
    });
    const names = axes.map((slot) => `${clusters[slot].name} − ${clusters[plane.reference].name}`);
    context.fillText(names[0], LEFT + width / 2, TOP + height + 29, width);
    context.rotate(-TURN / 4);
    context.fillText(names[1] ?? "similarity", -TOP - height / 2, isCurve ? 30 : 10, height);
    context.rotate(TURN / 4);
    surveyed = "";
  }

  /** @param {Float64Array} heights @param {number} least */
  function drawMap(heights, least) {
    // One more row and column than there are samples, because 2π is 0 again.
    const image = new ImageData(STEPS + 1, STEPS + 1);
    const span = ceiling - least > 1e-9 * ceiling ? ceiling - least : Infinity;
    for (let pixel = 0; pixel < (STEPS + 1) ** 2; pixel++) {
      const [row, step] = [STEPS - Math.floor(pixel / (STEPS + 1)), pixel % (STEPS + 1)];
      const value = heights[(row % STEPS) * STEPS + (step % STEPS)];
      const rgb = COLOURS[Math.round((255 * (value - least)) / span)] ?? CANCELLED;
      for (let part = 0; part < 4; part++) image.data[4 * pixel + part] = rgb[part] ?? 255;
    }
    const source = html("canvas", { width: STEPS + 1, height: STEPS + 1 });
    source.getContext("2d")?.putImageData(image, 0, 0);
    context.drawImage(source, 0.5, 0.5, STEPS, STEPS, LEFT, TOP, width, height);
  }

  /** @param {Float64Array} heights */
  function drawCurve(heights) {
    context.fillStyle = theme.paper;
    context.fillRect(LEFT - 2, TOP - 2, width + 4, height + 4);
    Object.assign(context, { strokeStyle: "#8886", lineWidth: 1 });
    context.strokeRect(LEFT, TOP, width, height);
    context.beginPath();
    [...heights, heights[0]].forEach((value, step, all) => {
      const [x, y] = [LEFT + (width * step) / STEPS, TOP + height * (1 - value / (ceiling || 1))];
      if (Number.isNaN(all[step - 1])) context.moveTo(x, y);
      else context.lineTo(x, y);
    });
    Object.assign(context, { strokeStyle: "#4a96de", lineWidth: 2.5 });
    context.stroke();
  }

  /** Only the phases that are not on an axis change the picture. */
  function redrawIfMoved() {
    const base = phases.values[plane.reference];
    const others = phases.values
      .map((phase, slot) => (axes.includes(slot) ? 0 : phase - base))
      .join();
    if (others === surveyed) return;
    surveyed = others;
    const heights = survey(content, plane, phases.values);
    const found = heights.filter((value) => !Number.isNaN(value));
    const least = found.length ? Math.min(...found) : 0;
    ceiling = Math.max(0, ...found);
    if (isCurve) drawCurve(heights);
    else drawMap(heights, least);
    const isFlat = ceiling - least <= 1e-9 * ceiling;
    write(low, decimal(least));
    write(high, isFlat ? "flat" : decimal(ceiling));
    set(canvas, {
      "aria-label": `The similarity over the phases runs from ${decimal(least)} to ${decimal(ceiling)}.`,
    });
  }

  /** @param {HTMLElement} dot @param {number[] | null} at @param {number} level */
  function place(dot, at, level) {
    dot.hidden = !at;
    if (!at) return;
    const [x, y] = pointOf(plane, at).map((phase) => phase / TURN);
    dot.style.transform = `translate(${LEFT + x * width}px, ${TOP + (1 - (y ?? level)) * height}px)`;
  }

  onDrag(
    canvas,
    (x, y, event) => {
      const point = [(x - LEFT) / width, 1 - (y - TOP) / height].map((share) =>
        phases.snap(TURN * Math.min(Math.max(share, 0), 0.9986), event.shiftKey),
      );
      phases.move(phasesAt(plane, phases.values, point));
    },
    () => phases.settle(),
  );

  /** @param {import("./maths.js").Value} value */
  function draw({ similarity }) {
    redrawIfMoved();
    place(marker, phases.values, Math.min((similarity ?? 0) / (ceiling || 1), 1));
    place(pin, isCurve ? null : phases.pinned, 0);
  }
  return { element, canvas, layOut, draw };
}
