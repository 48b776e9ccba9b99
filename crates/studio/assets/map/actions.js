// What can be done to the chosen piece, by a button or by its key, and the other keys.

import { kept, plus, snapped, times } from "./geometry.js";
import { corners, hasSparePoint, isArea, moved, pivot, scaled, turned, withNewPoint, withPointAt, withPoints } from "./pieces.js";
import { addPoint, finish, placing, takeBack } from "./sketch.js";

/** @import { Board } from "./board.js" */
/** @import { Area, Spot, Troops } from "./routes.js" */
/** @import { View } from "./view.js" */
/** @typedef {{label: string, key?: string, run: () => unknown}} Action */

const TURN = 15;
const GROWTH = 1.25;
/** @type {Record<string, Spot>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {Board} board @returns {Action[]} */
export function actions(board) {
  const piece = board.chosen;
  if (!piece || piece.is_made || board.sketch) return [];
  const hasPlace = corners(piece).length > 0;
  const all = [
    !hasPlace && { label: "Place it", key: "Enter", run: () => board.begin(placing(piece)) },
    hasPlace && piece.sort !== "leader" && { label: "Turn left", key: "[", run: () => board.change(turned(piece, -TURN)) },
    hasPlace && piece.sort !== "leader" && { label: "Turn right", key: "]", run: () => board.change(turned(piece, TURN)) },
    ...(isArea(piece) ? forArea(board, piece, hasPlace) : forTroops(board, piece)),
  ];
  return all.flatMap((action) => action || []);
}

/** @param {Board} board @param {Area} area @param {boolean} hasPlace @returns {(Action | false)[]} */
function forArea(board, area, hasPlace) {
  const { point } = board;
  /** @param {[Area, number]} changed */
  const bend = ([area, point]) => ((board.point = point), board.change(area));
  const isCovered = area.sort === "terrain" && board.pieces.findLast((it) => it.sort === "terrain") !== area;
  return [
    hasPlace && { label: "Smaller", key: "<", run: () => board.change(scaled(area, [1 / GROWTH, 1 / GROWTH])) },
    hasPlace && { label: "Larger", key: ">", run: () => board.change(scaled(area, [GROWTH, GROWTH])) },
    hasPlace && { label: "Add point", key: "a", run: () => bend(withNewPoint(area, point)) },
    point in corners(area) && hasSparePoint(area) && { label: "Delete point", key: "Delete", run: () => bend([withPoints(area, corners(area).toSpliced(point, 1)), -1]) },
    isCovered && { label: "Put on top", run: () => board.send({ do: "raise", id: area.id }) },
    { label: "Delete", key: point in corners(area) ? undefined : "Delete", run: () => board.send({ do: "delete", id: area.id }) },
  ];
}

/** @param {Board} board @param {Troops} troops @returns {(Action | false)[]} */
function forTroops(board, troops) {
  const [command, members] = [board.find(troops.commands[0]), board.members(troops)];
  const leader = members.find((it) => it.sort === "leader" && it.commands[0] === troops.id);
  const isArranged = troops.sort === "command" && (members.some((it) => it.is_placed) || (troops.is_placed && !troops.is_present));
  return [
    command !== undefined && { label: "Whole command", key: "c", run: () => board.choose(command) },
    leader !== undefined && { label: "Leader alone", key: "l", run: () => board.choose(leader) },
    isArranged && { label: troops.is_present ? "Line up" : "Take off", run: () => board.send({ do: "line_up", id: troops.id }) },
  ];
}

/** @param {Board} board @param {View} view @param {Spot} by */
function nudge(board, view, by) {
  const { sketch, chosen, point } = board;
  if (sketch) {
    sketch.cursor = kept(plus(sketch.cursor ?? snapped(view.middle, 1), by), view.size);
    view.reveal(sketch.cursor);
    return;
  }
  if (!chosen || chosen.is_made || corners(chosen).length === 0) return view.move(1, view.toScreen(plus(view.middle, times(by, 40 / view.scale))), view.toScreen(view.middle));
  const corner = corners(chosen)[point];
  const piece = corner && isArea(chosen) ? withPointAt(chosen, point, kept(plus(corner, by), view.size)) : moved(chosen, by, view.size);
  void board.change(piece);
  view.reveal(corners(piece)[point] ?? pivot(piece));
}

/** Chooses the next piece, or point, or the one before. @param {Board} board @param {View} view @param {string} key */
function step(board, view, key) {
  const [{ chosen, pieces }, way] = [board, key === key.toLowerCase() ? 1 : -1];
  const next = (/** @type {number} */ at, /** @type {number} */ count) => ((at + 1 + way + count + 1) % (count + 1)) - 1;
  if (key.toLowerCase() === "n") board.choose(pieces[next(chosen ? pieces.indexOf(chosen) : -1, pieces.length)]);
  else if (chosen && isArea(chosen)) board.choose(chosen, next(board.point, corners(chosen).length));
  const [point] = board.chosen ? corners(board.chosen).slice(Math.max(board.point, 0)) : [];
  if (point) view.reveal(point);
}

/** @param {Board} board @param {View} view @param {KeyboardEvent} event @returns {boolean} Whether the key means anything. */
export function pressKey(board, view, { key: typed, shiftKey, altKey }) {
  const [{ sketch, chosen }, key] = [board, typed === "Backspace" ? "Delete" : typed];
  const [arrow, action] = [ARROWS[key], actions(board).find((action) => action.key === (key.length === 1 ? key.toLowerCase() : key))];
  if (arrow) nudge(board, view, times(arrow, shiftKey ? 5 : altKey ? 0.25 : 1));
  else if (action) void action.run();
  else if (["+", "=", "-", "0"].includes(key)) view.move({ "-": 1 / 1.5, 0: 0 }[key] ?? 1.5);
  else if (key === "Escape") board.choose(sketch || board.point >= 0 ? chosen : undefined);
  else if (!sketch && /^[np]$/i.test(key)) step(board, view, shiftKey ? key.toUpperCase() : key.toLowerCase());
  else if (sketch && key === "Delete") takeBack(board);
  else if (sketch && key === "Enter" && sketch.points.length > 0 && !sketch.cursor) finish(board, view);
  else if (sketch && (key === " " || key === "Enter")) addPoint(board, view, (sketch.cursor ??= snapped(view.middle, 1)), 0);
  else return false;
  return true;
}
