// The fields in which a question is put.

import { fill, h } from "../dom.js";

/** @param {string | Node} label @param {HTMLElement} control @param {string} className */
export const field = (label, control, className = "") => h("label", { className }, h("small", {}, label), control);

/** What each list offers now. @type {WeakMap<HTMLSelectElement, string>} */
const offered = new WeakMap();

/**
 * Gives a list its choices, and keeps the one that is chosen if it is still among them.
 * @param {HTMLSelectElement} select @param {{label: string, value: string, group?: string}[]} choices
 */
export function offer(select, choices) {
  const [key, chosen] = [JSON.stringify(choices), select.value];
  if (offered.get(select) === key) return;
  offered.set(select, key);
  /** @param {string | undefined} group */
  const options = (group) => choices.filter((it) => it.group === group).map(({ label, value }) => h("option", { value, selected: value === chosen }, label));
  const groups = [...new Set(choices.map(({ group }) => group))];
  fill(select, ...groups.map((label) => (label === undefined ? options(label) : h("optgroup", { label }, options(label)))));
}
