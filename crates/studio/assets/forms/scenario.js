// The scenario's title, its words, its length and its period.

import { ask } from "../api.js";
import { button, dialog, h, remark } from "../dom.js";
import { field, fields, leftovers, nameField, reworded, setter } from "./controls.js";
import { Form } from "./form.js";

/** @import { Panel } from "../desk/desk.js" */
/** @import { Control, ScenarioForm } from "./routes.js" */

const WORDS = { text: { label: "Introduction", about: "It is printed for all to read." }, turns: { about: "" } };
const SEEDS = 9999;

/** @type {Panel} */
export function scenarioPanel(element, editor) {
  /** @type {Form<ScenarioForm>} */
  const form = new Form(element, editor, (texts) => ask("scenario_form", { texts }), draw);

  /** @param {ScenarioForm} scenario */
  function draw({ target, title, controls, period, seed, more }) {
    /** Never the one that it has. @param {Control} control */
    const another = ({ value, usual }) => 1 + ((Number(value ?? usual) + Math.floor(Math.random() * (SEEDS - 1))) % SEEDS);
    return [
      h(
        "div",
        { className: "sheet narrow" },
        h("label", { className: "control title" }, h("span", { className: "label" }, "Title"), nameField(form, target, "Title", title)),
        fields(form, target, reworded(controls, WORDS)),
        period && field(editor, period, (name, control) => changePeriod(String(name ?? ""), control)),
        seed &&
          h(
            "div",
            { className: "seed" },
            field(editor, seed, setter(form, target, seed.key), false),
            button("Roll the armies again", () => form.act({ do: "set", target, key: seed.key, value: another(seed) })),
            h("small", {}, "The same seed always rolls the same qualities and draws the same cards. See them under Armies."),
          ),
        h("details", {}, h("summary", {}, "More"), fields(form, target, more.controls), leftovers(editor, more)),
      ),
    ];
  }

  /** @param {string} name @param {Element} control */
  async function changePeriod(name, control) {
    const { asks } = await form.act({ do: "period", name, answers: {} }, control);
    if (asks.length === 0) return;
    const answers = Object.fromEntries(asks.map(({ key, value }) => [key, value]));
    const box = dialog(
      "Change the period",
      remark("Your scenario names these, which that period does not have. Choose what is to take the place of each."),
      h("div", { className: "form" }, h("div", { className: "fields" }, asks.map((it) => field(editor, it, (value) => (answers[it.key] = value))))),
      h("div", { className: "actions" }, button("Change the period", () => box.close("yes"), "primary"), button("Keep it as it is", () => box.close())),
    );
    await new Promise((resolve) => box.addEventListener("close", resolve));
    if (box.returnValue) await form.act({ do: "period", name, answers }, control);
    else form.repaint();
  }

  return form.refresh;
}
