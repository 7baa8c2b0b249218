/** A text box. It reports after a pause in typing, and a reply never moves its cursor. */

import { html, tab, write } from "../drawing/dom.js";

/**
 * @typedef {object} Data
 * @property {Record<string, string>} values the one field that it edits
 * @property {number} applied
 * @property {string} label
 * @property {string} [placeholder]
 * @property {number} [limit]
 * @property {number} pause
 */

// Typing on, with no longer a break than this, is one step for Undo.
const RUN_MS = 1500;

/** @type {WeakMap<ShadowRoot, (data: Data) => void>} */
const editors = new WeakMap();

/** @param {import("../drawing/dom.js").Component<Data>} component */
function createEditor({ parentElement, data }) {
  const { label, placeholder = "", limit = Infinity, pause } = data;
  const [field] = Object.keys(data.values);
  const box = html("textarea", { "aria-label": label, placeholder, spellcheck: "false" });
  const refusal = html("p", { role: "alert" });
  parentElement.append(box, refusal);
  /** The view's text, which the box holds too unless it is overfull. @type {string | undefined} */
  let text;
  let last = { growth: 0, at: 0 };
  let wasInterrupted = false;

  function discard() {
    box.value = text ?? "";
    write(refusal, "");
    tab().hold(null);
  }

  // Streamlit's dialog about a lost connection takes the focus, and does not give it back.
  box.onblur = ({ relatedTarget }) => {
    wasInterrupted = relatedTarget instanceof Element && !!relatedTarget.closest("[role=dialog]");
  };

  box.oninput = (event) => {
    const { timeStamp, data: typed } = /** @type {InputEvent} */ (event);
    const length = [...box.value].length;
    write(
      refusal,
      length <= limit
        ? ""
        : `The box takes ${limit.toLocaleString("en")} characters and this text has ` +
            `${length.toLocaleString("en")}; shorten it, or upload it as a file.`,
    );
    tab().hold(length > limit ? discard : null);
    if (length > limit) return;
    // A letter that replaces a selection starts a run of typing too.
    const growth = typed?.length === 1 ? 1 : box.value.length - (text ?? "").length;
    const continues =
      Math.abs(growth) === 1 && growth === last.growth && timeStamp < last.at + RUN_MS;
    [text, last] = [box.value, { growth, at: timeStamp }];
    tab().edit(field, text, { pause, continues });
  };

  return (/** @type {Data} */ data) => {
    if (wasInterrupted && document.activeElement === document.body) box.focus();
    const shown = tab().shown(data)[field];
    if (shown === text) return;
    text = shown;
    discard();
  };
}

/** @param {import("../drawing/dom.js").Component<Data>} component */
export function editor(component) {
  const update = editors.get(component.parentElement) ?? createEditor(component);
  editors.set(component.parentElement, update);
  update(component.data);
}
