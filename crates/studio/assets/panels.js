// What stands beside the source: the map, cards, deck lists, switches, odds and a balance run.

import { ask } from "./api.js";
import { coalesced, fill, h } from "./dom.js";
import { drawMap } from "./map.js";

/** @import { Chart, Deck, Piece, Point, Preview, Switch, Table, View } from "./api.js" */
/** @import { Editor } from "./editor.js" */

/** The pictures of the cards on show, by their keys, so that only a card that changes is drawn again. @type {Map<string, string>} */
const pictures = new Map();

/** @returns {string[]} */
export const knownCards = () => [...pictures.keys()];

/** @param {string} text @returns {HTMLElement} */
const remark = (text) => h("p", { className: "remark" }, text);

/** @param {Preview} preview @param {Editor} editor @param {() => Promise<void>} refresh @returns {Element[] | undefined} */
export function drawPreview({ map, cards, tables, switches }, editor, refresh) {
  if (map) return drawTable(map, map.chart, editor, refresh);
  if (cards) return drawCards(cards);
  if (switches) return drawSwitches(switches, editor, refresh);
  return tables && (tables.length ? [drawTables(tables)] : [remark("There is nothing to list yet.")]);
}

/** @param {View} view @param {Chart | null} chart @param {Editor} editor @param {() => Promise<void>} refresh @returns {Element[]} */
function drawTable(view, chart, editor, refresh) {
  /** @param {Piece} piece @param {Point} by @param {number} turn */
  const move = (piece, by, turn) => editor.edit((texts) => ask("drag", { texts, piece, by, turn })).then(refresh);
  const map = drawMap(view, chart, { move });
  if (!map) return [remark("This game has no table to lay out.")];
  const waiting = view.units.filter((unit) => !unit.on_table).map((unit) => unit.name);
  const off = waiting.length ? [remark(`Not yet on the table: ${waiting.join(", ")}.`)] : [];
  const help = "Drag a unit or a feature, and the source follows. A leader takes his command with him.\nThe keys [ and ] turn the unit last touched.";
  return [map, remark(help), ...off];
}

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

/** @param {Switch[]} switches @param {Editor} editor @param {() => Promise<void>} refresh @returns {Element[]} */
function drawSwitches(switches, editor, refresh) {
  /** @param {Switch} variant */
  const row = ({ name, text, on, needed }) => {
    const box = h("input", { type: "checkbox", checked: on, disabled: needed });
    box.dataset.piece = `switch ${name}`;
    box.onchange = () => editor.edit((texts) => ask("switch", { texts, name, on: box.checked })).finally(refresh);
    return h("label", { className: "switch" }, box, h("b", {}, name), h("span", {}, text, needed && " Another switch needs it."));
  };
  const homes = [...new Set(switches.map(({ from }) => from))];
  if (homes.length === 0) return [remark('There are no variants for this game yet. Declare one with variant "Name" { … }.')];
  return homes.flatMap((home) => [h("h2", {}, home), ...switches.filter(({ from }) => from === home).map(row)]);
}

/** @param {Table[]} tables @returns {HTMLElement} */
function drawTables(tables) {
  /** @param {Table} table */
  const section = ({ title, note, headings, rows }) => {
    const most = Math.max(...rows.map(({ share }) => share ?? 0));
    const numeric = headings.map((_, at) => rows.every(({ cells }) => !/\p{L}{3}/u.test(cells[at] ?? "")));
    /** @param {"th" | "td"} tag @param {string[]} cells */
    const line = (tag, cells) => cells.map((cell, at) => h(tag, { className: numeric[at] ? "number" : "" }, cell));
    /** @param {number | null} share */
    const bar = (share) => most > 0 && h("td", { className: "bar" }, h("meter", { value: share ?? 0, max: most }));
    const head = headings.some(Boolean) && h("thead", {}, h("tr", {}, line("th", headings), most > 0 && h("th")));
    const body = h("tbody", {}, rows.map(({ cells, share }) => h("tr", {}, line("td", cells), bar(share))));
    return h("section", { className: headings.length > 3 ? "wide" : "" }, h("h2", {}, title), h("table", {}, head, body), note && remark(note));
  };
  return h("div", { className: "tables" }, tables.map(section));
}

/**
 * A question for the server, and a place for its answer. It keeps both while other panels are shown.
 * @param {(Node | string)[]} fields @param {string} verb @param {() => Promise<Table[]>} run
 * @returns {{element: HTMLElement, submit: () => Promise<void>}}
 */
function enquiry(fields, verb, run) {
  const answer = h("div", { className: "answer" });
  const go = h("button", { className: "primary" }, verb);
  const submit = coalesced(async () => {
    go.disabled = true;
    answer.ariaBusy = "true";
    fill(answer, await run().then(drawTables, (/** @type {Error} */ error) => h("p", { className: "refusal" }, error.message)));
    go.disabled = false;
    answer.ariaBusy = "false";
  });
  const form = h("form", { className: "enquiry", onsubmit: (event) => (event.preventDefault(), submit()) }, fields, go);
  return { element: h("div", {}, form, answer), submit };
}

/** @param {Editor} editor */
export function oddsPanel(editor) {
  const of = h("input", { type: "text", placeholder: "Any expression, such as roll(d10) > roll(d6)", ariaLabel: "Odds of", spellcheck: false });
  return enquiry([of], "Work it out", () => ask("odds", { texts: editor.texts(), of: of.value }));
}

/** @param {Editor} editor */
export function balancePanel(editor) {
  const games = h("input", { type: "number", value: "200", min: "1", max: "100000", required: true });
  const label = h("label", {}, "Have the bots play ", games, " games, with new armies for each.");
  return enquiry([label], "Run", () => ask("balance", { texts: editor.texts(), games: games.valueAsNumber }));
}
