// The map as a way of giving orders: a unit is tapped to choose it, dragged to move it, and its target tapped to aim.

import { fill, svg } from "../dom.js";
import { replyFor } from "../game/offers.js";
import { Board } from "./board.js";
import { centreOf, cornersAfter, drawReach, gap, planFor } from "./reach.js";

/** @import { Offer, Point } from "../api.js" */
/** @import { Plan } from "../game/offers.js" */
/** @import { Asker } from "../game/question.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Field {
  #board = new Board({ tap: (troop, at) => this.#tap(troop, at), grab: (troop, at) => this.#grab(troop, at) });
  element = this.#board.element;
  #asker;
  #query;
  /** @type {GameView | undefined} */
  #game;
  #ground = "";
  /** @type {import("./reach.js").Reach} */
  #reach = [];
  /** @type {Plan | undefined} */
  #plan;
  /** Where the arrow keys have got to. @type {Point | undefined} */
  #cursor;
  /** The target that a second tap would take. @type {Offer | undefined} */
  #tapped;
  #isDragging = false;

  /** @param {() => Asker} asker @param {import("../game/screen.js").Connection["query"]} query */
  constructor(asker, query) {
    this.#asker = asker;
    this.#query = query;
    this.element.addEventListener("keydown", (event) => this.#steer(event), { capture: true });
  }

  /** @param {GameView} game */
  draw(game) {
    const { size, areas } = game.view;
    const wanted = JSON.stringify(areas.map(({ name, kind, points }) => [name, kind, points]));
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    this.#game = game;
    if (size && this.#ground !== wanted) {
      this.#ground = wanted;
      void this.#query("ground", {}).then((chart) => this.#ground === wanted && (this.#board.setGround(chart, size), this.#drawReach()));
    }
    this.#board.setTroops(game.troops);
    if (focused && !focused.isConnected) this.#asker().element.focus({ preventScroll: true });
  }

  /** @type {import("../game/question.js").Watching} */
  watching = {
    chose: () => {
      const { chosen, offers } = this.#asker();
      [this.#reach, this.#plan, this.#cursor, this.#tapped] = [[], undefined, undefined, undefined];
      this.#board.mark((troop) => {
        const group = this.#groupOf(troop);
        return group && group === chosen ? "chosen" : offers.some((it) => isAimedAt(it, troop)) ? "target" : group ? "able" : "";
      });
      fill(this.#board.under);
      fill(this.#board.over);
    },
    reach: (reach) => {
      const { view } = this.#game ?? {};
      const targets = this.#asker().chosen?.offers.flatMap(({ target }) => view?.units[target ?? -1]?.corners ?? []) ?? [];
      const points = [...this.#corners(), ...targets, ...reach.flatMap(({ ways }) => ways.flatMap(({ finish }) => finish))];
      this.#reach = reach;
      this.element.classList.toggle("eastern", points.some(([x]) => x > 0.6 * (view?.size?.[0] ?? 0)));
      this.#drawReach();
      if (points.length > 0 && !this.#isDragging) this.#board.show(points.map((point) => this.#board.project(point)));
    },
    aim: (offer, range) => {
      const [from, to] = [this.#corners(), this.#game?.view.units[offer?.target ?? -1]?.corners];
      if (this.#isDragging) return;
      if (from.length === 0 || !to) return fill(this.#board.over);
      const [a, b] = [this.#board.project(centreOf(from.slice(0, 2))), this.#board.project(centreOf(to))];
      fill(this.#board.over, svg("line", { class: "shot", x1: a[0], y1: a[1], x2: b[0], y2: b[1] }), this.#caption(centreOf([a, b]), range));
    },
    plan: (plan) => this.#isDragging || this.#showPlan(plan),
  };

  #drawReach() {
    fill(this.#board.under, drawReach(this.#reach, (point) => this.#board.project(point)));
  }

  /** @param {Troop} troop */
  #groupOf({ sort, index }) {
    return this.#asker().groups.find((group) => group[sort] === index);
  }

  /** Those of the chosen unit. @returns {Point[]} */
  #corners() {
    return this.#game?.view.units[this.#asker().chosen?.unit ?? -1]?.corners ?? [];
  }

  /** @param {Point} at @param {string} words */
  #caption([x, y], words) {
    const { pixel } = this.#board;
    return svg("text", { class: "caption", x, y, "font-size": 13 * pixel, "stroke-width": 4 * pixel }, words);
  }

  /** @param {Plan | undefined} plan */
  #showPlan(plan) {
    const corners = plan && cornersAfter(this.#reach, plan)?.map((point) => this.#board.project(point));
    this.#plan = plan;
    if (!plan || !corners) return fill(this.#board.over);
    const { offer, turn, distance } = plan;
    const amounts = [turn !== 0 && `${Math.abs(turn)}° ${turn < 0 ? "left" : "right"}`, distance > 0 && `${distance}${this.#game?.view.measure === "cm" ? " cm" : "″"}`];
    const top = Math.min(...corners.map(([, y]) => y)) - 8 * this.#board.pixel;
    fill(
      this.#board.over,
      svg("polygon", { class: "ghost", points: corners.join(" ") }),
      svg("polyline", { class: "front", points: corners.slice(0, 2).join(" ") }),
      this.#caption([centreOf(corners)[0], top], `${offer.action} ${amounts.filter(Boolean).join(", ")}`),
    );
  }

  /** @param {Point} to The point of the table that the chosen unit's middle is to make for. */
  #planTo(to) {
    const plan = this.#reach.length > 0 ? planFor(this.#reach, centreOf(this.#corners()), to) : undefined;
    this.#showPlan(plan);
    if (plan) this.#asker().dial(plan);
  }

  #move() {
    if (this.#plan) void this.#asker().take(this.#plan.offer, replyFor(this.#plan));
  }

  /** @param {Troop | undefined} troop @param {Point} at */
  #tap(troop, at) {
    const asker = this.#asker();
    const [aimed, group] = [asker.offers.filter((it) => troop && isAimedAt(it, troop)), troop && this.#groupOf(troop)];
    const [offer] = aimed;
    if (offer && aimed.length === 1 && (offer === this.#tapped || offer.action === null)) return void asker.take(offer, { choice: { choice: offer.choice } });
    if (offer) return asker.pointOut((this.#tapped = aimed[(aimed.findIndex((it) => it === this.#tapped) + 1) % aimed.length] ?? offer));
    if (group) return group === asker.chosen ? undefined : asker.choose(group);
    this.#planTo(this.#board.unproject(at));
  }

  /** @param {Troop | undefined} troop @param {Point} at @returns {import("./board.js").Drag | undefined} */
  #grab(troop, at) {
    const [asker, group, step] = [this.#asker(), troop && this.#groupOf(troop), this.#game?.step];
    if (!group || group.unit === null || !group.offers.some(({ furthest, sharpest }) => furthest !== null || sharpest !== null)) return undefined;
    if (group !== asker.chosen) asker.choose(group);
    const [from, middle] = [this.#board.unproject(at), centreOf(this.#corners())];
    const move = (/** @type {Point} */ to) => {
      const [x, y] = this.#board.unproject(to);
      this.#planTo([middle[0] + x - from[0], middle[1] + y - from[1]]);
    };
    this.#isDragging = true;
    return {
      move,
      drop: (to) => {
        this.#isDragging = false;
        move(to);
        if (this.#game?.step === step) this.#move();
      },
      cancel: () => ((this.#isDragging = false), this.#showPlan(undefined)),
    };
  }

  /** On the chosen unit, the arrow keys do as a drag does, and Enter as its drop. @param {KeyboardEvent} event */
  #steer(event) {
    if (!(event.target instanceof Element && event.target.matches(".chosen")) || this.#reach.length === 0) return;
    const [arrow, middle] = [ARROWS[event.key], centreOf(this.#corners())];
    if (arrow) {
      const [x, y] = this.#cursor ?? middle;
      /** @type {Point} */
      const next = [x + arrow[0], y + arrow[1]];
      const furthest = Math.max(2, ...this.#reach.flatMap(({ ways }) => ways.map(({ finish }) => gap(middle, centreOf(finish)))));
      if (gap(middle, next) <= furthest + 1) this.#planTo((this.#cursor = next));
    } else if (event.key === "Enter" && this.#cursor) this.#move();
    else if (event.key === "Escape") this.#showPlan((this.#cursor = undefined));
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}

/** @param {Offer} offer @param {Troop} troop */
const isAimedAt = ({ target }, { sort, index }) => sort === "unit" && target === index;
