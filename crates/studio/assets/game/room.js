// A game in progress. `play` is on the map against a bot, and `table` keeps the score of one with miniatures.

import { ask } from "../api.js";
import { HttpError } from "../error.js";
import { download } from "../files/download.js";
import { button, byId, fill, h } from "../dom.js";
import { playScreen } from "../play/screen.js";
import { tableScreen } from "../table/screen.js";

/** @import { Texts } from "../api.js" */

/** @type {Record<string, string>} */
const PLAYERS = { person: "A person", general: "A bot that plays to win", random: "A bot that plays at random", idle: "A bot that does little" };

export class Room {
  #room;
  #texts;
  /** @type {GameView | null} */
  #game = null;
  /** @type {((game: GameView) => void) | null} */
  #draw = null;
  /** The seat whose secrets may be on the screen. @type {number | null | undefined} */
  #holder;
  #errors = h("p", { className: "errors refusal", role: "alert" });
  #log = h("ol", { className: "story", ariaLabel: "What has happened, newest first" });
  #busy = false;

  /** @param {"play" | "table"} room @param {() => Texts} texts */
  constructor(room, texts) {
    this.#room = room;
    this.#texts = texts;
  }

  /** The server keeps the game, so it is still there after a reload, or on another device. */
  async enter() {
    const game = await ask("game", { room: this.#room });
    if (game) this.#take(game);
    else await this.#offerStart();
  }

  /** Catches up with moves made on another device. */
  async poll() {
    const before = this.#game;
    const game = before && !this.#busy ? await ask("game", { room: this.#room }) : null;
    if (game && this.#game === before && game.step !== before?.step) this.#take(game);
  }

  async #offerStart() {
    const room = this.#room;
    const wasPlaying = this.#game !== null;
    this.#game = this.#draw = null;
    const { seats, problems } = await ask("preview", { texts: this.#texts(), panel: "none" });
    const selects = seats.map((_, seat) => {
      const usual = room === "table" || seat === 0 ? "person" : "general";
      return h("select", {}, Object.entries(PLAYERS).map(([value, label]) => h("option", { value, selected: value === usual }, label)));
    });
    const mode = h("select", {}, h("option", { value: "cards" }, "Cards and pips only"), h("option", { value: "umpire" }, "Full umpire"));
    const fields = room === "table" ? [h("label", {}, h("b", {}, "Keep track of"), mode)] : selects.map((select, seat) => h("label", {}, h("b", {}, seats[seat]), select));
    const start = () => this.#send(() => ask("start", { room, texts: this.#texts(), players: selects.map(({ value }) => value), mode: room === "table" ? mode.value : "umpire" }));
    const fault = problems.find(({ severity }) => severity === "error");
    const why = fault ? `Mend this at the desk first. ${fault.message}` : seats.length === 0 && "There is nobody in this scenario to play it yet.";
    const about = room === "play" ? "Try the scenario on the screen, as it stands at the desk." : "Play at a real table. This turns the cards and keeps count, and asks you for dice and distances.";
    const form = h(
      "div",
      { className: "start" },
      h("h2", {}, room === "play" ? "Play a game" : "Umpire a game"),
      h("p", { className: "remark" }, about),
      why ? h("p", { className: "refusal" }, why) : [...fields, button("Begin", start, "primary")],
      wasPlaying && button("Back to the game", () => this.enter(), "quiet"),
    );
    fill(byId(room), form);
  }

  /** One request at a time, so that a double click is one move. @param {() => Promise<GameView>} request */
  async #send(request) {
    if (this.#busy) return false;
    byId(this.#room).ariaBusy = String((this.#busy = true));
    try {
      fill(this.#errors);
      this.#take(await request());
      return true;
    } catch (error) {
      if (!(error instanceof HttpError && this.#game)) throw error;
      if (error.status === 409) await this.enter();
      else fill(this.#errors, error.message);
      return false;
    } finally {
      byId(this.#room).ariaBusy = String((this.#busy = false));
    }
  }

  /** @param {GameView} game */
  #take(game) {
    const { view } = game;
    if (view.viewer !== this.#game?.view.viewer && game.secret) this.#draw = null;
    this.#game = game;
    if (game.secret && view.viewer !== this.#holder) {
      const look = () => ((this.#holder = view.viewer), this.#take(game));
      const title = h("h2", {}, `For the eyes of ${view.seats[view.viewer ?? 0]?.name}`);
      return fill(byId(this.#room), h("div", { className: "start" }, title, button("Show", look, "primary")));
    }
    fill(this.#log, game.story.map(({ kind, text }) => h("li", { className: kind }, text)).reverse());
    (this.#draw ??= this.#openScreen())(game);
  }

  #openScreen() {
    const [room, element] = [this.#room, h("div", { className: "screen" })];
    fill(byId(room), element);
    return (room === "play" ? playScreen : tableScreen)(element, {
      act: (action) => this.#send(() => ask("act", { room, step: this.#game?.step ?? 0, action })),
      query: (name, request) => /** @type {Promise<any>} */ (ask("query", { room, query: { [name]: request } })),
      menu: h("div", {}, button("Keep", () => ask("keep", { room }).then(download), "quiet"), button("New game", () => this.#offerStart(), "quiet")),
      errors: this.#errors,
      log: this.#log,
    });
  }
}
