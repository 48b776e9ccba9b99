// The ground that a piece covers, and the piece as it would be after a change. Nothing is changed in place.

import { distance, kept, mean, minus, plus, rectangle, rotated, sides, snapped, times } from "./geometry.js";

/** @import { Area, Piece, Shape, Spot } from "./routes.js" */

/** The least width or depth of a box. */
const LEAST = 0.25;

/** @param {Piece} piece @returns {piece is Area} */
export const isArea = (piece) => "shape" in piece;

/** @param {Piece} piece */
export const isClosed = (piece) => !isArea(piece) || piece.shape.form !== "path";

/** @param {Shape} shape @returns {Spot[]} */
export function pointsOf(shape) {
  if (shape.form !== "box") return shape.points;
  return shape.at ? rectangle(minus(shape.at, times(shape.size, 0.5)), plus(shape.at, times(shape.size, 0.5))) : [];
}

/** A leader and a command have just one, and what has no place has none. @param {Piece} piece @returns {Spot[]} */
export function corners(piece) {
  if (isArea(piece)) return pointsOf(piece.shape);
  const { pose, size } = piece;
  if (!pose || piece.sort !== "unit") return pose ? [pose.at] : [];
  return rectangle([-size[0] / 2, 0], [size[0] / 2, -size[1]]).map((corner) => plus(pose.at, rotated(corner, pose.facing)));
}

/** What it turns about. @param {Piece} piece @returns {Spot} */
export const pivot = (piece) => (isArea(piece) ? mean(corners(piece)) : (piece.pose?.at ?? [0, 0]));

/** @param {Spot} a @param {Spot} b @returns {Shape} */
export function boxBetween(a, b) {
  const [width, depth] = minus(a, b);
  return { form: "box", at: snapped(mean([a, b])), size: snapped([Math.max(Math.abs(width), LEAST), Math.max(Math.abs(depth), LEAST)]) };
}

/** A box becomes an outline. @param {Area} area @param {Spot[]} points @returns {Area} */
export const withPoints = (area, points) => ({ ...area, shape: { form: isClosed(area) ? "outline" : "path", points: points.map((it) => snapped(it)) } });

/** @param {Piece} piece @param {Spot} at @returns {Piece} */
export function put(piece, at) {
  if (!isArea(piece)) return { ...piece, pose: { at: snapped(at), facing: piece.pose?.facing ?? piece.facing } };
  if (piece.shape.form === "box") return { ...piece, shape: { ...piece.shape, at: snapped(at) } };
  const by = minus(at, pivot(piece));
  return withPoints(piece, piece.shape.points.map((point) => plus(point, by)));
}

/** It goes no further than the table's edge. @param {Piece} piece @param {Spot} by @param {Spot} size */
export const moved = (piece, by, size) => put(piece, kept(plus(pivot(piece), by), size));

/** @param {Piece} piece @param {number} degrees @returns {Piece} */
export function turned(piece, degrees) {
  if (!isArea(piece)) return { ...piece, pose: piece.pose && { ...piece.pose, facing: (((piece.pose.facing + degrees) % 360) + 360) % 360 } };
  const { shape } = piece;
  if (shape.form === "box" && degrees % 90 === 0) return degrees % 180 === 0 ? piece : { ...piece, shape: { ...shape, size: [shape.size[1], shape.size[0]] } };
  const about = pivot(piece);
  return withPoints(piece, corners(piece).map((point) => plus(about, rotated(minus(point, about), degrees))));
}

/** @param {Area} area @param {Spot} factors @param {Spot} about @returns {Area} */
export function scaled(area, [across, up], about = pivot(area)) {
  const points = corners(area).map((point) => plus(about, [(point[0] - about[0]) * across, (point[1] - about[1]) * up]));
  const [a, , b] = points;
  return area.shape.form === "box" && a && b ? { ...area, shape: boxBetween(a, b) } : withPoints(area, points);
}

/** A box keeps its form, and its far corner. @param {Area} area @param {number} index @param {Spot} to @returns {Area} */
export function withPointAt(area, index, to) {
  const far = area.shape.form === "box" && corners(area)[(index + 2) % 4];
  return far ? { ...area, shape: boxBetween(far, to) } : withPoints(area, corners(area).with(index, to));
}

/** Puts a point in the middle of a side, or of the longest if there is no such side. @param {Area} area @param {number} side @returns {[Area, index: number]} */
export function withNewPoint(area, side) {
  const all = sides(corners(area), isClosed(area));
  const lengths = all.map(([from, to]) => distance(from, to));
  const index = all[side] ? side : lengths.indexOf(Math.max(...lengths));
  return [withPoints(area, corners(area).toSpliced(index + 1, 0, mean(all[index] ?? []))), index + 1];
}

/** @param {Area} area */
export const hasSparePoint = (area) => corners(area).length > (isClosed(area) ? 3 : 2);
