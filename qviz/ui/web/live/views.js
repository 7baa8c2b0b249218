/** The choice of what the heatmaps show, and their legend. */

import { button, html, set, write } from "../dom.js";
import { phaseColours } from "./drawing.js";

/** @type {[import("./heatmap.js").Mode, string, string][]} */
const MODES = [
  ["phase", "Phase", "Area is size; colour and needle are phase."],
  ["magnitude", "Magnitude", "Area is size, whatever the phase."],
  ["real", "Real", "Area is the real part; the needle points right if it is positive."],
  [
    "imaginary",
    "Imaginary",
    "Area is the imaginary part; the needle points right if it is positive.",
  ],
  ["difference", "Change", "Each cell minus its value at the pinned phases."],
];
const ROW_CHOICES = [8, 16, 40];

/**
 * @param {import("./maths.js").Content} content
 * @param {import("./phases.js").Phases} phases
 * @param {import("./heatmap.js").Settings} settings
 * @param {() => void} rowsChanged
 */
export function createViews(content, phases, settings, rowsChanged) {
  const modes = MODES.map(([mode, label]) =>
    button(label, () => {
      settings.mode = mode;
      if (mode === "difference" && !phases.pinned) phases.pin();
      phases.edit("panel.mode", mode);
      phases.changed();
    }),
  );
  const rows = html("select", {}, ...ROW_CHOICES.map((count) => html("option", {}, String(count))));
  rows.value = String(settings.rows);
  rows.onchange = () => {
    settings.rows = Number(rows.value);
    phases.edit("panel.rows", settings.rows);
    rowsChanged();
  };
  const colourOf = phaseColours(content.phaseColours);
  const key = ["+", "+i", "−", "−i"].map((label, quarter) => {
    const style = `background:${colourOf((quarter * Math.PI) / 2)};rotate:${-90 * quarter}deg`;
    return html("span", {}, html("i", { class: "swatch", style }), label);
  });
  const meaning = html("span");
  const isLarge = content.words.some((word) => word.rowCount > ROW_CHOICES[0]);
  const element = html(
    "section",
    { class: "views" },
    html(
      "div",
      { class: "buttons" },
      html(
        "div",
        { class: "modes", role: "group", "aria-label": "What the heatmaps show" },
        ...modes,
      ),
      button("Pin these phases", () => phases.pin()),
      ...(isLarge ? [html("label", {}, "Rows", rows)] : []),
    ),
    html("p", { class: "legend" }, ...key, meaning),
  );

  let shown = "";
  function draw() {
    if (shown === settings.mode) return;
    shown = settings.mode;
    MODES.forEach(([mode, , text], index) => {
      set(modes[index], { "aria-pressed": String(mode === shown) });
      if (mode === shown) write(meaning, `${text} Rows are kets, columns are bras.`);
    });
    const isSigned = shown === "real" || shown === "imaginary";
    key.forEach(
      (entry, quarter) => (entry.hidden = shown === "magnitude" || (isSigned && quarter % 2 === 1)),
    );
  }
  return { element, draw };
}
