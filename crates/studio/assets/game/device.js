// Which players this page is for. A tab remembers that across a reload, and each tab has its own.

import { ask, scenario } from "../api.js";

/** @import { RoomName, RoomRoutes } from "./lobby.js" */
/**
 * @typedef {object} Memory
 * @property {string} [key] That of its own seat.
 * @property {number} [shares] The game for which it is the shared screen.
 * @property {boolean} [uncovered] Whether nobody at it minds seeing another side's secrets.
 */

export class Device {
  /** The player who is having a look at the shared screen, out of his turn. @type {number | undefined} */
  peek;
  /** For a browser that keeps nothing. @type {Map<string, Memory>} */
  #memories = new Map();

  /** @param {RoomName} room @param {boolean} isGuest Whether it came by a seat's link, and so has nothing but that seat. */
  constructor(room, isGuest) {
    this.room = room;
    this.isGuest = isGuest;
  }

  get #name() {
    return `seat ${location.pathname} ${scenario.key} ${this.room}`;
  }

  /** @returns {Memory} */
  get memory() {
    try {
      return this.#memories.get(this.#name) ?? JSON.parse(sessionStorage.getItem(this.#name) ?? "{}");
    } catch {
      return {};
    }
  }

  set memory(memory) {
    this.#memories.set(this.#name, memory);
    try {
      sessionStorage.setItem(this.#name, JSON.stringify(memory));
    } catch {
      // It is asked again after a reload.
    }
  }

  /**
   * @template {keyof RoomRoutes} R
   * @param {R} route @param {Routes[R][0]} request @param {AbortSignal} [signal] @returns {Promise<Routes[R][1]>}
   */
  ask(route, request, signal) {
    return ask(route, { ...request, room: this.room, key: this.memory.key, peek: this.peek }, signal);
  }

  /** Takes a seat for this page alone. @param {number} seat */
  async sit(seat) {
    this.memory = { key: await this.ask("sit", { seat }) };
    this.peek = undefined;
  }
}
