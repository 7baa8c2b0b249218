/** A picture drawn in Python, with clicks on its parts and buttons that save it. */

import { html } from "./dom.js";
import { frozen, savers } from "./export.js";

/**
 * Either `svg`, which qviz.figures.svg has escaped, or the selector of a Plotly chart.
 * @typedef {{svg?: string, chart?: string, name: string, downloads: boolean}} Figure
 */

/** @param {import("./dom.js").Component<Figure>} component */
export default function show({ data, parentElement, setTriggerValue }) {
  const focused = parentElement.activeElement?.getAttribute("data-pick");
  const frame = html("div", { class: "frame" });
  if (data.svg) {
    frame.append(new DOMParser().parseFromString(data.svg, "image/svg+xml").documentElement);
  }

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
  // Measuring waits for the frame, so that many figures cost one layout and not one each.
  requestAnimationFrame(() => {
    if (frame.scrollWidth <= frame.clientWidth) return;
    frame.tabIndex = 0;
    const [target, box] = [frame.querySelector("#target"), frame.getBoundingClientRect()];
    if (target) frame.scrollLeft += target.getBoundingClientRect().x - box.x - box.width / 2;
  });

  for (const part of /** @type {NodeListOf<SVGElement>} */ (
    frame.querySelectorAll("[data-pick]")
  )) {
    part.onclick = () => setTriggerValue("pick", part.dataset.pick);
    part.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      setTriggerValue("pick", part.dataset.pick);
    };
    if (part.dataset.pick === focused) part.focus({ preventScroll: true });
  }
}
