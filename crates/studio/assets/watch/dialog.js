// Shows one game of a balance run over the studio.

import { Latest } from "../desk/latest.js";
import { button, fill, h } from "../dom.js";
import { download } from "../files/download.js";
import { viewer } from "./viewer.js";

/** @import { Played, Run } from "../figures/routes.js" */

const latest = new Latest();

/** @param {Run} run @param {Played} game @param {string} caption */
export async function watch(run, game, caption) {
  const request = { run, game, caption };
  const keep = button("Download", () => latest.ask("replay-page", request).then(download));
  keep.title = "One page that replays this game anywhere";
  const close = button("Close", () => box.close());
  const box = h("dialog", { className: "watching", ariaLabel: caption }, h("p", { className: "waiting" }, "Playing the game again… ", close));
  box.onclose = () => (latest.giveUp(), box.remove());
  document.body.appendChild(box).showModal();
  try {
    const shown = viewer(await latest.ask("replay", request), [keep, close]);
    fill(box, shown);
    shown.focus();
  } catch (error) {
    box.close();
    throw error;
  }
}
