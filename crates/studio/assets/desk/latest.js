// Slow requests of which only the latest is wanted.

import { ask } from "../api.js";
import { isStandalone } from "../transport.js";

/**
 * Each request gives up the one before, which then ends in an `AbortError`. A worker can be stopped, but a server's
 * thread cannot, so there the next waits for its turn.
 */
export class Latest {
  /** @type {AbortController | undefined} */
  #pending;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /**
   * @template {keyof Routes} R
   * @param {R} route @param {Routes[R][0]} request @param {number} pause Milliseconds to wait first, in case another follows.
   * @returns {Promise<Routes[R][1]>}
   */
  async ask(route, request, pause = 0) {
    this.giveUp();
    const { signal } = (this.#pending = new AbortController());
    await Promise.all([this.#turn, pause > 0 && new Promise((resolve) => setTimeout(resolve, pause))]);
    signal.throwIfAborted();
    const answer = ask(route, request, isStandalone ? signal : new AbortController().signal);
    await (this.#turn = answer.catch(() => {}));
    signal.throwIfAborted();
    this.#pending = undefined;
    return answer;
  }

  giveUp() {
    this.#pending?.abort();
  }
}

/** @param {unknown} error */
export const wasGivenUp = (error) => error instanceof Error && error.name === "AbortError";
