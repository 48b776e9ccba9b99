import type { Edit, Place, Texts } from "../api.js";

/** Something in a form, by its place. */
export type Target = { kind: number; index: number; row: number | null };
/** Source that a form has no control for. */
export type Excerpt = { source: string; place: Place | null };
export type Choice = { value: string; label: string; about: string; group: string };
export type Value = string | number | boolean | string[] | null;

export type Input =
  | { sort: "text" | "prose" | "tick" | "source" }
  | { sort: "number"; whole: boolean; least: number | null; most: number | null; measure: string }
  | { sort: "choice" | "choices" | "colour" | "emblem"; choices: Choice[] };
export type Control = Input & {
  key: string;
  label: string;
  about: string;
  value: Value;
  /** What it comes to if it is not given. */
  usual: string;
  /** What it means to leave it blank, if that is something else. */
  blank: string;
  required: boolean;
  written: Excerpt | null;
};
export type More = { controls: Control[]; source: Excerpt[] };

export type ScenarioForm = { target: Target; title: string; controls: Control[]; period: Control | null; seed: Control | null; more: More };

export type Part = { target: Target; name: string; is_own: boolean; can_be_deleted: boolean; controls: Control[]; notes: string[]; more: More | null };
export type Force = Part & { leader: Part | null; rows: (Part & { count: number | null })[]; commands: Force[] };
export type Armies = { word: string; has_troops: boolean; is_rolled: boolean; sides: number; armies: Force[] };

export type DeckId = { seat: number } | { named: number };
export type CardId = { index: number; argument: number };
export type Line = { card: CardId; name: string; text: string; is_own: boolean; count: number; least: number; from: string };
export type Deck = { id: DeckId | null; name: string; total: number; lines: Line[]; setup: string[] };

export type Face = { key: string; svg: string | null; warnings: string[] };
export type Card = { target: Target; name: string; kind: string; is_own: boolean; is_changed: boolean; counts: [string, number][]; face: Face | null };
export type Effect = { to: string; amount: string; whose: string; troops: string };
export type Effects = { checks: [Choice, Choice[]][]; whose: Choice[]; troops: Choice[]; given: Effect[] };
export type Holding = { deck: DeckId; name: string; card: CardId; count: number; least: number };
export type CardForm = { controls: Control[]; effects: Effects | null; decks: Holding[]; more: More };

export type Switch = { name: string; text: string; from: string; on: boolean; needed: boolean; copies: { name: string; controls: Control[] }[] };

export type Answers = Record<string, Value>;
export type Gesture =
  | { do: "set"; target: Target; key: string; value: Value }
  | { do: "rename"; target: Target; name: string }
  | { do: "delete" | "add_command"; target: Target }
  | { do: "count"; target: Target; by: number }
  | { do: "add_army"; ally: Target | null }
  | { do: "add_units"; target: Target; named: boolean }
  | { do: "add_card" }
  | { do: "effect"; target: Target; index: number | null; effect: Effect | null }
  | { do: "deal"; deck: DeckId; card: CardId; by: number }
  | { do: "period"; name: string; answers: Answers }
  | { do: "switch"; name: string; on: boolean; answers: Answers }
  | { do: "option"; name: string; copy: string; key: string; value: Value };
/** With something that it `asks`, the gesture has not been made. */
export type Outcome = { edits: Edit[]; added: string | null; asks: Control[] };

declare global {
  interface Routes {
    scenario_form: [{ texts: Texts }, ScenarioForm];
    is_battle: [{ texts: Texts }, boolean];
    armies: [{ texts: Texts; open: Target | null }, Armies];
    cards: [{ texts: Texts; known: string[]; open: { target: Target; name: string } | null }, { cards: Card[]; form: CardForm | null }];
    emblems: [Record<string, never>, Record<string, string>];
    decks: [{ texts: Texts }, { decks: Deck[]; cards: [Choice, CardId][] }];
    switches: [{ texts: Texts }, Switch[]];
    form_gesture: [{ texts: Texts; gesture: Gesture }, Outcome];
  }
}
