/** Two fixes to Streamlit's lists of choices. */

/** @param {Event} event */
const listOf = ({ target }) =>
  target instanceof HTMLInputElement && target.role === "combobox" ? target : null;
/** @param {string} type @param {(event: Event) => void} listener */
const listen = (type, listener) => addEventListener(type, listener, true);

/**
 * Streamlit's lists start afresh at the letter after their value has been typed out, so "cattle"
 * over "cat" would become "tle". Showing the list an empty box for an instant keeps it typing.
 */
export function keepTypingInLists() {
  const { set } = /** @type {PropertyDescriptor} */ (
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")
  );
  /** The list's value, from the first letter typed until a choice is made. @type {string | null} */
  let chosen = null;
  let isPastChosen = false;

  listen("beforeinput", (event) => {
    const value = listOf(event)?.value ?? null;
    isPastChosen = chosen !== null && value === chosen;
    chosen ??= value;
  });
  listen("input", (event) => {
    const box = listOf(event);
    if (!box || !isPastChosen) return;
    isPastChosen = false;
    const { value, selectionStart, selectionEnd } = box;
    set?.call(box, ""); // React hears only of values that pass its own setter by
    box.dispatchEvent(new Event("input", { bubbles: true }));
    set?.call(box, value);
    box.setSelectionRange(selectionStart, selectionEnd);
  });
  for (const type of ["pointerdown", "focusout", "keydown"]) {
    listen(type, (event) => {
      const isChoice = !(event instanceof KeyboardEvent) || ["Enter", "Escape"].includes(event.key);
      if (isChoice && event.isTrusted) chosen = null; // the list fakes a focusout at each letter
    });
  }
}

/**
 * Streamlit does not report the choice of the value that a list already shows. But that value may
 * have been only the app's guess.
 * @param {(key: string) => void} report takes the end of the list's key
 */
export function hearRepeatedChoices(report) {
  /** The list that has the focus, and what it showed then. @type {HTMLInputElement | null} */
  let list = null;
  let shown = "";

  /** @param {string | null | undefined} choice */
  function heard(choice) {
    const key = list?.closest("[class*=st-key-]")?.className.match(/st-key-\S*-(\w+)/)?.[1];
    if (key && choice?.trim() === shown) report(key);
  }
  listen("focusin", (event) => {
    const box = listOf(event);
    if (box && box !== list) [list, shown] = [box, box.value];
  });
  listen("keydown", (event) => {
    if (!listOf(event) || Reflect.get(event, "key") !== "Enter") return;
    const option = document.getElementById(list?.getAttribute("aria-activedescendant") ?? "");
    heard(option?.textContent ?? list?.value);
  });
  listen("pointerup", ({ target }) => {
    if (target instanceof Element) heard(target.closest("[role=option]")?.textContent);
  });
}
