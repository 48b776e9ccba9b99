// The variants that can be switched on, with their options.

import { ask } from "../api.js";
import { button, h, remark } from "../dom.js";
import { field } from "./controls.js";
import { Form } from "./form.js";
import { grouped, keyed } from "./morph.js";

/** @import { Panel } from "../desk/desk.js" */
/** @import { Answers, Control, Switch } from "./routes.js" */

/** @type {Panel} */
export function switchesPanel(element, editor) {
  let [sought, isOnlyOn] = ["", false];
  /** Those that have been ticked, and wait for their options. @type {Map<string, {asks: Control[], answers: Answers}>} */
  const waiting = new Map();
  /** @type {Form<Switch[]>} */
  const form = new Form(element, editor, (texts) => ask("switches", { texts }), draw);

  /** @param {Switch[]} switches */
  function draw(switches) {
    if (switches.length === 0) return [remark("This game has no variants.")];
    const words = sought.toLowerCase().split(/\s+/);
    const found = switches.filter(({ name, text, on }) => (on || !isOnlyOn) && words.every((word) => `${name} ${text}`.toLowerCase().includes(word)));
    const search = h("input", { type: "search", ariaLabel: "Search the variants", placeholder: "Search the variants", value: sought });
    search.oninput = ({ currentTarget }) => ((sought = /** @type {HTMLInputElement} */ (currentTarget).value), form.repaint());
    const only = button(`Switched on: ${switches.filter(({ on }) => on).length}`, () => ((isOnlyOn = !isOnlyOn), form.repaint()));
    only.ariaPressed = String(isOnlyOn);
    const groups = [...grouped(found, ({ from }) => from)];
    return [
      h("div", { className: "search" }, search, only),
      groups.map(([from, own]) => keyed(from, h("section", { className: "switches" }, h("h2", {}, from), own.map(row)))),
      found.length === 0 && remark("No variant fits that."),
    ];
  }

  /** @param {string} name @param {boolean} on @param {Answers} answers @param {Element} control */
  async function turn(name, on, answers, control) {
    const { asks } = await form.act({ do: "switch", name, on, answers }, control).catch((error) => (waiting.delete(name), form.repaint(), Promise.reject(error)));
    if (asks.length > 0) waiting.set(name, { asks, answers });
    else waiting.delete(name);
    form.repaint();
  }

  /** @param {Switch} variant */
  function row({ name, text, on, needed, copies }) {
    const wait = on ? undefined : waiting.get(name);
    const box = h("input", { type: "checkbox", ariaLabel: name, checked: on || Boolean(wait), disabled: needed });
    box.onchange = ({ currentTarget }) => currentTarget instanceof HTMLInputElement && turn(name, currentTarget.checked, {}, currentTarget);
    /** @param {Switch["copies"][number]} copy */
    const options = ({ name: copy, controls }) => {
      const own = controls.map((it) => field(editor, it, (value, control) => form.act({ do: "option", name, copy, key: it.key, value }, control)));
      return h("div", { className: "options" }, copy !== name && h("b", {}, `As "${copy}"`), h("div", { className: "fields" }, own));
    };
    const asked = wait?.asks.map((it) => field(editor, it, (value, control) => turn(name, true, Object.assign(wait.answers, { [it.key]: value }), control)));
    return keyed(
      name,
      h(
        "div",
        { className: `switch ${on ? "on" : ""}` },
        h("label", {}, box, h("b", {}, name), h("span", {}, text, needed && " Something else that is in use needs it.")),
        copies.filter((copy) => copy.controls.length > 0 || copy.name !== name).map(options),
        asked && h("div", { className: "options" }, h("div", { className: "fields" }, asked), h("p", { className: "caution", role: "status" }, "It is not on until you have chosen.")),
      ),
    );
  }

  return form.refresh;
}
