// What a player knows of a game: each seat's tracks and piles, the units, and the story so far.

import { h } from "./dom.js";
import { colourOf, notable, worded } from "./map.js";

/** @import { Game, Pile, Reading, View } from "./api.js" */

/** The most different cards of a pile that are shown without asking. */
const AT_A_GLANCE = 1;

/** @param {Reading[]} tracks @param {Pile[]} piles @returns {HTMLElement} */
function figures(tracks, piles) {
  /** @param {string} label @param {string} value */
  const figure = (label, value) => h("div", { className: value.length > 5 ? "long" : "" }, h("dt", {}, label), h("dd", {}, value));
  const counted = piles.filter(({ count, cards }) => count && !(count === 1 && cards.length === 1));
  return h("dl", {}, notable(tracks).map(({ label, value }) => figure(label, value)), counted.map(({ name, count }) => figure(name, String(count))));
}

/** @param {Pile} pile @param {Set<string>} opened @param {string} owner @returns {HTMLElement | null} */
function drawPile({ name, count, cards }, opened, owner) {
  const faces = cards.map((card) => h("div", { className: "face" }, h("b", {}, card.name, card.count > 1 && ` × ${card.count}`), h("span", {}, card.text)));
  if (faces.length === 0) return null;
  if (faces.length <= AT_A_GLANCE && count === 1) return h("div", { className: "pile" }, h("small", {}, name), faces);
  return folded(name, `${owner} ${name}`, opened, faces);
}

/** Something that opens, and stays as it was left. @param {string} label @param {string} key @param {Set<string>} opened @param {HTMLElement[]} inside */
function folded(label, key, opened, inside) {
  const details = h("details", { open: opened.has(key) }, h("summary", {}, label), inside);
  details.ontoggle = () => (details.open ? opened.add(key) : opened.delete(key));
  return details;
}

/** @param {View} view @param {Set<string>} opened The keys of what has been unfolded. @returns {HTMLElement} */
export function drawSeats(view, opened) {
  const seats = view.seats.map(({ name, tracks, piles, briefing }, seat) => {
    const units = view.units.filter((unit) => unit.seat === seat);
    const roster = units.map((unit) =>
      h("div", { className: unit.on_table ? "face" : "face absent" }, h("b", {}, unit.name), h("span", {}, notable(unit.tracks).map(worded).join(" · "))),
    );
    const section = h(
      "section",
      { className: "seat" },
      h("h3", {}, name),
      figures(tracks, piles),
      piles.map((pile) => drawPile(pile, opened, name)),
      roster.length > 0 && folded("roster", `${name} roster`, opened, roster),
      briefing && folded("briefing", `${name} briefing`, opened, [h("p", {}, briefing)]),
    );
    section.style.setProperty("--seat", colourOf(view, seat));
    return section;
  });
  const inForce = view.in_force.map(({ name, text, unit }) =>
    h("div", { className: "face" }, h("b", {}, name, unit !== null && ` (${view.units[unit]?.name})`), h("span", {}, text)),
  );
  const shared = h(
    "section",
    { className: "shared" },
    figures(view.tracks, view.piles),
    view.piles.map((pile) => drawPile(pile, opened, "")),
    inForce.length > 0 && folded(`in force (${inForce.length})`, "in force", opened, inForce),
  );
  return h("div", { className: "seats" }, seats, shared.textContent ? shared : null);
}

/** The newest line comes first. @param {Game["story"]} story @returns {HTMLElement} */
export function drawStory(story) {
  const lines = story.map(({ kind, text }) => h("li", { className: kind }, text)).reverse();
  return h("ol", { className: "story", ariaLabel: "What has happened, newest first" }, lines);
}
