import type { Chart, Download, Point } from "../api.js";
import type { Played, Run } from "../figures/routes.js";

/** A line that is plain and for all is just its text. */
export type Line = string | { kind: string; text: string; only_to: number | null };

/** All that is shown at one moment. */
export type State = {
  turn: number;
  /** By a seat's number, or `shared`; and then by label. One that is empty is not shown. */
  figures: Record<string, Record<string, string>>;
  /** A place among the replay's grounds, as a troop's `symbol` is among its symbols. */
  ground?: number;
  troops?: Record<string, Omit<Troop, "svg"> & { symbol: number }>;
};

export type Replay = {
  title: string;
  caption: string;
  seats: string[];
  size: Point | null;
  grounds: (Chart | null)[];
  symbols: string[];
  /** Some lines of the story, and a JSON merge patch from the state before them. */
  frames: [Line[], Partial<State>][];
  fault: string | null;
};

declare global {
  interface Routes {
    replay: [{ run: Run; game: Played; caption: string }, Replay];
    "replay-page": [Routes["replay"][0], Download];
  }
}
