/** A lesson on a static page. site.py writes its text. */

import { html, write } from "../drawing/dom.js";
import { check } from "./goals.js";
import { createScene, pageData } from "./scene.js";

/**
 * @typedef {object} Step
 * @property {import("./scene.js").Scene} before
 * @property {import("./scene.js").Scene | null} after
 * @property {boolean} isLive whether the dials can do its task
 * @property {number} [answer]
 * @property {import("./goals.js").Goals | null} [goals]
 */

/** @param {Element} section @param {Step} step */
function start(section, { before, after, isLive, answer, goals }) {
  const find = (/** @type {string} */ name) =>
    /** @type {HTMLElement} */ (section.querySelector(`[data-${name}]`));
  const [first, second, task] = ["shot=before", "shot=after", "task"].map(find);

  /** @param {HTMLElement} shot @param {import("./scene.js").Scene} scene */
  function show(shot, scene) {
    shot.hidden = false;
    shot.querySelector(":scope > .down-page")?.remove();
    const stage = createScene(shot, scene);
    if (!goals) return;
    const draw = () => {
      const { passed, lines } = check(goals, before.values, stage.dials);
      const said = lines.map((line) => html("p", { class: "aside" }, line));
      if (passed) said.push(html("p", { class: "callout" }, "Solved."));
      if (shot.hidden || find("verdict").textContent === said.map((p) => p.textContent).join(""))
        return;
      find("verdict").replaceChildren(...said);
      task.hidden &&= !passed;
    };
    stage.frames.add({ draw });
  }

  /** If the task only turns dials, its result replaces the figure. Otherwise it appears below. */
  function finish() {
    task.hidden = false;
    if (after) show(isLive ? first : second, after);
  }

  // With no scripts, a step can still be read, and offers nothing to press.
  task.hidden = true;
  for (const each of section.querySelectorAll("button")) each.disabled = false;
  show(first, before);
  find("do")?.addEventListener("click", finish);
  const choices = [...section.querySelectorAll("button[data-choice]")];
  choices.forEach((choice, guess) =>
    choice.addEventListener("click", () => {
      for (const each of choices) each.toggleAttribute("disabled", true);
      choice.ariaPressed = "true";
      if (guess === answer) write(find("outcome"), "You were right.");
      task.hidden = false;
      if (!isLive) finish();
    }),
  );
}

const sections = document.querySelectorAll(".step");
/** @type {Step[]} */ (pageData()).forEach((step, at) => start(sections[at], step));
