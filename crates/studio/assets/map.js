// The table from above. North is up, so each y is turned over as it is drawn.

import { svg } from "./dom.js";

/** @import { Area, Leader, Piece, Point, Reading, Unit, View } from "./api.js" */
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

/** @param {View} view @param {Handling} handling @returns {SVGSVGElement | null} */
export function drawMap(view, handling) {
  if (!view.size) return null;
  const [width, depth] = view.size;
  // A hundredth of the table's longer side, by which lines and letters are sized.
  const em = Math.max(width, depth) / 100;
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
    const element = group({ sort: "area", index }, area, area.sort, [shape]);
    element.dataset.kind = area.kind?.toLowerCase();
    return element;
  };

  /** Terrain is named above its middle, and what lies on terrain beneath. @param {Area} area */
  const label = ({ name, sort, points, width }) => {
    const along = points.slice((points.length - 1) >> 1).slice(0, 2);
    const [xs, ys] = [0, 1].map((axis) => (width === null ? points : along).map((point) => point[axis] ?? 0));
    if (!xs?.length || !ys) return null;
    const [low, high] = [Math.min(...ys), Math.max(...ys)];
    const y = sort === "objective" ? low - 1.7 * em : width === null && high - low > 3 * em ? high - 2.2 * em : high + em;
    const x = (Math.min(...xs) + Math.max(...xs)) / 2;
    return svg("text", { class: `${sort}-name`, transform: `translate(${x} ${depth - y}) scale(${em / 10})` }, name);
  };

  /** @param {Unit} unit @param {number} index */
  const unit = (unit, index) => {
    if (!unit.corners) return null;
    const [left, right] = unit.corners;
    const nose = `translate(${(left[0] + right[0]) / 2} ${depth - (left[1] + right[1]) / 2}) rotate(${unit.facing}) scale(${em})`;
    const flags = unit.tracks.some(({ yes, usual }) => yes && !usual) ? " flagged" : "";
    const shapes = [svg("polygon", { points: listed(unit.corners) }), svg("path", { d: "M-.6 0 0-.8 .6 0z", transform: nose })];
    const element = group({ sort: "unit", index }, unit, `unit${flags}`, shapes);
    element.style.color = colourOf(view, unit.seat);
    return element;
  };

  /** @param {Leader} leader @param {number} index */
  const leader = (leader, index) => {
    if (!leader.at) return null;
    const element = group({ sort: "leader", index }, leader, "leader", [svg("circle", { cx: leader.at[0], cy: depth - leader.at[1], r: 0.8 * em })]);
    element.style.color = colourOf(view, leader.seat);
    return element;
  };

  const step = (view.measure === "cm" ? [10, 30] : [2, 6, 12]).find((step) => step > 7 * em) ?? 10 ** Math.ceil(Math.log10(7 * em));
  /** @param {number} length */
  const marks = (length) => Array.from({ length: Math.floor(length / step) + 1 }, (_, at) => at * step);
  /** @param {number} number @param {number} x @param {number} y */
  const figure = (number, x, y) => svg("text", { class: "scale", transform: `translate(${x} ${y}) scale(${em / 10})` }, String(number));
  const grid = [...marks(width).map((x) => `M${x} 0V${depth}`), ...marks(depth).map((y) => `M0 ${depth - y}H${width}`)];

  return svg(
    "svg",
    { class: handling.move ? "map movable" : "map", viewBox: [-4 * em, -2 * em, width + 6 * em, depth + 5.5 * em].join(" "), "aria-label": "The map" },
    svg("rect", { class: "cloth", width, height: depth }),
    svg("path", { class: "grid", d: grid.join("") }),
    marks(width).map((x) => figure(x, x, depth + 2.4 * em)),
    marks(depth).map((y) => figure(y, -2 * em, depth - y + 0.5 * em)),
    view.areas.map(area),
    view.areas.map(label),
    view.units.map(unit),
    view.leaders.map(leader),
  );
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
    const scale = element.ownerSVGElement?.getScreenCTM()?.a ?? 1;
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
