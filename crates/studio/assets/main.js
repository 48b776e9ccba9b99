// Starts the page, and shows the room that its address names.

import { ask } from "./api.js";
import { Desk } from "./desk/desk.js";
import { Editor } from "./desk/editor.js";
import { byId, dismiss, notify } from "./dom.js";
import { HttpError } from "./error.js";
import { download } from "./files/download.js";
import { Saver } from "./files/saving.js";
import { Room } from "./game/room.js";

const editor = new Editor();
// The browser tests read the texts here.
Object.assign(globalThis, { studio: { texts: editor.texts } });
const [desk, saver] = [new Desk(editor), new Saver(editor)];
const rooms = new Map(/** @type {const} */ (["play", "table"]).map((name) => [`#${name}`, new Room(name, editor.texts)]));

function route() {
  const hash = rooms.has(location.hash) ? location.hash : "#desk";
  for (const main of document.querySelectorAll("main")) main.hidden = `#${main.id}` !== hash;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.getAttribute("href") === hash ? "page" : null;
  document.body.dataset.room = hash.slice(1);
  return rooms.get(hash)?.enter();
}

addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason?.name !== "AbortError") notify(reason instanceof Error ? reason.message : String(reason));
  if (reason instanceof HttpError || reason?.name === "AbortError") event.preventDefault();
});
addEventListener("hashchange", route);
editor.addEventListener("change", () => dismiss());
byId("save").onclick = () => saver.save();
byId("print").onclick = () => ask("pdf", { texts: editor.texts() }).then(download);

await saver.read();
void desk.show("Map");
await route();
