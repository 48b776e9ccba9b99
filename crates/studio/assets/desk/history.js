// One Undo and one Redo for typing and gestures alike, across all of a scenario's files.

/** @typedef {{path: string, before: string, after: string}} Change */

/** Keys that come closer together than so many milliseconds are one step. */
const PAUSE = 1000;
const MOST_STEPS = 500;
/** The most characters that the steps may hold, though the last is always kept. */
const MOST_TEXT = 50e6;

export class History {
  /** @type {Change[][]} */
  #done = [];
  /** @type {Change[][]} */
  #undone = [];
  /** When the last key was typed, if that was the last change. */
  #typed = -Infinity;

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** @param {Change[]} step */
  add(step) {
    this.#done.push(step);
    this.#undone = [];
    this.#typed = -Infinity;
    let held = 0;
    const kept = this.#done.toReversed().filter((step, at) => (held += step.reduce((sum, { after }) => sum + after.length, 0)) < MOST_TEXT || at === 0);
    this.#done = kept.slice(0, MOST_STEPS).reverse();
  }

  /** @param {Change} change */
  addTyping(change) {
    const last = this.#done.at(-1)?.[0];
    if (last?.path === change.path && performance.now() - this.#typed < PAUSE) last.after = change.after;
    else this.add([change]);
    this.#typed = performance.now();
  }

  /** @returns {[path: string, text: string][]} The texts to go back to. */
  undo() {
    return this.#move(this.#done, this.#undone).map(({ path, before }) => [path, before]);
  }

  /** @returns {[path: string, text: string][]} */
  redo() {
    return this.#move(this.#undone, this.#done).map(({ path, after }) => [path, after]);
  }

  /** @param {Change[][]} from @param {Change[][]} to @returns {Change[]} */
  #move(from, to) {
    const step = from.pop();
    this.#typed = -Infinity;
    if (step) to.push(step);
    return step ?? [];
  }
}
