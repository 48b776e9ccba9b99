import type { Completion, Place, Position, Problem, Texts } from "../api.js";

declare global {
  interface Routes {
    check: [{ texts: Texts }, Problem[]];
    examine: [{ texts: Texts; thorough: boolean }, { title: string; problems: Problem[] }];
    complete: [{ texts: Texts; file: string; at: Position }, { place: Place; items: Completion[] }];
    hover: [{ texts: Texts; file: string; at: Position }, { source: string; text: string; where: string } | null];
    format: [{ text: string }, string];
  }
}
