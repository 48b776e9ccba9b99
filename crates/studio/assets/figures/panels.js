// Odds and a balance run.

import { ask } from "../api.js";
import { coalesced, fill, h, remark } from "../dom.js";

/** @import { Table } from "../api.js" */
/** @import { Panel } from "../desk/desk.js" */

/** @param {Table[]} tables @returns {HTMLElement} */
export function drawTables(tables) {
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

/** @type {Panel} */
export function oddsPanel(element, editor) {
  const of = h("input", { type: "text", placeholder: "Any expression, such as roll(d10) > roll(d6)", ariaLabel: "Odds of", spellcheck: false });
  const odds = enquiry([of], "Work it out", () => ask("odds", { texts: editor.texts(), of: of.value }));
  fill(element, odds.element);
  return odds.submit;
}

/** @type {Panel} */
export function balancePanel(element, editor) {
  const games = h("input", { type: "number", value: "200", min: "1", max: "100000", required: true });
  const label = h("label", {}, "Have the bots play ", games, " games, with new armies for each.");
  fill(element, enquiry([label], "Run", () => ask("balance", { texts: editor.texts(), games: games.valueAsNumber })).element);
  return async () => {};
}
