// The map, on which things are moved.

import { ask } from "../api.js";
import { fill, remark } from "../dom.js";
import { drawMap } from "./draw.js";

/** @import { Piece, Point } from "../api.js" */
/** @import { Panel } from "../desk/desk.js" */

/** @type {Panel} */
export function mapPanel(element, editor) {
  /** @param {Piece} piece @param {Point} by @param {number} turn */
  const move = (piece, by, turn) => editor.edit((texts) => ask("drag", { texts, piece, by, turn }));
  return async () => {
    const { map } = await ask("preview", { texts: editor.texts(), panel: "map" });
    if (map) fill(element, drawMap(map, map.chart, { move }) ?? remark("This game has no table to lay out."));
  };
}
