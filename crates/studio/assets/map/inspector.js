// The chosen piece's name, keys and buttons, or the table's. Controls are kept from one update to the next, and so is focus.

import { button, fill, h } from "../dom.js";
import { actions } from "./actions.js";
import { rounded } from "./geometry.js";
import { corners, isArea, pivot, put, turned } from "./pieces.js";
import { placing } from "./sketch.js";

/** @import { Board } from "./board.js" */
/** @import { Area, Piece, Setting, Spot, Troops } from "./routes.js" */
/** @import { View } from "./view.js" */
/** @typedef {Pick<Setting, "label" | "input" | "value"> & Partial<Setting> & {step?: number}} Field With a step, it has buttons for less and more. */

const HEADINGS = { terrain: "Terrain", zone: "Zones", objective: "Objectives" };

/** Changes an element's children only if they differ, and keeps the focus. @param {HTMLElement} parent @param {(HTMLElement | false)[]} all */
function arrange(parent, all) {
  const [children, focused] = [all.flatMap((child) => child || []), document.activeElement];
  for (const old of Array.from(parent.children)) if (!children.some((child) => child === old)) old.remove();
  for (const [at, child] of children.entries()) if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  if (focused instanceof HTMLElement && focused.isConnected && focused !== document.activeElement) focused.focus();
}

/** @param {string} label @param {string} title @param {Setting["input"]} input @param {number} step */
function labelled(label, title, input, step) {
  const control = input === "choice" ? h("select") : h("input", { type: input, step: "any", spellcheck: false });
  /** @param {string} sign @param {string} word @param {number} by */
  const stepper = (sign, word, by) => {
    const onclick = () => {
      control.value = String(rounded(Number(control.value || control.getAttribute("placeholder")) + by, 0.01));
      control.dispatchEvent(new Event("change"));
    };
    return step !== 0 && h("button", { type: "button", tabIndex: -1, ariaLabel: `${word} ${label.toLowerCase()}`, onclick }, sign);
  };
  control.ariaLabel = label;
  const row = h("span", {}, stepper("−", "Less", -step), control, stepper("+", "More", step));
  return h("div", { className: `map-field is-${step ? "stepped" : input}`, title }, h("small", { ariaHidden: "true" }, label), row);
}

