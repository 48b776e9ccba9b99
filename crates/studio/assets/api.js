// What the page asks of the studio, and the shapes that many answers share. Each folder's `routes.d.ts` has its own routes.

import { send } from "./transport.js";

/**
 * @typedef {{line: number, column: number}} Position From 0, in UTF-16 code units.
 * @typedef {{file: string, from: Position, to: Position}} Place
 * @typedef {Place & {text: string}} Edit
 * @typedef {Record<string, string>} Texts The editor's texts, by path.
 * @typedef {{name: string, bytes: string, warnings: string[]}} Download Its bytes are in Base64.
 * @typedef {{severity: "error" | "warning" | "note", code: string, message: string, help: string,
 *   fix: string | null, where: string, place: Place | null}} Problem
 * @typedef {{label: string, insert: string, role: string, what: string, text: string}} Completion
 *
 * @typedef {[number, number]} Point
 * @typedef {{label: string, value: string, yes: boolean | null, usual: boolean}} Reading
 * @typedef {{name: string, open: boolean, count: number | null, cards: {name: string, count: number, text: string}[]}} Pile
 * @typedef {{name: string, side: number, colour: string | null, briefing: string | null, waiting: Pile["cards"], tracks: Reading[], piles: Pile[]}} Seat
 * @typedef {{name: string, seat: number, command: string | null, troop: string | null, on_table: boolean,
 *   corners: [Point, Point, Point, Point] | null, facing: number | null, tracks: Reading[]}} Unit
 * @typedef {{name: string, seat: number | null, at: Point | null, tracks: Reading[]}} Leader
 * @typedef {{name: string, sort: string, kind: string | null, points: Point[], width: number | null, tracks: Reading[]}} Area
 * @typedef {{title: string, viewer: number | null, turn: number, turns: number | null, measure: string, size: Point | null,
 *   tracks: Reading[], piles: Pile[], seats: Seat[], in_force: {name: string, text: string, unit: number | null}[],
 *   units: Unit[], leaders: Leader[], areas: Area[]}} View
 * @typedef {{svg: string, table: [number, number, number, number]}} Chart The printed map, and the table's left, top, width and height in it.
 * @typedef {{sort: "unit" | "leader" | "area", index: number}} Piece Its place among the view's units, leaders or areas.
 *
 * @typedef {{choice: number, what: string, action: string | null, aim: string | null, number: number | null, answers: boolean,
 *   declines: boolean, text: string, target: number | null, distance: number, turn: number,
 *   furthest: number | null, sharpest: number | null}} Offer
 * @typedef {{who: string | null, unit: number | null, leader: number | null, offers: Offer[]}} Group
 * @typedef {{kind: "decision", seat: number, text: string | null, groups: Group[]}} Decision
 * @typedef {Decision | {kind: "measurement", text: string, answers: string[]} | {kind: "die", sides: number, purpose: string, number: number}} Question
 * @typedef {{choice: {choice: number, distance?: number, turn?: number}} | {length: number} | {die: number | null}} Reply
 *
 * @typedef {{title: string, note: string, headings: string[], rows: {cells: string[], share: number | null}[]}} Table
 */

/** The key of the scenario that is open. Saving a copy changes it. */
export const scenario = { key: new URLSearchParams(location.search).get("open") ?? "" };

/**
 * A request with a signal is one that may take long. It holds up no other, and can be given up.
 * @template {keyof Routes} R
 * @param {R} route @param {Routes[R][0]} request @param {AbortSignal} [signal] @returns {Promise<Routes[R][1]>}
 */
export const ask = (route, request, signal) => askAbout(scenario.key, route, request, signal);

/**
 * The same of a scenario that is not open.
 * @template {keyof Routes} R
 * @param {string} key @param {R} route @param {Routes[R][0]} request @param {AbortSignal} [signal] @returns {Promise<Routes[R][1]>}
 */
export async function askAbout(key, route, request, signal) {
  return JSON.parse(await send(key, route, JSON.stringify(request), signal));
}
