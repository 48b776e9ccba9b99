// The things that can be drawn, and the bar that says how.

import { button, fill, h, prose, svg } from "../dom.js";
import { snapped } from "./geometry.js";
import { finish, instructions } from "./sketch.js";

/** @import { Board } from "./board.js" */
/** @import { Area, Form, Palette } from "./routes.js" */
/** @import { View } from "./view.js" */

/** @type {Record<Form, string>} */
const FORMS = { outline: "Outline", box: "Box", path: "Line" };
const STAR = "M12 6l1.5 4h4.2l-3.4 2.6 1.2 4.3-3.5-2.5-3.5 2.5 1.2-4.3-3.4-2.6h4.2z";

export class Toolbar {
  element = h("div", { className: "map-tools", role: "toolbar", ariaLabel: "Draw" });
  /** It lies over the inspector while something is drawn, and over the map with a note. */
  bar = h("div", { className: "map-bar", hidden: true });
  /** The key of the palette that is on show. */
  known = "";
  #board;
  #view;
  #stage;
  #words = h("p", { role: "status" });
  #forms;
  #finish;
  #close;
  /** @type {{sort: Area["sort"], kind: string | null, element: HTMLElement}[]} */
  #tools = [];
  #picture = "";

  /** @param {Board} board @param {View} view @param {HTMLElement} stage */
  constructor(board, view, stage) {
    this.#board = board;
    this.#view = view;
    this.#stage = stage;
    /** @param {string} label @param {() => unknown} act */
    const control = (label, act, className = "") => button(label, () => (stage.focus(), act(), board.tell()), className);
    this.#forms = Object.entries(FORMS).map(([form, label]) => ({ form, element: control(label, () => Object.assign(board.sketch ?? {}, { form })) }));
    this.#finish = control("Finish", () => finish(board, view), "primary");
    this.#close = control("", () => (board.sketch ? board.choose(board.chosen) : (board.note = "")), "quiet");
    fill(this.bar, this.#words, this.#forms.map(({ element }) => element), this.#finish, this.#close);
  }

  /** @param {Palette} palette */
  load({ key, kinds, svg: source }) {
    URL.revokeObjectURL(this.#picture);
    [this.known, this.#picture] = [key, URL.createObjectURL(new Blob([source], { type: "image/svg+xml" }))];
    const [, , width = 0, height = 0] = /viewBox="([^"]*)"/.exec(source)?.[1]?.split(" ") ?? [];
    const sample = (/** @type {number[]} */ box) => svg("svg", { viewBox: box.join(" ") }, svg("image", { href: this.#picture, width, height }));
    const sign = (/** @type {string} */ sort) => svg("svg", { viewBox: "0 0 24 24", class: `is-${sort}` }, svg("rect", { x: 2, y: 2, width: 20, height: 20 }), svg("path", { d: STAR }));
    this.#tools = [
      this.#tool("objective", null, "box", sign("objective"), "A place that is worth holding"),
      this.#tool("zone", null, "box", sign("zone"), "A part of the table that rules can name"),
      ...kinds.map(({ name, form, about, sample: box }) => this.#tool("terrain", name, form, sample(box), about)),
    ];
    if (kinds.length === 0) this.#tools.push(this.#tool("terrain", null, "outline", sign("zone"), ""));
    fill(this.element, this.#tools.map(({ element }) => element));
  }

  update() {
    const { sketch, note } = this.#board;
    const drawing = sketch?.placing ? null : sketch;
    const words = sketch ? instructions(sketch) : note;
    for (const { sort, kind, element } of this.#tools) element.ariaPressed = String(drawing?.sort === sort && drawing.kind === kind);
    for (const { form, element } of this.#forms) Object.assign(element, { hidden: drawing?.points.length !== 0, ariaPressed: String(drawing?.form === form) });
    if (this.#words.title !== words) fill(Object.assign(this.#words, { title: words }), prose(words));
    this.#finish.hidden = !drawing?.points.length;
    this.#close.textContent = sketch ? "Cancel" : "Close";
    this.bar.hidden = !words;
    this.bar.classList.toggle("is-note", !sketch);
  }

  /** @param {Area["sort"]} sort @param {string | null} kind @param {Form} form @param {SVGElement} picture @param {string} title */
  #tool(sort, kind, form, picture, title) {
    const name = kind ?? sort;
    /** One that comes from the keyboard has no pointer to show where the first point would go. @param {MouseEvent} event */
    const onclick = ({ detail }) => {
      const cursor = detail === 0 ? snapped(this.#view.middle, 1) : null;
      this.#stage.focus();
      this.#board.begin(element.ariaPressed === "true" ? null : { sort, kind, form, points: [], cursor });
    };
    const element = h("button", { type: "button", title, onclick }, picture, name.replace(/^./u, (first) => first.toUpperCase()));
    return { sort, kind, element };
  }
}
