import type { Chart, Point } from "../api.js";

declare global {
  /** A unit or a leader on the map: `Troop` in the scenario crate. Its `at` and `size` are in the units of the ground's picture. */
  interface Troop {
    name: string;
    sort: "unit" | "leader";
    /** Its place among the view's units or leaders. */
    index: number;
    seat: number | null;
    states: { label: string; yes: boolean }[];
    gauges: { label: string; left: number; full: number }[];
    svg: string;
    at: Point;
    facing: number;
    size: Point;
  }

  interface GameView {
    troops: Troop[];
  }

  interface Queries {
    ground: [object, Chart | null];
  }
}
