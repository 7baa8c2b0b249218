/** For each combination of filled slots, its arrows head to tail and their sum α. */

import { button, html, set, svg, write } from "../dom.js";
import { clusterColour } from "./drawing.js";
import { alphas } from "./maths.js";

const SHOWN_AT_FIRST = 6;

/** @param {number[]} from @param {number[]} to */
function arrow([x0, y0], [x1, y1], head = 7, aside = 0) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  if (length < 1) return "";
  // Each keeps a little to its own left, so that two opposite arrows do not hide each other.
  const [leftX, leftY] = [y1 - y0, x0 - x1].map((part) => (part / length) * aside);
  [x0, y0, x1, y1] = [x0 + leftX, y0 + leftY, x1 + leftX, y1 + leftY];
  const [dx, dy] = [x0 - x1, y0 - y1].map((part) => (part / length) * Math.min(head, length));
  const barb = (/** @type {number} */ side) =>
    `${x1 + dx - side * dy * 0.5} ${y1 + dy + side * dx * 0.5}`;
  return `M${x0} ${y0}L${x1} ${y1}M${barb(1)}L${x1} ${y1}L${barb(-1)}`;
}

/**
 * @param {number[]} slots
 * @param {import("./maths.js").Content} content
 * @param {number} unit the length of one arrow
 */
function createPhasor(slots, { clusters, words }, unit) {
  const arrows = slots.map((slot) =>
    svg("path", { style: `stroke:${clusterColour(clusters[slot])}` }),
  );
  const [sum, origin] = [svg("path", { class: "sum" }), svg("circle", { r: 2.5 })];
  const picture = svg(
    "svg",
    { viewBox: "-45 -42 90 84", "aria-hidden": "true" },
    sum,
    ...arrows,
    origin,
  );
  const size = html("b");
  const names = slots.flatMap((slot, index) => [
    index ? " + " : "",
    html("span", { style: `color:${clusterColour(clusters[slot])}` }, clusters[slot].name),
  ]);
  const owners = words.filter((word) => word.patterns.some((each) => `${each}` === `${slots}`));
  const title = `In subtrees of ${[...new Set(owners.map(({ word }) => word))].join(" and ")}`;
  const element = html(
    "figure",
    { title },
    picture,
    html("figcaption", {}, size, html("div", {}, ...names)),
  );

  /** @param {number[]} phases */
  function draw(phases) {
    const points = [[0, 0]];
    for (const slot of slots) {
      const [x, y] = points[points.length - 1];
      points.push([x + unit * Math.cos(phases[slot]), y - unit * Math.sin(phases[slot])]);
    }
    const centre = [0, 1].map((axis) => {
      const along = points.map((point) => point[axis]);
      return (Math.min(...along) + Math.max(...along)) / 2;
    });
    const placed = points.map(([x, y]) => [x - centre[0], y - centre[1]]);
    arrows.forEach((path, index) =>
      set(path, { d: arrow(placed[index], placed[index + 1], 6, 2) }),
    );
    set(sum, { d: arrow(placed[0], placed[slots.length], 8) });
    set(origin, { cx: placed[0][0], cy: placed[0][1] });
    const { re, im } = alphas([slots], phases);
    write(size, re[0] || im[0] ? `|α| = ${Math.hypot(re[0], im[0]).toFixed(2)}` : "α = 0: gone");
  }
  return { element, draw };
}

/**
 * @param {import("./maths.js").Content} content
 * @param {import("./phases.js").Phases} phases
 */
export function createPhasors(content, phases) {
  const [first, second] = content.words.map((word) => word.patterns);
  const merged = [...first.keys(), ...second.keys()]
    .sort((a, b) => a - b)
    .flatMap((i) => [first[i], second[i]]);
  const patterns = [
    ...new Map(merged.filter(Boolean).map((slots) => [`${slots}`, slots])).values(),
  ];
  const longest = Math.max(2, ...patterns.map((slots) => slots.length));
  const all = patterns.map((slots) => createPhasor(slots, content, Math.min(34, 80 / longest)));
  let shown = all.length > SHOWN_AT_FIRST + 1 ? all.slice(0, SHOWN_AT_FIRST) : all;

  const figures = html("div", { class: "figures" }, ...shown.map((phasor) => phasor.element));
  const isCut = content.words.some((word) => word.patternCount > word.patterns.length);
  const more = button(`Show ${isCut ? "the heaviest" : "all"} ${all.length}`, () => {
    shown = all;
    figures.replaceChildren(...all.map((phasor) => phasor.element));
    more.remove();
    phases.changed();
  });
  const element = html(
    "section",
    { class: `phasors${all.length > 4 ? " many" : ""}` },
    html("h2", {}, "Amplitudes", html("small", {}, " one arrow for each filled slot")),
    figures,
    ...(shown === all ? [] : [more]),
    html(
      "p",
      {},
      content.isLatent
        ? "In the latent model each neighbour has one arrow. Word vectors overlap, so they interfere."
        : "The grey sum α weighs every subtree that fills those slots. Where it shrinks, their rows and columns fade.",
    ),
  );
  return { element, draw: () => shown.forEach((phasor) => phasor.draw(phases.values)) };
}
