// What the page asks of the server, and the shapes of the answers.

/**
 * @typedef {{line: number, column: number}} Position From 0, in UTF-16 code units.
 * @typedef {{file: string, from: Position, to: Position}} Place
 * @typedef {Place & {text: string}} Edit
 * @typedef {Record<string, string>} Texts The editor's texts, by path.
 * @typedef {{path: string, text: string, stamp: string}} File
 * @typedef {{severity: "error" | "warning" | "note", code: string, message: string, help: string,
 *   fix: string | null, where: string, place: Place | null}} Problem
 * @typedef {{label: string, insert: string, role: string, what: string, text: string}} Completion
 *
 * @typedef {[number, number]} Point
 * @typedef {{label: string, value: string, yes: boolean | null, usual: boolean}} Reading
 * @typedef {{name: string, count: number | null, cards: {name: string, count: number, text: string}[]}} Pile
 * @typedef {{name: string, side: number, colour: string | null, briefing: string | null, tracks: Reading[], piles: Pile[]}} Seat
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
 * @typedef {{choice: number, what: string, text: string, target: number | null, distance: number, turn: number,
 *   furthest: number | null, sharpest: number | null}} Offer
 * @typedef {{who: string | null, unit: number | null, leader: number | null, offers: Offer[]}} Group
 * @typedef {{kind: "decision", seat: number, text: string | null, groups: Group[]}} Decision
 * @typedef {Decision | {kind: "measurement", text: string, answers: string[]} | {kind: "die", sides: number, purpose: string}} Question
 * @typedef {{choice: {choice: number, distance?: number, turn?: number}} | {length: number} | {die: number | null}} Reply
 * @typedef {{step: number, view: View, chart: Chart | null, question: Question | null, hint: number | null, fault: Problem | null,
 *   story: {kind: string, text: string}[], can_undo: boolean, secret: boolean}} Game
 *
 * @typedef {{title: string, note: string, headings: string[], rows: {cells: string[], share: number | null}[]}} Table
 * @typedef {{name: string, cards: {key: string, name: string, count: number, svg: string | null}[]}} Deck
 * @typedef {{name: string, text: string, from: string, on: boolean, needed: boolean}} Switch
 * @typedef {{title: string, seats: string[], problems: Problem[], map?: View & {chart: Chart | null}, cards?: Deck[], tables?: Table[], switches?: Switch[]}} Preview
 */

/**
 * Each route's request and answer.
 * @typedef {object} Routes
 * @property {[{}, {files: File[], saves: boolean}]} files
 * @property {[File, {stamp: string}]} save
 * @property {[{texts: Texts}, Problem[]]} check
 * @property {[{texts: Texts, file: string, at: Position}, {place: Place, items: Completion[]}]} complete
 * @property {[{texts: Texts, file: string, at: Position}, {source: string, text: string, where: string} | null]} hover
 * @property {[{text: string}, string]} format
 * @property {[{texts: Texts, panel: string, known?: string[]}, Preview]} preview
 * @property {[{texts: Texts, name: string, on: boolean}, Edit[]]} switch
 * @property {[{texts: Texts, piece: Piece, by: Point, turn: number}, Edit[]]} drag
 * @property {[{texts: Texts, of: string}, Table[]]} odds
 * @property {[{texts: Texts, games: number}, Table[]]} balance
 * @property {[{room: string}, Game | null]} game
 * @property {[{room: string, texts: Texts, players: string[]}, Game]} start
 * @property {[{room: string, step: number, reply: Reply | null}, Game]} move With no reply, the last is taken back.
 */

/** The server's refusal, in a sentence that can be shown. */
export class HttpError extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {string} route @param {object} request @returns {Promise<Response>} */
async function post(route, request) {
  const init = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await fetch(`api/${route}`, init).catch(() => {
    throw new HttpError("The studio has stopped. Copy anything that is not saved, then start it again with sabre studio.", 0);
  });
  if (!response.ok) throw new HttpError(await response.text(), response.status);
  return response;
}

/**
 * @template {keyof Routes} R
 * @param {R} route @param {Routes[R][0]} request @returns {Promise<Routes[R][1]>}
 */
export async function ask(route, request) {
  return (await post(route, request)).json();
}

/** Has the browser keep the answer as a file. @param {string} route @param {object} request @param {string} name */
export async function download(route, request, name) {
  const href = URL.createObjectURL(await (await post(route, request)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
