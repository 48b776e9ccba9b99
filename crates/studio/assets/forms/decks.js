// The deck lists, with where each count comes from.

import { ask } from "../api.js";
import { button, h, remark } from "../dom.js";
import { picker, stepper } from "./controls.js";
import { Form } from "./form.js";
import { keyed } from "./morph.js";

/** @import { Panel } from "../desk/desk.js" */
/** @import { Deck, Line } from "./routes.js" */
/** @typedef {Routes["decks"][1]} Decks */

/** @type {Panel} */
export function decksPanel(element, editor) {
  /** The card that has been picked for each deck. @type {Map<string, string>} */
  const picked = new Map();
  /** The cards that each deck has been seen to have, and whether each is the author's. One whose last copy is taken out keeps its line. @type {Map<string, Map<string, boolean>>} */
  const seen = new Map();
  /** @type {Form<Decks>} */
  const form = new Form(element, editor, (texts) => ask("decks", { texts }), draw);

  /** @param {Decks} data */
  function draw({ decks, cards }) {
    if (decks.length === 0) return [remark("There are no decks yet.")];
    return [h("div", { className: "decks" }, decks.map((it) => deck(it, cards)))];
  }

  /** @param {Deck} deck @param {Decks["cards"]} cards */
  function deck({ id, name, total, lines, setup }, cards) {
    const had = seen.get(name) ?? new Map();
    seen.set(name, had);
    for (const line of lines) had.set(line.name, line.is_own);
    const absent = cards.filter(([{ value }]) => !lines.some((line) => line.name === value));
    const emptied = absent.filter(([{ value }]) => had.has(value)).map(([{ value, about }, card]) => ({ card, name: value, text: about, is_own: had.get(value) === true, count: 0, least: 0, from: "" }));
    /** @param {Line} line */
    const row = ({ card, name: what, text, is_own, count, least, from }) => {
      const counter = id ? stepper(what, count, least, (by) => form.act({ do: "deal", deck: id, card, by })) : String(count);
      const cells = [h("td", {}, counter), h("th", { scope: "row", title: text }, what), h("td", { className: "from" }, from)];
      return keyed(what, h("tr", { className: `line ${is_own ? "own" : ""} ${count ? "" : "none"}` }, cells));
    };
    const add = () => {
      const card = absent.find(([{ value }]) => value === picked.get(name))?.[1];
      picked.delete(name);
      return id && card && form.act({ do: "deal", deck: id, card, by: 1 });
    };
    const choice = absent.find(([{ value }]) => value === picked.get(name))?.[0].value ?? null;
    const pick = picker(`A card for ${name}`, absent.map(([it]) => it), choice, (value) => (picked.set(name, String(value)), form.repaint()), "Another card…");
    const headings = h("tr", {}, ["Copies", "Card", "From"].map((it) => h("th", { scope: "col" }, it)));
    return h(
      "section",
      { className: "deck sheet", ariaLabel: name },
      h("div", { className: "head" }, h("h2", {}, name), h("small", {}, `${total} ${total === 1 ? "card" : "cards"}`)),
      h("table", {}, h("thead", {}, headings), h("tbody", {}, [...lines, ...emptied].toSorted((a, b) => Number(b.is_own) - Number(a.is_own) || a.card.index - b.card.index).map(row))),
      id && h("div", { className: "adders" }, pick, Object.assign(button("Add", add), { ariaDisabled: String(!choice) })),
      setup.map(remark),
    );
  }

  return form.refresh;
}
