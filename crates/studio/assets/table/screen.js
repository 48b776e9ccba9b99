// A game with miniatures, on one screen that never scrolls.

import { button, fill, h } from "../dom.js";
import { Asker, drawRolls } from "../game/question.js";
import { Umpire } from "../game/umpire.js";
import { refill } from "./controls.js";
import { showHistory } from "./history.js";
import { showMap, showSecrets } from "./looking.js";
import { diceSwitch, drawPad } from "./pad.js";
import { PutRight } from "./put-right.js";
import { drawCard, drawCommon, drawSides } from "./sides.js";

/** A limit of so many turns is only there to stop a game that would never end, so it is not shown. */
const ENDLESS = 100;
/** The fewest lines of the story that are shown as news. */
const LATEST = 2;

/** The seat that has asked to see its secrets. They are shown once it has lifted the cover. @type {number | undefined} */
let curious;

/** What the last answer led to, after a little of what came before. @param {GameView} game @returns {(HTMLElement | false)[]} */
function drawNews({ story, companion: { news, is_taken_back } }) {
  const lines = story.slice(-Math.max(news, LATEST));
  const item = (/** @type {GameView["story"][number]} */ { kind, text }, /** @type {number} */ at) => h("li", { className: at < lines.length - news ? "old" : kind }, text);
  return [...lines.map(item), is_taken_back && h("li", { className: "correction" }, "Some play has been taken back.")];
}

/** @type {import("../game/screen.js").Screen} */
export function tableScreen(element, connection) {
  const { act, peek, menu, errors, log } = connection;
  /** @type {GameView} */
  let game;
  /** The seat that is acting or, between initiatives, the one that last did. */
  let front = 0;
  const [asker, putRight, umpire] = [new Asker(connection), new PutRight(connection), new Umpire(connection)];
  /** @type {import("./sides.js").Handling} */
  const handling = { correct: (correct) => act({ correct }), open: (subject) => putRight.open(subject) };

  const [turn, undo, redo] = [h("b"), button("Undo", () => act("undo"), "quiet"), button("Redo", () => act("redo"), "quiet")];
  const part = (/** @type {string} */ className) => h("div", { className });
  const [camps, common, spot, pad, after, rolls] = [part("camps"), part("common"), part("spot"), part("pad"), part("after"), part("rolls")];
  const news = h("ol", { className: "latest", ariaLabel: "What has just happened", ariaLive: "polite", tabIndex: 0 });
  const map = button("Map", () => showMap(connection, game.view));
  const secrets = button("Secrets", () => showSecrets(game, (seat) => peek((curious = seat))));
  const forces = button("", () => putRight.open());
  const asking = h("div", { className: "asking" }, pad, asker.element, after, rolls);
  const workOut = button("Work it out", () => umpire.open());
  element.classList.add("companion");
  fill(
    element,
    h("div", { className: "top" }, h("div", { className: "bar" }, turn, undo, redo, menu), errors),
    camps,
    common,
    spot,
    news,
    asking,
    h("div", { className: "shelf" }, forces, workOut, map, secrets, button("History", () => showHistory(connection))),
    log,
  );

  function drawQuestion() {
    const hadFocus = asking.contains(document.activeElement);
    const keys = drawPad(game, act, drawQuestion);
    element.classList.toggle("questioned", !keys);
    asker.element.hidden = Boolean(keys);
    refill(pad, keys ?? []);
    refill(after, !keys && game.mode === "cards" && game.question?.kind === "die" && diceSwitch(drawQuestion));
    fill(rolls, keys ? [] : drawRolls(game).reverse());
    if (!keys) asker.draw(game);
    else if (hadFocus && !pad.contains(document.activeElement)) pad.querySelector("button")?.focus();
  }

  return (next) => {
    const { view, companion, can_undo } = (game = next);
    front = companion.active ?? front;
    turn.textContent = view.turn === 0 ? "Setting up" : `Turn ${view.turn}${view.turns && view.turns < ENDLESS ? ` of ${view.turns}` : ""}`;
    [undo.disabled, redo.disabled] = [!can_undo, !companion.can_redo];
    if (document.activeElement?.matches(".bar :disabled")) (undo.disabled ? redo : undo).focus();
    map.hidden = workOut.hidden = view.units.length === 0;
    forces.textContent = view.units.length > 0 ? "Units" : "Put right";
    secrets.classList.toggle("whispered", companion.whispers.length > 0);
    refill(camps, drawSides(game, front, handling));
    refill(common, drawCommon(game, handling));
    fill(spot, drawCard(game, front));
    fill(news, drawNews(game));
    drawQuestion();
    news.scrollTop = news.scrollHeight;
    putRight.take(game);
    umpire.draw(game);
    if (curious === view.viewer) secrets.click();
    curious = undefined;
  };
}
