// A balance run: the bots play a few games at a time, and the verdict firms up as they go.

import { ask } from "../api.js";
import { Latest, wasGivenUp } from "../desk/latest.js";
import { fill, h, prose } from "../dom.js";
import { field, offer } from "./fields.js";
import { gameList } from "./games.js";
import { drawTables } from "./tables.js";

/** @import { Panel } from "../desk/desk.js" */
/** @import { Played, Run, Standing } from "./routes.js" */

/** About how long each step of a run should take, in milliseconds. The size of the steps does not change the result. */
const STEP = 1000;
/** How many games are proposed for a plain run, and for a search. */
const GAMES = { plain: "200", search: "2000" };

/** @param {Standing} standing */
function drawVerdict({ finished, verdict, grounds, sides, draws }) {
  const parts = sides.map(({ name, wins }, at) => ({ name, wins, className: `side-${at % 4}` }));
  parts.splice(parts.length === 2 ? 1 : parts.length, 0, { name: "Drawn", wins: draws, className: "drawn" });
  const shown = parts.filter(({ wins }) => wins > 0);
  const segments = shown.map(({ wins, className }) => {
    const segment = h("span", { className });
    segment.style.flexGrow = String(wins);
    return segment;
  });
  const legend = parts.filter(({ wins, className }) => wins > 0 || className !== "drawn");
  return h(
    "section",
    { className: "verdict" },
    !finished && h("small", {}, "So far"),
    h("h2", {}, verdict),
    shown.length > 0 && [
      h("div", { className: "wins", ariaHidden: "true" }, segments),
      h("div", { className: "legend" }, legend.map(({ name, wins, className }) => h("span", { className }, `${name} `, h("b", {}, String(wins))))),
    ],
    h("p", {}, grounds.replaceAll(" ± ", "\u00a0±\u00a0")),
  );
}

/** @type {Panel} */
export function balancePanel(element, editor) {
  const latest = new Latest();
  const games = h("input", { type: "number", value: GAMES.plain, min: "1", max: "20000", required: true });
  const [armies, plans] = [h("select"), h("select")];
  offer(armies, [{ label: "Rolled afresh for each game", value: "" }, { label: "The printed ones", value: "printed" }]);
  offer(plans, [{ label: "As they are written", value: "" }, { label: "Search for each side's best", value: "search" }]);
  const ofArmies = [field("Armies", armies), field("Plans", plans)];
  const go = h("button", { className: "primary" }, "Run");
  const [bar, count] = [h("progress", { ariaLabel: "Games played" }), h("small")];
  const progress = h("div", { className: "progress", hidden: true }, bar, count);
  const outdated = h("p", { className: "outdated", role: "status", hidden: true }, h("b", {}, "Out of date."), " The scenario has changed since these games were played.");
  const answer = h("div", { className: "answer" }, h("p", { className: "remark" }, "Is it a fair fight? Have the bots play it many times, and see who wins and how."));
  const list = h("div");
  /** The run on show. @type {{run: Run, played: Played[], standing?: Standing} | undefined} */
  let shown;
  let isRunning = false;

  /** @returns {Run} */
  const wanted = () => ({ texts: editor.texts(), games: games.valueAsNumber, printed: Boolean(armies.value), search: Boolean(plans.value) });
  const canGoOn = () => shown?.standing?.finished === false && JSON.stringify(shown.run) === JSON.stringify(wanted());

  function drawState() {
    const isFinished = shown?.standing?.finished ?? !isRunning;
    go.textContent = isRunning ? "Stop" : canGoOn() ? "Go on" : "Run";
    // Stop must work whatever has been typed into the form meanwhile.
    go.formNoValidate = isRunning;
    progress.hidden = isFinished;
    Object.assign(bar, { max: shown?.run.games ?? 1, value: shown?.played.length ?? 0 });
    count.textContent = `${isRunning ? "Played" : "Stopped after"} ${shown?.played.length} of ${shown?.run.search ? "about " : ""}${shown?.run.games} games`;
    outdated.hidden = !shown?.standing || JSON.stringify(shown.run.texts) === JSON.stringify(editor.texts());
  }

  /** @param {boolean} isNow */
  function setRunning(isNow) {
    isRunning = isNow;
    fill(list, !isNow && shown?.standing && gameList(shown.run, shown.played, shown.standing.sides));
    drawState();
  }

  async function play() {
    const current = (shown = (canGoOn() && shown) || { run: wanted(), played: [] });
    if (!current.standing) fill(answer);
    setRunning(true);
    try {
      for (let more = 2; !current.standing?.finished; ) {
        const began = performance.now();
        const standing = (current.standing = await latest.ask("balance", { run: current.run, played: current.played, more }));
        current.played = current.played.concat(standing.played);
        more = Math.round(Math.min(Math.max((more * STEP) / (performance.now() - began), 4), more * 4, 2000));
        fill(answer, drawVerdict(standing), drawTables(standing.tables));
        drawState();
      }
    } catch (error) {
      if (wasGivenUp(error)) return;
      answer.prepend(h("p", { className: "refusal" }, prose(error instanceof Error ? error.message : String(error))));
    }
    setRunning(false);
  }

  plans.onchange = () => {
    games.min = plans.value ? "40" : "1";
    if (Object.values(GAMES).includes(games.value)) games.value = plans.value ? GAMES.search : GAMES.plain;
  };
  const form = h("form", { className: "enquiry", oninput: drawState, onchange: drawState }, field("Games", games), ofArmies, go);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!isRunning) return play();
    latest.giveUp();
    return setRunning(false);
  };
  fill(element, form, progress, outdated, answer, list);
  return async () => {
    drawState();
    const { seats } = await ask("subjects", { texts: editor.texts() });
    for (const label of ofArmies) label.hidden = seats.every(({ units }) => units.length === 0);
  };
}
