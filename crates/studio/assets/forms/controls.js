// The controls that the forms are made of.

import { button, h, prose } from "../dom.js";
import { grouped, keyed, typedIn } from "./morph.js";

/** @import { Editor } from "../desk/editor.js" */
/** @import { Form } from "./form.js" */
/** @import { Choice, Control, Excerpt, More, Target, Value } from "./routes.js" */
/** @typedef {(value: Value, control: Element) => unknown} Give */

/** Text is taken once typing has paused for so many milliseconds. */
const PAUSE = 600;
/** A list with more choices than this is set out in groups. */
const SHORT_LIST = 8;

/** @type {WeakMap<Element, ReturnType<typeof setTimeout>>} */
const timers = new WeakMap();

/** @param {Event} event */
const controlOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/** The handlers of something that is typed in. @param {(control: HTMLInputElement) => unknown} give @param {boolean} isLive Whether a pause gives its value too. */
function typing(give, isLive) {
  /** @param {HTMLInputElement} control */
  const take = (control) => (clearTimeout(timers.get(control)), give(control));
  return {
    /** @param {Event} event */
    oninput(event) {
      const control = controlOf(event);
      typedIn.add(control);
      clearTimeout(timers.get(control));
      if (isLive) timers.set(control, setTimeout(take, PAUSE, control));
    },
    /** @param {Event} event */
    onchange: (event) => (!isLive || typedIn.has(controlOf(event))) && take(controlOf(event)),
  };
}

/** @param {string} label @param {Choice[]} choices @param {Value} value @param {Give} give @param {string} [blank] What choosing none means, if that can be done. */
export function picker(label, choices, value, give, blank) {
  /** @param {Choice} choice */
  const option = (choice) => h("option", { value: choice.value, title: choice.about }, choice.label);
  const groups = [...grouped(choices, ({ group }) => group)];
  const isGrouped = groups.length > 1 && choices.length > SHORT_LIST;
  const options = isGrouped ? groups.map(([group, own]) => h("optgroup", { label: group }, own.map(option))) : choices.map(option);
  const select = h("select", { ariaLabel: label }, blank !== undefined && h("option", { value: "" }, blank), options);
  select.value = String(value ?? "");
  select.onchange = (event) => give(controlOf(event).value || null, controlOf(event));
  return select;
}

/** @param {string} what @param {number} count @param {number} least @param {(by: number) => unknown} change */
export function stepper(what, count, least, change) {
  const fewer = Object.assign(button("−", () => change(-1)), { ariaLabel: `One fewer: ${what}`, ariaDisabled: String(count <= least) });
  const more = Object.assign(button("+", () => change(1)), { ariaLabel: `One more: ${what}` });
  return h("span", { className: "stepper", role: "group", ariaLabel: what }, fewer, h("output", {}, String(count)), more);
}

/** @param {string} what @param {() => unknown} act */
export const deleter = (what, act) => Object.assign(button("✕", act, "delete quiet"), { ariaLabel: `Delete ${what}`, title: `Delete ${what}` });

/** @param {Form<any>} form @param {Target} target @param {string} label @param {string} name @param {boolean} canChange */
export function nameField(form, target, label, name, canChange = true) {
  const handlers = typing((control) => form.act({ do: "rename", target, name: control.value }, control), false);
  return h("input", { type: "text", className: "name", ariaLabel: label, value: name, readOnly: !canChange, spellcheck: false, ...handlers });
}

/** @param {Editor} editor @param {Excerpt} excerpt */
export function excerpt(editor, { source, place }) {
  const link = place && button("Show in the source", () => editor.reveal(place), "link");
  return h("span", { className: "excerpt" }, h("code", {}, source), link);
}

