// Replays a game beside its story. `sabre run -o battle.html` writes this module and its imports into a page, so none of
// them may ask anything of the studio.

import { button, fill, h, prose, svg } from "../dom.js";
import { Board } from "../play/board.js";

/** @import { Line, Replay, State } from "./routes.js" */

/** How many frames a second are played at each speed. */
const SPEEDS = { Slow: 1, Steady: 3, Fast: 12 };
const ICONS = { play: "M4 2l10 6-10 6z", pause: "M3 2h4v12H3zM9 2h4v12H9z", back: "M11 3L5 8l6 5z", on: "M5 3l6 5-6 5z", first: "M3 3h2v10H3zM13 3L6 8l7 5z", last: "M11 3h2v10h-2zM3 3l7 5-7 5z" };

/** A value with a JSON merge patch applied. What has not changed is shared with the old one. @param {any} old @param {any} patch @returns {any} */
function patched(old, patch) {
  if (typeof patch !== "object" || patch === null || Array.isArray(patch)) return patch;
  const entries = new Map(Object.entries(old ?? {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) entries.delete(key);
    else entries.set(key, patched(entries.get(key), value));
  }
  return Object.fromEntries(entries);
}

/** @param {HTMLElement} element @param {string} label @param {keyof ICONS} icon */
function labelled(element, label, icon) {
  fill(element, svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] })));
  return Object.assign(element, { ariaLabel: label, title: label });
}

/** @param {Line} line @param {string[]} seats */
function drawLine(line, seats) {
  if (typeof line === "string") return h("p", {}, line);
  return h(line.kind === "turn" ? "h3" : "p", { className: line.kind }, line.only_to !== null && h("small", {}, `${seats[line.only_to]} only: `), line.text);
}

/** @param {State["figures"]} figures @param {string[]} seats */
function drawFigures(figures, seats) {
  return Object.entries(figures).flatMap(([owner, values]) => {
    const shown = Object.entries(values).flatMap(([label, value]) => (value ? h("span", {}, h("small", {}, label), ` ${value}`) : []));
    return owner === "shared" && shown.length === 0 ? [] : h("p", {}, h("b", {}, seats[Number(owner)] ?? "Shared"), shown);
  });
}

class Viewer {
  #replay;
  /** @type {State[]} */
  #states = [];
  /** The frames at which a turn starts. */
  #turns;
  #at = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {number | undefined} */
  #ground;
  #board;
  #passages;
  #story = h("div", { className: "tale", role: "region", ariaLabel: "The story" });
  #figures = h("div", { className: "figures" });
  #slider = h("input", { type: "range", min: "0", value: "0", ariaLabel: "The moment", oninput: () => this.#seek(this.#slider.valueAsNumber) });
  #clock = h("output");
  #speed = h("select", { ariaLabel: "Speed" }, Object.entries(SPEEDS).map(([name, rate]) => h("option", { value: String(rate), selected: rate === SPEEDS.Steady }, name)));
  #play = labelled(button("", () => this.#toggle(), "primary"), "Play", "play");

