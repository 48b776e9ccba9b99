// Keeps the editor's texts in step with the files.

import { ask } from "../api.js";
import { byId } from "../dom.js";

/** @import { Editor } from "../desk/editor.js" */

export class Saver {
  #editor;
  /** Each file as it was last read or written. @type {Map<string, {path: string, text: string, stamp: string}>} */
  #saved = new Map();

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    editor.addEventListener("change", () => this.#draw());
  }

  unsaved() {
    const texts = this.#editor.texts();
    return [...this.#saved.values()].flatMap((file) => (texts[file.path] === file.text ? [] : [{ ...file, text: texts[file.path] ?? "" }]));
  }

  async read() {
    const { files } = await ask("files", { texts: this.#editor.texts() });
    for (const file of files.filter(({ path }) => !this.#saved.has(path))) {
      this.#saved.set(file.path, file);
      this.#editor.open(file.path, file.text);
    }
  }

  async save() {
    for (const file of this.unsaved()) this.#saved.set(file.path, { ...file, ...(await ask("save", file)) });
    this.#draw();
  }

  #draw() {
    byId("save").textContent = this.unsaved().length ? "Save" : "Saved";
  }
}
