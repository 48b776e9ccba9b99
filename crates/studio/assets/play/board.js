// The map of a game in play. The ground is drawn once, and lies under a second picture that has all that moves.

import { button, fill, h, svg } from "../dom.js";
import { boxOf, cornersOf, drawLegend, drawLettering, drawTroop, keyOf, middleOf } from "./troops.js";

/** @import { Chart, Point } from "../api.js" */
/** @import { Box } from "./troops.js" */
/**
 * What follows a pointer that has taken hold of something. Points are in the picture.
 * @typedef {{move: (to: Point) => void, drop: (at: Point) => void, cancel: () => void}} Drag
 * @typedef {object} Handling
 * @property {(troop: Troop | undefined, at: Point) => void} [tap] On a click or a tap, with whatever is nearest, and on Enter.
 * @property {(troop: Troop | undefined, at: Point) => Drag | undefined} [grab] If it gives nothing, the map is dragged.
 */

/** In pixels: how near a tap must be to a troop, and how far a pointer goes before it is a drag. */
const [NEAR, SLOP] = [16, 6];
const CLOSEST = 6;

export class Board {
  #ground = svg("svg", { class: "ground", "aria-hidden": "true" });
  /** For a screen's own drawing, under the troops and over them. Their origin is the table's top left corner. */
  under = svg("g", { class: "under" });
  over = svg("g", { class: "over" });
  #pieces = svg("g", { class: "troops" });
  #lettering = svg("g", { class: "lettering", "aria-hidden": "true" });
  #table = svg("g", {}, this.under, this.#pieces, this.#lettering, this.over);
  #top = svg("svg", { role: "group", "aria-label": "The map" }, this.#table);
  #legend = h("p", { className: "legend" });
  #frame = h("div", { className: "frame" }, this.#ground, this.#top);
  element = h("div", { className: "board" }, this.#frame, this.#legend);

  /** @type {Troop[]} */
  #troops = [];
  /** @type {Map<string, {look: string, element: SVGGElement}>} */
  #drawn = new Map();
  /** @type {Chart["table"]} */
  #place = [0, 0, 480, 320];
  /** @type {Point} */
  #size = [480, 320];
  /** @type {Point} */
  #tableSize = [72, 48];
  #zoom = 1;
  /** The point of the table that is in the middle of the frame. @type {Point} */
  #middle = [240, 160];

  /** @param {Handling} handling */
  constructor(handling = {}) {
    const zoom = (/** @type {string} */ sign, /** @type {string} */ ariaLabel, /** @type {number} */ by) =>
      Object.assign(button(sign, () => this.#look(this.#middle, this.#zoom * by)), { ariaLabel });
    this.#frame.append(h("div", { className: "zoom" }, zoom("+", "Zoom in", 1.6), zoom("−", "Zoom out", 1 / 1.6)));
    new ResizeObserver(() => this.#look(this.#middle, this.#zoom, true)).observe(this.#frame);
    this.#listen(handling);
  }

  /** @param {Chart | null} chart With none, the table is bare. @param {Point} size The table's, in its own measure. */
  setGround(chart, size) {
    // The desk's map may be on the page too, out of sight, and a clip in that would clip nothing.
    const source = chart?.svg.replaceAll(/(?<= id="|href="#|"url\(#)s/g, "board");
    const picture = source ? new DOMParser().parseFromString(source, "image/svg+xml").documentElement : null;
    const [, , width = 480, height = (480 * size[1]) / size[0]] = picture?.getAttribute("viewBox")?.split(" ").map(Number) ?? [];
    [this.#place, this.#size, this.#tableSize] = [chart?.table ?? [0, 0, width, height], [width, height], size];
    this.#frame.style.aspectRatio = `${width} / ${height}`;
    fill(this.#ground, picture ? [...picture.children] : svg("rect", { width, height, fill: "#fbf8ec" }));
    this.#table.setAttribute("transform", `translate(${this.#place[0]} ${this.#place[1]})`);
    this.#look(this.#middle, this.#zoom, true);
  }

  /** Only those that have changed are drawn again. @param {Troop[]} troops */
  setTroops(troops) {
    const before = this.#drawn;
    this.#troops = troops;
    this.#drawn = new Map();
    for (const troop of troops) {
      const [look, old] = [JSON.stringify(troop), before.get(keyOf(troop))];
      const element = old?.look === look ? old.element : this.#pieces.appendChild(drawTroop(troop));
      if (element === old?.element) before.delete(keyOf(troop));
      this.#drawn.set(keyOf(troop), { look, element });
    }
    for (const { element } of before.values()) element.remove();
    fill(this.#legend, drawLegend(troops));
    this.#letter();
  }

  /** Gives each troop a class, or none. One that has a class can be reached by the keyboard. @param {(troop: Troop) => string} classOf */
  mark(classOf) {
    for (const troop of this.#troops) {
      const [element, marked] = [this.#drawn.get(keyOf(troop))?.element, classOf(troop)];
      element?.setAttribute("class", `${troop.sort} ${marked}`);
      element?.setAttribute("tabindex", marked ? "0" : "-1");
      element?.setAttribute("role", marked ? "button" : "img");
    }
  }

  /** A point of the table, in the picture. @param {Point} point @returns {Point} */
  project([east, north]) {
    const scale = this.#place[2] / this.#tableSize[0];
    return [east * scale, this.#place[3] - north * scale];
  }

  /** A point of the picture, on the table. @param {Point} point @returns {Point} */
  unproject([x, y]) {
    const scale = this.#place[2] / this.#tableSize[0];
    return [x / scale, (this.#place[3] - y) / scale];
  }

  /** A pixel's length in the picture. */
  get pixel() {
    const { clientWidth, clientHeight } = this.#frame;
    return Math.max(this.#size[0] / (clientWidth || 800), this.#size[1] / (clientHeight || 600)) / this.#zoom;
  }

  /** Brings some points into view. A map that is too small to work on is enlarged. @param {Point[]} points */
  show(points) {
    const box = boxOf(points);
    const { clientWidth, clientHeight } = this.#frame;
    const whole = this.pixel * this.#zoom;
    const fits = Math.min((clientWidth * whole) / (box[2] - box[0] + 50), (clientHeight * whole) / (box[3] - box[1] + 50));
    const zoom = Math.min(fits, Math.max(this.#zoom, whole > 1 ? whole * 1.8 : 1));
    const [x, y] = this.#middle;
    const [across, down] = [(clientWidth * this.pixel) / 2, (clientHeight * this.pixel) / 2];
    const isInView = box[0] > x - across && box[2] < x + across && box[1] > y - down && box[3] < y + down;
    if (zoom !== this.#zoom || !isInView) this.#look(middleOf(box), zoom);
  }

  /** @param {Point} middle @param {number} zoom @param {boolean} isResized */
  #look(middle, zoom, isResized = false) {
    const before = this.#zoom;
    this.#zoom = Math.min(CLOSEST, Math.max(1, zoom));
    const seen = [this.#frame.clientWidth * this.pixel || this.#size[0], this.#frame.clientHeight * this.pixel || this.#size[1]];
    /** @param {0 | 1} axis */
    const edge = (axis) => {
      const [spare, wanted] = [this.#size[axis] - (seen[axis] ?? 0), middle[axis] + this.#place[axis] - (seen[axis] ?? 0) / 2];
      return spare < 0 ? spare / 2 : Math.min(spare, Math.max(0, wanted));
    };
    const [left, top] = [edge(0), edge(1)];
    this.#middle = [left + (seen[0] ?? 0) / 2 - this.#place[0], top + (seen[1] ?? 0) / 2 - this.#place[1]];
    for (const picture of [this.#ground, this.#top]) picture.setAttribute("viewBox", `${left} ${top} ${seen.join(" ")}`);
    if (isResized || before !== this.#zoom) this.#letter();
  }

  #letter() {
    fill(this.#lettering, drawLettering(this.#troops, this.pixel, [this.#place[2], this.#place[3]]));
  }

  /** @param {MouseEvent} event @returns {Point} */
  #pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#table.getScreenCTM()?.inverse());
    return [x, y];
  }

  /** @param {PointerEvent} event @returns {Troop | undefined} */
  #troopAt(event) {
    const [x, y] = this.#pointOf(event);
    const gap = (/** @type {Box} */ [left, top, right, bottom]) => Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    const near = this.#troops.map((troop) => ({ troop, gap: gap(boxOf(cornersOf(troop))) })).filter(({ gap }) => gap < NEAR * this.pixel);
    return this.#troopOf(event.target) ?? near.sort((a, b) => a.gap - b.gap)[0]?.troop;
  }

  /** @param {EventTarget | null} target */
  #troopOf(target) {
    const key = target instanceof Element && target.closest("[data-piece]")?.getAttribute("data-piece");
    return this.#troops.find((troop) => keyOf(troop) === key);
  }

  /** @param {Handling} handling */
  #listen({ tap, grab }) {
    /** Where each pointer that is down was last. @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    /** @type {{down: PointerEvent, troop: Troop | undefined, hasMoved: boolean, drag?: Drag} | undefined} */
    let gesture;
    const apart = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const giveUp = () => (gesture?.drag?.cancel(), (gesture = undefined));

    this.#top.onpointerdown = (down) => {
      if (down.button !== 0) return;
      pointers.set(down.pointerId, down);
      this.#top.setPointerCapture(down.pointerId);
      if (pointers.size > 1) giveUp();
      else gesture = { down, troop: this.#troopAt(down), hasMoved: false };
    };
    this.#top.onpointermove = (now) => {
      const last = pointers.get(now.pointerId);
      if (!last) return;
      pointers.set(now.pointerId, now);
      const other = [...pointers.values()].find((it) => it !== now);
      if (other) return this.#look(this.#middle, (this.#zoom * apart(now, other)) / (apart(last, other) || 1));
      if (gesture && !gesture.hasMoved) {
        if (apart(now, gesture.down) < SLOP) return;
        Object.assign(gesture, { hasMoved: true, drag: grab?.(gesture.troop, this.#pointOf(gesture.down)) });
      }
      if (gesture?.drag) return gesture.drag.move(this.#pointOf(now));
      const [x, y] = this.#middle;
      this.#look([x - (now.clientX - last.clientX) * this.pixel, y - (now.clientY - last.clientY) * this.pixel], this.#zoom);
    };
    this.#top.onpointerup = (up) => {
      const ended = gesture;
      pointers.delete(up.pointerId);
      gesture = undefined;
      if (ended?.hasMoved) ended.drag?.drop(this.#pointOf(up));
      else if (ended) tap?.(ended.troop, this.#pointOf(up));
    };
    this.#top.onpointercancel = ({ pointerId }) => (pointers.delete(pointerId), giveUp());
    this.#top.onkeydown = (event) => {
      const troop = this.#troopOf(event.target);
      if (event.key === "Escape") giveUp();
      if (!troop || (event.key !== "Enter" && event.key !== " ")) return;
      event.preventDefault();
      tap?.(troop, troop.at);
    };
    const zoomByWheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      const [[x, y], zoom] = [this.#pointOf(event), Math.min(CLOSEST, Math.max(1, this.#zoom * 1.002 ** -event.deltaY))];
      this.#look([x + ((this.#middle[0] - x) * this.#zoom) / zoom, y + ((this.#middle[1] - y) * this.#zoom) / zoom], zoom);
    };
    this.#top.addEventListener("wheel", zoomByWheel, { passive: false });
  }
}
