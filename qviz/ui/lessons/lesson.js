/** Scrolls the lesson to what is new in it. It stands at the lesson's end, and shows nothing. */

let [lastStep, lastStage] = ["", ""];

/** @param {import("../drawing/dom.js").Component<{step: string, stage: string}>} component */
export function lesson({ data: { step, stage } }) {
  const [isNewStep, isNewStage] = [step !== lastStep, stage !== lastStage];
  [lastStep, lastStage] = [step, stage];
  const pane = document.querySelector('[data-testid="stSidebarContent"]');
  if (!pane || !(isNewStep || isNewStage)) return;
  if (isNewStep) document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  if (isNewStep || !stage) return pane.scrollTo(0, 0);

  requestAnimationFrame(() => {
    const start = pane.querySelector(`.st-key-stage-${stage}`);
    const box = pane.querySelector(".st-key-text");
    const end = box?.clientHeight ? box : pane.querySelector(".st-key-lesson");
    if (!start || !end) return;
    const [room, first, last] = [pane, start, end].map((node) => node.getBoundingClientRect());
    // As far as shows the text box, but never so far that the new part's first line is lost.
    const down = Math.min(Math.max(last.bottom - room.bottom + 8, 0), first.top - room.top - 8);
    pane.scrollBy(0, down);
  });
}
