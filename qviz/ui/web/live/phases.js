/** The panel's one piece of shared state: the phases, with gestures and play. */

import { TURN, wrap } from "./maths.js";

const SNAP = Math.PI / 12;
const FINE = Math.PI / 180;
const SWEEP_MS = 8000;
const KEY_PAUSE_MS = 300;

export class Phases {
  /** @type {number[]} */
  values = [];
  /** @type {number[] | null} */
  pinned = null;
  fine = false;
  /** The dial that Play sweeps. */
  chosen = 0;
  playing = false;
  #isMoving = false;
  #keyedAt = -Infinity;
  #frame = 0;

  /**
   * @param {() => void} changed called for every movement
   * @param {import("./panel.js").Edit} edit called when a gesture ends
   */
  constructor(changed, edit) {
    this.changed = changed;
    this.edit = edit;
  }

  /** Take phases from outside, unless that would pull a dial from the hand. @param {number[]} values */
  adopt(values) {
    if (values.length !== this.values.length) {
      this.#halt();
      [this.#isMoving, this.chosen] = [false, 0];
    } else if (this.#isMoving) {
      return;
    }
    this.values = values;
    this.changed();
  }

  /** @param {boolean} shift */
  step(shift) {
    return this.fine || shift ? FINE : SNAP;
  }

  /**
   * @param {number} phase
   * @param {boolean} shift
   */
  snap(phase, shift) {
    return wrap(Math.round(phase / this.step(shift)) * this.step(shift));
  }

  /** Part of a gesture. @param {number[]} values */
  move(values) {
    this.#halt();
    this.#isMoving = true;
    this.values = values;
    this.changed();
  }

  /**
   * @param {number} slot
   * @param {number} phase
   */
  with(slot, phase) {
    return this.values.map((value, index) => (index === slot ? phase : value));
  }

  /** End the gesture. */
  settle(how = {}) {
    this.#halt();
    if (this.#isMoving) this.edit("phases", this.values, how);
    this.#isMoving = false;
    this.changed();
  }

  /** A run of key presses is one step. */
  settleKey() {
    const continues = performance.now() < this.#keyedAt + KEY_PAUSE_MS;
    this.#keyedAt = performance.now();
    this.settle({ pause: KEY_PAUSE_MS, continues });
  }

  pin() {
    this.pinned = this.values;
    this.edit("panel.pinned", this.pinned);
    this.changed();
  }

  /** @param {number[]} values */
  jump(values) {
    this.move(values);
    this.settle();
  }

  /** @param {boolean} stepwise for those who have asked for less motion */
  togglePlay(stepwise) {
    const [slot, start] = [this.chosen, this.values[this.chosen]];
    if (this.playing) return this.jump(this.with(slot, this.snap(start, false)));
    if (stepwise) return this.jump(this.with(slot, this.snap(start + SNAP, false)));
    const began = performance.now();
    const sweep = () => {
      this.move(this.with(slot, wrap(start + (TURN * (performance.now() - began)) / SWEEP_MS)));
      this.playing = true;
      this.#frame = requestAnimationFrame(sweep);
    };
    sweep();
  }

  #halt() {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
  }
}
