import type { Table, Texts } from "../api.js";

type Pair = { unit: string; target: string };
type Question =
  | "report"
  | { of: string }
  | { impetus: string }
  | { chips: string }
  | { card: { army: string; card: string; within: number } }
  | { fire: Pair & { range: string | null } }
  | { melee: Pair };

/** All that settles the games of a balance run. */
export type Run = { texts: Texts; games: number; printed: boolean; search: boolean };
export type Played = {
  seed: number;
  /** For each side, what each of its commands was told. Nought is to do as written. */
  plans: number[][];
  result: { Ok?: { winner: number | null; how: string; turns: number }; Err?: { message: string; place: string } };
};
/** `played` has only the games that are new. */
export type Standing = {
  played: Played[];
  finished: boolean;
  verdict: string;
  grounds: string;
  sides: { name: string; wins: number }[];
  draws: number;
  tables: Table[];
};

declare global {
  interface Routes {
    subjects: [{ texts: Texts }, { seats: { name: string; side: number; units: string[] }[]; cards: string[]; measure: string }];
    odds: [{ texts: Texts; question: Question }, Table[]];
    balance: [{ run: Run; played: Played[]; more: number }, Standing];
  }
}
