// The desk: panels that show and change the scenario, and its source beside them.

import { ask, scenario } from "../api.js";
import { byId, coalesced, fill, h, prose, tab } from "../dom.js";
import { HttpError } from "../error.js";
import { balancePanel } from "../figures/balance.js";
import { oddsPanel } from "../figures/odds.js";
import { armiesPanel } from "../forms/armies.js";
import { cardsPanel } from "../forms/cards.js";
import { decksPanel } from "../forms/decks.js";
import { scenarioPanel } from "../forms/scenario.js";
import { switchesPanel } from "../forms/switches.js";
import { mapPanel } from "../map/panel.js";
import { Problems } from "./problems.js";

/** @import { Editor } from "./editor.js" */
/**
 * Sets a panel up in its element, and gives what brings it up to date. That is called when the panel is turned to, and after
 * each change while it is on show. If a fault in the source is in its way, it throws, and the panel is left as it stood.
 * @typedef {(element: HTMLElement, editor: Editor) => () => Promise<void>} Panel
 */

/** @type {Record<string, Panel>} */
const PANELS = {
  Scenario: scenarioPanel,
  Map: mapPanel,
  Armies: armiesPanel,
  Cards: cardsPanel,
  Decks: decksPanel,
  Switches: switchesPanel,
  Odds: oddsPanel,
  Balance: balancePanel,
};

export class Desk {
  #panels;
  /** @type {{name: string, element: HTMLElement, refresh: () => Promise<void>} | undefined} */
  #shown;

  /** @param {Editor} editor */
  constructor(editor) {
    this.problems = new Problems(editor);
    this.#panels = Object.entries(PANELS).map(([name, setUp]) => {
      const element = h("div", { id: `${name.toLowerCase()}-panel`, className: "panel", role: "tabpanel", ariaLabel: name, hidden: true });
      byId("stale").before(element);
      return { name, element, button: tab(name, false, () => this.show(name)), refresh: setUp(element, editor) };
    });
    fill(byId("panels"), this.#panels.map(({ button }) => button));
    editor.addEventListener("change", () => {
      byId("undo").toggleAttribute("disabled", !editor.history.canUndo);
      byId("redo").toggleAttribute("disabled", !editor.history.canRedo);
      void this.#refresh();
    });
    editor.addEventListener("reveal", () => this.showSource(true));
    byId("show-source").onclick = () => this.showSource(byId("source").hidden);
    byId("undo").onclick = () => editor.undo();
    byId("redo").onclick = () => editor.redo();
    byId("format").onclick = async () => {
      const { version, path } = editor;
      const text = await ask("format", { text: editor.texts()[path] ?? "" });
      if (version === editor.version) editor.replace({ [path]: text });
    };
    addEventListener("keydown", (event) => {
      const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
      const isInField = event.target instanceof Element && event.target.matches('textarea, input[type="text"], input[type="search"], dialog *');
      if (byId("desk").hidden || isInField || !["z", "y"].includes(key)) return;
      event.preventDefault();
      void (key === "y" || event.shiftKey ? editor.redo() : editor.undo());
    });
  }

  /** Someone who has named a scenario in a terminal is shown its source. Others are not, until they ask. */
  start() {
    this.showSource(scenario.key === "");
    return this.show("Map");
  }

  /** @param {string} name */
  show(name) {
    for (const panel of this.#panels) {
      panel.element.hidden = panel.name !== name;
      panel.button.ariaSelected = String(panel.name === name);
      if (panel.name === name) this.#shown = panel;
    }
    return this.#refresh();
  }

  /** @param {boolean} isShown */
  showSource(isShown) {
    byId("source").hidden = !isShown;
    byId("show-source").ariaPressed = String(isShown);
  }

  #refresh = coalesced(async () => {
    const panel = this.#shown;
    if (!panel) return;
    const fault = await panel.refresh().then(
      () => "",
      (error) => (error instanceof HttpError && error.status === 422 ? error.message : Promise.reject(error)),
    );
    panel.element.classList.toggle("stale", Boolean(fault));
    fill(byId("stale"), prose(`This will catch up once a fault is mended: ${fault.split("\n")[0]}`));
    byId("stale").hidden = !fault;
  });
}
