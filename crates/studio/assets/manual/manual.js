// The manual, in a box. Its pages are Sabretache's own, so they may be set as HTML.

import { ask } from "../api.js";
import { button, dialog, h } from "../dom.js";

const CONTENTS = "README.md";
/** The pages that have been turned to, each with its anchor. The box opens again where it was closed. */
const trail = [CONTENTS];

/** As GitHub names a heading. @param {Element} heading @returns {string} */
const anchorOf = ({ textContent }) => (textContent ?? "").toLowerCase().replaceAll(/[^\p{L}\d _-]/gu, "").replaceAll(" ", "-");

export async function showManual() {
  const text = h("article", { className: "manual", tabIndex: 0, autofocus: true });
  const back = button("Back", () => (trail.pop(), draw()), "quiet");
  const draw = async () => {
    const [page = CONTENTS, anchor] = trail.at(-1)?.split("#") ?? [];
    text.innerHTML = await ask("manual", { page });
    back.disabled = trail.length === 1;
    for (const link of text.querySelectorAll("a")) {
      const href = link.getAttribute("href") ?? "";
      if (href.startsWith("http")) Object.assign(link, { target: "_blank", rel: "noreferrer" });
      else if (/^([\w-]+\.md)?(#.*)?$/.test(href)) link.onclick = (event) => (event.preventDefault(), turnTo(href.startsWith("#") ? page + href : href));
      else link.replaceWith(...link.childNodes);
    }
    text.scrollTop = 0;
    [...text.querySelectorAll("h1, h2, h3, h4")].find((heading) => anchorOf(heading) === anchor)?.scrollIntoView();
    text.focus();
  };
  /** @param {string} place */
  const turnTo = (place) => (trail.push(place), draw());
  const box = dialog("Manual", text);
  box.classList.add("reading");
  box.querySelector(".heading h2")?.after(back, button("Contents", () => turnTo(CONTENTS), "quiet"));
  await draw();
}
