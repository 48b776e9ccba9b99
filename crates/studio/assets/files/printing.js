// The choices for printing the pack.

import { ask } from "../api.js";
import { dialog, h, remark } from "../dom.js";
import { handOver } from "./download.js";
import { working } from "./working.js";

/** @import { Editor } from "../desk/editor.js" */

/** Each sheet, and what a scenario must have for it to be offered. @type {[name: string, label: string, needs?: "has_map" | "has_rosters"][]} */
const SHEETS = [
  ["cards", "Cards"],
  ["decks", "Deck lists"],
  ["briefings", "Briefings"],
  ["map", "Map", "has_map"],
  ["rosters", "Rosters", "has_rosters"],
  ["rules", "Special rules"],
  ["quick", "Quick reference"],
  ["reference", "Tables"],
  ["markers", "Markers"],
  ["umpire", "Umpire's page", "has_rosters"],
  ["packing", "Packing list", "has_rosters"],
  ["labels", "Labels for bases", "has_rosters"],
];
const HANDOUT = ["briefings", "map", "rosters", "quick"];
const SIZES = { "": "As usual", poker: "Poker", bridge: "Bridge", mini: "Mini", tarot: "Tarot", business: "Business card" };
const SETS = { own: "This scenario's own", universal: "A set for any scenario", added: "Only those that such a set lacks" };

/** @param {Record<string, string>} options @param {string} chosen @returns {HTMLSelectElement} */
const select = (options, chosen = "") => h("select", {}, Object.entries(options).map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
/** @param {boolean | undefined} checked @returns {HTMLInputElement} */
const tick = (checked) => h("input", { type: "checkbox", checked });
/** @param {string} label @param {HTMLElement} control */
const field = (label, control) => h("label", { className: "field" }, h("span", {}, label), control);
/** @param {string} label @param {HTMLElement} control */
const ticked = (label, control) => h("label", {}, control, label);

/** What was last chosen in this page. @type {PrintSettings} */
let last = {};

/** @param {Editor} editor */
export async function showPrinting(editor) {
  const choices = await ask("printing", { texts: editor.texts() });
  const usual = { ...choices.usual, ...last };
  const offered = SHEETS.filter(([, , needs]) => !needs || choices[needs]);
  const sheets = offered.map(([name, label]) => ({ name, label, box: tick(usual.sheets?.split(",").includes(name)) }));
  const readers = [...choices.seats.map((name) => [`seat ${name}`, `Only what ${name} may see`]), ...choices.players.map((name) => [`player ${name}`, `${name}'s handout`])];
  const reader = select({ "": "The umpire: all of it", ...Object.fromEntries(readers) });
  reader.onchange = () => reader.value.startsWith("player") && sheets.forEach(({ name, box }) => (box.checked = HANDOUT.includes(name)));
  const [paper, size, set] = [select({ a4: "A4", letter: "Letter" }, usual.paper), select(SIZES, usual.card_size), select(SETS, usual.cards ?? "own")];
  const [duplex, lowInk, spares, landscape, troops] = [tick(usual.duplex), tick(usual.low_ink), tick(usual.spares), tick(usual.landscape), tick(usual.troops)];

  /** @param {AbortSignal} signal */
  const print = async (signal) => {
    const chosen = sheets.filter(({ box }) => box.checked).map(({ name }) => name);
    if (chosen.length === 0) throw new Error("Tick at least one sheet.");
    const [, sort, name] = reader.value.match(/^(\w+) (.*)$/s) ?? [];
    last = { paper: paper.value, card_size: size.value || undefined, duplex: duplex.checked, low_ink: lowInk.checked, spares: spares.checked, landscape: landscape.checked };
    const settings = { ...last, sheets: chosen.join(), cards: set.value, troops: troops.checked, ...(sort && { [sort]: name }) };
    return handOver(await ask("print", { texts: editor.texts(), settings }, signal));
  };
  const form = h(
    "form",
    { className: "printing", onsubmit: (event) => (event.preventDefault(), run(print)) },
    h("div", { className: "fields" }, readers.length > 0 && field("For", reader), field("Paper", paper), field("Size of cards", size), field("Which cards", set)),
    h("fieldset", {}, h("legend", {}, "Sheets"), sheets.map(({ label, box }) => ticked(label, box))),
    h(
      "fieldset",
      {},
      h("legend", {}, "How"),
      [ticked("Backs on the cards", duplex), ticked("Save ink", lowInk), ticked("Spare cards", spares)],
      choices.has_map && [ticked("Map on its side", landscape), ticked("Troops on the map", troops)],
    ),
    h("div", { className: "actions" }, h("button", { className: "primary", autofocus: true }, "Make the PDF")),
    remark("Print it at actual size, and not to fit the page. For backs, print on both sides and turn on the long edge."),
  );
  const run = working(dialog("Print", form));
}
