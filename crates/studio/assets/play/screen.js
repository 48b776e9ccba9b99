// A game that the rules umpire in full: on the map, or at a real table.

import { button, fill, h } from "../dom.js";
import { Asker, drawRolls } from "../game/question.js";
import { News, drawScore, drawSeats } from "../game/state.js";
import { Field } from "./field.js";

/** A limit of so many turns is only there to stop a game that would never end, so it is not shown. */
const ENDLESS = 100;

/** @type {import("../game/screen.js").Screen} */
export function playScreen(element, connection) {
  const { act, query, menu, errors, log } = connection;
  /** @type {Field} */
  const field = new Field(() => asker, query);
  const asker = new Asker(connection, field.watching);
  /** @type {import("../game/state.js").Folds} */
  const folds = new Map();
  const [turn, score, seats, rolls, news] = [h("b"), h("div", { className: "score" }), h("div"), h("div", { className: "rolls" }), new News()];
  const undo = button("Undo", () => act("undo"), "quiet");
  const forces = h("details", { className: "forces" }, h("summary", {}, "Cards, rosters and briefings"), seats);
  const top = h("div", { className: "top" }, h("div", { className: "bar" }, turn, undo, menu), errors);
  element.classList.add("game");
  fill(element, top, field.element, score, h("div", { className: "rest" }, h("div", { className: "side" }, news.element, asker.element, rolls, log), forces));

  return (game) => {
    const { view } = game;
    const isMapped = view.size !== null;
    if (!seats.hasChildNodes()) forces.open = !isMapped;
    element.classList.toggle("mapped", isMapped);
    turn.textContent = view.turn === 0 ? "Setting up" : `Turn ${view.turn}${view.turns && view.turns < ENDLESS ? ` of ${view.turns}` : ""}`;
    if (!game.can_undo && document.activeElement === undo) asker.element.focus();
    undo.disabled = !game.can_undo;
    fill(score, drawScore(view));
    fill(seats, drawSeats(view, folds));
    fill(rolls, drawRolls(game).reverse());
    news.draw(game);
    field.draw(game);
    asker.draw(game);
  };
}
