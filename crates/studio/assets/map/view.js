// Which part of the table is in sight. It tells of each `change`.

import { kept, minus, plus, times } from "./geometry.js";

/** @import { Spot } from "./routes.js" */

const MOST_ZOOM = 12;

export class View extends EventTarget {
  /** The stage's width and height, in pixels. @type {Spot} */
  room = [1, 1];
  /** The table's. @type {Spot} */
  size = [1, 1];
  /** What is wanted round the table for its border, in its own measure. */
  margin = 0;
  /** 1 shows the whole table. */
  zoom = 1;
  /** The place in the middle of the stage. @type {Spot} */
  middle = [0, 0];

  /** Pixels in one of the table's measure. */
  get scale() {
    return this.zoom * Math.max(1e-3, Math.min(this.room[0] / (this.size[0] + 2 * this.margin), this.room[1] / (this.size[1] + 2 * this.margin)));
  }

  /** What places are rounded to, which is finer the closer one looks. */
  get grid() {
    return [0.25, 0.5, 1, 2, 5].find((step) => step * this.scale >= (step < 0.5 ? 9 : 3.5)) ?? 10;
  }

  /** @param {Spot} place @returns {Spot} */
  toScreen = ([x, y]) => plus(times(this.room, 0.5), times([x - this.middle[0], this.middle[1] - y], this.scale));

  /** @param {Spot} pixel @returns {Spot} */
  toTable = (pixel) => {
    const [x, y] = times(minus(pixel, times(this.room, 0.5)), 1 / this.scale);
    return plus(this.middle, [x, -y]);
  };

  /** Zooms, and brings the place that was at one pixel to another. @param {number} factor @param {Spot} from @param {Spot} to */
  move(factor, from = times(this.room, 0.5), to = from) {
    const place = this.toTable(from);
    this.zoom = Math.min(Math.max(this.zoom * factor, 1), MOST_ZOOM);
    const slack = minus(plus(this.size, [2 * this.margin, 2 * this.margin]), times(this.room, 1 / this.scale));
    const play = /** @type {Spot} */ (slack.map((length) => Math.max(length, 0)));
    const least = times(minus(this.size, play), 0.5);
    this.middle = plus(least, kept(minus(plus(this.middle, minus(place, this.toTable(to))), least), play));
    this.dispatchEvent(new Event("change"));
  }

  /** Pans no more than it takes to have a place well in sight. @param {Spot} place */
  reveal(place) {
    const [pixel, inset] = [this.toScreen(place), /** @type {Spot} */ ([40, 40])];
    this.move(1, pixel, plus(inset, kept(minus(pixel, inset), minus(this.room, times(inset, 2)))));
  }
}
