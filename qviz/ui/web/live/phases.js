/** The panel's one piece of shared state: the phases, with gestures, undo and play. */

import { TURN, wrap } from "./maths.js";

const SNAP = Math.PI / 12;
const FINE = Math.PI / 180;
const SWEEP_MS = 8000;
const KEY_PAUSE_MS = 300;
const UNDO_STEPS = 200;

export class Phases {
  /** @type {number[]} */
  values = [];
  /** @type {number[] | null} */
  pinned = null;
  fine = false;
  /** The dial that Play sweeps. */
  chosen = 0;
  playing = false;
  /** @type {number[][]} */
  #history = [];
  /** The phases before the gesture that is under way. @type {number[] | null} */
  #before = null;
  #timer = 0;
  #frame = 0;

  /**
   * @param {() => void} changed called for every movement
   * @param {(values: number[]) => void} settled called when a gesture ends
   */
  constructor(changed, settled) {
    this.changed = changed;
    this.settled = settled;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** Take phases from outside, unless that would pull a dial from the hand. @param {number[]} values */
  adopt(values) {
    if (values.length !== this.values.length) {
      this.#halt();
      [this.#history, this.#before, this.pinned, this.chosen] = [[], null, null, 0];
    } else if (this.#before) {
      return;
    } else if (values.some((value, slot) => value !== this.values[slot])) {
      this.#remember(this.values);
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
    this.#before ??= this.values;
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
  settle() {
    this.#halt();
    const before = this.#before;
    this.#before = null;
    if (before?.some((value, slot) => value !== this.values[slot])) this.#remember(before);
    if (before) this.settled(this.values);
    this.changed();
  }

  /** A run of key presses is one gesture. */
  settleSoon() {
    this.#timer = setTimeout(() => this.settle(), KEY_PAUSE_MS);
  }

  /** @param {number[]} values */
  jump(values) {
    this.move(values);
    this.settle();
  }

  undo() {
    this.settle();
    this.values = this.#history.pop() ?? this.values;
    this.settled(this.values);
    this.changed();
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

  /** @param {number[]} values */
  #remember(values) {
    this.#history = [...this.#history, values].slice(-UNDO_STEPS);
  }

  #halt() {
    clearTimeout(this.#timer);
    cancelAnimationFrame(this.#frame);
    this.playing = false;
  }
}
