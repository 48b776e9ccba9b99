// The troops on a map: the printed symbols, with a badge for each state and a name wherever there is room for one.

import { h, svg } from "../dom.js";

/** @import { Point } from "../api.js" */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Box */
/** @typedef {{mark: string, words: string, colour: string}} Badge */

/** In pixels: the height of names, the greatest of badges, and how wide a name may be beside a narrow unit. */
const [TYPE, BADGE, WIDEST] = [10, 14, 84];
const COLOURS = ["#b4541a", "#7a3d8f", "#1c6f74", "#a02850", "#5c6b1c", "#34499c"];

/** @param {Troop} troop */
export const keyOf = ({ sort, index }) => `${sort} ${index}`;

/** Its symbol, standing in its place. @param {Troop} troop @returns {SVGGElement} */
export function drawTroop(troop) {
  const [width, depth] = troop.size;
  const source = `<svg xmlns="http://www.w3.org/2000/svg">${troop.svg}</svg>`;
  const shapes = [...new DOMParser().parseFromString(source, "image/svg+xml").documentElement.children];
  const top = troop.sort === "unit" ? 0 : -depth / 2;
  const halo = svg("rect", { class: "halo", x: -width / 2 - 0.8, y: top - 0.8, width: width + 1.6, height: depth + 1.6, rx: 1 });
  const words = [troop.name, ...badgesOf(troop).map(({ words }) => words)];
  const place = `translate(${troop.at}) rotate(${troop.facing})`;
  const attributes = { class: troop.sort, transform: place, "data-name": troop.name, "data-piece": keyOf(troop), "aria-label": words.join(", ") };
  return svg("g", attributes, svg("title", {}, words.join("\n")), halo, shapes);
}

/** Its corners in the picture. @param {Troop} troop @returns {Point[]} */
export function cornersOf({ sort, at, facing, size: [width, depth] }) {
  const [sin, cos] = [Math.sin((facing * Math.PI) / 180), Math.cos((facing * Math.PI) / 180)];
  const top = sort === "unit" ? 0 : -depth / 2;
  /** @param {number} x @param {number} y @returns {Point} */
  const corner = (x, y) => [at[0] + x * cos - y * sin, at[1] + x * sin + y * cos];
  return [corner(-width / 2, top), corner(width / 2, top), corner(width / 2, top + depth), corner(-width / 2, top + depth)];
}

/** @param {Point[]} points @returns {Box} */
export function boxOf(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/** @param {Box} box @returns {Point} */
export const middleOf = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];

/** @param {Troop} troop @returns {Badge[]} */
function badgesOf({ gauges, states }) {
  const lost = gauges.filter(({ left, full }) => left !== full);
  return [
    ...lost.map(({ label, left, full }) => ({ mark: `${left}/${full}`, words: `${label} ${left} of ${full}`, colour: "#25272b" })),
    ...states.map(({ label, yes }) => {
      const hash = [...label].reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0);
      const letter = [...(label.split(" ").at(-1) ?? "")][0]?.toUpperCase() ?? "";
      return { mark: yes ? letter : `–${letter}`, words: yes ? label : `Not ${label.toLowerCase()}`, colour: yes ? (COLOURS[hash % COLOURS.length] ?? "") : "#6d6c66" };
    }),
  ];
}

/** What the badges on some troops mean. @param {Troop[]} troops @returns {HTMLElement[]} */
export function drawLegend(troops) {
  const gauges = troops.flatMap((troop) => badgesOf({ ...troop, states: [] }).map((badge) => ({ ...badge, words: badge.words.replace(/ \d+ of \d+$/, " left") })));
  const states = troops.flatMap((troop) => badgesOf({ ...troop, gauges: [] }));
  return [...new Map([...gauges, ...states].map((badge) => [badge.words, badge])).values()].map(({ mark, words, colour }) => {
    const badge = h("b", {}, mark);
    badge.style.background = colour;
    return h("span", {}, badge, words);
  });
}

const ruler = document.createElement("canvas").getContext("2d");

