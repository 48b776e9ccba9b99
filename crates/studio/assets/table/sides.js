// What lies before each player: counters, piles and the card that is face up.

import { button, h } from "../dom.js";
import { colourOf, notable, worded } from "../game/readings.js";
import { keyed, rulingButton, stepper } from "./controls.js";

/** @import { Pile, Reading } from "../api.js" */
/** @typedef {{correct: import("./controls.js").Correct, open: (subject: Subject) => unknown}} Handling */

/** @param {Subject} subject @param {Handling} handling */
function counters(subject, { correct }) {
  return subject.tracks.filter(({ bounds }) => bounds).map((track) => h("div", { className: "counter" }, h("span", {}, track.label), stepper(subject, track, correct)));
}

/** The size of each pile, bar those that are shown as a card, and each reading that has no counter. @param {Subject} subject @param {Reading[]} readings @param {Pile[]} piles @param {string[]} shown */
function remarks({ tracks }, readings, piles, shown = []) {
  const others = notable(readings).filter(({ label }) => !tracks.some((it) => it.bounds && it.label === label));
  const lying = piles.findLast(({ count, cards }) => count === 1 && cards[0]?.name === shown[0]);
  /** @param {Pile} pile */
  const size = ({ name, count, cards: [top] }) => (!count ? [] : count > 1 || !top ? [`${name} ${count}`] : name === lying?.name ? [] : [`${name}: ${top.name}`]);
  return [...others.map(worded), ...piles.flatMap(size)].join(" · ");
}

/** @param {GameView} game @param {number} front The seat whose card is shown large. @param {Handling} handling @returns {HTMLElement[]} */
export function drawSides(game, front, handling) {
  const { view, companion } = game;
  return companion.subjects.slice(1).map((subject, seat) => {
    const { tracks = [], piles = [] } = view.seats[seat] ?? {};
    const shown = (companion.on_show[seat] ?? []).map(({ name }) => name);
    const held = companion.holds[seat] ?? [];
    const element = h(
      "section",
      { className: seat === companion.active ? "camp active" : "camp", ariaLabel: subject.name },
      h("h3", {}, keyed(subject.of, button(subject.name, () => handling.open(subject)))),
      counters(subject, handling),
      h("p", { className: "piles" }, remarks(subject, tracks, piles, shown)),
      held.length > 0 && h("p", { className: "holds", title: held.join(", ") }, `Holds ${held.join(", ")}`),
      seat !== front && shown.length > 0 && h("p", { className: "lying" }, shown.join(", as ")),
      subject.rulings.length > 0 && h("div", { className: "rulings" }, subject.rulings.map((it) => rulingButton(subject, it, handling.correct))),
    );
    element.style.setProperty("--seat", colourOf(view, seat));
    return element;
  });
}

/** What belongs to no seat. @param {GameView} game @param {Handling} handling */
export function drawCommon({ view, companion: { subjects: [subject] } }, handling) {
  if (!subject) return [];
  const inForce = [...new Set(view.in_force.map(({ name }) => name))];
  const words = [remarks(subject, view.tracks, view.piles), inForce.length > 0 && `in force: ${inForce.join(", ")}`].filter(Boolean).join(" · ");
  return [...counters(subject, handling), words && h("p", { title: words }, words)];
}

/** @param {GameView} game @param {number} seat @returns {HTMLElement | null} */
export function drawCard(game, seat) {
  const [card, standsFor] = game.companion.on_show[seat] ?? [];
  if (!card) return null;
  const whose = h("small", {}, game.view.seats[seat]?.name, standsFor && `: ${card.name}, as`);
  const { name, text, symbol } = standsFor ?? card;
  const element = h("article", { className: "shown-card", ariaLabel: "The card that is face up" }, whose, h("h2", {}, name), h("p", {}, text));
  element.dataset.symbol = symbol;
  element.style.setProperty("--seat", colourOf(game.view, seat));
  return element;
}
