// The scenario's files, and adding to them.

import { ask } from "../api.js";
import { button, dialog, fill, h, remark } from "../dom.js";
import { encoded, onDrop, pick } from "./upload.js";
import { working } from "./working.js";

/** @import { Editor } from "../desk/editor.js" */
/** @import { Saver } from "./saving.js" */
/** @import { Upload } from "./upload.js" */

/** @type {Record<string, string>} */
const SORTS = { source: "Source", settings: "Settings", bundle: "A package or a bundle", picture: "A picture", chapter: "A chapter", font: "A font" };

/** @param {Editor} editor @param {Saver} saver */
export async function showFiles(editor, saver) {
  const list = h("ul", { className: "files" });
  const draw = async () => {
    const files = new Map([...Object.keys(editor.texts()).map((path) => /** @type {const} */ ([path, "source"])), ...(await ask("contents", {}))]);
    const start = { line: 0, column: 0 };
    /** @param {string} file */
    const name = (file) => (file in editor.texts() ? button(file, () => (box.close(), editor.reveal({ file, from: start, to: start })), "link") : h("span", {}, file));
    fill(list, [...files].flatMap(([file, sort]) => (SORTS[sort] ? h("li", {}, name(file), h("small", {}, SORTS[sort])) : [])));
  };

  /** @param {() => Promise<{path: string, bytes: string}[]>} read */
  const add = (read) =>
    run(async () => {
      const [files, said] = [await read(), /** @type {string[]} */ ([])];
      if (!saver.isOwn) await saver.save();
      for (const { path, bytes } of files) {
        const name = path.split("/").at(-1) ?? path;
        const { texts, notes } = await ask("add", { texts: editor.texts(), name, bytes });
        editor.replace(texts);
        editor.touch();
        said.push(`${name} is added.`, ...notes);
        await draw();
      }
      return said;
    });
  /** @param {Upload[]} uploads */
  const take = async (uploads) => (uploads.length > 0 ? add(() => encoded(uploads)) : undefined);

  const name = h("input", { type: "text", required: true, ariaLabel: "The new file's name", placeholder: "house-rules" });
  const blank = () => add(async () => [{ path: `${name.value.replace(/\.sabre$/i, "")}.sabre`, bytes: btoa("# Cards and rules of your own.\n") }]);
  const box = dialog(
    "Files",
    list,
    h("div", { className: "actions" }, button("Add files…", () => pick(false).then(take), "primary")),
    remark("Add or drop pictures, a spreadsheet of armies, cards or your own numbers, another club's package, or house rules."),
    h("form", { className: "actions", onsubmit: (event) => (event.preventDefault(), blank()) }, name, h("button", {}, "New source file")),
  );
  const run = working(box);
  onDrop(box, take);
  await draw();
}
