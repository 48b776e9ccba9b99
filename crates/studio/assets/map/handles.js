// What can be taken hold of: the pieces, and the handles of the one that is chosen.

import { bounds, carried, distance, distanceToFigure, mean, minus, plus, rectangle, rotated, sides } from "./geometry.js";
import { corners, isArea, isClosed, pivot } from "./pieces.js";

/** @import { Board } from "./board.js" */
/** @import { Piece, Pose, Spot } from "./routes.js" */
/** @import { View } from "./view.js" */
/** @typedef {{role: "point" | "side" | "turn" | "scale", index: number, at: Spot, from?: Spot}} Handle One that stands off is joined to `from`. */

/** In pixels: how far a handle stands off, and the shortest side that has one. */
const [STALK, SHORTEST] = [26, 48];
/** @type {Pose} */
const ORIGIN = { at: [0, 0], facing: 0 };

/** Half the size of a leader's flag, in the table's measure. @param {View} view */
export const flagReach = (view) => Math.max(view.margin * 0.3, 7 / view.scale);

/** The corners of a frame round a command's units, if any has a place. @param {Board} board @param {Piece} command @param {number} margin @returns {Spot[]} */
export function frame(board, command, margin) {
  const pose = isArea(command) ? null : command.pose;
  const points = board.members(command).filter((it) => it.sort === "unit").flatMap(corners);
  if (!pose || points.length === 0) return [];
  const [least, most] = bounds(points.map((at) => carried({ at, facing: 0 }, pose, ORIGIN).at));
  return rectangle(minus(least, [margin, margin]), plus(most, [margin, margin])).map((at) => carried({ at, facing: 0 }, ORIGIN, pose).at);
}

/** @param {Board} board @param {View} view @returns {Handle[]} */
export function handles(board, view) {
  const [piece, stalk] = [board.chosen, STALK / view.scale];
  const points = piece ? corners(piece) : [];
  if (!piece || piece.is_made || board.sketch || piece.sort === "leader" || points.length === 0) return [];
  if (!isArea(piece)) return [{ role: "turn", index: 0, from: pivot(piece), at: plus(pivot(piece), rotated([0, 1.3 * stalk], piece.pose?.facing ?? 0)) }];

  const [least, most] = bounds(points);
  const isInSight = view.toScreen([0, most[1] + stalk])[1] > STALK / 2;
  /** @type {Spot[]} */
  const [edge = most, corner = most] = [[(least[0] + most[0]) / 2, isInSight ? most[1] : least[1]], [most[0], least[1]]];
  /** @type {Handle[]} */
  const all = points.map((at, index) => ({ role: "point", index, at }));
  all.push({ role: "turn", index: 0, from: edge, at: plus(edge, [0, isInSight ? stalk : -stalk]) });
  if (piece.shape.form === "box") return all;
  for (const [index, side] of sides(points, isClosed(piece)).entries()) {
    if (distance(...side) * view.scale >= SHORTEST) all.push({ role: "side", index, at: mean(side) });
  }
  return [...all, { role: "scale", index: 0, from: corner, at: plus(corner, [0.6 * stalk, -0.6 * stalk]) }];
}

/** A small piece can still be taken by its middle. @param {Board} board @param {View} view @param {Spot} place @param {number} reach @returns {Handle | undefined} */
export function handleAt(board, view, place, reach) {
  const middle = board.chosen && isClosed(board.chosen) ? distance(place, mean(corners(board.chosen))) : reach;
  const near = handles(board, view).filter(({ at }) => distance(at, place) < Math.min(reach, middle));
  return near.sort((a, b) => distance(a.at, place) - distance(b.at, place))[0];
}

/**
 * The pieces at a place, the likeliest first: troops before areas, and small before large.
 * A leader stands for his command, and then for himself.
 * @param {Board} board @param {View} view @param {Spot} place @param {number} reach @returns {Piece[]}
 */
export function piecesAt(board, view, place, reach) {
  /** @param {Piece} piece */
  const gap = (piece) => {
    const points = piece.sort === "command" && piece.is_present ? [] : corners(piece);
    if (points.length === 1) return Math.max(0, distance(place, pivot(piece)) - flagReach(view));
    return Math.max(0, distanceToFigure(place, points, isClosed(piece)) - (isArea(piece) && !isClosed(piece) ? piece.width / 2 : 0));
  };
  /** @param {Piece} piece */
  const ground = (piece) => {
    if (!isArea(piece)) return 0;
    const [width, depth] = minus(...bounds(corners(piece)));
    return isClosed(piece) ? width * depth : Math.hypot(width, depth) * piece.width;
  };
  const near = board.pieces.reverse().map((piece) => ({ piece, gap: gap(piece) })).filter(({ gap }) => gap <= reach / 2);
  near.sort((a, b) => ground(a.piece) - ground(b.piece) || a.gap - b.gap);
  return near.flatMap(({ piece }) => {
    const command = piece.sort === "leader" ? board.find(piece.commands[0]) : undefined;
    return command && !isArea(command) && command.is_present ? [command, piece] : [piece];
  });
}
