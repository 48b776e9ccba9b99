// What is looked up now and then: the map of the set-up, and all that a side knows.

import { button, dialog, h, remark } from "../dom.js";
import { notable, worded } from "../game/readings.js";
import { Board } from "../play/board.js";

/** @import { View } from "../api.js" */
/** @import { Connection } from "../game/screen.js" */

/** @param {string} title @param {{name: string, text: string}[]} entries */
function listed(title, entries) {
  const entry = (/** @type {{name: string, text: string}} */ { name, text }) => h("div", { className: "entry" }, name && h("b", {}, name), h("span", {}, text));
  return entries.length > 0 && h("section", {}, h("h4", {}, title), entries.map(entry));
}

/** @param {View} view @param {string} sort */
const areas = (view, sort) =>
  view.areas.filter((it) => it.sort === sort).map(({ name, kind, tracks }) => ({ name, text: [...(kind ? [kind] : []), ...notable(tracks).map(worded)].join(" · ") }));

/** @param {Connection} connection @param {View} view */
export async function showMap({ query }, view) {
  const [opening, board] = [await query("opening", {}), new Board()];
  const map = opening ? board.element : remark("The map comes once the set-up is over.");
  const box = dialog("The table at the start", h("div", { className: "contents" }, map, listed("Objectives, as they are now", areas(view, "objective")), listed("Terrain, as it is known now", areas(view, "terrain"))));
  box.classList.add("tall", "broad");
  if (!opening) return;
  board.setGround(opening.chart, opening.size);
  board.setTroops(opening.troops);
}

/**
 * The viewer's briefing, stratagems and cards, and what is in force. On a shared screen, each other side can ask for its own.
 * @param {GameView} game @param {(seat: number) => unknown} lookAs
 */
export function showSecrets({ view, seat, story, companion }, lookAs) {
  const own = view.seats[view.viewer ?? -1];
  const look = (/** @type {number} */ at) => button(`Look as ${view.seats[at]?.name}`, () => (box.close(), lookAs(at)), companion.whispers.includes(at) ? "primary" : "");
  const others = seat === null ? view.seats.flatMap((_, at) => (at === view.viewer ? [] : [look(at)])) : [];
  const piles = [...(own?.piles ?? []), ...view.piles].filter(({ open }) => !open);
  const parts = [
    own?.briefing ? listed("Briefing", [{ name: "", text: own.briefing }]) : null,
    listed("Stratagems still to come", own?.waiting ?? []),
    ...piles.map(({ name, cards }) => listed(name, cards.map(({ name, count, text }) => ({ name: count > 1 ? `${name} × ${count}` : name, text })))),
    listed("Told to this side alone", story.filter(({ only_to }) => only_to !== null).reverse().map(({ text }) => ({ name: "", text }))),
    listed("In force", view.in_force.map(({ name, text, unit }) => ({ name: unit === null ? name : `${name} (${view.units[unit]?.name})`, text }))),
    own && listed("Terrain", areas(view, "terrain")),
  ].filter(Boolean);
  const box = dialog(
    own ? `Known to ${own.name}` : "Secrets",
    !own && remark("This screen shows only what everybody knows. Each side has its own briefing, stratagems and cards to look at."),
    others.length > 0 && h("div", { className: "actions" }, others),
    h("div", { className: "contents" }, parts, own && parts.length === 0 && remark("There is nothing that the others do not know.")),
  );
  box.classList.add("secrets");
}
