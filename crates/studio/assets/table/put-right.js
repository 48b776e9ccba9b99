// The box in which the players say what has happened, and put right whatever is not so.

import { button, dialog, fill, h, remark, tab } from "../dom.js";
import { isFlag, keyed, refill, rulingButton, setter } from "./controls.js";

/** @import { Connection } from "../game/screen.js" */

const OUT = "Out of the game";

/** What is worth saying of something in a list. @param {Subject} subject */
function summary({ tracks }) {
  const counts = tracks.filter(({ bounds }) => bounds).map(({ label, value }) => `${label} ${value}`);
  const states = tracks.filter((it) => isFlag(it) && !it.usual).map(({ label, value }) => (value === "yes" ? label : `Not ${label.toLowerCase()}`));
  const others = tracks.filter((it) => !it.bounds && !isFlag(it)).map(({ label, value }) => `${label} ${value}`);
  return h("small", {}, (counts.length > 0 ? counts : others).join(" · "), states.length > 0 && h("em", {}, ` ${states.join(" · ")}`));
}

export class PutRight {
  #connection;
  /** @type {GameView | undefined} */
  #game;
  /** @type {HTMLDialogElement | undefined} */
  #box;
  /** @type {Sheet} */
  #sheet = { subjects: [], piles: [], cards: [] };
  /** A seat's number, or what belongs to none. @type {number | "ground" | "cards"} */
  #tab = 0;
  /** What is being looked at, if the list is not. @type {string | undefined} */
  #of;
  /** @type {{from?: string, card?: string, to?: string}} */
  #move = {};
  #tabs = h("div", { className: "tabs", role: "tablist" });
  #body = h("div", { className: "contents" });
  #said = h("p", { className: "said", role: "status" });

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** It must be given each state, so that what it shows is never out of date. @param {GameView} game */
  take(game) {
    this.#game = game;
    if (this.#box?.open) void this.#refresh();
  }

  /** @param {Subject} [subject] With none, it opens at the list that was last looked at. */
  async open(subject) {
    this.#of = subject?.of;
    if (subject) this.#tab = subject.seat ?? "ground";
    fill(this.#said);
    await this.#refresh();
    if (this.#box?.open) return;
    this.#box = dialog("Put right", this.#tabs, this.#body, this.#said);
    this.#box.classList.add("put-right", "tall");
  }

  async #refresh() {
    this.#sheet = await this.#connection.query("sheet", {});
    this.#draw();
  }

  /** A ruling may have much to tell, or more to ask, so the box gets out of its way. @param {Correction} correction */
  #correct = async (correction) => {
    const isDone = await this.#connection.act({ correct: correction });
    const { story = [], companion } = this.#game ?? {};
    const told = story.slice(story.length - (companion?.news ?? 0)).findLast(({ kind }) => kind === "correction");
    this.#said.classList.toggle("refusal", !isDone);
    fill(this.#said, isDone ? told?.text : this.#connection.errors.textContent);
    if (isDone && "ruling" in correction) this.#box?.close();
    else if (!isDone) this.#draw();
  };

  /** @param {string | undefined} of */
  #show(of) {
    const was = this.#of;
    this.#of = of;
    this.#draw();
    this.#body.scrollTop = 0;
    const buttons = [...this.#body.querySelectorAll("button")];
    (buttons.find(({ dataset }) => dataset.key === was) ?? buttons[0])?.focus();
  }

  #draw() {
    const { subjects } = this.#sheet;
    /** @param {string} label @param {number | "ground" | "cards"} key */
    const heading = (label, key) => keyed(String(key), tab(label, key === this.#tab, () => (([this.#tab, this.#of] = [key, undefined]), this.#draw())));
    const seats = (this.#game?.view.seats ?? []).map(({ name }, seat) => heading(name, seat));
    refill(this.#tabs, seats, subjects.some(({ seat }) => seat === null) && heading("Table", "ground"), heading("Cards", "cards"));

    const listed = subjects.filter(({ seat }) => (seat ?? "ground") === this.#tab);
    const open = listed.length === 1 ? listed[0] : listed.find(({ of }) => of === this.#of);
    /** @param {Subject} subject */
    const row = (subject) => keyed(subject.of, h("button", { type: "button", className: "subject", onclick: () => this.#show(subject.of) }, h("b", {}, subject.name), summary(subject)));
    refill(this.#body, this.#tab === "cards" ? this.#cardForm() : open ? this.#detail(open, listed.length > 1) : listed.map(row));
  }

  /** @param {Subject} subject @param {boolean} hasList */
  #detail(subject, hasList) {
    /** @param {string} title @param {string} about @param {string} className @param {HTMLElement[]} controls */
    const part = (title, about, className, controls) =>
      controls.length > 0 && h("section", {}, h("h4", {}, title, h("small", {}, ` ${about}`)), h("div", { className }, controls));
    const rulings = (/** @type {boolean} */ workedOut) => subject.rulings.filter((it) => it.worked_out === workedOut).map((it) => rulingButton(subject, it, this.#correct));
    return [
      h("div", { className: "whose" }, hasList && button("‹ All", () => this.#show(undefined), "quiet"), h("h3", {}, subject.name)),
      part("It has happened", "with all that the rules say follows", "rulings", rulings(false)),
      part("Work it out", "with the dice and their modifiers", "rulings", rulings(true)),
      part("Set it", "and nothing is paid", "setters", subject.tracks.map((track) => setter(subject, track, this.#correct))),
    ];
  }

  #cardForm() {
    const [{ piles, cards }, move] = [this.#sheet, this.#move];
    /** @param {"from" | "card" | "to"} key @param {string} label @param {string[]} values */
    const field = (key, label, values) => {
      if (!values.includes(move[key] ?? "")) move[key] = values[0];
      const select = h("select", { onchange: () => ((move[key] = select.value), this.#draw()) }, values.map((value) => h("option", { value, selected: value === move[key] }, value)));
      return h("label", { className: "setter" }, h("span", {}, label), keyed(key, select));
    };
    const from = field("from", "From", [...piles.filter((it) => it.cards?.length !== 0).map(({ name }) => name), OUT]);
    const card = field("card", "Card", [...new Set(piles.find(({ name }) => name === move.from)?.cards ?? cards)]);
    const to = field("to", "To", [...piles.map(({ name }) => name), OUT].filter((name) => name !== move.from));
    const place = (/** @type {string | undefined} */ name) => (name === OUT ? null : (name ?? null));
    const go = button("Move the card", () => this.#correct({ move: { card: move.card ?? "", from: place(move.from), to: place(move.to) } }), "primary");
    return [h("div", { className: "setters single" }, from, card, to), h("div", { className: "actions" }, keyed("move", go)), remark("A card that goes into a pile which lies face down is shuffled in.")];
  }
}
