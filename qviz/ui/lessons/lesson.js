/** Fits a step's figures to the window, and scrolls its prose to what is new. It shows nothing. */

const LARGEST_ZOOM = 1.4;
const SMALLEST_TYPE = 18; // in pixels; a figure with larger type may shrink to fit
const NARROWEST_REMS = 32; // that a zoomed figure still has for its layout
const root = document.documentElement;
const part = (/** @type {string} */ id) => document.querySelector(`[data-testid="${id}"]`);

let [lastStep, lastStage, zoom, isFitted] = ["", "", 1, false];

/** Takes the largest zoom, up to `most`, at which the page needs no scrolling. */
function fit(/** @type {number} */ most) {
  const page = part("stMain");
  if (!page || !document.querySelector(".st-key-lesson")) return;
  const rem = parseFloat(getComputedStyle(root).fontSize);
  const least = Math.min(1, SMALLEST_TYPE / rem);
  zoom = Math.min(most, Math.max(1, page.clientWidth / rem / NARROWEST_REMS));
  for (; ; zoom = Math.max(least, zoom - 0.05)) {
    root.style.setProperty("--figure-zoom", zoom.toFixed(2));
    for (const { shadowRoot } of page.querySelectorAll(".stBidiComponent, .stBidiComponent *"))
      for (const frame of shadowRoot?.querySelectorAll(".frame, .parse") ?? [])
        frame.dispatchEvent(new Event("zoom"));
    if (zoom <= least || page.scrollHeight <= page.clientHeight) return;
  }
}

// Within a step the zoom only falls, and never during a drag, so that figures do not jump about.
const growth = new ResizeObserver(() =>
  requestAnimationFrame(() => root.hasAttribute("data-turned") || fit(zoom)),
);
// The last step's figures stay on the page until the redraw is over.
new MutationObserver(() => {
  if (isFitted || root.dataset.qviz !== "at rest") return;
  isFitted = true;
  fit(LARGEST_ZOOM);
}).observe(root, { attributeFilter: ["data-qviz"] });
addEventListener("resize", () => fit(LARGEST_ZOOM));

/** @param {import("../drawing/dom.js").Component<{step: string, stage: string}>} component */
export function lesson({ data: { step, stage } }) {
  const [isNewStep, isNewStage] = [step !== lastStep, stage !== lastStage];
  [lastStep, lastStage] = [step, stage];
  const [prose, figures] = [part("stSidebarContent"), part("stMainBlockContainer")];
  if (!prose || !figures || !(isNewStep || isNewStage)) return;
  if (isNewStep) {
    isFitted = false;
    fit(LARGEST_ZOOM);
    growth.observe(figures);
    part("stMain")?.scrollTo(0, 0);
  }
  if (!stage) return prose.scrollTo(0, 0);

  requestAnimationFrame(() => {
    const start = prose.querySelector(`.st-key-stage-${stage}`);
    if (!start) return;
    // Scroll towards the end, but keep the first line of the new part in view.
    prose.scrollBy(0, start.getBoundingClientRect().top - prose.getBoundingClientRect().top - 8);
  });
}
