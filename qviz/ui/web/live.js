/** The live figures in the app. This script is sent once; placed.js puts each frame on the page. */

import { html, tab } from "./dom.js";
import { createFrame } from "./live/frame.js";
import { Stage } from "./live/stage.js";

/**
 * The frame that has the dials also brings their values.
 * @typedef {import("./live/frame.js").Placed & {
 *   values?: import("./live/stage.js").Dials & import("./live/stage.js").Options,
 *   applied: number,
 * }} Sent
 */

/** @param {string} style */
function start(style) {
  const root = document.documentElement;
  const stage = new Stage((field, ...rest) => {
    if (field in stage.dials) root.toggleAttribute("data-turned", true);
    tab().edit(field, ...rest);
  });
  /** @type {WeakMap<ShadowRoot, ReturnType<typeof createFrame>>} */
  const frames = new WeakMap();

  // From the touch of a dial until Python has caught up, app.css dims all that Python draws.
  const mark = () => {
    const isWaiting = root.hasAttribute("data-turned") && root.dataset.qviz !== "at rest";
    root.toggleAttribute("data-turned", Boolean(stage.held) || isWaiting);
  };
  stage.frames.add({ draw: mark });
  new MutationObserver(mark).observe(root, { attributeFilter: ["data-qviz"] });

  return {
    /** @param {ShadowRoot} parent @param {Sent} sent */
    place(parent, { values, applied, ...placed }) {
      if (!frames.has(parent)) parent.append(html("style", {}, style));
      const frame = frames.get(parent) ?? createFrame(parent, stage);
      frames.set(parent, frame);
      if (values) stage.adopt(tab().shown({ values, applied }));
      frame.update(placed);
    },
    /** @param {ShadowRoot} parent */
    remove(parent) {
      frames.get(parent)?.close();
      frames.delete(parent);
    },
  };
}

/** @typedef {ReturnType<typeof start>} Live */

/** @param {import("./dom.js").Component<{style: string}>} component */
export default function load({ data }) {
  if (!Reflect.has(window, "qvizLive")) Reflect.set(window, "qvizLive", start(data.style));
  dispatchEvent(new Event("qviz live"));
}
