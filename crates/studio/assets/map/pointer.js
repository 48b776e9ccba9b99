// The mouse, a pen and fingers.

import { bearing, bounds, distance, distanceToFigure, kept, mean, minus, plus, rounded, snapped } from "./geometry.js";
import { frame, handleAt, piecesAt } from "./handles.js";
import { corners, hasSparePoint, isArea, moved, pivot, scaled, turned, withNewPoint, withPointAt, withPoints } from "./pieces.js";
import { addPoint, finish, traced } from "./sketch.js";

/** @import { Board } from "./board.js" */
/** @import { Handle } from "./handles.js" */
/** @import { Piece, Spot } from "./routes.js" */
/** @import { View } from "./view.js" */
/** @typedef {{tap?: () => void, drag: (to: Spot, event: PointerEvent) => void, drop?: () => void, cancel?: () => void}} Press What may follow one. */

/** In pixels, for a mouse and for a finger: how near is near enough, and how far is a drag. */
const [REACH, SLOP] = [{ fine: 10, coarse: 22 }, { fine: 4, coarse: 9 }];
const CURSORS = { point: "move", side: "copy", turn: "grab", scale: "nwse-resize" };

export class Pointer {
  /** The piece that the mouse is over. @type {Piece | undefined} */
  over;
  #stage;
  #board;
  #view;
  /** Where each finger is, in pixels. @type {Map<number, Spot>} */
  #down = new Map();
  /** @type {{press: Press, start: Spot, isDrag: boolean} | undefined} */
  #held;

