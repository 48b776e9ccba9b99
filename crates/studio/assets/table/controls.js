// The controls that set a track, and redrawing that keeps the focus.

import { button, fill, h } from "../dom.js";

/** @import { Child } from "../dom.js" */
/** @typedef {(correction: Correction) => unknown} Correct */

/** An element that takes the focus from the last one that had this key. @template {HTMLElement} T @param {string} key @param {T} element @returns {T} */
export function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

/** Fills an element. If the focus was in it, it goes to the same control, or else to the likeliest. @param {HTMLElement} element @param {(Child | Child[])[]} children */
export function refill(element, ...children) {
  const [before, { scrollTop, scrollLeft }] = [document.activeElement, element];
  const hadFocus = before instanceof HTMLElement && element.contains(before);
  fill(element, ...children);
  element.scrollTo(scrollLeft, scrollTop);
  if (!hadFocus) return;
  const controls = [...element.querySelectorAll(":is(button, select, input):enabled")].filter((it) => it instanceof HTMLElement);
  const same = controls.find(({ dataset }) => dataset.key !== undefined && dataset.key === before.dataset.key);
  (same ?? controls.find((it) => it.matches(".primary")) ?? controls[0])?.focus({ preventScroll: true });
}

/**
 * A number between a minus and a plus. The minus stops at nought, unless the track is declared to go lower.
 * @param {Subject} subject @param {Track} track @param {Correct} correct @param {boolean} canType @returns {HTMLElement}
 */
export function stepper({ of, name }, { track, label, value, bounds }, correct, canType = false) {
  const [least, most] = bounds ?? [0, 0];
  const set = (/** @type {number | string} */ to) => correct({ set: { of, track, to: String(to) } });
  /** @param {string} sign @param {string} words @param {number} to */
  const step = (sign, words, to) => {
    const isOut = to < least || to > most || (to === -1 && least === -most && most >= 1e6);
    const element = button(sign, () => isOut || set(to));
    // A disabled button would drop the focus.
    return keyed(`${of} ${track} ${sign}`, Object.assign(element, { ariaLabel: `${name}, ${label}: ${words}`, ariaDisabled: String(isOut) }));
  };
  const input = h("input", { type: "number", value, ariaLabel: `${name}, ${label}`, onchange: () => set(input.value) });
  const shown = canType ? keyed(`${of} ${track}`, input) : h("b", {}, value);
  return h("span", { className: "nudger" }, step("−", "one less", Number(value) - 1), shown, step("+", "one more", Number(value) + 1));
}

/** @param {Track} track */
export const isFlag = ({ values }) => values.join() === "no,yes";

/** A track's label, and whatever sets it. @param {Subject} subject @param {Track} track @param {Correct} correct @returns {HTMLElement} */
export function setter(subject, track, correct) {
  const { label, value, values } = track;
  const set = (/** @type {string} */ to) => correct({ set: { of: subject.of, track: track.track, to } });
  if (track.bounds) return h("div", { className: "setter" }, h("span", {}, label), stepper(subject, track, correct, true));
  const tick = h("input", { type: "checkbox", checked: value === "yes", onchange: () => set(tick.checked ? "yes" : "no") });
  const options = [...new Set([...values, value])].map((it) => h("option", { value: it, selected: it === value }, it));
  const select = h("select", { onchange: () => set(select.value) }, options);
  return h("label", { className: "setter" }, h("span", {}, label), keyed(`${subject.of} ${track.track}`, isFlag(track) ? tick : select));
}

/** @param {Subject} subject @param {Ruling} ruling @param {Correct} correct @returns {HTMLElement} */
export function rulingButton({ of }, { ruling, label, text }, correct) {
  return keyed(`${of} ${ruling}`, Object.assign(button(label, () => correct({ ruling: { of, ruling } })), { title: text }));
}
