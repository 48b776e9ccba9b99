// The texts of the scenario's files, and the one way to change them. It tells of each `change`.

import { byId, fill, tab } from "../dom.js";
import * as cm from "../vendor/codemirror.js";
import { mark, rangeOf, typing } from "./assist.js";
import { History } from "./history.js";

/** @import { Edit, Place, Problem, Texts } from "../api.js" */

export class Editor extends EventTarget {
  /** @type {Map<string, cm.EditorState>} */
  #files = new Map();
  /** @type {Problem[]} */
  #problems = [];
  #view = new cm.EditorView({ parent: byId("editor") });
  /** Edits take turns, so that each is worked out from the texts that the last one left. @type {Promise<unknown>} */
  #turn = Promise.resolve();
  history = new History();
  /** The file that is on show. */
  path = "";
  /** Goes up with each change, so that an answer about older texts can be told. */
  version = 0;

  /** @returns {Texts} */
  texts = () => Object.fromEntries([...this.#files].map(([path, { doc }]) => [path, doc.toString()]));

  /** Takes in a file, which is not a step to undo. @param {string} path @param {string} text */
  open(path, text) {
    const listener = cm.EditorView.updateListener.of(({ state, startState, docChanged, transactions }) => {
      this.#files.set(path, state);
      if (!docChanged || transactions.some((it) => it.isUserEvent("studio"))) return;
      this.history.addTyping({ path, before: startState.doc.toString(), after: state.doc.toString() });
      this.#changed();
    });
    this.#files.set(path, cm.EditorState.create({ doc: text, extensions: [typing(path, this.texts), listener] }));
    if (!this.path) this.show(path);
    this.#changed();
  }

  /** @param {string} path */
  close(path) {
    this.#files.delete(path);
    if (path === this.path) this.show([...this.#files.keys()][0] ?? "");
    this.#changed();
  }

  /**
   * Makes the edits that are worked out from the texts as they stand, as one step to undo. If there is typing meanwhile,
   * they are worked out again.
   * @param {(texts: Texts) => Promise<Edit[]>} work @returns {Promise<void>}
   */
  edit(work) {
    return this.#inTurn(async () => {
      let [version, edits] = [-1, /** @type {Edit[]} */ ([])];
      while (version !== this.version) [version, edits] = [this.version, await work(this.texts())];
      /** @type {Texts} */
      const edited = {};
      for (const file of new Set(edits.map(({ file }) => file))) {
        const state = this.#files.get(file) ?? cm.EditorState.create();
        const changes = edits.filter((edit) => edit.file === file).map((edit) => ({ ...rangeOf(state, edit), insert: edit.text }));
        edited[file] = state.changes(changes).apply(state.doc).toString();
      }
      this.replace(edited);
    });
  }

  /** Gives some files other texts, as one step to undo. @param {Texts} texts */
  replace(texts) {
    const changes = Object.entries(texts).map(([path, after]) => ({ path, before: this.#files.get(path)?.doc.toString() ?? "", after }));
    const step = changes.filter(({ before, after }) => before !== after);
    if (step.length > 0) this.history.add(step);
    this.#set(step.map(({ path, after }) => [path, after]));
  }

  /** Tells of a change to a file that has no text here, such as a picture. */
  touch() {
    this.#changed();
  }

  undo() {
    return this.#inTurn(async () => this.#set(this.history.undo()));
  }

  redo() {
    return this.#inTurn(async () => this.#set(this.history.redo()));
  }

  /** Puts the cursor on a place, with the source in view. @param {Place} place */
  reveal(place) {
    if (!this.show(place.file)) return;
    this.dispatchEvent(new Event("reveal"));
    const { from, to } = rangeOf(this.#view.state, place);
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    this.#problems = problems;
    mark(this.#view, this.path, problems);
  }

  /** @param {string} path @returns {boolean} Whether there is such a file. */
  show(path) {
    const state = this.#files.get(path);
    if (state && path !== this.path) {
      this.path = path;
      this.#view.setState(state);
      this.mark(this.#problems);
      this.#drawTabs();
    }
    return Boolean(state);
  }

  /** @param {() => Promise<void>} job @returns {Promise<void>} */
  #inTurn(job) {
    return (this.#turn = this.#turn.then(job, job));
  }

  /** Changes only the part of each that differs, and shows it. @param {[path: string, text: string][]} texts */
  #set(texts) {
    for (const [path, text] of texts) {
      if (!this.#files.has(path)) this.open(path, "");
      this.show(path);
      const old = this.#view.state.doc.toString();
      const most = Math.min(old.length, text.length);
      let [start, end] = [0, 0];
      while (start < most && old[start] === text[start]) start += 1;
      while (start + end < most && old.at(-1 - end) === text.at(-1 - end)) end += 1;
      const changes = this.#view.state.changes({ from: start, to: old.length - end, insert: text.slice(start, text.length - end) });
      this.#view.dispatch({ changes, selection: { anchor: changes.newLength - end }, scrollIntoView: true, userEvent: "studio" });
    }
    if (texts.length > 0) this.#changed();
  }

  #changed() {
    this.version += 1;
    this.#drawTabs();
    queueMicrotask(() => this.dispatchEvent(new Event("change")));
  }

  #drawTabs() {
    const tabs = [...this.#files.keys()].map((path) => tab(path, path === this.path, () => this.show(path)));
    const hadFocus = byId("files").contains(document.activeElement);
    fill(byId("files"), tabs);
    if (hadFocus) tabs.find(({ ariaSelected }) => ariaSelected === "true")?.focus();
  }
}
