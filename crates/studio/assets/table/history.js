// The story of a game, as places to go back to.

import { button, dialog, fill, h, remark } from "../dom.js";

/** @import { Connection } from "../game/screen.js" */

/** How many lines the studio sends at a time. */
const PAGE = 200;

/** @param {Connection} connection */
export async function showHistory({ act, query, errors }) {
  const [list, said] = [h("ol", { className: "contents moments" }), h("p", { className: "said refusal", role: "status" })];
  let shown = 0;
  /** @param {Queries["history"][1][number]} moment */
  const item = ({ kind, text, line }) => {
    const back = async () => ((await act({ back: line ?? 0 })) ? box.close() : fill(said, errors.textContent));
    return h("li", { className: kind }, line === null ? h("span", {}, text) : button(text, back));
  };
  const more = button("Show earlier lines", () => extend().then((first) => first?.querySelector("button")?.focus()), "quiet");
  const end = list.appendChild(h("li", {}, more));
  async function extend() {
    const moments = await query("history", { skip: shown });
    const items = moments.map(item);
    shown += moments.length;
    end.before(...items);
    end.hidden = moments.length < PAGE;
    return items[0];
  }
  await extend();
  const box = dialog("History", remark("Choose a line to go back to just before it. Redo brings the play back, with the same dice and cards."), list, said);
  box.classList.add("tall");
}
