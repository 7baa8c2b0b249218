/** A picture drawn in Python, with clicks on its parts and buttons that save it. */

import { html } from "../drawing/dom.js";
import { frozen, savers } from "../drawing/saving.js";
import { fit } from "../drawing/layouts.js";

/**
 * Either SVGs that drawing/svg.py has escaped, widest first, or the selector of a Plotly chart.
 * @typedef {{layouts?: string[], chart?: string, name: string, downloads: boolean}} Figure
 */

/** @param {import("../drawing/dom.js").Component<Figure>} component */
export function figure({ data, parentElement, setTriggerValue }) {
  const focused = parentElement.activeElement?.getAttribute("data-pick");
  /** @type {HTMLElement} */
  const frame = parentElement.querySelector(".frame") ?? html("div", { class: "frame" });

  const layers = () => {
    const found = /** @type {NodeListOf<SVGSVGElement>} */ (
      data.chart
        ? document.querySelectorAll(`${data.chart} .main-svg`)
        : frame.querySelectorAll("svg")
    );
    return [...found].map(frozen);
  };
  const background = () => getComputedStyle(frame).getPropertyValue("--st-background-color");
  const tools = data.downloads ? [savers(data.name, layers, background)] : [];

  parentElement.querySelector(".figure")?.remove();
  parentElement.append(html("div", { class: "figure" }, frame, ...tools));
  if (!data.layouts) return;

  /** @param {MouseEvent | KeyboardEvent} event */
  const pick = (event) => {
    const part = /** @type {Element} */ (event.target).closest("[data-pick]");
    if (!part) return;
    event.preventDefault();
    setTriggerValue("pick", part.getAttribute("data-pick"));
  };
  frame.onclick = pick;
  frame.onkeydown = (event) => void (["Enter", " "].includes(event.key) && pick(event));
  fit(frame, data.layouts);
  /** @type {SVGElement | null} */
  const again = focused ? frame.querySelector(`[data-pick="${CSS.escape(focused)}"]`) : null;
  again?.focus({ preventScroll: true });
}
