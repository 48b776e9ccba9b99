// A game in progress. `play` is on the map against a bot, and `table` keeps the score of one with miniatures.

import { ask } from "../api.js";
import { HttpError } from "../error.js";
import { download } from "../files/download.js";
import { button, byId, fill, h } from "../dom.js";
import { drawMap } from "../map/draw.js";
import { drawQuestion } from "./question.js";
import { drawSeats, drawStory } from "./state.js";

/** @import { Game, Group, Piece, Reply, Texts } from "../api.js" */

/** @type {Record<string, string>} */
const PLAYERS = { person: "A person", general: "A bot that plays to win", random: "A bot that plays at random", idle: "A bot that does little" };

/** A limit of so many turns is only there to stop a game that would never end, so it is not shown. */
const ENDLESS = 100;

export class Room {
  #room;
  #texts;
  /** @type {Game | null} */
  #game = null;
  /** @type {Group | undefined} */
  #chosen;
  /** The seat whose secrets may be on the screen. @type {number | null | undefined} */
  #holder;
  /** @type {import("./state.js").Folds} */
  #folds = new Map();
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
    this.#game = null;
    const { seats, problems } = await ask("preview", { texts: this.#texts(), panel: "none" });
    const selects = seats.map((_, seat) => {
      const usual = room === "table" || seat === 0 ? "person" : "general";
      return h("select", {}, Object.entries(PLAYERS).map(([value, label]) => h("option", { value, selected: value === usual }, label)));
    });
    const start = () => this.#send(() => ask("start", { room, texts: this.#texts(), players: selects.map(({ value }) => value) }));
    const fault = problems.find(({ severity }) => severity === "error");
    const why = fault ? `Mend this at the desk first. ${fault.message}` : seats.length === 0 && "There is nobody in this scenario to play it yet.";
    const about = room === "play" ? "Try the scenario on the screen, as it stands at the desk." : "Play at a real table. This turns the cards and keeps count, and asks you for dice and distances.";
    const form = h(
      "div",
      { className: "start" },
      h("h2", {}, room === "play" ? "Play a game" : "Umpire a game"),
      h("p", { className: "remark" }, about),
      why ? h("p", { className: "refusal" }, why) : [...selects.map((select, seat) => h("label", {}, h("b", {}, seats[seat]), select)), button("Begin", start, "primary")],
      wasPlaying && button("Back to the game", () => this.enter(), "quiet"),
    );
    fill(byId(room), form);
  }

  /** One request at a time, so that a double click is one move. @param {() => Promise<Game>} request */
  async #send(request) {
    if (this.#busy) return;
    byId(this.#room).ariaBusy = String((this.#busy = true));
    try {
      this.#take(await request());
    } catch (error) {
      if (!(error instanceof HttpError && error.status === 409)) throw error;
      await this.enter();
    } finally {
      byId(this.#room).ariaBusy = String((this.#busy = false));
    }
  }

  /** @param {Game} game */
  #take(game) {
    const actors = game.question?.kind === "decision" ? game.question.groups.filter(({ who }) => who !== null) : [];
    this.#chosen = actors.length === 1 ? actors[0] : actors.find(({ who }) => who === this.#chosen?.who);
    this.#game = game;
    this.#draw(game);
  }

  /** @param {Game} game */
  #draw(game) {
    const [room, main] = [this.#room, byId(this.#room)];
    const { view, question, step } = game;
    if (game.secret && view.viewer !== this.#holder) {
      const name = view.seats[view.viewer ?? 0]?.name;
      const look = () => ((this.#holder = view.viewer), this.#draw(game));
      return fill(main, h("div", { className: "start" }, h("h2", {}, `For the eyes of ${name}`), button("Show", look, "primary")));
    }

    const groups = question?.kind === "decision" ? question.groups : [];
    /** @param {Piece} piece */
    const groupOf = ({ sort, index }) => groups.find((group) => sort !== "area" && group[sort] === index);
    /** @param {Group | undefined} group */
    const choose = (group) => ((this.#chosen = group), this.#draw(game));
    /** @param {Reply} reply */
    const reply = (reply) => this.#send(() => ask("move", { room, step, reply }));
    /** The open choices that are aimed at a piece. @param {Piece} piece */
    const aimedAt = ({ sort, index }) =>
      groups.flatMap((group) => (group === this.#chosen || group.who === null ? group.offers : [])).filter(({ target }) => sort === "unit" && target === index);

    const map = drawMap(view, game.chart, {
      classes: (piece) => (groupOf(piece) ? (groupOf(piece) === this.#chosen ? "chosen" : "able") : aimedAt(piece).length ? "target" : ""),
      pick: (piece) => {
        const [only, ...others] = aimedAt(piece);
        if (groupOf(piece)) choose(groupOf(piece));
        else if (only && others.length === 0) void reply({ choice: { choice: only.choice } });
      },
    });
    /** @param {number | null} unit */
    const aim = (unit) => {
      map?.querySelector(".aimed")?.classList.remove("aimed");
      map?.querySelector(`[data-piece="unit ${unit}"]`)?.classList.add("aimed");
    };

    const undo = button("Undo", () => this.#send(() => ask("move", { room, step, reply: null })), "quiet");
    undo.disabled = !game.can_undo;
    const bar = h(
      "div",
      { className: "bar" },
      h("b", {}, view.turn === 0 ? "Setting up" : `Turn ${view.turn}${view.turns && view.turns < ENDLESS ? ` of ${view.turns}` : ""}`),
      undo,
      button("Keep", () => ask("keep", { room }).then(download), "quiet"),
      button("New game", () => this.#offerStart(), "quiet"),
    );
    const asked = h("section", { className: "question" }, drawQuestion({ game, chosen: this.#chosen, choose, aim, reply }));
    main.classList.toggle("mapped", Boolean(map));
    fill(main, h("div", { className: "field" }, map, drawSeats(view, this.#folds)), h("div", { className: "side" }, bar, asked, drawStory(game.story)));
  }
}
