import type { Download, Problem, Question, Reply, Texts, View } from "../api.js";

declare global {
  /** A game as one viewer may know it: `games/view.rs`. */
  interface GameView {
    step: number;
    mode: "umpire" | "cards";
    /** The seat whose own device this is. A shared screen has none. */
    seat: number | null;
    view: View;
    /** Null unless this device may answer it. With no question, no `waiting_for` and no fault, the game is over. */
    question: Question | null;
    waiting_for: number | null;
    hint: number | null;
    fault: Problem | null;
    /** The latest lines, oldest first. The connection's `log` has them all. */
    story: { kind: string; text: string }[];
    can_undo: boolean;
    secret: boolean;
  }

  /** What a person may do: the session's `Action`. Each kind is a member, whose name is not used. */
  interface Actions {
    reply: { reply: Reply };
    undo: "undo";
  }

  /** What may be asked about a game, and its answer: `games/query.rs`. */
  interface Queries {
    story: [{ skip: number }, GameView["story"]];
  }

  interface Routes {
    game: [{ room: string }, GameView | null];
    start: [{ room: string; texts: Texts; players: string[]; mode: string }, GameView];
    act: [{ room: string; step: number; action: Actions[keyof Actions] }, GameView];
    query: [{ room: string; query: object }, unknown];
    keep: [{ room: string }, Download];
  }
}
