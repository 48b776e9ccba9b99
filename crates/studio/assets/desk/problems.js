// The list of problems, kept fresh: first what shows at a glance, and then what takes longer to find.

import { ask } from "../api.js";
import { button, byId, coalesced, fill, h, prose } from "../dom.js";

/** @import { Problem } from "../api.js" */
/** @import { Editor } from "./editor.js" */

/** The most problems that are listed. */
const LISTED = 50;

export class Problems {
  #editor;
  /** The editor's version when the fuller look was last taken. What it finds takes in what a check does. */
  #examined = -1;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    editor.addEventListener("change", () => void (this.#check(), this.#examine()));
  }

  #check = coalesced(async () => {
    const { version } = this.#editor;
    const problems = await ask("check", { texts: this.#editor.texts() });
    if (version === this.#editor.version && version !== this.#examined) this.#list(problems);
  });

  #examine = coalesced(async () => {
    const { version } = this.#editor;
    const { title, problems } = await ask("examine", { texts: this.#editor.texts(), thorough: false }, new AbortController().signal);
    document.title = `${title} · Sabretache`;
    byId("title").textContent = title;
    if (version !== this.#editor.version) return;
    this.#examined = version;
    this.#list(problems);
  });

  /** @param {Problem[]} problems */
  #list(problems) {
    const editor = this.#editor;
    const { version } = editor;
    /** @param {Problem} problem */
    const row = ({ severity, message, help, fix, where, place }) => {
      const mend = () => place && editor.edit(async () => (version === editor.version ? [{ ...place, text: fix ?? "" }] : []));
      return h(
        "div",
        { className: `problem ${severity}` },
        h("p", {}, h("b", {}, prose(message)), prose(` ${help}`)),
        fix !== null && place && button("Mend it", mend),
        place ? button(where, () => editor.reveal(place), "quiet") : h("small", {}, where),
      );
    };
    const more = problems.length > LISTED && h("p", { className: "sound" }, `And ${problems.length - LISTED} more.`);
    fill(byId("problems"), problems.length ? problems.slice(0, LISTED).map(row) : h("p", { className: "sound" }, "No faults."), more);
    editor.mark(problems);
  }
}
