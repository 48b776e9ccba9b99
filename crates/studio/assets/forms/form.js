// What every form does: fetches what it shows, draws that, and makes gestures.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { morph, typedIn, underWay } from "./morph.js";

/** @import { Texts } from "../api.js" */
/** @import { Editor } from "../desk/editor.js" */
/** @import { Child } from "../dom.js" */
/** @import { Gesture, Outcome } from "./routes.js" */

const FOCUSABLE = "button, input, select, textarea";

/** Whether things may be in other places after it, so that no other can be aimed until it has been drawn. @param {Gesture} gesture */
const shifts = (gesture) => ["delete", "add_army", "add_command", "add_card"].includes(gesture.do) || (gesture.do === "effect" && !gesture.effect);

/** @template Data */
export class Form {
  #load;
  #draw;
  /** @type {Data | undefined} */
  #data;
  /** Counts the requests, so that only the last is drawn. */
  #asked = 0;
  /** The editor's version that is drawn. */
  #drawn = -1;
  /** @type {(() => void)[]} */
  #waiting = [];

  /**
   * @param {HTMLElement} element @param {Editor} editor @param {(texts: Texts) => Promise<Data>} load
   * @param {(data: Data) => (Child | Child[])[]} draw
   */
  constructor(element, editor, load, draw) {
    this.element = element;
    this.editor = editor;
    this.#load = load;
    this.#draw = draw;
    element.classList.add("form");
  }

  refresh = async () => {
    const [{ version }, asked] = [this.editor, ++this.#asked];
    const isLatest = () => version === this.editor.version && asked === this.#asked;
    try {
      const data = await this.#load(this.editor.texts());
      if (!isLatest()) return;
      [this.#data, this.#drawn] = [data, version];
      this.repaint();
    } finally {
      if (isLatest()) this.#settle();
    }
  };

  #settle() {
    this.element.ariaBusy = null;
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  /** Draws it again from what it has. If what had the focus goes, its nearest neighbour has it. */
  repaint() {
    if (this.#data === undefined) return;
    const around = [];
    for (let at = document.activeElement; at && this.element.contains(at); at = at.parentElement) around.push(at);
    morph(this.element, [...h("div", {}, ...this.#draw(this.#data)).childNodes]);
    if (around[0]?.isConnected !== false) return;
    const near = around.find((it) => it.isConnected && it.querySelector(FOCUSABLE))?.querySelector(FOCUSABLE);
    if (near instanceof HTMLElement) near.focus({ preventScroll: true });
  }

  /**
   * Makes a gesture as one step to undo, and waits until that has been drawn. Until then the control keeps what was put
   * in it, and if the gesture is refused it goes back.
   * @param {Gesture} gesture @param {Element} [control] @returns {Promise<Outcome>}
   */
  async act(gesture, control) {
    /** @type {Outcome} */
    let outcome = { edits: [], added: null, asks: [] };
    if (this.element.ariaBusy) return outcome;
    if (shifts(gesture)) this.element.ariaBusy = "true";
    /** @param {number} by */
    const hold = (by) => control && underWay.set(control, (underWay.get(control) ?? 0) + by);
    hold(1);
    if (control) typedIn.delete(control);
    try {
      await this.editor.edit(async (texts) => (outcome = await ask("form_gesture", { texts, gesture })).edits);
      if (outcome.edits.length > 0 && this.#drawn !== this.editor.version) await new Promise((resolve) => this.#waiting.push(() => resolve(null)));
      return outcome;
    } finally {
      hold(-1);
      if (shifts(gesture)) this.element.ariaBusy = null;
      // What is asked may change what the control should show.
      if (outcome.asks.length === 0) this.repaint();
    }
  }

  /** Puts the cursor in the name of something new, ready to be typed over. @param {string | null} name */
  focusName(name) {
    const field = [...this.element.querySelectorAll("input")].find((it) => it.classList.contains("name") && it.value === name);
    field?.focus();
    field?.select();
  }
}
