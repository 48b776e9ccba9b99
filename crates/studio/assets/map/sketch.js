// A shape that is being drawn, or a piece that is being given its first place.

import { bounds, distance, kept, mean, minus, plus, rotated, simplified, snapped, times } from "./geometry.js";
import { boxBetween, put } from "./pieces.js";

/** @import { Board } from "./board.js" */
/** @import { Area, Form, Piece, Shape, Spot } from "./routes.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Sketch
 * @property {Area["sort"]} sort
 * @property {string | null} kind
 * @property {Form} form
 * @property {Spot[]} points
 * @property {Spot | null} cursor Where the next point would go.
 * @property {Piece} [placing]
 */

/** How many pixels a line that is drawn by hand may be put out by, in leaving out points. */
const ROUGHNESS = 7;

/** @param {Piece} piece @returns {Sketch} */
export const placing = (piece) => ({ sort: "zone", kind: null, form: "box", points: [], cursor: null, placing: piece });

/** @param {Sketch} sketch */
export function instructions({ form, points, placing }) {
  if (placing) return `Click or tap where ${placing.name} is to go.`;
  if (form === "box") return "Drag from one corner to the other.";
  if (points.length > 0) return "Add more points, and then the last one again to finish.";
  return form === "path" ? "Draw the line, or click or tap its points in turn." : "Draw round it, or click or tap its corners in turn.";
}

/** The shape through some points. If they are too few, it is one of a handy size. @param {Form} form @param {Spot[]} points @param {View} view @returns {Shape} */
export function shapeThrough(form, points, { size, grid }) {
  const half = snapped(times([1.5, 1], Math.min(...size) / 18), grid);
  const [least, most] = points.length > 1 ? bounds(points) : [minus(mean(points), half), plus(mean(points), half)];
  if (form === "box") return boxBetween(least, most);
  if (points.length >= (form === "path" ? 2 : 3)) return { form, points };
  const [middle, [width, depth]] = [mean([least, most]), minus(most, least)];
  if (form === "path") return { form, points: [[least[0], middle[1]], [most[0], middle[1]]] };
  const round = [0, 1, 2, 3, 4, 5, 6, 7].map((at) => rotated([0, 0.54], 22.5 + 45 * at));
  return { form, points: round.map(([x, y]) => snapped(plus(middle, [x * Math.max(width, 4 * grid), y * Math.max(depth, 4 * grid)]), grid)) };
}

/** @param {Board} board @param {View} view */
export function finish(board, view) {
  const { sketch } = board;
  const [first] = sketch?.points ?? [];
  if (!sketch || !first) return board.begin(null);
  if (!sketch.placing) return void board.draw(sketch.sort, sketch.kind, shapeThrough(sketch.form, sketch.points, view));
  board.choose(board.chosen);
  void board.change(put(sketch.placing, first));
}

/** A point on the last one or the first ends the shape. @param {Board} board @param {View} view @param {Spot} place @param {number} reach In the table's measure. */
export function addPoint(board, view, place, reach) {
  const { sketch } = board;
  if (!sketch) return;
  const ends = [sketch.points.at(-1), sketch.form === "outline" ? sketch.points[0] : undefined];
  const point = kept(snapped(place, view.grid), view.size);
  const isEnd = ends.some((end) => end && distance(end, point) <= reach);
  if (!isEnd) sketch.points.push(point);
  if (isEnd || sketch.form === "box") finish(board, view);
  else board.tell();
}

/** The few points that stand for a stroke. @param {Form} form @param {Spot[]} stroke @param {View} view @returns {Spot[]} */
export function traced(form, stroke, view) {
  const reach = ROUGHNESS / view.scale;
  const few = form === "box" ? stroke.filter((_, at) => at === 0 || at === stroke.length - 1) : simplified(stroke, reach);
  const points = few.map((point) => kept(snapped(point, view.grid), view.size));
  const isRepeat = (/** @type {Spot} */ point, /** @type {number} */ at) => {
    const closes = form === "outline" && at > 2 && at === points.length - 1 && distance(point, points[0] ?? point) < 4 * reach;
    return closes || (at > 0 && distance(point, points[at - 1] ?? point) === 0);
  };
  return points.filter((point, at) => !isRepeat(point, at));
}

/** @param {Board} board */
export function takeBack(board) {
  board.sketch?.points.pop();
  board.tell();
}
