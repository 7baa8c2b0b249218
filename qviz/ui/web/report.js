/** Hands Python's reports to the tab. The first of each redraw also shows Undo and Redo. */

import { button, html, tab, write } from "./dom.js";

const UNSAVED =
  "This browser's storage is full or blocked, so your homework is not being saved. " +
  "Download your answer sheet from the Lessons page before you close this tab.";

/** @param {ShadowRoot} parent */
function createBar(parent) {
  const title = html("h1", {}, "qviz");
  const leave = button("× Leave the lesson", () => tab().leaveLesson());
  const undo = button("↶ Undo", () => tab().move(-1), { "aria-label": "Undo" });
  const redo = button("↷ Redo", () => tab().move(1), { "aria-label": "Redo" });
  const note = html("p", { role: "status" });
  const loss = html("p", { role: "alert", popover: "manual" });
  parent.append(
    html("div", { class: "bar" }, html("div", {}, title, leave), undo, redo),
    note,
    loss,
  );

  onkeydown = (event) => {
    const isTyping = event.composedPath()[0] instanceof HTMLTextAreaElement;
    const isInBox = isTyping || event.composedPath()[0] instanceof HTMLInputElement;
    if (isInBox || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    (event.shiftKey ? redo : undo).click();
  };
  tab().changed = () => {
    const { steps, kept, isAway } = tab();
    const inLesson = Boolean(steps.current?.inLesson);
    title.toggleAttribute("hidden", inLesson);
    leave.toggleAttribute("hidden", !inLesson);
    undo.toggleAttribute("disabled", isAway || !(steps.canUndo || tab().discard));
    redo.toggleAttribute("disabled", isAway || !steps.canRedo);
    write(note, isAway ? "Reconnecting. What you type or turn will be kept." : limitOf(steps));
    write(loss, kept.isUnsaved ? UNSAVED : "");
    if (loss.isConnected) loss.togglePopover?.(kept.isUnsaved);
  };
  tab().changed();
}

/** @param {import("./steps.js").Steps} steps */
function limitOf({ stored }) {
  if (stored === Infinity) return "";
  return stored
    ? `The browser has room for only ${stored} of your steps; a reload would drop the others.`
    : "The browser keeps nothing for this site, so a reload leaves only what the link holds.";
}

/** @param {import("./dom.js").Component<import("./tab.js").Report>} component */
export function report({ data, parentElement }) {
  if (!tab()) return;
  if (!data.isFinal && !parentElement.querySelector(".bar")) createBar(parentElement);
  tab().receive(data);
}