export class Inspector {
  #board;
  #stage;
  #list = h("select", { ariaLabel: "Chosen" });
  #fields = h("div", { className: "map-fields" });
  #buttons = h("div", { className: "map-buttons" });
  element = h("aside", { className: "map-inspector", ariaLabel: "Details" }, this.#fields, this.#buttons);
  /** @type {Map<string, HTMLElement>} */
  #controls = new Map();
  /** @type {Piece[] | undefined} */
  #listed;
  #choice = -1;
  #showsAll = false;

  /** @param {Board} board @param {View} view @param {HTMLElement} stage */
  constructor(board, view, stage) {
    this.#board = board;
    this.#stage = stage;
    this.#list.onchange = () => {
      board.choose(board.find(this.#list.value));
      if (board.chosen && corners(board.chosen).length > 0) view.reveal(pivot(board.chosen));
    };
  }

  update() {
    const [board, { chosen }] = [this.#board, this.#board];
    const hadFocus = this.element.contains(document.activeElement);
    if (this.#choice !== board.choice) [this.#choice, this.#controls] = [board.choice, new Map()];
    if (this.#listed !== board.table.pieces) this.#fillList((this.#listed = board.table.pieces));
    this.#list.value = chosen?.id ?? "";
    const settings = chosen && isArea(chosen) ? chosen.settings : [];
    const more = settings.some((it) => !it.is_chief) && this.#button(this.#showsAll ? "Less" : "More", () => ((this.#showsAll = !this.#showsAll), this.update()), "More");
    arrange(this.#fields, [this.#list, ...(chosen ? this.#forPiece(chosen) : this.#forTable())]);
    arrange(this.#buttons, chosen ? [...actions(board).map(({ label, run, key }) => this.#button(label, run, label, key)), more] : this.#waiting());
    if (hadFocus && !this.element.contains(document.activeElement)) this.#stage.focus();
  }

  /** Lets the name be typed over. */
  offerName() {
    const name = this.#fields.querySelector('[aria-label="Name"]');
    if (name instanceof HTMLInputElement) name.select();
  }

  /** @param {Piece[]} pieces */
  #fillList(pieces) {
    /** @type {Map<string, HTMLElement[]>} */
    const groups = new Map();
    const order = (/** @type {Piece} */ it) => (isArea(it) ? -2 : pieces.findIndex(({ id }) => id === (it.sort === "command" ? it.id : it.commands[0])));
    for (const piece of pieces.toSorted((a, b) => order(a) - order(b))) {
      const heading = isArea(piece) ? HEADINGS[piece.sort] : piece.army;
      const indent = !isArea(piece) && piece.commands.length > 0 ? "\u2003" : "";
      groups.set(heading, [...(groups.get(heading) ?? []), h("option", { value: piece.id }, indent + piece.name)]);
    }
    fill(this.#list, h("option", { value: "" }, "The table"), [...groups].map(([label, options]) => h("optgroup", { label }, options)));
  }

  #forTable() {
    const [board, { size, measure }] = [this.#board, this.#board.table];
    const sides = this.#pair(["Width", "Depth"], size, (size) => board.send({ do: "table", size }), measure === "cm" ? 10 : 6);
    return [...sides, this.#remark(`In ${measure}. Drag anything to move it. To add something, pick it above the map and draw.`)];
  }

  /** What has no place yet, but for the troops of a command that has none. */
  #waiting() {
    const board = this.#board;
    const waiting = board.pieces.filter((it) => corners(it).length === 0 && !it.is_made && (isArea(it) || it.sort === "command" || it.commands.length === 0));
    return waiting.map((piece) => this.#button(`Place ${piece.name}`, () => (this.#stage.focus(), board.begin(placing(piece))), piece.id));
  }

  /** @param {Piece} piece */
  #forPiece(piece) {
    const [board, { id }] = [this.#board, piece];
    if (piece.is_made) return [this.#remark("A rule makes this, so it is changed in that rule.")];
    const isNamed = isArea(piece) ? piece.name !== "" : !piece.is_counted;
    const name = isNamed && this.#field({ label: "Name", input: "text", value: piece.name }, (name) => board.send({ do: "rename", id, name }));
    return [name, ...(isArea(piece) ? this.#forArea(piece) : this.#forTroops(piece))];
  }

  /** @param {Area} area */
  #forArea(area) {
    const [board, { id, shape }] = [this.#board, area];
    const fields = (/** @type {boolean} */ isChief) =>
      area.settings.filter((it) => it.is_chief === isChief).map((it) => this.#field({ ...it, step: it.input !== "number" ? 0 : it.key === "width" ? 0.5 : 1 }, (value) => board.send({ do: "set", id, key: it.key, value })));
    const size = shape.form === "box" ? this.#pair(["Width", "Depth"], shape.size, (size) => board.change({ ...area, shape: { ...shape, size } })) : [];
    return [...fields(true), ...size, ...(this.#showsAll ? fields(false) : [])];
  }

  /** @param {Troops} troops */
  #forTroops(troops) {
    const [board, { pose }] = [this.#board, troops];
    if (!pose) return [this.#remark("It is not on the table at the start, and has no place to come on at.")];
    const turn = (/** @type {string} */ value) => value !== "" && board.change(turned(troops, Math.round(Number(value)) - pose.facing));
    const facing = troops.sort !== "leader" && this.#field({ label: "Facing", input: "number", value: String(pose.facing), about: "Degrees clockwise from north" }, turn);
    return [...this.#pair(["East", "North"], pose.at, (at) => board.change(put(troops, at))), facing];
  }

  /** @param {string[]} labels @param {Spot} both @param {(both: Spot) => unknown} set */
  #pair(labels, both, set, step = 0) {
    /** @type {HTMLElement[]} */
    const fields = labels.map((label, at) => {
      const typed = () => /** @type {Spot} */ (fields.map((field) => field.querySelector("input")?.valueAsNumber ?? NaN));
      return this.#field({ label, step, input: "number", value: String(rounded(both[at] ?? 0, 0.01)) }, () => typed().every(Number.isFinite) && set(typed()));
    });
    return fields;
  }

  /** @param {Field} field @param {(value: string) => unknown} set If it gives false, the old value comes back. @returns {HTMLElement} */
  #field({ label, input, value, key, about = "", usual = "", choices = [], step = 0 }, set) {
    const element = this.#kept(`${key ?? label} ${input} ${step}`, () => labelled(label, about, input, step));
    const control = /** @type {HTMLInputElement | HTMLSelectElement} */ (element.querySelector("input, select"));
    const shown = JSON.stringify([value, usual, choices]);
    // What is stepped may be several presses ahead of the source.
    if (control.dataset.shown !== shown && !(step && control.dataset.shown && !this.#board.isSettled)) {
      if (control instanceof HTMLInputElement) control.placeholder = usual;
      else fill(control, h("option", { value: "" }, usual ? `Usual (${usual})` : "None"), choices.map((it) => h("option", { value: it }, it)));
      Object.assign(control.dataset, { shown, value: (control.value = value) });
    }
    control.onchange = async () => (await set(control.value)) === false && (control.value = control.dataset.value ?? "");
    control.onkeydown = (event) => {
      if (event.key === "Escape") control.value = control.dataset.value ?? "";
      if (event.key === "Escape" || (event.key === "Enter" && input !== "choice")) this.#stage.focus();
    };
    return element;
  }

  /** @param {string} label @param {() => unknown} run @param {string} name @param {string} [key] */
  #button(label, run, name, key) {
    const element = this.#kept(`button ${name}`, () => button(label, run));
    if (element.textContent !== label) element.textContent = label;
    return Object.assign(element, { onclick: run, title: key ? `Key: ${key.length > 1 ? key : key.toUpperCase()}` : "" });
  }

  /** @param {string} text */
  #remark = (text) => this.#kept(text, () => h("p", { className: "remark" }, text));

  /** @param {string} name @param {() => HTMLElement} make */
  #kept(name, make) {
    const control = this.#controls.get(name) ?? make();
    this.#controls.set(name, control);
    return control;
  }
}
