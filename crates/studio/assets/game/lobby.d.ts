import type { Download, Texts } from "../api.js";

export type RoomName = "play" | "table";

export interface Person {
  seat: number;
  name: string;
  has_device: boolean;
}

/** What anybody may know of a room: `games/lobby.rs`. */
export interface Lobby {
  room: RoomName;
  game: { number: number; step: number; title: string; turn: number; over: boolean; people: Person[] } | null;
  /** The seat that this device's key is for. */
  seat: number | null;
  damage: string | null;
}

export interface Earlier {
  number: number;
  title: string;
  turn: number;
  over: boolean;
}

/** Each is sent with the fields that say which room and device it comes from. */
export interface RoomRoutes {
  lobby: [{}, Lobby];
  watch: [{ seen: Lobby | null }, Lobby];
  game: [{}, GameView];
  act: [{ step: number; action: Actions[keyof Actions] }, GameView];
  query: [{ query: object }, any];
  prepare: [{ texts: Texts }, { seats: string[]; fault: string | null; earlier: Earlier[] }];
  start: [{ texts: Texts; players: string[]; mode?: string; replace: boolean; keep_seats: boolean }, Lobby];
  load: [{ text: string; replace: boolean }, Lobby];
  resume: [{ number: number; replace: boolean }, Lobby];
  discard: [{ number: number }, null];
  keep: [{}, Download];
  /** The token of a seat's link. */
  invite: [{ seat: number }, string];
  join: [{}, Lobby];
  /** The seat's key. */
  sit: [{ seat: number }, string];
  vacate: [{ seat: number }, null];
}

declare global {
  interface Routes extends RoomRoutes {
    addresses: [{ token: string }, { url: string; local: boolean; code: string[] }[]];
    /** Makes a scenario of the one that a saved game carries, with the game in progress in it. */
    "open-save": [{ text: string }, { scenario: string; room: RoomName }];
  }
}
