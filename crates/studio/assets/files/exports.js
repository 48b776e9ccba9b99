// What can be taken away, and a link that holds the scenario.

import { ask } from "../api.js";
import { button, dialog, fill, h } from "../dom.js";
import { isStandalone } from "../transport.js";
import { handOver } from "./download.js";
import { working } from "./working.js";

/** @import { Editor } from "../desk/editor.js" */

/** Some mail and chat programs cut a link that is longer. */
const SAFE_LINK = 8000;

/** @param {Editor} editor */
export function showExports(editor) {
  /** @param {string} label @param {() => {to: string} & Record<string, string>} what */
  const make = (label, what) => button(label, () => run(async (signal) => handOver(await ask("export", { texts: editor.texts(), ...what() }, signal))));
  /** @param {string} title @param {string} about @param {HTMLElement[]} controls */
  const row = (title, about, ...controls) => h("section", { className: "export" }, h("div", {}, h("h3", {}, title), h("small", {}, about)), h("div", {}, controls));

  const shown = h("div", { className: "link-made" });
  const link = async () => {
    // Where the server is, is nobody else's business: its address lets a reader change the files.
    const page = isStandalone && location.protocol !== "file:" ? location.origin + location.pathname : "";
    const value = `${page || "sabretache.html"}#link=${await ask("link", { texts: editor.texts() })}`;
    const field = h("input", { type: "text", readOnly: true, value, ariaLabel: "The link", onfocus: () => field.select() });
    fill(shown, field);
    field.focus();
    const isCopied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
    return [
      isCopied ? "The link is copied." : "Copy the link from the box.",
      page ? "Whoever follows it gets a copy of the scenario." : 'Its reader pastes it under "Open a link" in his own gallery.',
      ...(value.length > SAFE_LINK ? ["It is long, and some mail programs may cut it. The zip is safer."] : []),
    ];
  };
  const address = h("input", { type: "url", ariaLabel: "The web address that the pictures will be at", placeholder: "Where you will put the pictures" });
  const table = () => {
    if (!address.value.trim()) throw new Error("Give the web address or the folder that you will put the pictures in. Tabletop Simulator loads them from there.");
    return { to: "tts", address: address.value };
  };

  const box = dialog(
    "Export",
    row("Source", "All its files, to keep safe or to go on with elsewhere.", make("Zip", () => ({ to: "source" })), button("Link", () => run(link))),
    shown,
    row("Bundle", "One file that plays and prints just as it does today.", make("Bundle", () => ({ to: "bundle" }))),
    row(
      "Book",
      "With a cover, contents, troops, cards and the map.",
      ...[["A4", "a4"], ["Letter", "letter"], ["A5", "a5"]].map(([label = "", paper = ""]) => make(label, () => ({ to: "book", paper }))),
      make("Web page", () => ({ to: "html" })),
      make("Markdown", () => ({ to: "markdown" })),
    ),
    row("Map", "Alone, for a page of your own.", make("PNG", () => ({ to: "map", format: "png" })), make("SVG", () => ({ to: "map", format: "svg" }))),
    row("Cards as pictures", "For a print-on-demand service.", make("Pictures", () => ({ to: "images" }))),
    row("Tabletop Simulator", "The decks as a saved object. It is untried in that program.", address, make("Saved object", table)),
    row("Numbers", "Type your rule book's numbers over ours, and add the workbook under Files.", make("Workbook", () => ({ to: "numbers" }))),
  );
  box.classList.add("wide");
  const run = working(box);
}
