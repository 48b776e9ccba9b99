// The games of a balance run, any of which can be watched.

import { button, fill, h, prose } from "../dom.js";
import { watch } from "../watch/dialog.js";
import { field, offer } from "./fields.js";

/** @import { Played, Run, Standing } from "./routes.js" */

/** How many more are listed at a time. */
const PAGE = 12;

/** @param {Run} run @param {Played[]} played @param {Standing["sides"]} sides @returns {HTMLElement} */
export function gameList(run, played, sides) {
  const games = played.map((game, at) => {
    const { Ok: outcome, Err: fault } = game.result;
    const winner = sides[outcome?.winner ?? -1]?.name;
    const result = fault ? "Stopped at a fault" : winner === undefined ? "Drawn" : `${winner} won`;
    const how = [outcome?.how ?? fault?.message, game.plans.flat().some(Boolean) && "(with plans that were being tried)"].filter(Boolean).join(" ");
    return { game, number: at + 1, result, how, turns: String(outcome?.turns ?? "") };
  });
  /** @param {(typeof games)[number]} game */
  const row = ({ game, number, result, how, turns }) => {
    const cells = [h("td", { className: "number" }, String(number)), h("td", {}, result, " ", h("small", {}, prose(how))), h("td", { className: "number" }, turns)];
    const show = Object.assign(button("Watch", () => watch(run, game, `Game ${number}`)), { ariaLabel: `Watch game ${number}` });
    return h("tr", {}, cells, h("td", {}, show));
  };

  const [filter, body] = [h("select"), h("tbody")];
  const results = [...new Set(games.map(({ result }) => result))].sort();
  offer(filter, [{ label: "All", value: "" }, ...results.map((result) => ({ label: result, value: result }))]);
  const extend = () => {
    const wanted = games.filter(({ result }) => [result, ""].includes(filter.value));
    const rows = wanted.slice(body.rows.length, body.rows.length + PAGE).map(row);
    body.append(...rows);
    more.hidden = body.rows.length === wanted.length;
    return rows[0];
  };
  const more = button("More games", () => extend()?.querySelector("button")?.focus());
  filter.onchange = () => void (fill(body), extend());
  extend();
  const head = h("tr", {}, h("th", { className: "number" }, "Game"), h("th", {}, "Result"), h("th", { className: "number" }, "Turns"), h("th"));
  const heading = h("div", { className: "enquiry" }, h("h2", {}, "The games"), field("Show", filter));
  return h("section", { className: "games" }, heading, h("table", {}, h("thead", {}, head), body), more);
}
