// What a player knows of a game: each seat's tracks and piles, and the units.

import { h } from "../dom.js";
import { colourOf, notable, worded } from "./readings.js";

/** @import { Pile, Reading, View } from "../api.js" */
/** @typedef {Map<string, boolean>} Folds Whether each thing that the player has folded or unfolded is open. */

/** @param {Reading[]} tracks @param {Pile[]} piles @returns {HTMLElement} */
function figures(tracks, piles) {
  /** @param {string} label @param {string} value */
  const figure = (label, value) => h("div", { className: value.length > 5 ? "long" : "" }, h("dt", {}, label), h("dd", {}, value));
  const counted = piles.filter(({ count, cards }) => count && !(count === 1 && cards.length === 1));
  return h("dl", {}, notable(tracks).map(({ label, value }) => figure(label, value)), counted.map(({ name, count }) => figure(name, String(count))));
}

/** @param {Pile} pile @param {Folds} folds @param {string} owner @param {boolean} usuallyOpen @returns {HTMLElement | null} */
function drawPile({ name, count, cards }, folds, owner, usuallyOpen) {
  const faces = cards.map((card) => h("div", { className: "face" }, h("b", {}, card.name, card.count > 1 && ` × ${card.count}`), h("span", {}, card.text)));
  if (faces.length === 0) return null;
  if (count === 1) return h("div", { className: "pile" }, h("small", {}, name), faces);
  return folded(name, `${owner} ${name}`, folds, faces, usuallyOpen);
}

/**
 * Something that opens, and stays as it was left.
 * @param {string} label @param {string} key @param {Folds} folds @param {HTMLElement[]} inside @param {boolean} usuallyOpen
 */
function folded(label, key, folds, inside, usuallyOpen = false) {
  const details = h("details", { open: folds.get(key) ?? usuallyOpen }, h("summary", {}, label), inside);
  details.firstElementChild?.addEventListener("click", () => folds.set(key, !details.open));
  return details;
}

/** @param {string} name @param {string} text @returns {HTMLElement} */
const face = (name, text) => h("div", { className: "face" }, h("b", {}, name), h("span", {}, text));

/** @param {View} view @param {Folds} folds @returns {HTMLElement} */
export function drawSeats(view, folds) {
  const seats = view.seats.map(({ name, tracks, piles, briefing, waiting }, seat) => {
    const units = view.units.filter((unit) => unit.seat === seat);
    const roster = units.map((unit) =>
      h("div", { className: unit.on_table ? "face" : "face absent" }, h("b", {}, unit.name), h("span", {}, notable(unit.tracks).map(worded).join(" · "))),
    );
    const section = h(
      "section",
      { className: "seat" },
      h("h3", {}, name),
      figures(tracks, piles),
      piles.map((pile) => drawPile(pile, folds, name, seat === view.viewer && units.length === 0)),
      waiting.length > 0 && folded("still to come", `${name} waiting`, folds, waiting.map((it) => face(it.name, it.text)), true),
      roster.length > 0 && folded("roster", `${name} roster`, folds, roster),
      briefing && folded("briefing", `${name} briefing`, folds, [h("p", {}, briefing)]),
    );
    section.style.setProperty("--seat", colourOf(view, seat));
    return section;
  });
  const inForce = view.in_force.map(({ name, text, unit }) =>
    h("div", { className: "face" }, h("b", {}, name, unit !== null && ` (${view.units[unit]?.name})`), h("span", {}, text)),
  );
  const areas = view.areas.filter(({ tracks }) => notable(tracks).length > 0).map(({ name, tracks }) => face(name, notable(tracks).map(worded).join(" · ")));
  const shared = h(
    "section",
    { className: "shared" },
    figures(view.tracks, view.piles),
    view.piles.map((pile) => drawPile(pile, folds, "", false)),
    inForce.length > 0 && folded(`in force (${inForce.length})`, "in force", folds, inForce),
    areas.length > 0 && folded("terrain and objectives", "areas", folds, areas),
  );
  return h("div", { className: "seats" }, seats, shared.textContent ? shared : null);
}

/** @param {Reading[]} tracks @returns {HTMLElement[]} */
export const drawNumbers = (tracks) => notable(tracks).map((it) => (it.yes === null ? h("span", {}, h("b", {}, it.value), ` ${it.label}`) : h("span", {}, worded(it))));

/** What must always be in view: each seat's numbers, and any card that lies alone and face up. @param {View} view @returns {HTMLElement[]} */
export function drawScore(view) {
  /** @param {Pile[]} piles */
  const faces = (piles) => piles.flatMap(({ open, count, cards, name }) => (open && count === 1 ? cards.map((card) => ({ ...card, pile: name })) : []));
  return view.seats.map(({ name, tracks, piles }, seat) => {
    const [card] = faces(piles);
    const row = h("div", {}, h("h3", {}, name), drawNumbers(tracks), card && h("p", { className: "shown" }, h("b", {}, card.name), h("span", {}, card.text)));
    row.style.setProperty("--seat", colourOf(view, seat));
    return row;
  });
}

/** The lines that the last answer has added to the story. @param {GameView} game @returns {HTMLElement[]} */
export const drawNews = ({ story, companion: { news } }) => story.slice(story.length - Math.min(news, story.length)).map(({ text }) => h("li", {}, text));
