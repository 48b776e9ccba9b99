import type { Problem, Question, Reply, View } from "../api.js";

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
    story: { kind: string; text: string; only_to: number | null }[];
    /** How many lines come before those. */
    earlier: number;
    can_undo: boolean;
    secret: boolean;
    /** Why the game could not be kept. */
    unsaved: string | null;
  }

  /** What a person may do: the session's `Action`. Each kind is a member, whose name is not used. */
  interface Actions {
    reply: { reply: Reply };
    undo: "undo";
  }

  /** What may be asked about a game, and its answer: `games/query.rs`. */
  interface Queries {
    story: [{ end: number }, GameView["story"]];
  }
}
