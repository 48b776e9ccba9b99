// Points, lines and polygons.

/** @import { Pose, Spot } from "./routes.js" */

/** @param {Spot} a @param {Spot} b @returns {Spot} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @param {Spot} a @param {Spot} b @returns {Spot} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @param {Spot} a @param {number} factor @returns {Spot} */
export const times = (a, factor) => [a[0] * factor, a[1] * factor];
/** @param {Spot} a @param {Spot} b */
export const distance = (a, b) => Math.hypot(...minus(a, b));
/** @param {Spot[]} points @returns {Spot} */
export const mean = (points) => times(points.reduce(plus, [0, 0]), 1 / (points.length || 1));
/** @param {Spot} from @param {Spot} to Degrees clockwise from north. */
export const bearing = (from, to) => (Math.atan2(...minus(to, from)) * 180) / Math.PI;
/** @param {number} value @param {number} step */
export const rounded = (value, step) => Number((Math.round(value / step) * step).toFixed(2));
/** @param {Spot} point @param {number} step @returns {Spot} */
export const snapped = ([x, y], step = 0.01) => [rounded(x, step), rounded(y, step)];
/** @param {Spot} point @param {Spot} size @returns {Spot} The nearest on a table of that size. */
export const kept = ([x, y], size) => [Math.min(Math.max(x, 0), size[0]), Math.min(Math.max(y, 0), size[1])];

/** @param {Spot} point @param {number} degrees Clockwise. @returns {Spot} */
export function rotated([x, y], degrees) {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return [x * cos + y * sin, y * cos - x * sin];
}

/** Where a pose goes when something that it is part of goes from one to another. @param {Pose} pose @param {Pose} from @param {Pose} to @returns {Pose} */
export function carried({ at, facing }, from, to) {
  const turn = to.facing - from.facing;
  return { at: plus(to.at, rotated(minus(at, from.at), turn)), facing: (facing + turn + 360) % 360 };
}

/** @param {Spot[]} points @returns {[least: Spot, most: Spot]} */
export function bounds(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [[Math.min(...xs), Math.min(...ys)], [Math.max(...xs), Math.max(...ys)]];
}

/** The corners of the upright rectangle that has two of them. @param {Spot} a @param {Spot} b @returns {Spot[]} */
export const rectangle = (a, b) => [a, [b[0], a[1]], b, [a[0], b[1]]];

/** @param {Spot[]} points @param {boolean} isClosed @returns {[Spot, Spot][]} */
export const sides = (points, isClosed) => points.slice(0, isClosed ? undefined : -1).map((from, at) => [from, points[(at + 1) % points.length] ?? from]);

/** @param {Spot} point @param {[Spot, Spot]} side */
export function distanceToSide(point, [from, to]) {
  const [way, offset] = [minus(to, from), minus(point, from)];
  const along = (way[0] * offset[0] + way[1] * offset[1]) / (way[0] ** 2 + way[1] ** 2 || 1);
  return distance(offset, times(way, Math.min(Math.max(along, 0), 1)));
}

/** It is nothing for a point inside a closed one. @param {Spot} point @param {Spot[]} points @param {boolean} isClosed */
export function distanceToFigure([x, y], points, isClosed) {
  const all = sides(points, isClosed);
  const crossed = all.filter(([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]));
  return isClosed && crossed.length % 2 === 1 ? 0 : Math.min(...all.map((side) => distanceToSide([x, y], side)));
}

/** Those points of a line that keep it within a tolerance, by Douglas and Peucker's method. @param {Spot[]} points @param {number} tolerance @returns {Spot[]} */
export function simplified(points, tolerance) {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || points.length < 3) return points;
  const gaps = points.map((point) => distanceToSide(point, [first, last]));
  const widest = Math.max(...gaps);
  if (widest <= tolerance) return [first, last];
  const at = gaps.indexOf(widest);
  return [...simplified(points.slice(0, at + 1), tolerance), ...simplified(points.slice(at), tolerance).slice(1)];
}
