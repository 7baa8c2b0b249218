/** The live panel: its parts, and one redraw for each display frame in which something moved. */

import { html } from "../dom.js";
import { createDials } from "./dials.js";
import { themeOf } from "./drawing.js";
import { createHeatmap } from "./heatmap.js";
import { createLandscape } from "./landscape.js";
import { evaluate } from "./maths.js";
import { Phases } from "./phases.js";
import { createPhasors } from "./phasors.js";
import { createSimilarity } from "./similarity.js";
import { createViews } from "./views.js";

/**
 * @typedef {import("./maths.js").Content} Content
 * @typedef {import("../tab.js").Tab["edit"]} Edit
 * @typedef {{
 *   phases: number[],
 *   "panel.mode"?: import("./heatmap.js").Mode,
 *   "panel.rows"?: number,
 *   "panel.axes"?: number[],
 *   "panel.pinned"?: number[],
 * }} Values the part of the view that the panel edits
 * @typedef {object} Part
 * @property {HTMLElement} element
 * @property {(theme: import("./drawing.js").Theme) => void} [layOut]
 * @property {(value: import("./maths.js").Value) => void} draw
 */

const REMARK =
  "Phases only rescale and rotate whole rows and columns, and turning all dials together changes " +
  "nothing. The cells are coefficients: the kets along the edge can overlap, so the diagonal " +
  "alone need not add up to 1.";

/**
 * @param {ParentNode} parent
 * @param {Edit} edit called when the user has changed one of the values
 */
export function createPanel(parent, edit) {
  const root = html("div", { class: "panel" });
  const frame = html("div", { class: "frame" }, root);
  parent.append(frame);
  const phases = new Phases(schedule, edit);
  /** @type {import("./heatmap.js").Settings & {axes: number[]}} */
  const settings = { mode: "phase", rows: 8, axes: [] };
  /** @type {Content} */
  let content;
  /** @type {ReturnType<typeof createDials>} */
  let dials;
  /** @type {Record<string, Part>} */
  const parts = {};
  let [isScheduled, laidOutFor] = [false, ""];

  function schedule() {
    if (isScheduled) return;
    isScheduled = true;
    requestAnimationFrame(draw);
  }

  function draw() {
    isScheduled = false;
    const value = evaluate(content, phases.values);
    if (laidOutFor) for (const part of Object.values(parts)) part.draw(value);
  }

  function layOut(force = false) {
    if (!frame.clientWidth) return;
    const theme = themeOf(root);
    const key = JSON.stringify([frame.clientWidth, innerHeight, devicePixelRatio, theme]);
    if (key === laidOutFor && !force) return;
    laidOutFor = key;
    for (const part of Object.values(parts)) part.layOut?.(theme);
    draw();
  }

  /** @param {Record<string, Part>} replacements */
  function install(replacements) {
    for (const [name, part] of Object.entries(replacements)) {
      if (parts[name]) parts[name].element.replaceWith(part.element);
      else root.append(part.element);
      parts[name] = part;
    }
  }

  const heatmaps = () => ({
    first: createHeatmap(content, 0, phases, settings),
    second: createHeatmap(content, 1, phases, settings),
  });

  /** @param {Content} next */
  function rebuild(next) {
    const names = (/** @type {Content | undefined} */ each) =>
      JSON.stringify(each?.clusters.map(({ name }) => name));
    // The dials outlive a change of words or text, which may arrive in the middle of a drag.
    if (names(next) !== names(content)) install({ dials: (dials = createDials(next, phases)) });
    content = next;
    dials.describe(content);
    root.classList.toggle("many-dials", content.clusters.length > 4);
    install({
      phasors: createPhasors(content, phases),
      similarity: createSimilarity(content, phases),
      views: createViews(content, phases, settings, () => {
        install(heatmaps());
        layOut(true);
      }),
      ...heatmaps(),
      landscape: createLandscape(content, phases, settings),
      remark: { element: html("p", { class: "remark" }, REMARK), draw() {} },
    });
  }

  // Laying out inside the observer's own callback would resize what it observes.
  const observer = new ResizeObserver(() => requestAnimationFrame(() => layOut()));
  observer.observe(frame);
  document.fonts.ready.then(() => layOut(true));

  return {
    frame,
    layOut,
    /**
     * @param {Content} next
     * @param {Values} values
     */
    update(next, values) {
      const [rows, axes] = [values["panel.rows"] ?? 8, [...(values["panel.axes"] ?? [])]];
      const isRearranged = rows !== settings.rows || String(axes) !== String(settings.axes);
      Object.assign(settings, { mode: values["panel.mode"] ?? "phase", rows, axes });
      const pinned = values["panel.pinned"];
      phases.pinned = pinned?.length === values.phases.length ? pinned : null;
      phases.adopt(values.phases);
      const isNew = isRearranged || next.stamp !== content?.stamp;
      if (isNew) rebuild(next);
      layOut(isNew);
    },
    close() {
      observer.disconnect();
      phases.settle();
    },
  };
}
