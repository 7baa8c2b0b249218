/** The component whose state carries the tab's messages to Python. */

import { tab } from "./dom.js";
import { Tab } from "./tab.js";

/** @param {import("./dom.js").Component<{pages: string[]}>} component */
export default function show({ data, setStateValue }) {
  const transmit = (/** @type {object} */ message) => setStateValue("message", message);
  Object.assign(window, { qvizTab: tab() ?? new Tab(data.pages, transmit) });
}
