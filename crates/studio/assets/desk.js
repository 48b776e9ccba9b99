// The desk: the editor, its list of problems, and the panel beside it, all kept fresh.

import { ask } from "./api.js";
import { button, byId, coalesced, fill, h, tab } from "./dom.js";
import { Editor } from "./editor.js";
import { balancePanel, drawPreview, knownCards, oddsPanel } from "./panels.js";

/** @import { Problem } from "./api.js" */

const PANELS = ["Map", "Cards", "Decks", "Switches", "Odds", "Balance"];
/** The most problems that are listed. */
const LISTED = 50;

export class Desk {
  editor = new Editor(() => void (this.#check(), this.#refresh()));
  title = "scenario";
  #odds = oddsPanel(this.editor);
  #balance = balancePanel(this.editor);
  /** None until the first preview shows whether there is a map. @type {string | undefined} */
  #panel;
  #drawn = "";
  /** The editor's version when the last preview was made. Its problems take in those of a check. */
  #previewed = -1;

  /** Settled unless the pointer is down in the panel. @type {Promise<unknown>} */
  #released = Promise.resolve();

  constructor() {
    byId("panel").addEventListener("pointerdown", () => {
      this.#released = new Promise((resolve) => {
        for (const end of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(end, () => setTimeout(resolve), { once: true });
      });
    });
  }

  #check = coalesced(async () => {
    const { version } = this.editor;
    const problems = await ask("check", { texts: this.editor.texts() });
    if (version === this.editor.version && version !== this.#previewed) this.#list(problems);
  });

  #refresh = coalesced(async () => {
    const { version } = this.editor;
    const panel = this.#panel ?? "Map";
    const preview = await ask("preview", { texts: this.editor.texts(), panel: panel.toLowerCase(), known: knownCards() });
    if (!this.#panel && preview.map?.size === null) this.#show("Cards");
    else if (!this.#panel) this.#select("Map");
    this.title = preview.title || this.title;
    document.title = `${this.title} · Sabretache`;
    byId("title").textContent = this.title;
    if (version === this.editor.version) {
      this.#previewed = version;
      this.#list(preview.problems);
    }

    const isSound = preview.problems.every(({ severity }) => severity !== "error");
    // Drawing the map again would take a piece out of the hand that holds it.
    await this.#released;
    if (panel !== this.#panel) return;
    const drawn = drawPreview(preview, this.editor, this.#refresh);
    if (drawn) this.#draw(panel, drawn);
    else if (panel === "Odds" && isSound) void this.#odds.submit();
    else if (this.#drawn !== panel) this.#draw("", [h("p", { className: "remark" }, "There will be something to see here once the faults are mended.")]);
    byId("stale").hidden = isSound || Boolean(drawn) || this.#drawn !== panel;
  });

  /** @param {string} panel */
  #select(panel) {
    this.#panel = panel;
    fill(byId("panels"), PANELS.map((name) => tab(name, name === panel, () => this.#show(name))));
  }

  /** @param {string} panel */
  #show(panel) {
    this.#select(panel);
    if (panel === "Odds") this.#draw(panel, [this.#odds.element]);
    if (panel === "Balance") this.#draw(panel, [this.#balance.element]);
    void this.#refresh();
  }

  /** What had the keyboard keeps it. @param {string} panel @param {Element[]} elements */
  #draw(panel, elements) {
    const focused = document.activeElement?.getAttribute("data-piece");
    if (panel !== this.#drawn) byId("panel").scrollTop = 0;
    this.#drawn = panel;
    fill(byId("panel"), elements);
    const successor = focused && byId("panel").querySelector(`[data-piece="${CSS.escape(focused)}"]`);
    if (successor instanceof SVGElement || successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  }

  /** @param {Problem[]} problems */
  #list(problems) {
    const { editor } = this;
    const { version } = editor;
    /** @param {Problem} problem */
    const row = ({ severity, message, help, fix, where, place }) => {
      const mend = () => place && editor.edit(async () => (version === editor.version ? [{ ...place, text: fix ?? "" }] : []));
      return h(
        "div",
        { className: `problem ${severity}` },
        h("p", {}, h("b", {}, message), ` ${help}`),
        fix !== null && place && button("Mend it", mend),
        place ? button(where, () => editor.reveal(place), "quiet") : h("small", {}, where),
      );
    };
    const more = problems.length > LISTED && h("p", { className: "sound" }, `And ${problems.length - LISTED} more.`);
    fill(byId("problems"), problems.length ? problems.slice(0, LISTED).map(row) : h("p", { className: "sound" }, "No faults."), more);
    editor.mark(problems);
  }
}
