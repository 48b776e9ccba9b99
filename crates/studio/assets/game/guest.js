// Starts the page of a player who has come by a seat's link. It has one room, and no desk.

import { ask } from "../api.js";
import { h, notify } from "../dom.js";
import { HttpError } from "../error.js";
import { Room } from "./room.js";

addEventListener("unhandledrejection", (event) => {
  notify(event.reason instanceof Error ? event.reason.message : String(event.reason));
  if (event.reason instanceof HttpError) event.preventDefault();
});

const { room, game } = await ask("lobby", {});
document.title = game?.title ?? document.title;
document.body.dataset.room = room;
document.body.append(h("main", { id: room, className: "room" }));
await new Room(room, null).enter();
