// Puts each state of a game before the right eyes: on its screen, or behind a cover until its viewer is ready.

import { button, fill, h } from "../dom.js";
import { playScreen } from "../play/screen.js";
import { tableScreen } from "../table/screen.js";
import { cover } from "./cards.js";
import { Log } from "./log.js";

/** @import { Device } from "./device.js" */
/** @import { Connection } from "./screen.js" */

export class Stage {
  /** What was last put on it, even if that is covered. @type {GameView | null} */
  game = null;
  /** The seat that has lifted the cover. @type {number | null | undefined} */
  #holder;
  /** @type {((game: GameView) => void) | null} */
  #draw = null;
  #element;
  #device;
  #frame;

  /**
   * @param {HTMLElement} element @param {Device} device
   * @param {Pick<Connection, "act" | "menu" | "errors"> & {peek: (seat: number | undefined) => unknown}} frame
   */
  constructor(element, device, frame) {
    this.#element = element;
    this.#device = device;
    this.#frame = frame;
  }

  /** The next game that is shown gets a new screen. */
  clear() {
    this.game = this.#draw = null;
    this.#holder = undefined;
  }

  /** Shows something else in the place of the game, of which nothing is left in the page. @param {HTMLElement} card */
  replace(card) {
    this.clear();
    for (const box of document.querySelectorAll("dialog")) if (!box.matches(".devices") && !this.#element.hidden) box.close();
    fill(this.#element, card);
    if (!document.querySelector("dialog[open]")) card.querySelector("h2")?.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} card It is given the menu, and a place for errors. */
  frame(card) {
    card.append(this.#frame.errors, h("div", { className: "others" }, this.#frame.menu));
    this.replace(card);
  }

  /** @param {GameView} game */
  show(game) {
    const [before, { viewer }] = [this.game, game.view];
    // A screen may remember what it has drawn, so it does not pass from one keeper of secrets to another.
    if (before && before.view.viewer !== viewer && (before.secret || game.secret || before.seat !== game.seat)) this.#draw = null;
    if (!game.secret) this.#holder = undefined;
    if (game.secret && viewer !== this.#holder && !this.#device.memory.uncovered) {
      this.frame(cover(game, () => ((this.#holder = viewer), this.show(game))));
      this.game = game;
    } else {
      this.game = game;
      (this.#draw ??= this.#openScreen(game))(game);
    }
  }

  /** Draws the game on a new screen, under the cover if it needs one. */
  redraw() {
    const { game } = this;
    this.clear();
    if (game) this.show(game);
  }

  /** @param {GameView} first @returns {(game: GameView) => void} */
  #openScreen(first) {
    const { act, menu, errors, peek } = this.#frame;
    const [device, element] = [this.#device, h("div", { className: "screen", tabIndex: -1 })];
    const name = first.view.seats[device.peek ?? -1]?.name;
    fill(this.#element, name && h("div", { className: "peek" }, h("span", {}, `Looking as ${name}`), button("Done", () => peek(undefined))), element);
    if (document.activeElement === document.body) element.focus({ preventScroll: true });

    /** @type {Connection["query"]} */
    const query = (name, request) => device.ask("query", { query: { [name]: request } });
    const log = new Log((end) => query("story", { end }));
    const actIfShown = (/** @type {Actions[keyof Actions]} */ action) => (element.isConnected && !this.#element.hidden ? act(action) : Promise.resolve(false));
    const draw = (device.room === "play" ? playScreen : tableScreen)(element, { act: actIfShown, query, peek, menu, errors, log: log.element });
    return (game) => {
      log.take(game);
      const { scrollTop } = log.element;
      draw(game);
      log.element.scrollTop = scrollTop;
    };
  }
}
