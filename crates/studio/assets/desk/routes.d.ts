import type { Completion, Place, Position, Problem, Texts } from "../api.js";

declare global {
  interface Routes {
    check: [{ texts: Texts }, Problem[]];
    examine: [{ texts: Texts }, { problems: Problem[]; covered: string; tests: { name: string; failure: Problem | null }[] }];
    title: [{ texts: Texts }, string];
    complete: [{ texts: Texts; file: string; at: Position }, { place: Place; items: Completion[] }];
    hover: [{ texts: Texts; file: string; at: Position }, { source: string; text: string; where: string } | null];
    format: [{ text: string }, string];
  }
}
