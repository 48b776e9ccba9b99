import type { Download, Game, Reply, Texts } from "../api.js";

declare global {
  interface Routes {
    game: [{ room: string }, Game | null];
    start: [{ room: string; texts: Texts; players: string[] }, Game];
    move: [{ room: string; step: number; reply: Reply | null }, Game];
    keep: [{ room: string }, Download];
  }
}
