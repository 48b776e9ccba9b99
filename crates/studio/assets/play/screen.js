// A game on the screen, which the rules umpire in full.

import { button, fill, h } from "../dom.js";
import { Asker, drawRolls } from "../game/question.js";
import { drawNews, drawNumbers, drawScore, drawSeats } from "../game/state.js";
import { Umpire } from "../game/umpire.js";
import { showHistory } from "../table/history.js";
import { PutRight } from "../table/put-right.js";
import { Field } from "./field.js";

/** A limit of so many turns is only there to stop a game that would never end, so it is not shown. */
const ENDLESS = 100;

/** @type {import("../game/screen.js").Screen} */
export function playScreen(element, connection) {
  const { act, query, menu, errors, log } = connection;
  /** @type {Field} */
  const field = new Field(() => asker, query);
  const [asker, putRight, umpire] = [new Asker(connection, field.watching), new PutRight(connection), new Umpire(connection)];
  /** @type {import("../game/state.js").Folds} */
  const folds = new Map();
  const part = (/** @type {string} */ className, /** @type {HTMLElement[]} */ ...children) => h("div", { className }, children);
  const [turn, numbers, score, seats, rolls] = [h("b"), part("numbers"), part("score"), part(""), part("rolls")];
  const news = h("ul", { className: "news", ariaLabel: "What has just happened", ariaLive: "polite" });
  const [undo, redo] = [button("Undo", () => act("undo"), "quiet"), button("Redo", () => act("redo"), "quiet")];
  const workOut = button("Work it out", () => umpire.open());
  const shelf = part("shelf", button("Put right", () => putRight.open()), workOut, button("History", () => showHistory(connection)));
  const forces = h("details", { className: "forces" }, h("summary", {}, "Cards, rosters and briefings"), seats);
  const rest = part("rest", part("side", news, asker.element, rolls, log), shelf, forces);
  element.classList.add("game");
  fill(element, part("top", part("bar", turn, numbers, undo, redo, menu), errors), field.element, score, rest);

  return (game) => {
    const { view, can_undo, companion } = game;
    const isMapped = view.size !== null;
    if (!seats.hasChildNodes()) forces.open = !isMapped;
    element.classList.toggle("mapped", isMapped);
    turn.textContent = view.turn === 0 ? "Setting up" : `Turn ${view.turn}${view.turns && view.turns < ENDLESS ? ` of ${view.turns}` : ""}`;
    if (document.activeElement === (can_undo ? !companion.can_redo && redo : undo)) asker.element.focus();
    [undo.disabled, redo.disabled, workOut.hidden] = [!can_undo, !companion.can_redo, view.units.length === 0];
    fill(numbers, isMapped ? drawNumbers(view.tracks) : []);
    fill(score, drawScore(view));
    fill(seats, drawSeats(view, folds));
    fill(rolls, drawRolls(game).reverse());
    fill(news, drawNews(game));
    news.scrollTop = news.scrollHeight;
    field.draw(game);
    asker.draw(game);
    rest.scrollTop = 0;
    putRight.take(game);
    umpire.draw(game);
  };
}
