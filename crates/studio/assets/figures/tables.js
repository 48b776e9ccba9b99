// Figures as tables, with a bar for each share.

import { h, prose, remark } from "../dom.js";

/** @import { Table } from "../api.js" */

/** Whether it needs more room than a column of numbers. @param {Table} table */
export const isWide = ({ headings, rows }) => headings.length > 3 || rows.some(({ cells }) => cells.join("").length > 36);

/** @param {Table[]} tables @returns {HTMLElement} */
export function drawTables(tables) {
  /** @param {Table} table */
  const section = (table) => {
    const { title, note, headings, rows } = table;
    const most = Math.max(...rows.map(({ share }) => share ?? 0));
    const numeric = headings.map((_, at) => rows.every(({ cells }) => !/\p{L}{3}/u.test(cells[at] ?? "")));
    /** @param {"th" | "td"} tag @param {string[]} cells */
    const line = (tag, cells) => cells.map((cell, at) => h(tag, { className: numeric[at] ? "number" : "" }, prose(cell)));
    /** @param {number | null} share */
    const bar = (share) => most > 0 && h("td", { className: "bar" }, h("meter", { value: share ?? 0, max: most }));
    const head = headings.some(Boolean) && h("thead", {}, h("tr", {}, line("th", headings), most > 0 && h("th")));
    const body = h("tbody", {}, rows.map(({ cells, share }) => h("tr", {}, line("td", cells), bar(share))));
    return h("section", { className: isWide(table) ? "wide" : "" }, h("h2", {}, title), h("table", {}, head, body), note && remark(note));
  };
  return h("div", { className: "tables" }, tables.map(section));
}