  /** @param {HTMLElement} stage @param {Board} board @param {View} view */
  constructor(stage, board, view) {
    this.#board = board;
    this.#view = view;
    this.#stage = stage;
    stage.onpointerdown = (event) => this.#press(event);
    stage.onpointermove = (event) => this.#move(event);
    stage.onpointerup = (event) => this.#release(event);
    stage.onpointercancel = (event) => (this.#down.delete(event.pointerId), this.cancel());
    stage.onpointerleave = () => this.#hover(undefined);
    stage.ondblclick = (event) => {
      const [area, handle] = [board.chosen, handleAt(board, view, view.toTable(this.#pixel(event)), REACH.fine / view.scale)];
      if (!area || !isArea(area) || handle?.role !== "point" || handle.index !== board.point || !hasSparePoint(area)) return;
      board.point = -1;
      void board.change(withPoints(area, corners(area).toSpliced(handle.index, 1)));
    };
    const wheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      view.move(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey && Math.abs(event.deltaY) < 50 ? 0.01 : 0.002)), this.#pixel(event));
    };
    stage.addEventListener("wheel", wheel, { passive: false });
  }

  /** Puts back what is being dragged. @returns {boolean} Whether anything was. */
  cancel() {
    const held = this.#held;
    if (held?.isDrag) held.press.cancel?.();
    this.#letGo();
    return Boolean(held);
  }

  #letGo() {
    [this.#held, this.#board.isHeld] = [undefined, false];
    this.#board.settle();
  }

  /** @param {MouseEvent} event @returns {Spot} */
  #pixel({ clientX, clientY }) {
    const { left, top } = this.#stage.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button > 1) return;
    // A field that is being typed in is finished with before anything else is chosen.
    this.#stage.focus({ preventScroll: true });
    this.#stage.setPointerCapture(event.pointerId);
    const start = this.#pixel(event);
    if (event.isPrimary) this.#down.clear();
    this.#down.set(event.pointerId, start);
    if (this.#down.size > 1) return void this.cancel();
    const [place, reach] = [this.#view.toTable(start), REACH[event.pointerType === "touch" ? "coarse" : "fine"] / this.#view.scale];
    const press = event.button === 1 ? this.#panning(place) : this.#board.sketch ? this.#sketching(place, reach) : this.#grasping(place, reach);
    [this.#held, this.#board.isHeld, this.over] = [{ press, start, isDrag: false }, true, undefined];
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [pixel, last, held] = [this.#pixel(event), this.#down.get(event.pointerId), this.#held];
    if (!last) return this.#hover(this.#view.toTable(pixel));
    const other = [...this.#down].find(([id]) => id !== event.pointerId)?.[1];
    this.#down.set(event.pointerId, pixel);
    if (other) return this.#view.move(distance(pixel, other) / (distance(last, other) || 1), mean([last, other]), mean([pixel, other]));
    if (held) held.isDrag ||= distance(held.start, pixel) > SLOP[event.pointerType === "touch" ? "coarse" : "fine"];
    if (held?.isDrag) held.press.drag(this.#view.toTable(pixel), event);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#down.delete(event.pointerId);
    if (this.#held?.isDrag) this.#held.press.drop?.();
    else this.#held?.press.tap?.();
    this.#letGo();
  }

  /** @param {Spot | undefined} place */
  #hover(place) {
    const [board, view, was] = [this.#board, this.#view, this.over];
    const handle = place && handleAt(board, view, place, REACH.fine / view.scale);
    this.over = place && !handle && !board.sketch ? this.#likeliest(piecesAt(board, view, place, REACH.fine / view.scale)) : undefined;
    this.#stage.style.cursor = handle ? CURSORS[handle.role] : this.over ? "grab" : "";
    if (board.sketch) board.sketch.cursor = place ? kept(snapped(place, view.grid), view.size) : null;
    if (board.sketch || was !== this.over) board.tell();
  }

  /** What is chosen keeps the pointer, unless that is an area with troops on it. @param {Piece[]} pieces */
  #likeliest(pieces) {
    const { chosen } = this.#board;
    return chosen && pieces.includes(chosen) && isArea(chosen) === isArea(pieces[0] ?? chosen) ? chosen : pieces[0];
  }

  /** @param {Spot} place @returns {Press} */
  #panning(place) {
    return { drag: (to) => this.#view.move(1, this.#view.toScreen(place), this.#view.toScreen(to)) };
  }

  /** @param {Spot} place @param {number} reach @returns {Press} */
  #sketching(place, reach) {
    const [board, view, { sketch }, stroke] = [this.#board, this.#view, this.#board, [place]];
    const tap = () => addPoint(board, view, place, reach / 1.5);
    if (!sketch || sketch.placing || sketch.points.length > 0) return { ...this.#panning(place), tap };
    return {
      tap,
      drag: (to) => {
        stroke.push(to);
        [sketch.points, sketch.cursor] = [traced(sketch.form, stroke, view), null];
        board.tell();
      },
      drop: () => board.sketch === sketch && finish(board, view),
      cancel: () => (sketch.points = []),
    };
  }

  /** @param {Spot} place @param {number} reach @returns {Press} */
  #grasping(place, reach) {
    const [board, view, { chosen }] = [this.#board, this.#view, this.#board];
    const handle = handleAt(board, view, place, reach);
    if (chosen && handle) return this.#handling(chosen, handle, place);
    const pieces = piecesAt(board, view, place, reach);
    const isInCommand = chosen?.sort === "command" && distanceToFigure(place, frame(board, chosen, 0), true) === 0;
    const piece = isInCommand ? chosen : this.#likeliest(pieces);
    // Each click on the same spot goes on to what lies under the last.
    const tap = () => board.choose(piece && piece === chosen ? pieces[(pieces.indexOf(piece) + 1) % pieces.length] : piece);
    if (!piece || piece.is_made) return { ...this.#panning(place), tap };
    return { ...this.#changing(piece, (to) => moved(piece, snapped(minus(to, place), view.grid), view.size)), tap };
  }

  /** @param {Piece} piece @param {Handle} handle @param {Spot} place @returns {Press} */
  #handling(piece, { role, index, at }, place) {
    const [board, view] = [this.#board, this.#view];
    if (role === "turn" || !isArea(piece)) {
      const facing = isArea(piece) ? 0 : (piece.pose?.facing ?? 0);
      const angle = (/** @type {Spot} */ to) => bearing(pivot(piece), to) - bearing(pivot(piece), place);
      return this.#changing(piece, (to, { shiftKey }) => turned(piece, rounded(facing + angle(to), shiftKey ? 1 : 15) - facing));
    }
    if (role === "scale") {
      const [least, most] = bounds(corners(piece));
      const factor = (/** @type {number} */ length, /** @type {number} */ more) => (length ? Math.max(length + rounded(more, view.grid), view.grid) / length : 1);
      return this.#changing(piece, ([x, y]) => scaled(piece, [factor(most[0] - least[0], x - place[0]), factor(most[1] - least[1], place[1] - y)], [least[0], most[1]]));
    }
    const [area, point] = role === "side" ? withNewPoint(piece, index) : [piece, index];
    const tap = () => (board.choose(piece, point), role === "side" && void board.change(area));
    const there = (/** @type {Spot} */ to) => kept(snapped(plus(at, minus(to, place)), view.grid), view.size);
    return { ...this.#changing(piece, (to) => withPointAt(area, point, there(to)), point), tap };
  }

  /** @param {Piece} piece @param {(to: Spot, event: PointerEvent) => Piece} changed @returns {Press} */
  #changing(piece, changed, point = -1) {
    const board = this.#board;
    let now = piece;
    return {
      drag: (to, event) => {
        if (now === piece) board.choose(piece, point);
        board.show((now = changed(to, event)));
      },
      drop: () => JSON.stringify(now) !== JSON.stringify(piece) && void board.change(now),
      cancel: () => (board.show(piece), (board.point = -1)),
    };
  }
}
