// What only the players at a real table can see, asked all at once, with the usual answers already given.

import { button, h } from "../dom.js";

/** @import { Reply } from "../api.js" */

/** The most answers that get a button each, and the longest distance that does. */
const [BUTTONS, LENGTHS] = [3, 24];

/**
 * @param {Fact[]} facts @param {string} measure
 * @param {(answers: [Fact, Reply][]) => unknown} give @param {() => unknown} [cancel] @returns {HTMLElement}
 */
export function drawFacts(facts, measure, give, cancel) {
  const form = h("form", { className: "facts" });
  const distances = facts.filter(({ answers }) => answers.length === 0);
  // A distance comes last, since to tap the last of them is to have finished.
  const rows = [...facts.filter((fact) => !distances.includes(fact)), ...distances].map((fact, at) => ({
    fact,
    ...(fact.answers.length > 0 ? choiceRow(fact, `fact-${at}`) : distanceRow(fact, measure, () => form.checkValidity() && form.requestSubmit())),
  }));
  form.onsubmit = (event) => {
    event.preventDefault();
    give(facts.flatMap((fact) => rows.filter((row) => row.fact === fact).map((row) => /** @type {[Fact, Reply]} */ ([fact, row.reply()]))));
  };
  const ok = h("button", { className: "primary" }, "OK");
  form.append(...rows.map(({ element }) => element), h("div", { className: "row ending" }, ok, cancel && button("Cancel", cancel)));
  return form;
}

/** @param {Fact} fact @param {string} name @returns {{element: HTMLElement, reply: () => Reply}} */
function choiceRow({ text, answers }, name) {
  if (answers.length > BUTTONS || answers.join("").length > 18) {
    const select = h("select", {}, answers.map((answer) => h("option", {}, answer)));
    return { element: h("label", { className: "fact" }, h("span", {}, text), select), reply: () => ({ choice: { choice: select.selectedIndex } }) };
  }
  const radios = answers.map((_, at) => h("input", { type: "radio", name, checked: at === 0 }));
  const choices = h("div", { className: "segments" }, radios.map((radio, at) => h("label", {}, radio, answers[at])));
  const element = h("div", { className: "fact", role: "radiogroup", ariaLabel: text }, h("span", {}, text), choices);
  return { element, reply: () => ({ choice: { choice: radios.findIndex(({ checked }) => checked) } }) };
}

/** @param {Fact} fact @param {string} measure @param {() => unknown} done @returns {{element: HTMLElement, reply: () => Reply}} */
function distanceRow({ text }, measure, done) {
  const input = h("input", { type: "number", inputMode: "decimal", min: "0", max: "10000", step: "any", required: true, placeholder: measure });
  const step = measure === "cm" ? 2 : 1;
  const lengths = Array.from({ length: LENGTHS }, (_, at) => String((at + 1) * step));
  // The keyboard has the box, and need not go through these.
  const buttons = lengths.map((length) => Object.assign(button(length, () => ((input.value = length), done())), { tabIndex: -1 }));
  const element = h("div", {}, h("label", { className: "fact" }, h("span", {}, text), input), h("div", { className: "lengths" }, buttons));
  return { element, reply: () => ({ length: input.valueAsNumber }) };
}
