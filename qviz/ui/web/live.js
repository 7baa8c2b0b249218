/** The live panel as a Streamlit component. */

import { createPanel } from "./live/panel.js";

/**
 * `revision` changes only when the phases were set by something other than this panel, so an
 * echo of the panel's own phases never moves a dial.
 * @typedef {object} Data
 * @property {import("./live/maths.js").Content} content
 * @property {number[]} phases
 * @property {number} revision
 * @property {string[]} hidden
 */

/** @type {WeakMap<ShadowRoot, {panel: ReturnType<typeof createPanel>, revision?: number}>} */
const mounted = new WeakMap();

/** @param {import("./dom.js").Component<Data>} component */
export default function show({ data, parentElement, setStateValue }) {
  const state = mounted.get(parentElement) ?? {
    panel: createPanel(parentElement, (phases) =>
      setStateValue("turned", { phases, at: Date.now() }),
    ),
  };
  mounted.set(parentElement, state);
  state.panel.frame.dataset.hidden = data.hidden.join(" ");
  state.panel.update(data.content, data.revision === state.revision ? null : data.phases);
  state.revision = data.revision;
  return () => {
    mounted.delete(parentElement);
    state.panel.close();
    state.panel.frame.remove();
  };
}
