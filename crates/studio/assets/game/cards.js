// What a room shows in the place of a game: the choice of a seat, and the cover over somebody's secrets.

import { button, h, remark } from "../dom.js";
import { takePress } from "./taps.js";

/** @import { Child } from "../dom.js" */
/** @import { Lobby, Person } from "./lobby.js" */
/** @typedef {NonNullable<Lobby["game"]>} Outline */

/** How many lines of the story the cover has. */
const GLIMPSE = 4;

/** @param {string} title @param {(Child | Child[])[]} children @returns {HTMLElement} */
export const card = (title, ...children) => h("div", { className: "start" }, h("h2", { tabIndex: -1 }, title), ...children);

/** @param {{turn: number, over: boolean}} game */
export const standing = ({ turn, over }) => (over ? "finished" : turn === 0 ? "the set-up" : `turn ${turn}`);

/** A button that leads into the game. @param {string} label @param {() => unknown} enter @param {string} className */
const door = (label, enter, className = "") => button(label, () => takePress() && enter(), className);

/** For a page that finds a game going on. @param {Outline} game @param {(person: Person) => unknown} sit @param {() => unknown} share */
export function seatChoice(game, sit, share) {
  const free = game.people.filter(({ has_device }) => !has_device);
  /** @param {Person} person */
  const seat = (person) => door(person.has_device ? `${person.name}, instead of the other device` : person.name, () => sit(person));
  return card(
    "Who is at this screen?",
    remark(`${game.title}: ${standing(game)}. A screen for one side shows only what that side knows.`),
    game.people.map(seat),
    free.length > 1 && door(free.length === game.people.length ? "Everybody shares it" : "The others share it", share, "primary"),
  );
}

/** For a player who has followed a seat's link. @param {Outline} game @param {Person} person @param {() => unknown} join */
export function welcome(game, { name }, join) {
  return card(game.title, remark(`This device will show only what is known to ${name}, and answer for nobody else.`), door(`Play as ${name}`, join, "primary"));
}

/** For a shared screen that nobody is left at. @param {Outline} game @param {() => unknown} showDevices */
export function allAway(game, showDevices) {
  return card("Every player has a device", remark(`${game.title}: ${standing(game)}. Leave the studio running, since it keeps the game.`), button("Devices…", showDevices));
}

/** It tells what everybody may know of the last answer. @param {GameView} game @param {() => unknown} show @returns {HTMLElement} */
export function cover({ view, story }, show) {
  const lines = story.filter(({ only_to }) => only_to === null).slice(-GLIMPSE);
  const element = card(
    `For the eyes of ${view.seats[view.viewer ?? 0]?.name}`,
    remark("Hand the screen over, or look away."),
    lines.length > 0 && h("ol", { className: "glimpse", ariaLabel: "What has just happened" }, lines.map(({ text }) => h("li", {}, text))),
    door("Show", show, "primary"),
  );
  element.classList.add("veil");
  return element;
}
