/** The live panel as a Streamlit component. */

import { tab } from "./dom.js";
import { createPanel } from "./live/panel.js";

/**
 * @typedef {object} Data
 * @property {import("./live/maths.js").Content} content
 * @property {import("./live/panel.js").Values} values
 * @property {number} applied
 * @property {string[]} hidden
 */

/** @type {WeakMap<ShadowRoot, ReturnType<typeof createPanel>>} */
const mounted = new WeakMap();

/** @param {import("./dom.js").Component<Data>} component */
export default function show({ data, parentElement }) {
  const panel =
    mounted.get(parentElement) ?? createPanel(parentElement, (...edit) => tab().edit(...edit));
  mounted.set(parentElement, panel);
  panel.frame.dataset.hidden = data.hidden.join(" ");
  panel.update(data.content, tab().shown(data));
  return () => {
    mounted.delete(parentElement);
    panel.close();
    panel.frame.remove();
  };
}
