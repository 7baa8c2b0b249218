/** The text box. It reports after a pause in typing, and a reply never moves its cursor. */

import { html, write } from "./dom.js";

/**
 * `revision` changes only when Python has replaced the text.
 * @typedef {{text: string, revision: number, limit: number, pause: number}} Text
 */

const STORED = "qviz typed texts";
const TEXTS_STORED = 10;

/** The texts typed in this tab, oldest first. @returns {string[]} */
const stored = () => JSON.parse(sessionStorage.getItem(STORED) ?? "[]");

/**
 * @param {string} before the text that was edited
 * @param {string} after
 */
function store(before, after) {
  const others = stored().filter((text) => text !== before && text !== after);
  sessionStorage.setItem(STORED, JSON.stringify([...others, after].slice(-TEXTS_STORED)));
}

/** @type {WeakMap<ShadowRoot, (component: import("./dom.js").Component<Text>) => void>} */
const editors = new WeakMap();

/** @param {import("./dom.js").Component<Text>} component */
function createEditor(component) {
  const box = html("textarea", {
    "aria-label": "Your sentences",
    placeholder: "Type a few sentences.\n\nA blank line starts a new document.",
    spellcheck: "false",
  });
  const refusal = html("p", { role: "alert" });
  component.parentElement.append(box, refusal);
  let { revision, text: edited } = component.data;
  /** @type {number | undefined} */
  let waiting;

  function send() {
    if (waiting === undefined) return;
    clearTimeout(waiting);
    waiting = undefined;
    const [length, limit] = [[...box.value].length, component.data.limit];
    write(
      refusal,
      length <= limit
        ? ""
        : `The box takes ${limit.toLocaleString("en")} characters and this text has ` +
            `${length.toLocaleString("en")}; shorten it, or upload it as a file.`,
    );
    if (length > limit) return;
    component.setStateValue("edit", { text: box.value, revision, at: Date.now() });
    store(edited, box.value);
    edited = box.value;
  }

  box.value = component.data.text;
  box.onblur = send;
  box.oninput = () => {
    clearTimeout(waiting);
    waiting = setTimeout(send, component.data.pause);
  };
  // After a reload, what was typed in this tab returns among the earlier texts.
  const earlier = stored().filter((text) => text !== box.value);
  if (earlier.length) component.setStateValue("earlier", earlier);

  return (/** @type {typeof component} */ next) => {
    component = next;
    if (next.data.revision === revision) return;
    send(); // under the old revision, so Python keeps it as an earlier text
    revision = next.data.revision;
    box.value = edited = next.data.text;
    write(refusal, "");
  };
}

/** @param {import("./dom.js").Component<Text>} component */
export default function show(component) {
  const update = editors.get(component.parentElement);
  if (update) update(component);
  else editors.set(component.parentElement, createEditor(component));
}
