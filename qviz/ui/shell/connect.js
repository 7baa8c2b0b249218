/** The component whose state carries the tab's messages to Python. */

import { tab } from "../drawing/dom.js";
import { isInForeignFrame } from "./files.js";
import { Tab } from "./tab.js";

/** @param {import("../drawing/dom.js").Component<{pages: string[]}>} component */
export function connect({ data, parentElement, setStateValue }) {
  // Streamlit calls this again when the theme changes.
  document.documentElement.dataset.theme = getComputedStyle(parentElement.host).colorScheme;
  const place = { isInForeignFrame: isInForeignFrame() };
  const transmit = (/** @type {object} */ message) =>
    setStateValue("message", { ...message, ...place });
  Object.assign(window, { qvizTab: tab() ?? new Tab(data.pages, transmit) });
}
