// Umpiring on request: one of the rulings that are `worked_out` is asked for, and its questions are answered in a box.
// It is worked out in the game itself, so all that follows from it is kept, and can be undone.

import { button, dialog, fill, h, remark } from "../dom.js";
import { drawRoll } from "./dice.js";
import { Asker } from "./question.js";
import { colourOf } from "./readings.js";

/** @import { Connection } from "./screen.js" */

export class Umpire {
  #connection;
  /** @type {GameView | undefined} */
  #game;
  /** Draws the game in the box, while something is being worked out there. @type {((game: GameView) => void) | undefined} */
  #show;

  /** @param {Pick<Connection, "act" | "query" | "errors">} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** A screen calls this with each state. @param {GameView} game */
  draw(game) {
    this.#game = game;
    this.#show?.(game);
  }

  /** @returns {Promise<void>} It is settled when the box has been closed. */
  async open() {
    const { subjects } = await this.#connection.query("sheet", {});
    const body = h("div", { className: "umpire" });
    const box = dialog("Work it out", body);
    const open = subjects.flatMap((subject) => subject.rulings.filter(({ worked_out }) => worked_out).map((ruling) => ({ subject, ruling })));
    const rulings = [...new Map(open.map(({ ruling }) => [ruling.ruling, ruling])).values()];
    // What is asked of units is asked for most.
    const isOfUnits = (/** @type {string} */ name) => Number(open.some(({ subject, ruling }) => ruling.ruling === name && subject.sort === "unit"));
    rulings.sort((a, b) => isOfUnits(b.ruling) - isOfUnits(a.ruling));

    const who = h("div", { className: "who" });
    const kinds = rulings.map((ruling) => button(ruling.label, () => offer(ruling.ruling), "chip"));
    /** @param {string} name */
    const offer = (name) => {
      const view = this.#game?.view;
      const able = open.filter(({ ruling }) => ruling.ruling === name);
      kinds.forEach((kind, at) => (kind.ariaPressed = String(rulings[at]?.ruling === name)));
      const seats = (view?.seats ?? []).map((seat, at) => {
        const own = able.filter(({ subject }) => subject.seat === at);
        const chips = own.map(({ subject, ruling }) => button(subject.name, () => this.#work(box, body, subject.of, ruling.ruling, `${subject.name}: ${ruling.label}`)));
        const heading = h("h3", {}, seat.name);
        if (view) heading.style.color = colourOf(view, at);
        return chips.length > 0 && h("section", {}, heading, chips);
      });
      fill(who, able[0]?.ruling.text ? remark(able[0].ruling.text) : null, seats);
    };
    if (rulings[0]) offer(rulings[0].ruling);
    fill(body, rulings[0] ? [h("div", { className: "row", role: "group", ariaLabel: "What happens" }, kinds), who] : remark("This game's rules have nothing that can be worked out just now."));
    kinds[0]?.focus();
    await new Promise((resolve) => box.addEventListener("close", resolve));
    this.#show = undefined;
  }

  /** @param {HTMLDialogElement} box @param {HTMLElement} body @param {string} of @param {string} ruling @param {string} title */
  async #work(box, body, of, ruling, title) {
    const { query, errors } = this.#connection;
    const start = (this.#game?.earlier ?? 0) + (this.#game?.story.length ?? 0);
    const refusal = h("p", { className: "errors refusal", role: "alert" });
    let answers = 0;
    /** @type {Connection["act"]} */
    const act = async (action) => {
      const isDone = await this.#connection.act(action);
      if (isDone) answers += action === "undo" ? -1 : 1;
      refusal.textContent = isDone ? "" : errors.textContent;
      return isDone;
    };
    const takeBack = async () => {
      for (let left = answers; left > 0; left -= 1) if (!(await act("undo"))) return;
      box.close();
    };
    const asker = new Asker({ act, query });
    const [rolls, told] = [h("div", { className: "rolls" }), h("ul", { className: "news", ariaLive: "polite" })];
    const done = button("Done", () => box.close(), "primary");
    const back = button("Back", async () => (await act("undo")) && answers === 0 && box.close());
    const actions = h("div", { className: "actions" }, done, back, button("Take it all back", takeBack));

    this.#show = (game) => {
      if (!body.contains(actions)) fill(body, h("h3", {}, title), refusal, rolls, told, asker.element, actions);
      const made = game.rolls.filter(({ asked }) => asked === null);
      if (made.length > 0 || game.aside) fill(rolls, made.map((roll) => drawRoll(roll, game.view)));
      fill(told, game.story.slice(Math.max(0, start - game.earlier)).filter(({ kind }) => kind !== "roll").map(({ text }) => h("li", {}, text)));
      asker.element.hidden = !game.aside;
      done.hidden = game.aside;
      if (game.aside) asker.draw(game);
      else done.focus();
    };
    if (await act({ correct: { ruling: { of, ruling } } })) return;
    this.#show = undefined;
    body.prepend(refusal);
  }
}
