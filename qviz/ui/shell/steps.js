/** The tab's history of views, for Undo and Redo. It lives in sessionStorage, if it may. */

import { load, store } from "./storage.js";

/**
 * A view is a few packed parts, which only Python reads. Steps share the parts that they agree on.
 * @typedef {{parts: string[], inLesson: boolean}} Step
 */

const STORED = "qviz steps";
const MAX_STEPS = 1000;

export class Steps {
  /** @type {Step[]} */
  #steps;
  /** @type {number} */
  #at;
  /** @type {Record<string, string>} */
  #parts;
  /** How many of the steps would survive a reload. */
  stored = Infinity;
  #saved = "";

  constructor() {
    const { steps = [], at = -1, parts = {} } = load("sessionStorage", STORED);
    [this.#steps, this.#at, this.#parts] = [steps, at, parts];
  }

  /** @returns {Step | undefined} */
  get current() {
    return this.#steps[this.#at];
  }

  get canUndo() {
    return this.#at > 0;
  }

  get canRedo() {
    return this.#at < this.#steps.length - 1;
  }

  /** @param {string[]} ids */
  contents(ids) {
    return Object.fromEntries(ids.map((id) => [id, this.#parts[id]]));
  }

  /** @param {Record<string, string>} parts */
  learn(parts) {
    Object.assign(this.#parts, parts);
  }

  /** A change after Undo does not wipe out what was undone: that stays, further back. @param {Step} step */
  add(step) {
    const steps = [...this.#steps, ...(this.canRedo ? [this.#steps[this.#at]] : []), step];
    this.#steps = steps.slice(-MAX_STEPS);
    this.#at = this.#steps.length - 1;
  }

  /** The current step, worked out further or on another page. @param {Step} step */
  amend(step) {
    this.#steps[this.#at] = step;
  }

  /** @param {number} by */
  move(by) {
    if (this.#steps[this.#at + by]) this.#at += by;
  }

  /** The last step outside a lesson. */
  beforeLesson() {
    return this.#steps.slice(0, this.#at).findLast((step) => !step.inLesson);
  }

  /** Store all steps, or else those nearest the current one. @param {string[]} needed parts to hold on to */
  save(needed) {
    const partsOf = (/** @type {Step[]} */ steps) => steps.flatMap((step) => step.parts);
    this.#parts = this.contents([...needed, ...partsOf(this.#steps)]);
    const state = JSON.stringify([this.#at, this.#steps]);
    if (state === this.#saved) return;
    this.#saved = state;
    // Each try costs as much as it stores, so a full store is not offered everything again.
    const most = Math.min(this.#steps.length, 2 * this.stored + 1);
    for (let reach = most; reach > 0; reach = Math.floor(reach * 0.7)) {
      const first = Math.max(this.#at + 1 - reach, 0);
      const steps = this.#steps.slice(first, this.#at + reach);
      const parts = this.contents(partsOf(steps));
      this.stored = steps.length < this.#steps.length ? steps.length : Infinity;
      if (store("sessionStorage", STORED, { steps, at: this.#at - first, parts })) return;
    }
    this.stored = 0;
    store("sessionStorage", STORED, {}); // an older history would reopen an older view
  }
}
