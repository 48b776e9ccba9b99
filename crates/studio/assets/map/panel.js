// The map editor: the printed map, with tools above it and the chosen piece's details beside it.

import { ask } from "../api.js";
import { button, dialog, fill, h, svg } from "../dom.js";
import { pressKey } from "./actions.js";
import { Board } from "./board.js";
import { Inspector } from "./inspector.js";
import { overlay } from "./overlay.js";
import { Pointer } from "./pointer.js";
import { Toolbar } from "./toolbar.js";
import { View } from "./view.js";

/** @import { Panel } from "../desk/desk.js" */

/** The printed map's border, in its own units. */
const BORDER = 17;

const NAMES = { title: "Units' names, or their numbers as printed", ariaLabel: "Names", ariaPressed: "true" };
const KEYS = {
  "N, Shift+N": "choose the next thing, or the one before",
  "P, Shift+P": "choose its next point, or the one before",
  Arrows: "move it by 1; with Shift by 5, and with Alt by a quarter",
  "[  ]": "turn it",
  "<  >": "make it smaller or larger",
  A: "add a point",
  Delete: "delete the point, or else the thing",
  "C, L": "choose the whole command, or its leader alone",
  Enter: "in drawing, add a point; again in the same place to finish",
  Escape: "give up, or choose nothing",
  "+  −  0": "zoom in, out, or to the whole table",
};

function showKeys() {
  dialog("Keys for the map", h("table", {}, Object.entries(KEYS).map(([keys, what]) => h("tr", {}, h("td", {}, h("code", {}, keys)), h("td", {}, what)))));
}

/** @param {"seats" | "nothing"} has @param {() => unknown} layOut */
function noTable(has, layOut) {
  if (has === "seats") return [h("h2", {}, "This game needs no table"), h("p", {}, "It has players and cards, but no troops or terrain to lay out.")];
  return [h("h2", {}, "There is no table yet"), h("p", {}, "Cards and rules need none. For a battle, start with an empty one."), button("Lay out a table", layOut, "primary")];
}

/** Other maps may be on the page, so its ids are made its own. @param {string} source */
const parsed = (source) => new DOMParser().parseFromString(source.replaceAll(/(?<= id="|href="#|"url\(#)s/g, "desk"), "image/svg+xml").documentElement;

/** @type {Panel} */
export function mapPanel(element, editor) {
  const [board, view] = [new Board(editor), new View()];
  const [picture, marks] = [svg("g", {}), svg("g", { class: "map-marks" })];
  const layers = [picture, marks].map((layer) => svg("svg", { "aria-hidden": "true" }, layer));
  const stage = h("div", { className: "map-stage", tabIndex: 0, role: "application", ariaLabel: "The map" }, layers);
  const [pointer, toolbar, inspector] = [new Pointer(stage, board, view), new Toolbar(board, view, stage), new Inspector(board, view, stage)];
  const corner = /** @type {const} */ ([
    ["+", "Zoom in", () => view.move(1.5)],
    ["−", "Zoom out", () => view.move(1 / 1.5)],
    ["Fit", "Whole table", () => view.move(0)],
    ["?", "Keys", showKeys],
  ]).map(([sign, title, act]) => Object.assign(button(sign, act), { title, ariaLabel: title }));
  /** @type {HTMLButtonElement} */
  const names = Object.assign(button("Aa", () => ((names.ariaPressed = String(names.ariaPressed !== "true")), refresh())), NAMES);
  const editing = h("div", { className: "map-editor", hidden: true }, toolbar.element, h("div", { className: "map-window" }, stage, toolbar.bar, h("div", { className: "map-zoom" }, names, corner)), inspector.element);
  const absent = h("div", { className: "map-absent", hidden: true });
  fill(element, editing, absent);

  /** The choice whose name is to be offered once it has one. */
  let drawn = -1;
  const redraw = () => {
    const [left, top, across] = board.table.chart?.table ?? [0, 0, 1];
    const transform = `translate(${view.toScreen([0, view.size[1]])}) scale(${(view.scale * view.size[0]) / across}) translate(${-left} ${-top})`;
    if (picture.getAttribute("transform") !== transform) picture.setAttribute("transform", transform);
    fill(marks, overlay(board, view, pointer.over));
  };
  view.addEventListener("change", redraw);
  board.addEventListener("drawn", () => (drawn = matchMedia("(pointer: fine)").matches ? board.choice : -1));
  board.addEventListener("change", () => {
    redraw();
    toolbar.update();
    inspector.update();
    stage.classList.toggle("is-sketching", Boolean(board.sketch));
    stage.ariaBusy = String(!board.isSettled);
    if (!board.isSettled || board.isHeld) return;
    if (drawn === board.choice && document.activeElement === stage) inspector.offerName();
    drawn = -1;
  });
  editor.addEventListener("change", () => (stage.ariaBusy = String(!board.isSettled)));
  new ResizeObserver(() => {
    if (stage.clientWidth > 0) view.room = [stage.clientWidth, stage.clientHeight];
    view.move(1);
  }).observe(stage);

  editing.onkeydown = (event) => {
    const { target, key } = event;
    const hasControl = (event.ctrlKey && !event.getModifierState("AltGraph")) || event.metaKey;
    // A field with nothing typed in it has nothing of its own to undo, so the last gesture is undone.
    if (hasControl && key === "z" && target instanceof HTMLInputElement && target.value === target.dataset.value) {
      event.preventDefault();
      event.stopPropagation();
      stage.focus();
      return void editor.undo();
    }
    const isTaken = target instanceof Element && (target.matches("input, select") || (target !== stage && [" ", "Enter"].includes(key)));
    if (hasControl || isTaken) return;
    drawn = -1;
    if ((key === "Escape" && pointer.cancel()) || pressKey(board, view, event)) event.preventDefault();
  };

  let asked = 0;
  async function refresh() {
    const [{ version }, turn] = [editor, (asked += 1)];
    const table = await ask("map", { texts: editor.texts(), known: toolbar.known, names: names.ariaPressed === "true" });
    if (turn !== asked) return;
    [editing.hidden, absent.hidden] = [table.has !== "table", table.has === "table"];
    if (table.has !== "table") return fill(absent, noTable(table.has, () => board.send({ do: "table", size: [72, 48] })));
    if (table.palette) toolbar.load(table.palette);
    if (table.chart?.svg !== board.table.chart?.svg) fill(picture, table.chart && [...parsed(table.chart.svg).children]);
    Object.assign(view, { size: table.size, margin: (BORDER * table.size[0]) / (table.chart?.table[2] ?? 500) });
    board.load(table, version);
    view.move(1);
  }
  return refresh;
}
