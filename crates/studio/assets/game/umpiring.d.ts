import type { Point, Reply } from "../api.js";

declare global {
  /** Its first answer is the usual one. With no answers it is a distance. */
  interface Fact {
    text: string;
    answers: string[];
  }

  interface Throw {
    who: string | null;
    seat: number | null;
    die: string | null;
    base: string | null;
    modifiers: { name: string | null; text: string; steps: number | null }[];
    total: number | null;
  }

  interface Roll {
    purpose: string;
    sides: [Throw, Throw];
    needs: string | null;
    result: string | null;
    /** Which side's die is being asked for, and what each face of it would mean. */
    asked: number | null;
    faces: string[];
  }

  /** A move at one angle, from no distance to the furthest. */
  interface Way {
    turn: number;
    furthest: number;
    start: Point[];
    finish: Point[];
  }

  interface Prospect {
    brief: string[];
    ways: Way[];
  }

  interface Odds {
    roll: Roll | null;
    results: [words: string, chance: number][];
    changes: { who: string; what: string; chance: number }[];
    /** The chance that anything at all becomes of the target. */
    effect: number;
  }

  interface GameView {
    facts: Fact[];
    rolls: Roll[];
    /** Whether the question belongs to a ruling that is being worked out. */
    aside: boolean;
  }

  interface Actions {
    facts: { facts: { reply: Reply | null; facts: [Fact, Reply][] } };
    waive: "waive";
  }

  interface Queries {
    facts: [{ reply: Reply }, Fact[]];
    prospects: [{ choices: number[] }, Prospect[]];
    odds: [{ choice: number }, Odds | null];
  }
}
