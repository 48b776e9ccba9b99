import type { Edit, Piece, Point, Texts } from "../api.js";

declare global {
  interface Routes {
    drag: [{ texts: Texts; piece: Piece; by: Point; turn: number }, Edit[]];
  }
}
