// The status bar and its list of problems: first what shows at a glance and, after a pause, what trial games and tests find.

import { ask } from "../api.js";
import { button, byId, coalesced, fill, h, prose } from "../dom.js";
import { Latest, wasGivenUp } from "./latest.js";

/** @import { Problem } from "../api.js" */
/** @import { Editor } from "./editor.js" */
/** @typedef {Routes["examine"][1]} Findings */

/** The most problems that are listed. */
const LISTED = 200;
/** How long the texts must be left alone before the full check starts, in milliseconds. */
const PAUSE = 600;

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export class Problems {
  #editor;
  #latest = new Latest();
  /** The editor's version when the full check was last finished. What it finds takes in what a glance does. */
  #examined = -1;
  #summary = h("span", { role: "status" }, "Checking…");
  #toggle = h("button", { id: "status", className: "checking", ariaExpanded: "false", onclick: () => this.#open(this.#list.hidden) }, this.#summary);
  /** The gravest problem, while the list is shut. */
  #first = h("div", { className: "first" });
  #list = h("div", { className: "list", role: "region", ariaLabel: "Problems", hidden: true });
  /** @type {Findings & {version: number}} */
  #shown = { problems: [], covered: "", tests: [], version: -1 };

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    const hint = h("small", { className: "hint" }, "Esc and then Tab leaves the source");
    fill(byId("problems"), h("div", { className: "bar" }, this.#toggle, this.#first, hint), this.#list);
    editor.addEventListener("change", () => void (this.#glance(), this.#examine()));
    editor.addEventListener("change", () => void this.#retitle(), { once: true });
  }

  #glance = coalesced(async () => {
    const { version } = this.#editor;
    const problems = await ask("check", { texts: this.#editor.texts() });
    if (version === this.#editor.version && version !== this.#examined) this.#show({ problems, covered: "", tests: [] });
  });

  async #examine() {
    const { version } = this.#editor;
    if (this.#shown.problems.length === 0) this.#say("checking", "Checking…");
    try {
      const findings = await this.#latest.ask("examine", { texts: this.#editor.texts() }, PAUSE);
      if (version !== this.#editor.version) return;
      this.#examined = version;
      this.#show(findings);
      await this.#retitle();
    } catch (error) {
      if (wasGivenUp(error)) return;
      if (this.#shown.problems.length === 0) this.#say("warning", "Not checked.");
      throw error;
    }
  }

  async #retitle() {
    const title = await ask("title", { texts: this.#editor.texts() });
    document.title = `${title} · Sabretache`;
    byId("title").textContent = title;
  }

  /** @param {string} state @param {string} words */
  #say(state, words) {
    this.#toggle.className = state;
    if (this.#summary.textContent !== words) this.#summary.textContent = words;
  }

  /** The list takes its room from the source, and only when it is asked to, so it never covers a line. @param {boolean} isOpen */
  #open(isOpen) {
    this.#list.hidden = !isOpen;
    this.#toggle.ariaExpanded = String(isOpen);
    this.#draw();
    document.querySelector("#editor .cm-activeLine")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Findings} findings */
  #show({ problems, covered, tests }) {
    const { version } = this.#editor;
    this.#shown = { problems, covered, tests, version };
    const failures = tests.flatMap(({ failure }) => failure ?? []);
    const counts = ["error", "warning", "note"].map((kind) => ({ kind, count: problems.filter(({ severity }) => severity === kind).length }));
    const found = counts.filter(({ count }) => count > 0);
    const gravest = found.find(({ kind }) => kind !== "note")?.kind;
    const sentences = [
      !gravest && "No faults",
      found.map(({ kind, count }) => counted(count, kind)).join(", "),
      tests.length > 0 && `${counted(tests.length - failures.length, "test")} passed${failures.length > 0 ? `, ${failures.length} failed` : ""}`,
    ];
    if (!gravest && version !== this.#examined) this.#say("checking", "Checking…");
    else this.#say(failures.length > 0 ? "error" : (gravest ?? "sound"), `${sentences.filter(Boolean).join(". ")}.`);
    this.#draw();
    this.#editor.mark([...problems, ...failures]);
  }

  #draw() {
    const { problems, covered, tests, version } = this.#shown;
    const hadFocus = [this.#first, this.#list].some((part) => part.contains(document.activeElement));
    const failed = tests.flatMap(({ name, failure }) => (failure ? { ...failure, message: `The test "${name}" failed. ${failure.message}` } : []));
    const all = [...problems.filter(({ severity }) => severity === "error"), ...failed, ...problems.filter(({ severity }) => severity !== "error")];
    const first = this.#list.hidden && all.find(({ severity }) => severity !== "note");
    fill(this.#first, first && this.#row(first));
    const passed = tests.filter(({ failure }) => !failure).map(({ name }) => h("p", { className: "passed" }, `The test "${name}" passed.`));
    const remarks = [
      all.length > LISTED && `And ${all.length - LISTED} more.`,
      covered,
      all.length === 0 && version !== this.#examined && "Playing trial games, and running the tests…",
    ];
    const listed = () => [...all.slice(0, LISTED).map((it) => this.#row(it)), ...passed, ...remarks.map((it) => it && h("p", { className: "remark" }, it))];
    fill(this.#list, !this.#list.hidden && listed());
    if (hadFocus) this.#toggle.focus();
  }

  /** @param {Problem} problem */
  #row({ severity, message, help, fix, where, place }) {
    const [editor, { version }] = [this.#editor, this.#shown];
    const mend = () => place && editor.edit(async () => (version === editor.version ? [{ ...place, text: fix ?? "" }] : []));
    const isOpen = place && Object.hasOwn(editor.texts(), place.file);
    return h(
      "div",
      { className: `problem ${severity}` },
      h("p", { onclick: () => this.#list.hidden && this.#open(true) }, h("b", {}, prose(message)), " ", h("span", {}, prose(help))),
      fix !== null && isOpen && button("Mend it", mend),
      isOpen ? button(where, () => editor.reveal(place), "quiet where") : h("small", { className: "where" }, where),
    );
  }
}
