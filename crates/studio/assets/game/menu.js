// The room's menu: what is done with a game as a whole.

import { dialog, h, remark } from "../dom.js";

/** @typedef {[label: string, about: string, act: () => unknown]} Item */

/** @param {string} title @param {string} text @param {(Item | false)[]} items */
export function showMenu(title, text, items) {
  /** @param {Item} item */
  const entry = ([label, about, act]) => h("button", { type: "button", ariaLabel: label, onclick: () => (box.close(), act()) }, h("b", {}, label), h("small", {}, about));
  const box = dialog(title, remark(text), h("div", { className: "room-menu" }, items.map((item) => item && entry(item))));
}
