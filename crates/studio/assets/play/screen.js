// A game on the map.

import { button, fill, h } from "../dom.js";
import { drawQuestion } from "../game/question.js";
import { drawSeats } from "../game/state.js";
import { Board } from "./board.js";

/** @import { Group, Piece, Reply } from "../api.js" */

/** A limit of so many turns is only there to stop a game that would never end, so it is not shown. */
const ENDLESS = 100;

/** @type {import("../game/screen.js").Screen} */
export function playScreen(element, { act, query, menu, errors, log }) {
  /** @type {Group | undefined} */
  let chosen;
  /** @type {import("../game/state.js").Folds} */
  const folds = new Map();
  /** @type {(piece: Piece) => void} */
  let pick = () => {};
  const board = new Board({ tap: (troop) => troop && pick(troop) });
  let ground = "";
  element.classList.add("game");

  /** @param {GameView} game */
  function draw(game) {
    const { view, question } = game;
    const groups = question?.kind === "decision" ? question.groups : [];
    /** @param {Piece} piece */
    const groupOf = ({ sort, index }) => groups.find((group) => sort !== "area" && group[sort] === index);
    /** @param {Group | undefined} group */
    const choose = (group) => ((chosen = group), draw(game));
    /** @param {Reply} reply */
    const reply = (reply) => act({ reply });
    /** The open choices that are aimed at a piece. @param {Piece} piece */
    const aimedAt = ({ sort, index }) =>
      groups.flatMap((group) => (group === chosen || group.who === null ? group.offers : [])).filter(({ target }) => sort === "unit" && target === index);

    board.mark((troop) => (groupOf(troop) ? (groupOf(troop) === chosen ? "chosen" : "able") : aimedAt(troop).length ? "target" : ""));
    pick = (piece) => {
      const [only, ...others] = aimedAt(piece);
      if (groupOf(piece)) choose(groupOf(piece));
      else if (only && others.length === 0) void reply({ choice: { choice: only.choice } });
    };
    const [map, aim] = [view.size && board.element, () => {}];

    const undo = button("Undo", () => act("undo"), "quiet");
    undo.disabled = !game.can_undo;
    const turn = view.turn === 0 ? "Setting up" : `Turn ${view.turn}${view.turns && view.turns < ENDLESS ? ` of ${view.turns}` : ""}`;
    const bar = h("div", { className: "bar" }, h("b", {}, turn), undo, menu);
    const asked = h("section", { className: "question" }, errors, drawQuestion({ game, chosen, choose, aim, reply }));
    element.classList.toggle("mapped", Boolean(map));
    fill(element, h("div", { className: "field" }, map, drawSeats(view, folds)), h("div", { className: "side" }, bar, asked, log));
  }

  return (game) => {
    const actors = game.question?.kind === "decision" ? game.question.groups.filter(({ who }) => who !== null) : [];
    chosen = actors.length === 1 ? actors[0] : actors.find(({ who }) => who === chosen?.who);
    const { size, areas } = game.view;
    const wanted = JSON.stringify(areas.map(({ name, kind, points }) => [name, kind, points]));
    if (size && ground !== wanted) void query("ground", {}).then((chart) => board.setGround(chart, size));
    ground = wanted;
    board.setTroops(game.troops);
    draw(game);
  };
}
