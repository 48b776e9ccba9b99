// The armies, with their commands, leaders and units.

import { ask } from "../api.js";
import { button, choose, coalesced, h, remark } from "../dom.js";
import { deleter, fields, input, leftovers, nameField, reworded, setter, shade, stepper } from "./controls.js";
import { Form } from "./form.js";
import { keyed } from "./morph.js";

/** @import { Panel } from "../desk/desk.js" */
/** @import { Editor } from "../desk/editor.js" */
/** @import { Armies, Force, Gesture, Part, Target } from "./routes.js" */

const WORDS = {
  list: { label: "Army list", blank: "None" },
  edge: { label: "Table edge" },
  briefing: { label: "Secret briefing" },
  arrives: { label: "Arrives in turn", blank: "start" },
};

/** @param {Target | null} target */
const idOf = (target) => JSON.stringify(target);

/** @type {Panel} */
export function armiesPanel(element, editor) {
  /** What has the rest of its keys on show. @type {Target | null} */
  let open = null;
  /** @type {Form<Armies>} */
  const form = new Form(element, editor, (texts) => ask("armies", { texts, open }), draw);
  nameTab(element, editor);

  /** @param {Armies} data */
  function draw(data) {
    const { word, has_troops, is_rolled, armies } = data;
    return [
      !is_rolled && remark("What is rolled and drawn will be shown once the fault below is mended."),
      h("div", { className: "armies" }, armies.map((it) => army(it, word, has_troops))),
      h("div", { className: "actions" }, button(`Add ${word === "army" ? "an" : "a"} ${word}`, () => addArmy(data))),
    ];
  }

  /** A battle has two sides, so a third army must join one. @param {Armies} data */
  async function addArmy({ has_troops, sides, armies }) {
    const names = armies.map(({ name }) => name);
    const isAlly = has_troops && sides >= 2;
    const ally = isAlly ? armies[names.indexOf(await choose("Add an army", "There are two sides already. Whose ally is it?", names))]?.target : null;
    if (ally !== undefined) await add({ do: "add_army", ally });
  }

  /** @param {Gesture} gesture */
  async function add(gesture) {
    if (gesture.do === "add_command") open = null;
    form.focusName((await form.act(gesture)).added);
  }

  /** @param {Target} target */
  async function addUnits(target) {
    await form.act({ do: "add_units", target, named: false });
    const force = [...element.querySelectorAll("section")].find((it) => it.dataset.key === idOf(target));
    [...(force?.querySelectorAll(":scope > .part.units") ?? [])].at(-1)?.querySelector("select")?.focus();
  }

  /** The buttons at the end of a line. @param {Part} part @param {string} what */
  function tools({ target, more, can_be_deleted }, what) {
    const toggle = button("More", () => ((open = more ? null : target), form.refresh()), "more quiet");
    Object.assign(toggle, { ariaExpanded: String(Boolean(more)), ariaLabel: `More about ${what}` });
    return h("span", { className: "ends" }, toggle, can_be_deleted && deleter(what, () => ((open = null), form.act({ do: "delete", target }))));
  }

  /** @param {Part} part */
  const rest = ({ target, more }) => more && h("div", { className: "rest" }, fields(form, target, more.controls), leftovers(editor, more));

  /** @param {Part} part */
  const notes = (part) => part.notes.length > 0 && h("p", { className: "notes" }, part.notes.map((note) => h("span", {}, note)));

  /** @param {Part} part @param {string} whose */
  const inputs = ({ target, controls }, whose) =>
    controls.map((it) => keyed(it.key, input(editor, it, setter(form, target, it.key), `${it.label} of ${whose}`)));

  /** @param {Force} force @param {string} word @param {boolean} hasTroops */
  function army(force, word, hasTroops) {
    const { target, name, is_own, controls } = force;
    const head = h("div", { className: "head" }, nameField(form, target, `Name of the ${word}`, name, is_own), tools(force, name));
    const own = fields(form, target, reworded(controls, WORDS), false);
    const section = h("section", { className: "army sheet", ariaLabel: name }, head, notes(force), own, rest(force), hasTroops && parts(force));
    section.style.borderTopColor = shade(controls.find(({ sort }) => sort === "colour"));
    return keyed(idOf(target), section);
  }

  /** @param {Force} force @returns {HTMLElement} */
  function command(force) {
    const { target, name, is_own, controls } = force;
    const own = fields(form, target, reworded(controls, WORDS), false);
    const head = h("div", { className: "head" }, nameField(form, target, "Name of the command", name, is_own), own, tools(force, name));
    return keyed(idOf(target), h("section", { className: "command", ariaLabel: name }, head, rest(force), parts(force)));
  }

  /** @param {Force} force */
  function parts({ target, name, leader, rows, commands }) {
    /** @param {string} label @param {() => unknown} act */
    const adder = (label, act) => Object.assign(button(`+ ${label}`, act, "link"), { ariaLabel: `Add to ${name}: ${label.toLowerCase()}` });
    return [
      leader && leaderRow(leader, name),
      ...rows.map(unitRow),
      ...commands.map(command),
      h(
        "div",
        { className: "adders" },
        adder("Units", () => addUnits(target)),
        adder("Named unit", () => add({ do: "add_units", target, named: true })),
        adder("Command", () => add({ do: "add_command", target })),
      ),
    ];
  }

  /** @param {Part} leader @param {string} force */
  function leaderRow(leader, force) {
    const name = nameField(form, leader.target, `Leader of ${force}`, leader.name, leader.is_own);
    const who = h("span", { className: "who" }, h("span", { className: "label" }, "Led by"), name);
    return keyed("leader", h("div", { className: "part leader" }, who, inputs(leader, leader.name), tools(leader, leader.name), rest(leader)));
  }

  /** @param {Force["rows"][number]} row */
  function unitRow(row) {
    const { target, name, is_own, count, controls } = row;
    const what = name || String(controls[0]?.value ?? "units");
    const first = count === null ? nameField(form, target, "Name of the unit", name, is_own) : stepper(what, count, 1, (by) => form.act({ do: "count", target, by }));
    return h("div", { className: "part units" }, first, inputs(row, what), tools(row, what), notes(row), rest(row));
  }

  return form.refresh;
}

/** A game that has no armies never speaks of them. @param {HTMLElement} panel @param {Editor} editor */
function nameTab(panel, editor) {
  let known = "";
  const rename = coalesced(async () => {
    const texts = editor.texts();
    const lines = JSON.stringify(Object.values(texts).map((text) => text.match(/^\s*(use|supplement) .*/gm)));
    if (lines === known) return;
    known = lines;
    const name = (await ask("is_battle", { texts })) ? "Armies" : "Players";
    const tab = [...document.querySelectorAll("#panels [role=tab]")].find((it) => it.textContent === panel.ariaLabel);
    if (tab) tab.textContent = panel.ariaLabel = name;
  });
  editor.addEventListener("change", () => void rename());
}