/** A name in full, on two lines, and cut down to its last words, which tell it from its neighbours. @param {string} name @returns {string[][]} */
function spellings(name) {
  const words = name.split(" ");
  const halves = words.slice(1).map((_, at) => [words.slice(0, at + 1).join(" "), words.slice(at + 1).join(" ")]);
  const longest = (/** @type {string[]} */ lines) => Math.max(...lines.map(({ length }) => length));
  const [last, lastButOne] = [words.at(-1) ?? "", words.at(-2) ?? ""];
  const cut = /^\d+$/.test(last) ? [[`${lastButOne} ${last}`], [`${[...lastButOne].slice(0, 3).join("")}. ${last}`]] : [[last]];
  return [[name], ...halves.sort((a, b) => longest(a) - longest(b)).slice(0, 1), ...(words.length > 1 ? cut : [])];
}

/**
 * The badges and names, which keep their size on the screen. Those that come first have the pick of the room.
 * @param {Troop[]} troops @param {number} pixel Its length in the picture. @param {Point} table Its size there.
 * @returns {SVGElement[]}
 */
export function drawLettering(troops, pixel, table) {
  const boxes = troops.map((troop) => boxOf(cornersOf(troop)));
  const taken = [...boxes];
  const badges = troops.flatMap((troop, at) => drawBadges(badgesOf(troop), middleOf(boxes[at] ?? [0, 0, 0, 0]), Math.min(BADGE * pixel, 8)));
  if (ruler) ruler.font = `600 ${TYPE}px system-ui, sans-serif`;
  const line = (TYPE + 1) * pixel;
  /** @param {Box} box */
  const isFree = ([left, top, right, bottom]) =>
    left > 0 && top > 0 && right < table[0] && bottom < table[1] && taken.every((it) => it[0] >= right || it[2] <= left || it[1] >= bottom || it[3] <= top);

  const names = troops.map((troop, at) => {
    const [left, top, right, bottom] = boxes[at] ?? [0, 0, 0, 0];
    const [[x, y], gap] = [middleOf([left, top, right, bottom]), 2.4];
    for (const lines of spellings(troop.name)) {
      const across = (Math.max(...lines.map((it) => ruler?.measureText(it).width ?? 0)) + 3) * pixel;
      const down = lines.length * line;
      if (across > Math.max(1.15 * troop.size[0], WIDEST * pixel)) continue;
      /** @type {Point[]} */
      const round = [[x, bottom + gap + down / 2], [left - gap - across / 2, y], [x, top - gap - down / 2], [right + gap + across / 2, y]];
      // Behind it if possible, and else in front.
      const behind = Math.round((((troop.facing % 360) + 360) % 360) / 90);
      for (const [cx, cy] of [0, 2, 1, 3].flatMap((turn) => round.slice((behind + turn) % 4).slice(0, 1))) {
        /** @type {Box} */
        const box = [cx - across / 2, cy - down / 2, cx + across / 2, cy + down / 2];
        if (!isFree(box)) continue;
        taken.push(box);
        const spans = lines.map((words, row) => svg("tspan", { x: cx, y: box[1] + (row + 0.8) * line }, words));
        return svg("text", { class: `name ${troop.sort}`, "font-size": TYPE * pixel, "stroke-width": 3 * pixel }, spans);
      }
    }
    return null;
  });
  return [...names.flatMap((name) => name ?? []), ...badges];
}

/** @param {Badge[]} badges @param {Point} middle @param {number} height @returns {SVGElement[]} */
function drawBadges(badges, [x, y], height) {
  const widths = badges.map(({ mark }) => height * (0.6 + 0.4 * [...mark].length));
  let left = x - widths.reduce((sum, width) => sum + width, 0) / 2;
  return badges.map(({ mark, colour }, at) => {
    const width = widths[at] ?? 0;
    left += width;
    const plate = svg("rect", { x: left - width, y: y - height / 2, width, height, rx: height / 2, fill: colour, "stroke-width": height / 12 });
    return svg("g", { class: "badge" }, plate, svg("text", { x: left - width / 2, y: y + height * 0.25, "font-size": height * 0.7 }, mark));
  });
}
