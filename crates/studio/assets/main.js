// Starts the page: on the gallery, or in the scenario and the room that its address names.

import { ask, scenario } from "./api.js";
import { Desk } from "./desk/desk.js";
import { Editor } from "./desk/editor.js";
import { byId, dismiss, notify } from "./dom.js";
import { HttpError } from "./error.js";
import { showExports } from "./files/exports.js";
import { showFiles } from "./files/folder.js";
import { showPrinting } from "./files/printing.js";
import { Saver } from "./files/saving.js";
import { openLink, showGallery } from "./gallery/gallery.js";
import { Room } from "./game/room.js";
import { showManual } from "./manual/manual.js";

/** @param {string} room */
function enter(room) {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== room;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.getAttribute("href") === `#${room}` ? "page" : null;
  document.body.dataset.room = room;
}

/** @param {unknown} error */
const report = (error) => notify(error instanceof Error ? error.message : String(error));

/** Opens the scenario that `scenario.key` names. It is done once: another is opened by loading the page again. */
async function openScenario() {
  const editor = new Editor();
  // The browser tests read the texts here.
  Object.assign(globalThis, { studio: { texts: editor.texts } });
  const [desk, saver] = [new Desk(editor), new Saver(editor)];
  await saver.start();
  const rooms = new Map(/** @type {const} */ (["play", "table"]).map((name) => [`#${name}`, new Room(name, editor.texts)]));
  const route = () => {
    enter(rooms.has(location.hash) ? location.hash.slice(1) : "desk");
    return rooms.get(location.hash)?.enter();
  };
  addEventListener("hashchange", route);
  addEventListener("keydown", (event) => event.key === "s" && (event.ctrlKey || event.metaKey) && (event.preventDefault(), saver.save()));
  editor.addEventListener("change", () => dismiss());
  byId("save").onclick = () => saver.save();
  byId("show-files").onclick = () => showFiles(editor, saver);
  byId("export").onclick = () => showExports(editor);
  byId("print").onclick = () => showPrinting(editor);
  void desk.start();
  await route();
}

async function start() {
  const isLink = location.hash.startsWith("#link=");
  const isNamed = !isLink && (scenario.key !== "" || (location.search !== "?gallery" && (await ask("given", {}))));
  if (isNamed && (await ask("files", { texts: {} }).catch(report))) return openScenario();
  const linked = isLink && (await openLink(location.hash).catch(report));
  if (!linked) enter("gallery");
  const { key, notes, room = "" } = linked || (await showGallery());
  dismiss();
  scenario.key = key;
  history[linked ? "replaceState" : "pushState"](null, "", `?${new URLSearchParams({ open: key })}${room && `#${room}`}`);
  await openScenario();
  if (notes.length > 0) notify(notes.join("\n"), {}, "opened");
}

addEventListener("unhandledrejection", (event) => {
  const isGivenUp = event.reason?.name === "AbortError";
  if (!isGivenUp) report(event.reason);
  if (isGivenUp || event.reason instanceof HttpError) event.preventDefault();
});
// Back leads to the gallery, and a link may be pasted over the address.
addEventListener("popstate", () => {
  if ((new URLSearchParams(location.search).get("open") ?? "") !== scenario.key || location.hash.startsWith("#link=")) location.reload();
});
byId("manual").onclick = showManual;
await start();
