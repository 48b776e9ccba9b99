// The story of a game, newest first. Each state brings only its latest lines, and earlier ones are asked for.

import { button, h } from "../dom.js";

/** @typedef {GameView["story"][number]} Line */

/** Past so many, the oldest are put away again, so that drawing does not slow as the game goes on. */
const SHOWN = 300;

/** @param {Line | undefined} a @param {Line | undefined} b */
const isSame = (a, b) => a?.text === b?.text && a?.kind === b?.kind;

/** @param {Line} line */
const item = ({ kind, text }) => h("li", { className: kind }, text);

export class Log {
  element = h("ol", { className: "story", ariaLabel: "What has happened, newest first", tabIndex: 0 });
  /** Those that are shown, oldest first, and how many come before them. @type {Line[]} */
  #lines = [];
  #first = 0;
  #room = SHOWN;
  #more = h("li", { className: "more" }, button("Show earlier lines", () => this.#showEarlier(), "quiet"));
  #before;

  /** @param {(end: number) => Promise<Line[]>} before Gives some lines that end where so many have been told. */
  constructor(before) {
    this.#before = before;
    this.element.append(this.#more);
  }

  /** @param {GameView} game */
  take({ story, earlier }) {
    const from = earlier - this.#first;
    const differs = story.findIndex((line, at) => !isSame(line, this.#lines[from + at]));
    const alike = differs < 0 ? story.length : differs;
    const kept = alike > 0 ? from + alike : 0;
    if (kept === 0) this.#first = earlier;
    for (const _ of this.#lines.splice(kept)) this.element.firstElementChild?.remove();
    this.#lines.push(...story.slice(alike));
    this.element.prepend(...story.slice(alike).map(item).reverse());
    const surplus = this.#lines.splice(0, this.#lines.length - this.#room);
    for (const _ of surplus) this.#more.previousElementSibling?.remove();
    this.#first += surplus.length;
    this.#more.hidden = this.#first === 0;
  }

  async #showEarlier() {
    const end = this.#first;
    const lines = await this.#before(end);
    if (end !== this.#first) return;
    this.#lines.unshift(...lines);
    this.#first -= lines.length;
    this.#room = this.#lines.length + SHOWN;
    this.#more.before(...lines.map(item).reverse());
    if (this.#first === 0) this.element.focus({ preventScroll: true });
    this.#more.hidden = this.#first === 0;
  }
}
