// Keeps the editor's texts in step with the files. In the single page they are saved as they are typed.

import { ask, scenario } from "../api.js";
import { byId, coalesced, dismiss, notify } from "../dom.js";
import { HttpError } from "../error.js";
import { isStandalone } from "../transport.js";
import { settle } from "./conflict.js";
import { keepDraft, readDraft } from "./draft.js";

/** @import { Editor } from "../desk/editor.js" */
/** @typedef {{path: string, text: string, stamp: string}} File A stamp stands for the bytes that were read. A file that is not there has none. */

/** In milliseconds: how often the files are looked at, and how soon after a change. */
const [POLL, PAUSE] = [2000, 400];

export class Saver {
  #editor;
  /** Each file as it was last read or written. @type {Map<string, File>} */
  #saved = new Map();
  /** Those that have changed both here and elsewhere, as they now are there. @type {Map<string, File>} */
  #conflicts = new Map();
  /** Reading and saving take turns, so that neither acts on what the other has overtaken. @type {Promise<unknown>} */
  #turn = Promise.resolve();
  #hasDraft = true;
  /** It is not so for an example or a bundle. */
  isOwn = true;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  async start() {
    await this.#read();
    this.#restore();
    let pause = setTimeout(() => {});
    this.#editor.addEventListener("change", () => {
      this.#changed();
      clearTimeout(pause);
      pause = setTimeout(this.#look, PAUSE);
    });
    setInterval(() => document.hidden || (isStandalone && byId("desk").hidden) || this.#look(), POLL);
    addEventListener("beforeunload", (event) => this.#unsaved().length > 0 && !(isStandalone && this.#hasDraft) && event.preventDefault());
    this.#changed();
  }

  /** Asks first about each file that has changed elsewhere too. An example or a bundle is saved as a copy. */
  async save() {
    if (!this.isOwn) return this.#inTurn(() => this.#copy());
    await this.#read();
    await this.#settle();
    await this.#write();
  }

  #look = coalesced(async () => {
    try {
      await this.#read();
      dismiss("stopped");
      if (isStandalone && this.isOwn) await this.#write();
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      if (error.status === 0 && !byId("desk").hidden && !document.getElementById("notice-stopped")) notify(error.message, {}, "stopped");
    }
  });

  /** @param {string} path @returns {File} */
  #base(path) {
    return this.#saved.get(path) ?? { path, text: "", stamp: "" };
  }

  /** @returns {File[]} With their texts as they are here. */
  #unsaved() {
    return Object.entries(this.#editor.texts()).flatMap(([path, text]) => (text === this.#base(path).text ? [] : [{ ...this.#base(path), text }]));
  }

  /** Takes in new files, and whatever has changed in files that have no changes here. */
  #read() {
    return this.#inTurn(async () => {
      const editor = this.#editor;
      const { files, saves } = await ask("files", { texts: editor.texts() });
      const [texts, before] = [editor.texts(), [...this.#conflicts.keys()].join()];
      this.isOwn = saves;
      this.#conflicts.clear();
      for (const { used, ...file } of files) {
        const [base, text] = [this.#base(file.path), texts[file.path]];
        if (text === undefined) editor.open(file.path, file.text);
        else if (!used && text === base.text && (file.path !== editor.path || !file.stamp)) editor.close(file.path);
        else if (file.stamp === base.stamp) continue;
        else if (file.stamp && [base.text, file.text].includes(text)) editor.replace({ [file.path]: file.text });
        else this.#conflicts.set(file.path, file);
        if (!this.#conflicts.has(file.path)) this.#saved.set(file.path, file);
      }
      if ([...this.#conflicts.keys()].join() !== before) this.#warn();
      this.#changed();
    });
  }

  #warn() {
    const what = ({ path, stamp } = this.#base("")) => `${path} has been ${stamp ? "changed both here and" : "deleted"} outside this page.`;
    if (this.#conflicts.size > 0) notify([...this.#conflicts.values()].map(what).join(" "), { "Choose what to keep": () => this.#settle() }, "conflict");
    else dismiss("conflict");
  }

  async #settle() {
    for (const theirs of new Map(this.#conflicts).values()) {
      const kept = await settle(theirs, this.#editor.texts()[theirs.path] ?? "");
      if (!kept) continue;
      this.#saved.set(theirs.path, theirs);
      this.#conflicts.delete(theirs.path);
      if (kept === "theirs") this.#editor.replace({ [theirs.path]: theirs.text });
      if (kept === "theirs" && !theirs.stamp) this.#editor.close(theirs.path);
      if (kept === "mine") await this.#write(theirs.path);
    }
    this.#warn();
  }

  /** @param {string} [only] */
  #write(only) {
    return this.#inTurn(async () => {
      for (const file of this.#unsaved().filter(({ path }) => path === (only ?? path) && !this.#conflicts.has(path))) {
        this.#saved.set(file.path, { ...file, ...(await ask("save", file)) });
      }
    }).finally(() => this.#changed());
  }

  async #copy() {
    const { key, notes } = await ask("copy", { texts: this.#editor.texts() });
    keepDraft([]);
    scenario.key = key;
    history.replaceState(null, "", `?${new URLSearchParams({ open: key })}${location.hash}`);
    const { files } = await ask("files", { texts: {} });
    this.#saved = new Map(files.map((file) => [file.path, file]));
    this.isOwn = true;
    this.#changed();
    const where = isStandalone ? "among your scenarios in the gallery" : `in the folder "${key.split("/")[1]}"`;
    notify([`You are now working on your own copy, which is ${where}.`, ...notes].join("\n"));
  }

  /** Brings back what was typed but not saved, if its files are as they were then. */
  #restore() {
    const draft = readDraft().filter(({ path, text, stamp }) => stamp === this.#base(path).stamp && text !== this.#base(path).text);
    if (draft.length === 0 || !draft.some(({ stamp }) => stamp)) return;
    this.#editor.replace(Object.fromEntries(draft.map(({ path, text }) => [path, text])));
    const discard = () => this.#editor.replace(Object.fromEntries(draft.map(({ path }) => [path, this.#base(path).text])));
    if (!(isStandalone && this.isOwn)) notify("The changes that you had not saved are here again.", { "Discard them": discard }, "draft");
  }

  #changed() {
    const unsaved = this.#unsaved();
    this.#hasDraft = keepDraft(unsaved);
    const isSaved = this.isOwn && this.#conflicts.size === 0 && unsaved.length === 0;
    byId("save").textContent = isSaved ? "Saved" : !this.isOwn ? "Save a copy" : "Save";
    byId("save").classList.toggle("quiet", isSaved || (isStandalone && this.isOwn));
  }

  /** @param {() => Promise<void>} job @returns {Promise<void>} */
  #inTurn(job) {
    return (this.#turn = this.#turn.then(job, job));
  }
}
