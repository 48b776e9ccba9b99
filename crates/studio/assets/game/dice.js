// Dice: whose each is, what made it that size, what it needs, and the odds.

import { button, h } from "../dom.js";
import { colourOf } from "./readings.js";

/** @import { View } from "../api.js" */

/** The most sides of a die that get a button each. */
const FACES = 20;

/** @param {number} steps */
const signed = (steps) => (steps < 0 ? `−${-steps}` : `+${steps}`);

/** Only what is certain is 100%, and only what is impossible is 0%. @param {number} chance */
export const percent = (chance) => (chance > 0 && chance < 0.005 ? "<1%" : chance > 0.995 && chance < 1 - 1e-9 ? ">99%" : `${Math.round(100 * chance)}%`);

/** @param {Throw} side @param {boolean} isAsked @param {View} view @returns {HTMLElement} */
function drawThrow({ who, seat, die, base, modifiers, total }, isAsked, view) {
  const steps = modifiers.map(({ name, text, steps }) => h("li", { title: text }, name ?? "Other rules", steps !== null && h("b", {}, ` ${signed(steps)}`)));
  const element = h(
    "div",
    { className: isAsked ? "throw asked" : "throw" },
    h("small", {}, who ?? "Against"),
    h("p", {}, total !== null && h("output", {}, String(total)), die && h("b", {}, die)),
    steps.length > 0 && h("ul", {}, h("li", {}, `From a ${base}`), steps),
  );
  if (seat !== null) element.style.setProperty("--seat", colourOf(view, seat));
  return element;
}

/** @param {Roll} roll @param {View} view @returns {HTMLElement} */
export function drawRoll({ purpose, sides, needs, result, asked }, view) {
  return h(
    "div",
    { className: "cast" },
    result !== null || sides.every(({ total }) => total !== null) ? h("h3", {}, purpose, result && `: ${result}`) : null,
    sides.map((side, at) => drawThrow(side, at === asked, view)),
    needs && h("p", { className: "needs" }, needs),
  );
}

/**
 * Asks for a real die.
 * @param {{sides: number, purpose: string, number: number}} question @param {GameView} game
 * @param {(die: number) => unknown} give @param {() => unknown} rollAll @returns {(HTMLElement | null)[]}
 */
export function askDie({ sides, purpose, number }, { rolls, view }, give, rollAll) {
  const roll = rolls.findLast(({ asked }) => asked !== null);
  const [first, side] = [roll?.sides[0], roll?.sides[roll.asked ?? 0]];
  const whose = side?.who ? `for ${side.who}` : `against ${first?.who}`;
  const title = roll
    ? h("h2", {}, h("small", {}, roll.purpose), `Roll a d${sides} ${whose}`)
    : h("h2", {}, h("small", {}, purpose), number === 1 ? `Roll a d${sides}` : `Roll a d${sides}, as die ${number}`);
  const faces = Array.from({ length: Math.min(sides, FACES) }, (_, at) =>
    h("button", { type: "button", ariaLabel: String(at + 1), onclick: () => give(at + 1) }, h("b", {}, String(at + 1))),
  );
  const input = h("input", { type: "number", inputMode: "numeric", min: "1", max: String(sides), required: true, ariaLabel: "What it shows" });
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), give(input.valueAsNumber));
  return [
    title,
    roll ? drawRoll(roll, view) : null,
    roll?.faces.length ? h("p", { className: "meanings" }, runs(roll.faces)) : null,
    sides <= FACES ? h("div", { className: "faces" }, faces) : h("form", { className: "row", onsubmit }, input, h("button", {}, "OK")),
    button("Roll for me", rollAll, "primary"),
  ];
}

/** Each run of faces that mean the same. @param {string[]} meanings @returns {HTMLElement[]} */
function runs(meanings) {
  const starts = meanings.flatMap((words, at) => (words === meanings[at - 1] ? [] : [at]));
  return starts.map((start, run) => {
    const end = starts[run + 1] ?? meanings.length;
    return h("span", {}, h("b", {}, end === start + 1 ? String(end) : `${start + 1}–${end}`), ` ${meanings[start]}`);
  });
}

/** The dice, and the chance that they do anything. @param {Odds} odds @returns {string[]} */
export function oddsInBrief({ roll, effect }) {
  const dice = roll?.sides.map(({ die, total }) => die ?? total).join(" against ");
  return [dice, `${percent(effect)} to have an effect`].flatMap((words) => words || []);
}

/** @param {Odds} odds @param {View} view @returns {HTMLElement} */
export function drawOdds({ roll, results, changes }, view) {
  /** @param {string} words @param {number} chance */
  const row = (words, chance) => {
    const element = h("li", {}, h("span", {}, words), h("b", {}, percent(chance)));
    element.style.setProperty("--share", `${100 * chance}%`);
    return element;
  };
  const inOrder = results.toSorted(([a], [b]) => (parseInt(a) || 0) - (parseInt(b) || 0));
  const fates = [...new Set(changes.map(({ who }) => who))].flatMap((who) => [
    h("small", {}, who),
    h("ul", { className: "chances" }, changes.filter((it) => it.who === who).map(({ what, chance }) => row(what, chance))),
  ]);
  return h(
    "div",
    { className: "odds" },
    roll && drawRoll(roll, view),
    inOrder.length > 0 && h("ul", { className: "chances" }, inOrder.map(([words, chance]) => row(words, chance))),
    fates,
    h("small", {}, "Exact, as far as you know, if the enemy does not answer."),
  );
}
