// Makes a double tap one answer. The first is often answered so soon that the second would land on the next question.

import { h } from "../dom.js";

/** Two taps are a double one if they are within so many milliseconds, and so many pixels. */
const SOON = 300;
const NEAR = 24;

/** The latest press of a finger or a key. @type {PointerEvent | KeyboardEvent | null} */
let press = null;
/** The last that gave an answer. @type {PointerEvent | KeyboardEvent | null} */
let spent = null;

addEventListener("pointerdown", (event) => (press = event), true);
addEventListener("keydown", (event) => (press = event), true);

/** Whether the press in hand is meant as an answer of its own. If so, its spot is then deaf for a moment. */
export function takePress() {
  if (press instanceof KeyboardEvent && press.repeat) return false;
  if (!(press instanceof PointerEvent) || press === spent) return true;
  const { clientX, clientY, timeStamp } = press;
  if (spent instanceof PointerEvent && timeStamp - spent.timeStamp < SOON && Math.hypot(clientX - spent.clientX, clientY - spent.clientY) < NEAR) return false;
  spent = press;
  // This keeps the second tap from whatever else is drawn there, and from taking the focus.
  const shield = h("div", { className: "shield", onmousedown: (event) => event.preventDefault() });
  shield.style.cssText = `left: ${clientX - NEAR}px; top: ${clientY - NEAR}px; width: ${2 * NEAR}px; height: ${2 * NEAR}px`;
  (document.querySelector("dialog[open]") ?? document.body).append(shield);
  setTimeout(() => shield.remove(), timeStamp + SOON - performance.now());
  return true;
}
