// The gallery: a new battle, the author's own scenarios, and the examples.

import { ask, askAbout } from "../api.js";
import { button, byId, choose, dialog, fill, h, notify, prose, remark } from "../dom.js";
import { encoded, onDrop, pick } from "../files/upload.js";
import { working } from "../files/working.js";
import { deleteFolder, isStandalone } from "../transport.js";

/** @import { Upload } from "../files/upload.js" */
/** @import { Entry, Opened } from "./routes.js" */

/** @returns {Promise<Opened>} The scenario that is chosen, made or brought. */
export function showGallery() {
  const [main, left] = [byId("gallery"), new AbortController()];
  /** @type {Promise<Opened>} */
  const chosen = new Promise((open) => {
    /** @param {Upload[]} uploads */
    const take = async (uploads) => uploads.length > 0 && open(await bring(uploads));
    const start = h(
      "section",
      { className: "welcome" },
      h("h2", {}, "Make a battle for Piquet"),
      h("p", {}, "Draw the field, raise the armies and write your own cards. Then print it all, weigh the odds, and play."),
      h(
        "div",
        { className: "actions" },
        button("New battle", () => askFor("New battle", "Its name", "Make it", (name) => ask("new", { name }).then(open)), "primary"),
        button("Open a file…", () => pick(false).then(take)),
        button("Open a folder…", () => pick(true).then(take)),
        button("Open a link…", () => askFor("Open a link", "Paste the whole link here", "Open it", (link) => openLink(link).then(open))),
      ),
      remark("A file may be a zip, a bundle, a spreadsheet of armies, a saved game or source. You can drop it here too."),
    );
    const shelves = h("div");
    const draw = async () => fill(shelves, drawShelves(await ask("gallery", {}), open, draw, left.signal));
    fill(main, start, shelves);
    onDrop(main, take);
    void draw();
  });
  return chosen.finally(() => (left.abort(), fill(main)));
}

/** @param {Upload[]} uploads @returns {Promise<Opened>} */
async function bring(uploads) {
  const [only] = uploads.length === 1 ? uploads : [];
  if (!only || !/"kind"\s*:\s*"saved game"/.test(await only.file.slice(0, 200).text())) return ask("open", { files: await encoded(uploads) });
  const { scenario, room } = await ask("open-save", { text: await only.file.text() });
  return { key: scenario, notes: [], room };
}

/** @param {string} link @returns {Promise<Opened>} */
export const openLink = (link) => ask("open-link", { link: link.replace(/^.*#link=/s, "") });

/** @param {string} title @param {string} label @param {string} verb @param {(text: string) => Promise<void>} use */
function askFor(title, label, verb, use) {
  const field = h("input", { type: "text", required: true, autofocus: true });
  const submit = () => run(() => use(field.value).then(() => (box.close(), [])));
  const form = h("form", { className: "naming", onsubmit: (event) => (event.preventDefault(), submit()) }, h("label", {}, label, field), h("button", { className: "primary" }, verb));
  const box = dialog(title, form);
  const run = working(box);
}

/** @param {Routes["gallery"][1]} gallery @param {(opened: Opened) => void} open @param {() => Promise<void>} redraw @param {AbortSignal} signal */
function drawShelves({ mine, examples }, open, redraw, signal) {
  // A picture is made only when its place comes into view. A scenario that has a fault goes without.
  const watcher = new IntersectionObserver((seen) => {
    for (const { target } of seen.filter(({ isIntersecting }) => isIntersecting)) {
      watcher.unobserve(target);
      const show = (/** @type {string | null} */ svg) => svg && fill(target, h("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(svg)}` }));
      queue = queue.then(() => askAbout(target.id, "cover", {}, signal)).then(show, () => {});
    }
  });
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** @param {Entry} entry */
  const tile = ({ key, title, text }) => {
    const cover = h("div", { className: "cover", id: key });
    watcher.observe(cover);
    const link = h("a", { href: `?${new URLSearchParams({ open: key })}` }, cover, h("h3", {}, title), h("p", {}, prose(text)));
    link.onclick = (event) => void (event.ctrlKey || event.metaKey || (event.preventDefault(), open({ key, notes: [] })));
    const [shelf, folder = ""] = key.split("/");
    if (shelf !== "mine") return h("li", {}, link);
    const remove = async () => {
      const all = mine.filter((other) => other.key.split("/")[1] === folder).map(({ title }) => `"${title}"`);
      const question = `This deletes ${all.join(" and ")} from this browser, with any games in progress. It cannot be undone.`;
      if ((await choose(`Delete ${folder}?`, question, ["Keep it", "Delete it"])) !== "Delete it") return;
      await deleteFolder?.(folder);
      await redraw();
      notify(`${folder} is deleted.`);
    };
    const deleter = deleteFolder && Object.assign(button("Delete", remove, "quiet"), { ariaLabel: `Delete ${title}` });
    return h("li", {}, link, h("footer", {}, h("small", {}, key.slice("mine/".length).replace(/\/scenario\.sabre$/, "")), deleter));
  };
  const where = isStandalone
    ? "These are kept in this browser, on this device. Clearing its data deletes them, so export a zip of any that you value."
    : "These are in the folder that the studio was started in.";
  return [
    mine.length > 0 && h("section", {}, h("h2", {}, "Your scenarios"), remark(where), h("ul", { className: "tiles" }, mine.map(tile))),
    h("section", {}, h("h2", {}, "Examples"), remark("Change one as you like, and save a copy."), h("ul", { className: "tiles" }, examples.map(tile))),
    remark("Sabretache is unofficial, and holds no text from Piquet's books. Its default numbers are its own."),
  ];
}