  /** @param {Replay} replay @param {HTMLElement[]} tools */
  constructor(replay, tools) {
    const { title, caption, seats, size, frames, fault } = (this.#replay = replay);
    for (const [, patch] of frames) this.#states.push(patched(this.#states.at(-1), patch));
    this.#turns = this.#states.flatMap(({ turn }, at) => (turn === this.#states[at - 1]?.turn ? [] : at));
    this.#board = size && new Board();
    this.#passages = frames.map(([lines], at) => this.#story.appendChild(h("div", { onclick: () => this.#seek(at) }, lines.map((line) => drawLine(line, seats)))));
    this.#passages[0]?.prepend(h("h3", {}, "Setting up"));
    if (fault) this.#passages.at(-1)?.append(h("p", { className: "refusal" }, prose(`The game stopped at a fault. ${fault}`)));
    this.#slider.max = String(frames.length - 1);

    /** @param {string} label @param {keyof ICONS} icon @param {() => number} where */
    const step = (label, icon, where) => labelled(button("", () => this.#seek(where())), label, icon);
    const buttons = [
      step("The turn before", "first", () => this.#turnBefore()),
      step("Step back", "back", () => this.#at - 1),
      this.#play,
      step("Step on", "on", () => this.#at + 1),
      step("The next turn", "last", () => this.#turnAfter()),
    ];
    // On a small map the names would hide the troops.
    const names = h("button", { className: "names", ariaPressed: String(Math.min(innerWidth, innerHeight) > 600) }, "Names");
    names.onclick = () => (names.ariaPressed = String(names.ariaPressed === "false"));
    this.element = h(
      "div",
      { className: size ? "watch" : "watch tableless", tabIndex: -1, onkeydown: (event) => this.#press(event) },
      h("div", { className: "masthead" }, h("h2", {}, title), h("small", {}, caption), size && names, tools),
      this.#board?.element,
      this.#figures,
      this.#story,
      h("div", { className: "controls" }, h("div", { className: "buttons" }, buttons), this.#slider, this.#clock, this.#speed),
    );
    this.#show(0);
  }

  #turnBefore = () => this.#turns.findLast((at) => at < this.#at) ?? 0;
  #turnAfter = () => this.#turns.find((at) => at > this.#at) ?? Infinity;

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const isOwnKey = target instanceof HTMLSelectElement || (key === " " && target instanceof HTMLButtonElement);
    /** @type {Record<string, number | undefined>} */
    const places = { ArrowLeft: this.#at - 1, ArrowRight: this.#at + 1, PageUp: this.#turnBefore(), PageDown: this.#turnAfter(), Home: 0, End: Infinity };
    const place = places[key];
    if (altKey || ctrlKey || metaKey || isOwnKey || (place === undefined && key !== " ")) return;
    event.preventDefault();
    if (place === undefined) this.#toggle();
    else this.#seek(place);
  }

  #toggle() {
    if (this.#timer !== undefined) return this.#pause();
    const isOver = () => this.#at === this.#states.length - 1;
    const wait = () => (this.#timer = setTimeout(tick, 1000 / Number(this.#speed.value)));
    const tick = () => {
      this.#show(this.#at + 1);
      if (isOver() || !this.element.isConnected) this.#pause();
      else wait();
    };
    labelled(this.#play, "Pause", "pause");
    if (!isOver()) return tick();
    this.#show(0);
    wait();
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    labelled(this.#play, "Play", "play");
  }

  /** @param {number} at */
  #seek(at) {
    this.#pause();
    this.#show(at);
  }

  /** @param {number} wanted */
  #show(wanted) {
    const { seats, size, grounds, symbols, frames } = this.#replay;
    const at = Math.max(0, Math.min(frames.length - 1, wanted));
    const [state, passage] = [this.#states[at], this.#passages[at]];
    if (!state || !passage) return;
    this.#passages[this.#at]?.removeAttribute("aria-current");
    this.#at = at;
    passage.ariaCurrent = "step";
    this.#slider.value = String(at);
    this.#clock.value = state.turn === 0 ? "Setting up" : `Turn ${state.turn} of ${this.#states.at(-1)?.turn}`;
    this.#slider.ariaValueText = `${this.#clock.value}. ${[...passage.children].map(({ textContent }) => textContent).join(" ")}`;
    fill(this.#figures, drawFigures(state.figures, seats));
    this.#story.scrollTop = passage.offsetTop + passage.offsetHeight / 2 - this.#story.clientHeight * 0.6;
    if (!this.#board || !size) return;
    if (state.ground !== this.#ground) this.#board.setGround(grounds[(this.#ground = state.ground) ?? 0] ?? null, size);
    this.#board.setTroops(Object.values(state.troops ?? {}).map((troop) => ({ ...troop, svg: symbols[troop.symbol] ?? "" })));
    const changed = (at > 0 && frames[at]?.[1].troops) || {};
    for (const piece of this.#board.element.querySelectorAll("[data-piece]")) piece.classList.toggle("changed", String(piece.getAttribute("data-piece")) in changed);
  }
}

/** @param {Replay} replay @param {HTMLElement[]} tools They go beside the title. @returns {HTMLElement} */
export const viewer = (replay, tools = []) => new Viewer(replay, tools).element;
