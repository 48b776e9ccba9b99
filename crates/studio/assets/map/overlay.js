// What is drawn over the printed map. It is in pixels, so handles keep their size at any zoom.

import { svg } from "../dom.js";
import { bounds, minus } from "./geometry.js";
import { flagReach, frame, handles } from "./handles.js";
import { corners, isArea, isClosed, pivot, pointsOf, put } from "./pieces.js";
import { shapeThrough } from "./sketch.js";

/** @import { Board } from "./board.js" */
/** @import { Handle } from "./handles.js" */
/** @import { Piece, Spot } from "./routes.js" */
/** @import { Sketch } from "./sketch.js" */
/** @import { View } from "./view.js" */

const SIGNS = { side: "M-3 0H3M0-3V3", turn: "M3.6 1.6A4 4 0 1 1 3.4-2.1M3.9-5V-1.8H0.7", scale: "M-3.5 0V-3.5H0M3.5 0V3.5H0M-3.5-3.5L3.5 3.5", point: "" };

/** @param {Board} board @param {View} view @param {Piece | undefined} over @returns {SVGElement[]} */
export function overlay(board, view, over) {
  const { chosen, sketch, pieces } = board;
  const isAwaited = (/** @type {Piece} */ piece) => !isArea(piece) && !piece.is_present;
  const marked = pieces.map((piece) => {
    const states = { chosen: piece === chosen, over: piece === over, ahead: board.isAhead(piece), awaited: isAwaited(piece) };
    return figure(board, view, piece, Object.entries(states).flatMap(([name, holds]) => (holds ? [`is-${name}`] : [])).join(" "));
  });
  const tags = pieces.filter((piece) => (piece === over && piece !== chosen) || (piece.sort === "command" && isAwaited(piece)));
  const grips = handles(board, view).map((it) => handle(view, it, it.role === "point" && it.index === board.point));
  return [...marked, ...tags.map((piece) => tag(view, piece, isAwaited(piece))), ...grips, sketch && sketched(board, view, sketch)].flatMap((it) => it ?? []);
}

/** @param {View} view @param {Spot[]} points */
const listed = (view, points) => points.map((point) => view.toScreen(point).map((it) => it.toFixed(1))).join(" ");

/** @param {View} view @param {Spot} place @param {number} r */
function dot(view, place, r) {
  const [cx, cy] = view.toScreen(place);
  return svg("circle", { cx, cy, r });
}

/** @param {Board} board @param {View} view @param {Piece} piece @param {string} states */
function figure(board, view, piece, states) {
  const framed = piece.sort === "command" && states ? frame(board, piece, 5 / view.scale) : [];
  const points = framed.length > 0 ? framed : corners(piece);
  if (points.length === 0) return null;
  const attributes = { points: listed(view, points) };
  const shapes =
    points.length === 1
      ? [dot(view, pivot(piece), flagReach(view) * view.scale)]
      : isArea(piece) && !isClosed(piece)
        ? [svg("polyline", { ...attributes, class: "map-band", "stroke-width": piece.width * view.scale }), svg("polyline", attributes)]
        : [svg("polygon", attributes)];
  return svg("g", { class: `map-piece is-${piece.sort} ${states}`, "data-id": piece.id }, shapes);
}

/** @param {View} view @param {Piece} piece @param {boolean} isAwaited */
function tag(view, piece, isAwaited) {
  if (corners(piece).length === 0) return null;
  const [least, most] = bounds(corners(piece).map(view.toScreen));
  const words = isAwaited ? `${piece.name} comes on here` : piece.name;
  const half = words.length * 3.6;
  const x = Math.max(half, Math.min((least[0] + most[0]) / 2, view.room[0] - half));
  return svg("text", { class: "map-tag", x, y: least[1] > 40 ? least[1] - 20 : most[1] + 26 }, words);
}

/** @param {View} view @param {Handle} handle @param {boolean} isChosen */
function handle(view, { role, at, from }, isChosen) {
  const [x, y] = view.toScreen(at);
  const [dx, dy] = minus(view.toScreen(from ?? at), [x, y]);
  const parts = [svg("line", { x2: dx, y2: dy }), svg("circle", { r: from ? 9 : 6 }), svg("path", { d: SIGNS[role] })];
  return svg("g", { class: `map-handle is-${role} ${isChosen ? "is-chosen" : ""}`, transform: `translate(${x} ${y})` }, parts);
}

/** @param {Board} board @param {View} view @param {Sketch} sketch */
function sketched(board, view, { form, points, cursor, placing }) {
  if (placing) return cursor && figure(board, view, put(placing, cursor), "is-ahead");
  const all = cursor ? [...points, cursor] : points;
  const isFilled = all.length > 1 && (form === "box" || (form === "outline" && !cursor));
  const line = svg(form === "path" ? "polyline" : "polygon", { points: listed(view, isFilled ? pointsOf(shapeThrough(form, all, view)) : all) });
  const [x, y] = view.toScreen(cursor ?? [0, 0]);
  const cross = cursor && svg("path", { d: `M${x - 11} ${y}h22M${x} ${y - 11}v22` });
  return svg("g", { class: "map-sketch" }, line, points.map((point) => dot(view, point, 3.5)), cross);
}
