// Where a unit can go, and which of those moves a point on the map stands for. Points are the table's.

import { svg } from "../dom.js";

/** @import { Offer, Point } from "../api.js" */
/** @import { Plan } from "../game/offers.js" */
/** @typedef {{offer: Offer, ways: Way[]}[]} Reach */

/** A straight move is preferred to a turn unless the turn comes nearer by this share of the move. */
const STRAIGHTNESS = 0.08;

/** @param {Point[]} points @returns {Point} */
export const centreOf = (points) => [points.reduce((sum, [x]) => sum + x, 0) / points.length, points.reduce((sum, [, y]) => sum + y, 0) / points.length];

/** @param {Point} a @param {Point} b @param {number} share @returns {Point} */
const between = ([ax, ay], [bx, by], share) => [ax + (bx - ax) * share, ay + (by - ay) * share];

/** @param {Point} a @param {Point} b */
export const gap = ([ax, ay], [bx, by]) => Math.hypot(bx - ax, by - ay);

/** Where a plan would leave the unit's corners. @param {Reach} reach @param {Plan} plan @returns {Point[] | undefined} */
export function cornersAfter(reach, { offer, turn, distance }) {
  const ways = reach.find((it) => it.offer === offer)?.ways ?? [];
  const [way] = ways.toSorted((a, b) => Math.abs(a.turn - turn) - Math.abs(b.turn - turn));
  const share = way?.furthest ? Math.min(1, (distance || 0) / way.furthest) : 0;
  return way?.start.map((corner, at) => between(corner, way.finish[at] ?? corner, share));
}

/**
 * The move that brings a unit's middle nearest to a point or, if it can only turn, that faces it. Staying put is none.
 * @param {Reach} reach @param {Point} middle Where it is now. @param {Point} to @returns {Plan | undefined}
 */
export function planFor(reach, middle, to) {
  const all = reach.flatMap(({ offer, ways }) => ways.map((way) => ({ offer, way })));
  const slides = all.filter(({ way }) => way.furthest > 0);
  const scored = (slides.length > 0 ? slides : all).map(({ offer, way: { turn, furthest, start, finish } }) => {
    const [from, end] = [centreOf(start), centreOf(finish)];
    if (furthest === 0) {
      const front = centreOf(start.slice(0, 2));
      return { plan: { offer, turn, distance: 0 }, miss: gap(between(from, front, gap(from, to) / gap(from, front)), to) };
    }
    const along = ((to[0] - from[0]) * (end[0] - from[0]) + (to[1] - from[1]) * (end[1] - from[1])) / gap(from, end);
    const distance = Math.min(furthest, Math.max(0, Math.round(along * 4) / 4));
    return { plan: { offer, turn, distance }, miss: gap(between(from, end, distance / furthest), to) + (turn === 0 ? 0 : STRAIGHTNESS * furthest) };
  });
  const [best] = scored.sort((a, b) => a.miss - b.miss);
  return best && (best.plan.distance > 0 || best.plan.turn !== 0) && best.miss < gap(middle, to) ? best.plan : undefined;
}

/** All the ground that it can cover. Straight moves are the darker. @param {Reach} reach @param {(point: Point) => Point} project @returns {SVGElement[]} */
export function drawReach(reach, project) {
  const swept = (/** @type {Way} */ { start, finish }) =>
    [finish, ...start.map((corner, at) => [corner, ...[start[(at + 1) % 4], finish[(at + 1) % 4], finish[at]].map((it) => it ?? corner)])].map((points) =>
      svg("polygon", { points: points.map(project).join(" ") }),
    );
  const ways = reach.flatMap(({ ways }) => ways);
  return [svg("g", { class: "reach" }, ways.flatMap(swept)), svg("g", { class: "reach" }, ways.filter(({ turn }) => turn === 0).flatMap(swept))];
}