/** A control alone. @param {Editor} editor @param {Control} control @param {Give} give @param {string} label @returns {HTMLElement} */
export function input(editor, control, give, label = control.label) {
  const { value, usual, required, written } = control;
  if (written) return excerpt(editor, written);
  const blank = required ? (value === null ? "Choose…" : undefined) : control.blank || (usual ? `As usual: ${usual.replaceAll("_", " ")}` : "As usual");
  const text = { ariaLabel: label, value: String(value ?? ""), placeholder: control.blank || usual };
  switch (control.sort) {
    case "text":
    case "source":
      return h("input", { type: "text", ...text, ...typing((it) => give(it.value || null, it), false) });
    case "prose":
      return h("textarea", { rows: 3, ...text, placeholder: "", ...typing((it) => give(it.value, it), true) });
    case "number": {
      const limits = { min: String(control.least ?? ""), max: String(control.most ?? ""), step: control.whole ? "1" : "any" };
      const handlers = typing((it) => give(it.value === "" ? null : it.valueAsNumber, it), false);
      return h("span", { className: "amount" }, h("input", { type: "number", ...text, ...limits, ...handlers }), control.measure);
    }
    case "tick":
      return h("input", { type: "checkbox", ariaLabel: label, checked: value === true, onchange: (event) => give(controlOf(event).checked, controlOf(event)) });
    case "choice":
    case "emblem":
      return picker(label, control.choices, value, give, blank);
    case "choices":
      return ticks(label, control.choices, Array.isArray(value) ? value : [], give);
    case "colour": {
      const named = control.choices.find((choice) => choice.value === value);
      const own = value && !named ? [{ value: String(value), label: "Another", about: "", group: "" }] : [];
      const well = h("input", { type: "color", ariaLabel: `${label}: any other`, value: shade(control) || "#ffffff" });
      well.onchange = (event) => give(controlOf(event).value, controlOf(event));
      return h("span", { className: "colour" }, well, picker(label, [...control.choices, ...own], value, give, blank));
    }
  }
}

/** A colour as `#rrggbb`, if one is given. @param {Control | undefined} control */
export function shade(control) {
  const named = control?.sort === "colour" && control.choices.find(({ value }) => value === control.value);
  return named ? named.about : /^#[\da-f]{6}$/i.test(String(control?.value)) ? String(control?.value) : "";
}

/** Those that were chosen keep their order. @param {string} label @param {Choice[]} choices @param {string[]} chosen @param {Give} give */
function ticks(label, choices, chosen, give) {
  /** @param {Event} event */
  const onchange = (event) => {
    const ticked = [...(controlOf(event).closest(".ticks")?.querySelectorAll("input") ?? [])].filter((box) => box.checked).map((box) => box.value);
    return give([...chosen.filter((it) => ticked.includes(it)), ...ticked.filter((it) => !chosen.includes(it))], controlOf(event));
  };
  const box = (/** @type {Choice} */ { value, label: words, about }) =>
    h("label", { title: about }, h("input", { type: "checkbox", value, checked: chosen.includes(value), onchange }), words);
  return h("span", { className: "ticks", role: "group", ariaLabel: label }, choices.map(box));
}

/** A control under its label. @param {Editor} editor @param {Control} control @param {Give} give @param {boolean} isExplained */
export function field(editor, control, give, isExplained = true) {
  const { key, label, about, sort, written } = control;
  const hasParts = written || sort === "choices" || sort === "colour";
  const parts = [h("span", { className: "label" }, label), input(editor, control, give), isExplained && about && h("small", {}, prose(about))];
  return keyed(key, h(hasParts ? "div" : "label", { className: `control ${written ? "" : `of-${sort}`}`, title: isExplained ? "" : about }, parts));
}

/** What sets one of a thing's keys. @param {Form<any>} form @param {Target} target @param {string} key @returns {Give} */
export const setter = (form, target, key) => (value, control) => form.act({ do: "set", target, key, value }, control);

/** @param {Form<any>} form @param {Target} target @param {Control[]} controls @param {boolean} isExplained */
export const fields = (form, target, controls, isExplained = true) =>
  h("div", { className: "fields" }, controls.map((control) => field(form.editor, control, setter(form, target, control.key), isExplained)));

/** @param {Editor} editor @param {More} more */
export const leftovers = (editor, { source }) =>
  source.length > 0 &&
  h("div", { className: "leftovers" }, h("span", { className: "label" }, "It also has this, which can be changed only in the source"), source.map((it) => excerpt(editor, it)));

/** The same controls, in other words. @param {Control[]} controls @param {Record<string, Partial<Pick<Control, "label" | "about" | "blank">>>} words @returns {Control[]} */
export const reworded = (controls, words) => controls.map((control) => ({ ...control, ...words[control.key] }));
