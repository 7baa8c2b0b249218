/** "Follow this sentence": the chain from a sentence to the similarity, one step at a time. */

import { button } from "../../drawing/dom.js";
import { lessMotion } from "../../drawing/drawing.js";

const GROWTH_MS = 1500;

/** @param {string} word */
const steps = (word) => [
  ["slots", `The neighbours of “${word}” fall into the slots of a ket. ∅ is an empty slot.`],
  ["arrows", "Each filled slot adds its dial's arrow. The grey sum is the ket's weight."],
  ["row", "The ket has a row and a column of ρ, which grow with its weight."],
  ["sum", "Where its document overlaps one of the other word's, it adds to the similarity."],
];

/** Fly a copy of each marked word from the sentence to its slot. @param {HTMLElement} line */
function fall(line) {
  const origin = line.getBoundingClientRect();
  const zoom = origin.width / line.offsetWidth; // lessons enlarge their figures
  line.querySelectorAll(".tree [data-slot]").forEach((word, order) => {
    const slot = line.querySelector(`.ket [data-slot="${word.getAttribute("data-slot")}"]`);
    const copy = /** @type {HTMLElement} */ (word.cloneNode(true));
    copy.className = "falling";
    line.append(copy);
    const frames = [word, slot ?? word].map((end) => {
      const { x, y } = end.getBoundingClientRect();
      const [across, down] = [x - origin.x, y - origin.y].map((each) => each / zoom);
      return { translate: `${across}px ${down}px`, opacity: 1 };
    });
    const timing = { duration: 900, delay: 300 + 250 * order, easing: "ease-in-out" };
    copy.animate(frames, timing).onfinish = () => copy.remove();
  });
}

/**
 * @param {import("../../drawing/stage.js").Stage} stage
 * @param {HTMLElement} caption
 * @param {string} resting what the caption says between times
 */
export function createFollower(stage, caption, resting) {
  /** @type {HTMLElement | null} */
  let followed = null;
  let growing = 0;

  /** @param {number | null} growth */
  function grow(growth) {
    stage.growth = growth;
    stage.changed();
  }

  function stop() {
    cancelAnimationFrame(growing);
    caption.replaceChildren(resting);
    caption.classList.remove("telling");
    if (!followed) return;
    delete followed.dataset.step;
    followed = null;
    grow(null);
    stage.point(null);
  }

  /**
   * @param {HTMLElement} line
   * @param {import("../../drawing/stage.js").Link} link
   * @param {string} word
   */
  function start(line, link, word) {
    const wasFollowed = followed === line;
    stop();
    if (wasFollowed) return;
    followed = line;
    stage.point(link);
    caption.classList.add("telling");
    /** @param {number} number */
    const show = (number) => {
      const [step, text] = steps(word)[number] ?? [];
      if (!step) return stop();
      line.dataset.step = step;
      const next = button(number < 3 ? "Next" : "Done", () => show(number + 1));
      caption.replaceChildren(`${number + 1}. ${text} `, next);
      cancelAnimationFrame(growing);
      grow(Number(number >= 2));
      next.focus({ preventScroll: true });
      if (lessMotion.matches) return;
      if (step === "slots") fall(line);
      const began = performance.now();
      const swell = () => {
        grow(Math.min((performance.now() - began) / GROWTH_MS, 1));
        if (stage.growth !== 1) growing = requestAnimationFrame(swell);
      };
      if (step === "row") swell();
    };
    show(0);
  }

  stop();
  return { start, stop };
}
