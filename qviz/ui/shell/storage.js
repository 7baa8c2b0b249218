/** What the browser stores: each tab's or frame's own history, and the homework that they share. */

export const KEPT = "qviz kept";
const SPARE = "qviz kept here";

/** Frames of one page share their sessionStorage, so each adds its place to the key. */
function placeOf(/** @type {Window} */ frame) {
  let place = "";
  for (; frame !== frame.parent; frame = frame.parent) {
    const siblings = Array.from({ length: frame.parent.length }, (_, at) => frame.parent[at]);
    place += ` ${siblings.indexOf(frame)}`;
  }
  return place;
}

const PLACE = { sessionStorage: placeOf(window), localStorage: "" };

/**
 * Site data may be blocked or full, and the app works without it.
 * @param {keyof PLACE} storage
 * @param {string} key
 */
export function load(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key + PLACE[storage]) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {keyof PLACE} storage
 * @param {string} key
 * @param {object} value
 */
export function store(storage, key, value) {
  try {
    window[storage].setItem(key + PLACE[storage], JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

const shared = () => JSON.stringify(load("localStorage", KEPT));

/**
 * Another tab's values, with what this one has changed but could not save. What it erased stays so.
 * @param {any} before @param {any} ours @param {any} theirs @returns {unknown}
 */
function merged(before, ours, theirs) {
  const isErased = before !== undefined && theirs === undefined;
  if (isErased || JSON.stringify(ours) === JSON.stringify(before)) return theirs;
  if (!(ours instanceof Object && theirs instanceof Object)) return ours;
  const keys = Object.keys({ ...theirs, ...ours });
  return Object.fromEntries(
    keys.map((key) => [key, merged(before?.[key], ours[key], theirs[key])]),
  );
}

/** The values that outlast a visit, such as the answer sheet. */
export class Kept {
  /** As JSON: this tab's values, and what localStorage held when the tab last read or wrote it. */
  #ours = "";
  #seen = "";

  constructor() {
    const { ours = "{}", seen = "{}" } = load("sessionStorage", SPARE);
    [this.#ours, this.#seen] = [ours, seen];
  }

  /** Whether closing the tab would lose some of them. */
  get isUnsaved() {
    return this.#ours !== this.#seen;
  }

  /** Whether another tab has changed them since. */
  get isOutdated() {
    return ![this.#seen, "{}"].includes(shared());
  }

  recall() {
    if (this.isOutdated) {
      const [before, ours, theirs] = [this.#seen, this.#ours, shared()].map((x) => JSON.parse(x));
      [this.#ours, this.#seen] = [JSON.stringify(merged(before, ours, theirs)), shared()];
    }
    return JSON.parse(this.#ours);
  }

  /** If localStorage is full, a spare copy at least outlasts a reload. @param {object} values */
  save(values) {
    this.#ours = JSON.stringify(values);
    if (!this.isUnsaved) return;
    if (store("localStorage", KEPT, values)) this.#seen = this.#ours;
    store("sessionStorage", SPARE, this.isUnsaved ? { ours: this.#ours, seen: this.#seen } : {});
  }
}
