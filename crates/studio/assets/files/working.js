// A piece of work that a box does, with a line in the box to say how it went.

import { fill, h, prose } from "../dom.js";

/**
 * @param {HTMLElement} box
 * @returns {(work: (signal: AbortSignal) => Promise<string[]>) => Promise<void>} The work gives what is to be said. It is given up if the box closes.
 */
export function working(box) {
  const [status, closing] = [h("p", { className: "outcome", role: "status" }), new AbortController()];
  box.append(status);
  box.addEventListener("close", () => closing.abort());
  return async (work) => {
    if (box.ariaBusy === "true") return;
    box.ariaBusy = "true";
    status.classList.remove("refusal");
    fill(status, "Working…");
    try {
      fill(status, prose((await work(closing.signal)).join("\n")));
    } catch (error) {
      status.classList.add("refusal");
      fill(status, prose(error instanceof Error ? error.message : String(error)));
    }
    box.ariaBusy = "false";
  };
}
