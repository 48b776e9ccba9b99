import type { Chart, Point } from "../api.js";

declare global {
  /** Something that can be put right: the session's `Subject`. */
  interface Subject {
    of: string;
    name: string;
    sort: string;
    seat: number | null;
    tracks: Track[];
    rulings: Ruling[];
  }

  /** It has `bounds` if it is a number, and `values` if not. */
  interface Track {
    track: string;
    label: string;
    value: string;
    usual: boolean;
    bounds: [number, number] | null;
    values: string[];
  }

  interface Ruling {
    ruling: string;
    label: string;
    text: string;
    worked_out: boolean;
  }

  interface Sheet {
    subjects: Subject[];
    piles: { name: string; cards: string[] | null }[];
    cards: string[];
  }

  type Correction =
    | { set: { of: string; track: string; to: string } }
    | { move: { card: string; from: string | null; to: string | null } }
    | { ruling: { of: string; ruling: string } };

  interface GameView {
    companion: {
      active: number | null;
      /** The game, and then each seat. */
      subjects: Subject[];
      on_show: { name: string; text: string; symbol: string }[][];
      holds: string[][];
      /** How many of the story's lines have come since the last answer. */
      news: number;
      /** The seats that have just been told something that this screen does not show. */
      whispers: number[];
      is_taken_back: boolean;
      can_redo: boolean;
    };
  }

  interface Actions {
    roll: "roll";
    correct: { correct: Correction };
    redo: "redo";
    back: { back: number };
  }

  interface Queries {
    sheet: [object, Sheet];
    history: [{ skip: number }, { kind: string; text: string; line: number | null }[]];
    opening: [object, { chart: Chart; troops: Troop[]; size: Point } | null];
  }
}
