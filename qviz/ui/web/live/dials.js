/** One dial for each cluster, and the buttons that turn them all. */

import { button, html, set, svg, write } from "../dom.js";
import { clusterColour, onDrag } from "./drawing.js";
import { TURN, wrap } from "./maths.js";
import { angle, degrees, parsePhase } from "./notation.js";

/** @typedef {import("./phases.js").Phases} Phases */

/** @type {Record<string, number>} */
const KEY_STEPS = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
  PageUp: 6,
  PageDown: -6,
};

function face() {
  const ticks = Array.from({ length: 24 }, (_, tick) =>
    svg("path", {
      class: "tick",
      d: `M${tick % 6 ? 42 : 37} 0H46`,
      transform: `rotate(${tick * 15})`,
    }),
  );
  const hand = svg(
    "g",
    { class: "hand" },
    svg("path", { d: "M0 0H32" }),
    svg("circle", { cx: 34, r: 9 }),
  );
  const disc = svg("circle", { class: "disc", r: 46 });
  const picture = svg(
    "svg",
    { viewBox: "-48 -48 96 96", "aria-hidden": "true" },
    disc,
    ...ticks,
    hand,
  );
  return { picture, hand };
}

/**
 * @param {import("./maths.js").Cluster} cluster
 * @param {number} slot
 * @param {Phases} phases
 * @param {HTMLElement} complaint
 */
function createDial(cluster, slot, phases, complaint) {
  const { picture, hand } = face();
  const name = `Phase of ${cluster.name}`;
  const range = { "aria-valuemin": 0, "aria-valuemax": 360 };
  const knob = html("div", { role: "slider", tabindex: 0, "aria-label": name, ...range }, picture);
  const entry = html("input", {
    "aria-label": `${name}, typed`,
    autocomplete: "off",
    spellcheck: "false",
  });
  const idle = html("div", { class: "idle" });
  const label = html("div", { class: "name", title: cluster.name }, cluster.name);
  const element = html("div", { class: "dial" }, label, knob, entry, idle);
  element.style.setProperty("--colour", clusterColour(cluster));

  /** @param {number} phase */
  const turn = (phase) => {
    phases.chosen = slot;
    phases.move(phases.with(slot, phase));
  };
  onDrag(
    knob,
    (x, y, event) => {
      const radius = knob.clientWidth / 2;
      const isOffCentre = Math.hypot(x - radius, y - radius) > 4;
      turn(
        isOffCentre
          ? phases.snap(Math.atan2(radius - y, x - radius), event.shiftKey)
          : phases.values[slot],
      );
    },
    () => phases.settle(),
  );
  knob.onkeydown = (event) => {
    const step = phases.step(event.shiftKey);
    if (event.key in KEY_STEPS)
      turn(phases.snap(phases.values[slot] + KEY_STEPS[event.key] * step, event.shiftKey));
    else if (event.key === "Home" || event.key === "End")
      turn(event.key === "Home" ? 0 : TURN - step);
    else return;
    event.preventDefault();
    phases.settleKey();
  };
  const enter = () => {
    const phase = parsePhase(entry.value);
    set(entry, { "aria-invalid": String(phase === null) });
    if (phase === null) {
      write(
        complaint,
        `“${entry.value.slice(0, 40)}” is not a phase; write one like 3pi/4, 135° (or 135deg), or 2.36 in radians.`,
      );
      return;
    }
    shown = NaN;
    turn(wrap(phase));
    phases.settle();
  };
  entry.onchange = enter;
  // What is shown is rounded, so entering it unchanged can still turn the dial.
  entry.onkeydown = (event) => void (event.key === "Enter" && enter());

  let shown = NaN;
  function draw() {
    const phase = phases.values[slot];
    if (phase === shown) return;
    shown = phase;
    entry.value = phases.playing ? `${Math.round(degrees(phase))}°` : angle(phase);
    set(entry, { "aria-invalid": "false" });
    set(hand, { transform: `rotate(${-degrees(phase)})` });
    set(knob, { "aria-valuenow": degrees(phase), "aria-valuetext": `${degrees(phase)} degrees` });
    write(complaint, "");
  }
  return { element, idle, draw };
}

/**
 * @param {import("./maths.js").Content} content
 * @param {Phases} phases
 */
export function createDials({ clusters, paperPhases }, phases) {
  const complaint = html("p", { class: "complaint", role: "alert" });
  const dials = clusters.map((cluster, slot) => createDial(cluster, slot, phases, complaint));
  const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const play = button("", () => phases.togglePlay(lessMotion.matches), { class: "play" });
  const fine = html("input", { type: "checkbox" });
  fine.checked = phases.fine;
  fine.onchange = () => (phases.fine = fine.checked);
  const presets = [
    ...(paperPhases ? [button("The paper's", () => phases.jump(paperPhases))] : []),
    button("All aligned", () => phases.jump(clusters.map(() => 0))),
    button("Evenly spread", () =>
      phases.jump(clusters.map((_, slot) => (TURN * slot) / clusters.length)),
    ),
  ];
  const element = html(
    "section",
    { class: "dials" },
    html("h2", {}, "Phases", html("small", {}, " drag a dial, or type its angle")),
    html("div", { class: "knobs" }, ...dials.map((dial) => dial.element)),
    complaint,
    html("div", { class: "buttons" }, play, html("label", {}, fine, "Steps of 1°")),
    html("div", { class: "buttons", role: "group", "aria-label": "Presets" }, ...presets),
  );

  return {
    element,
    /** Say which dials cannot move this pair's similarity. @param {import("./maths.js").Content} content */
    describe({ clusters, words }) {
      dials.forEach(({ idle }, slot) => {
        const isUsed = words.some((word) => word.filled[slot]) && clusters.length > 1;
        write(
          idle,
          clusters[slot].effective ? "" : isUsed ? "no effect on the similarity" : "no effect",
        );
      });
      if (!clusters[phases.chosen].effective) {
        phases.chosen = Math.max(
          clusters.findIndex((cluster) => cluster.effective),
          0,
        );
      }
    },
    draw() {
      for (const dial of dials) dial.draw();
      const verb = phases.playing ? "■ Stop" : lessMotion.matches ? "Step" : "▶ Play";
      write(play, `${verb} ${clusters[phases.chosen].name}`);
    },
  };
}
