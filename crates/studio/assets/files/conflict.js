// Shows how a file here differs from the same file elsewhere, and asks which to keep.

import { ask } from "../api.js";
import { button, dialog, h, remark } from "../dom.js";
import { offer } from "./download.js";

/** @import { File } from "./saving.js" */

/** @param {File} theirs @param {string} mine @returns {Promise<string>} `mine`, `theirs`, or nothing. */
export async function settle({ path, text, stamp }, mine) {
  const hunks = stamp ? await ask("differences", { old: text, new: mine }) : [];
  /** @param {[string, string]} line */
  const line = ([sign, words]) => h(sign === "+" ? "ins" : sign === "-" ? "del" : "span", {}, `${sign} ${words}`);
  /** @param {string} label @param {string} contents */
  const copy = (label, contents) => button(label, () => offer(path.split("/").at(-1) ?? path, contents), "quiet");
  const box = dialog(
    stamp ? `${path} has changed in two places` : `${path} has been deleted`,
    remark(stamp ? "Lines with − are only in the saved file, and lines with + are only in this page." : "This page still has its text."),
    hunks.length > 0 && h("div", { className: "differences", tabIndex: 0 }, hunks.map((lines) => h("pre", {}, lines.map(line)))),
    h(
      "div",
      { className: "actions" },
      button("Keep this page's", () => box.close("mine")),
      button(stamp ? "Keep the saved file's" : "Let it go", () => box.close("theirs")),
      copy("Download this page's", mine),
      stamp && copy("Download the saved file", text),
    ),
  );
  box.classList.add("wide");
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue)));
}
