// Shows one game of a balance run over the studio.

import { Latest } from "../desk/latest.js";
import { button, fill, h } from "../dom.js";
import { viewer } from "./viewer.js";

/** @import { Played, Run } from "../figures/routes.js" */

const latest = new Latest();

/** @param {Run} run @param {Played} game @param {string} caption */
export async function watch(run, game, caption) {
  const close = button("Close", () => box.close());
  const box = h("dialog", { className: "watching", ariaLabel: caption }, h("p", { className: "waiting" }, "Playing the game again… ", close));
  box.onclose = () => (latest.giveUp(), box.remove());
  document.body.appendChild(box).showModal();
  try {
    const shown = viewer({ ...(await latest.ask("replay", { run, game })), caption }, [close]);
    fill(box, shown);
    shown.focus();
  } catch (error) {
    box.close();
    throw error;
  }
}
