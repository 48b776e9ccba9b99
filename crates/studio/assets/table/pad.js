// With cards and pips only, the usual questions are a few large buttons that stay in their places.

import { button, h } from "../dom.js";
import { keyed } from "./controls.js";

/** @import { Connection } from "../game/screen.js" */

/** A decision with more choices than this is put in the ordinary way. */
const MOST = 9;

/** Whether the players roll real dice. It outlasts the screen, which is made afresh for each look at a secret. */
let hasOwnDice = false;

/** @param {() => unknown} redraw @returns {HTMLElement} */
export function diceSwitch(redraw) {
  const toggle = () => ((hasOwnDice = !hasOwnDice), redraw());
  return keyed("dice", button(hasOwnDice ? "Roll for us from now on" : "We roll our own dice", toggle, "quiet dice"));
}

/**
 * The buttons, or null if the question is not one of the usual ones.
 * @param {GameView} game @param {Connection["act"]} act @param {() => unknown} redraw @returns {(HTMLElement | null | false)[] | null}
 */
export function drawPad({ mode, question, view, rolls }, act, redraw) {
  if (mode !== "cards" || !question || question.kind === "measurement") return null;
  if (question.kind === "die") {
    if (rolls.some(({ asked }) => asked !== null)) return null;
    const roll = keyed("first", button("Roll the dice", () => act("roll"), "primary"));
    return hasOwnDice ? null : [h("p", {}, question.purpose), h("div", { className: "keys" }, roll), diceSwitch(redraw)];
  }
  const offers = question.groups.flatMap(({ who, offers }) => offers.map((offer) => ({ ...offer, what: who && question.groups.length > 2 ? `${who}: ${offer.what}` : offer.what })));
  if (offers.length > MOST) return null;
  const keys = offers.map(({ choice, what, text }, at) => {
    const take = () => act(offers.length === 1 && !hasOwnDice ? "roll" : { reply: { choice: { choice } } });
    return keyed(at === 0 ? "first" : what, Object.assign(button(what, take, at === 0 ? "primary" : ""), { title: text }));
  });
  const asked = question.text && h("p", {}, h("b", {}, `${view.seats[question.seat]?.name}: `), question.text);
  return [asked || null, h("div", { className: "keys" }, keys.slice(0, 2)), keys.length > 2 && h("div", { className: "lesser" }, keys.slice(2))];
}
