import type { Chart, Edit, Texts } from "../api.js";

/** East and north, in the scenario's measure. */
export type Spot = [number, number];
/** The middle of a front, and degrees clockwise from north. */
export type Pose = { at: Spot; facing: number };
export type Form = "box" | "outline" | "path";
export type Shape = { form: "box"; at: Spot | null; size: Spot } | { form: "outline" | "path"; points: Spot[] };
export type Setting = { key: string; label: string; about: string; value: string; usual: string; is_chief: boolean; input: "number" | "text" | "choice"; choices?: string[] };

type Named = { id: string; name: string; is_made: boolean };
export type Area = Named & { sort: "terrain" | "zone" | "objective"; shape: Shape; width: number; settings: Setting[] };
export type Troops = Named & {
  sort: "command" | "unit" | "leader";
  army: string;
  commands: string[];
  pose: Pose | null;
  facing: number;
  size: Spot;
  is_present: boolean;
  is_placed: boolean;
  is_counted: boolean;
};
export type Piece = Area | Troops;

export type Palette = { key: string; svg: string; kinds: { name: string; about: string; form: Form; sample: [number, number, number, number] }[] };
export type Table = { has: "table"; size: Spot; measure: string; chart: Chart | null; pieces: Piece[]; palette: Palette | null };

export type Gesture =
  | { do: "draw"; id: string; sort: Area["sort"]; kind: string | null; shape: Shape }
  | { do: "shape"; id: string; shape: Shape }
  | { do: "place"; id: string; pose: Pose }
  | { do: "raise" | "delete" | "line_up"; id: string }
  | { do: "set"; id: string; key: string; value: string }
  | { do: "rename"; id: string; name: string }
  | { do: "table"; id?: undefined; size: Spot };

declare global {
  interface Routes {
    map: [{ texts: Texts; known: string; names: boolean }, Table | { has: "seats" | "nothing" }];
    gesture: [{ texts: Texts; gesture: Gesture }, { edits: Edit[]; chosen: string | null; note: string | null }];
  }
}
