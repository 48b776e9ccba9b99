// The printed map, with a handle over each piece. North is up, so each y is turned over as it is drawn.

import { svg } from "../dom.js";

/** @import { Area, Chart, Leader, Piece, Point, Reading, Unit, View } from "../api.js" */
/**
 * @typedef {object} Handling
 * @property {(piece: Piece) => string} [classes] More classes for a piece.
 * @property {(piece: Piece) => void} [pick] Called on a click or Enter.
 * @property {(piece: Piece, by: Point, turn: number) => Promise<void>} [move] Called on a drop, or an arrow or bracket key.
 */

/** @type {Record<string, string>} */
const COLOURS = { blue: "#2f5c9e", red: "#a8343c", green: "#3d7a4c", yellow: "#b58f1c", black: "#33363b", white: "#9a978e", grey: "#74787e" };
/** @type {Record<string, [x: number, y: number, turn: number]>} */
const KEYS = { ArrowLeft: [-1, 0, 0], ArrowRight: [1, 0, 0], ArrowUp: [0, 1, 0], ArrowDown: [0, -1, 0], "[": [0, 0, -15], "]": [0, 0, 15] };

/** @param {View} view @param {number | null} seat @returns {string} */
export function colourOf(view, seat) {
  const given = view.seats[seat ?? -1]?.colour?.toLowerCase() ?? "";
  if (Object.hasOwn(COLOURS, given)) return COLOURS[given] ?? given;
  return CSS.supports("color", given) ? given : (Object.values(COLOURS)[(seat ?? 6) % 7] ?? "grey");
}

/** A reading in a few words. @param {Reading} reading @returns {string} */
export function worded({ label, value, yes }) {
  if (yes === null) return `${label} ${value}`;
  return yes ? label : `Not ${label.toLowerCase()}`;
}

/** Those that are worth a mention. @param {Reading[]} readings @returns {Reading[]} */
export const notable = (readings) => readings.filter(({ yes, usual }) => yes === null || !usual);

/** @param {View} view @param {Chart | null} chart @param {Handling} handling @returns {SVGSVGElement | null} */
export function drawMap(view, chart, handling) {
  if (!view.size) return null;
  const [width, depth] = view.size;
  const [left, top, across] = chart?.table ?? [0, 0, 500];
  // The picture's units in one of the table's.
  const scale = across / width;
  /** @param {Point[]} points */
  const listed = (points) => points.map(([x, y]) => `${x},${depth - y}`).join(" ");

  /** @param {Piece} piece @param {{name: string, tracks: Reading[]}} about @param {string} classes @param {SVGElement[]} shapes */
  const group = (piece, { name, tracks }, classes, shapes) => {
    const title = svg("title", {}, [name, ...notable(tracks).map(worded)].join("\n"));
    const attributes = { class: `${classes} ${handling.classes?.(piece) ?? ""}`, "data-name": name, "data-piece": `${piece.sort} ${piece.index}` };
    return handled(svg("g", attributes, title, shapes), piece, handling);
  };

  /** @param {Area} area @param {number} index */
  const area = (area, index) => {
    if (area.points.length === 0) return null;
    const points = listed(area.points);
    const shape = area.width === null ? svg("polygon", { points }) : svg("polyline", { points, "stroke-width": area.width });
    return group({ sort: "area", index }, area, area.sort, [shape]);
  };

  /** @param {Unit} unit @param {number} index */
  const unit = (unit, index) => {
    if (!unit.corners) return null;
    const flags = unit.tracks.some(({ yes, usual }) => yes && !usual) ? " flagged" : "";
    const element = group({ sort: "unit", index }, unit, `unit${flags}`, [svg("polygon", { points: listed(unit.corners) })]);
    element.style.color = colourOf(view, unit.seat);
    return element;
  };

  /** @param {Leader} leader @param {number} index */
  const leader = (leader, index) => {
    if (!leader.at) return null;
    const element = group({ sort: "leader", index }, leader, "leader", [svg("circle", { cx: leader.at[0], cy: depth - leader.at[1], r: 6.5 / scale })]);
    element.style.color = colourOf(view, leader.seat);
    return element;
  };

  // The desk's map may be on the page too, out of sight, and a clip in that would clip nothing.
  const source = chart?.svg.replaceAll(/(?<= id="|href="#|"url\(#)s/g, handling.move ? "desk" : "room");
  const picture = source ? new DOMParser().parseFromString(source, "image/svg+xml").documentElement : null;
  const viewBox = picture?.getAttribute("viewBox") ?? `0 0 ${across} ${depth * scale}`;
  const handles = svg(
    "g",
    { class: chart ? "handles" : "handles bare", transform: `translate(${left} ${top}) scale(${scale})` },
    svg("rect", { class: "cloth", width, height: depth }),
    view.areas.map(area),
    view.units.map(unit),
    view.leaders.map(leader),
  );
  const drawn = svg("g", { class: "picture", "aria-hidden": "true" }, [...(picture?.children ?? [])]);
  return svg("svg", { class: handling.move ? "map movable" : "map", viewBox, "aria-label": "The map" }, drawn, handles);
}

/** @param {SVGGElement} element @param {Piece} piece @param {Handling} handling @returns {SVGGElement} */
function handled(element, piece, { pick, move }) {
  if (move || piece.sort !== "area") element.tabIndex = 0;
  element.onclick = () => pick?.(piece);
  element.onkeydown = (event) => {
    const key = KEYS[event.key];
    if (event.key === "Enter") pick?.(piece);
    if (!key || !move) return;
    event.preventDefault();
    void move(piece, [key[0], key[1]], key[2]);
  };
  if (!move) return element;

  element.onpointerdown = (down) => {
    const scale = element.getScreenCTM()?.a ?? 1;
    /** To the nearest half. @param {PointerEvent} now @returns {Point} */
    const moved = (now) => [Math.round(((now.clientX - down.clientX) / scale) * 2) / 2, Math.round(((down.clientY - now.clientY) / scale) * 2) / 2];
    const release = () => (element.onpointermove = element.onpointerup = element.onpointercancel = null);
    const putBack = () => element.removeAttribute("transform");
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (now) => element.setAttribute("transform", `translate(${moved(now)[0]} ${-moved(now)[1]})`);
    element.onpointercancel = () => (release(), putBack());
    element.onpointerup = (now) => {
      release();
      if (moved(now).some((length) => length !== 0)) void move(piece, moved(now), 0).finally(putBack);
    };
  };
  return element;
}
