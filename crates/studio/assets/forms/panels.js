// The armies, cards, deck lists and switches.

import { ask } from "../api.js";
import { fill, h, remark } from "../dom.js";
import { drawTables } from "../figures/tables.js";

/** @import { Deck, Switch } from "../api.js" */
/** @import { Panel } from "../desk/desk.js" */
/** @import { Editor } from "../desk/editor.js" */

/** The pictures of the cards on show, by their keys, so that only a card that changes is drawn again. @type {Map<string, string>} */
const pictures = new Map();

/** @param {string} panel @returns {Panel} */
const previewed = (panel) => (element, editor) => async () => {
  const { cards, tables, switches } = await ask("preview", { texts: editor.texts(), panel, known: [...pictures.keys()] });
  if (cards) fill(element, drawCards(cards));
  if (tables) fill(element, drawTables(tables));
  if (switches) fill(element, drawSwitches(switches, editor));
};

export const cardsPanel = previewed("cards");
export const decksPanel = previewed("decks");
export const switchesPanel = previewed("switches");

/** @param {Deck[]} decks @returns {Element[]} */
function drawCards(decks) {
  const cards = decks.flatMap((deck) => deck.cards);
  for (const { key, svg } of cards) {
    if (svg && !pictures.has(key)) pictures.set(key, URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })));
  }
  const keys = new Set(cards.map(({ key }) => key));
  for (const [key, url] of pictures) {
    if (!keys.has(key) && pictures.delete(key)) URL.revokeObjectURL(url);
  }
  /** @param {Deck["cards"][number]} card */
  const figure = ({ key, name, count }) =>
    h("figure", {}, h("img", { src: pictures.get(key) ?? "", alt: name, decoding: "sync" }), h("figcaption", {}, `× ${count}`));
  if (cards.length === 0) return [remark("There are no cards yet.")];
  return decks.flatMap((deck) => [h("h2", {}, deck.name), h("div", { className: "cards" }, deck.cards.map(figure))]);
}

/** @param {Switch[]} switches @param {Editor} editor @returns {Element[]} */
function drawSwitches(switches, editor) {
  /** @param {Switch} variant */
  const row = ({ name, text, on, needed }) => {
    const box = h("input", { type: "checkbox", checked: on, disabled: needed });
    box.dataset.piece = `switch ${name}`;
    box.onchange = () => editor.edit((texts) => ask("switch", { texts, name, on: box.checked }));
    return h("label", { className: "switch" }, box, h("b", {}, name), h("span", {}, text, needed && " Another switch needs it."));
  };
  const homes = [...new Set(switches.map(({ from }) => from))];
  if (homes.length === 0) return [remark('There are no variants for this game yet. Declare one with variant "Name" { … }.')];
  return homes.flatMap((home) => [h("h2", {}, home), ...switches.filter(({ from }) => from === home).map(row)]);
}
