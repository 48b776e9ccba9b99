// What a player is asked: a choice, a die or a measurement.

import { button, h } from "../dom.js";
import { colourOf, notable, worded } from "../map/draw.js";

/** @import { Decision, Group, Offer, Reply } from "../api.js" */
/**
 * @typedef {object} Asking
 * @property {GameView} game
 * @property {Group | undefined} chosen The unit or leader whose choices are open.
 * @property {(group: Group | undefined) => void} choose
 * @property {(unit: number | null) => void} aim Points out a target on the map.
 * @property {(reply: Reply) => unknown} reply
 */

/** The most sides of a die that get a button each. */
const FACES = 20;

/** @param {Asking} asking @returns {(HTMLElement | null | false)[]} */
export function drawQuestion(asking) {
  const { game, reply } = asking;
  const { question, fault } = game;
  if (fault) return [h("h2", {}, "A rule has gone wrong"), h("p", { className: "refusal" }, `${fault.message} ${fault.help} (${fault.where})`)];
  if (game.waiting_for !== null) return [h("h2", {}, `Waiting for ${game.view.seats[game.waiting_for]?.name}`)];
  if (!question) return [h("h2", {}, game.story.at(-1)?.text ?? "The game is over.")];
  if (question.kind === "decision") return drawDecision(question, asking);
  if (question.kind === "measurement") {
    const answers = question.answers.map((answer, choice) => button(answer, () => reply({ choice: { choice } })));
    const input = answers.length ? h("div", { className: "row" }, answers) : numberForm(game.view.measure, "any", (length) => reply({ length }));
    return [h("h2", {}, question.text), input];
  }
  const faces = Array.from({ length: question.sides }, (_, at) => button(String(at + 1), () => reply({ die: at + 1 })));
  return [
    h("h2", {}, `Roll a d${question.sides}`),
    h("p", { className: "remark" }, question.purpose),
    question.sides <= FACES ? h("div", { className: "faces" }, faces) : numberForm("rolled", "1", (die) => reply({ die })),
    button("Roll it for me", () => reply({ die: null }), "primary"),
  ];
}

/** @param {string} label @param {string} step @param {(number: number) => unknown} give @returns {HTMLElement} */
function numberForm(label, step, give) {
  const input = h("input", { type: "number", inputMode: "decimal", min: "0", step, required: true });
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), give(input.valueAsNumber));
  return h("form", { className: "row", onsubmit }, h("label", {}, input, ` ${label}`), h("button", { className: "primary" }, "OK"));
}

/** @param {Decision} decision @param {Asking} asking @returns {(HTMLElement | null | false)[]} */
function drawDecision({ seat, text, groups }, asking) {
  const { game, chosen, choose } = asking;
  const actors = groups.filter((group) => group.who !== null);
  /** @param {Group} group */
  const actor = (group) => {
    const element = button(group.who ?? "", () => choose(group === chosen ? undefined : group), "chip");
    element.ariaPressed = String(group === chosen);
    element.classList.toggle("suggested", group.offers.some(({ choice }) => choice === game.hint));
    return element;
  };
  /** @param {Group} group */
  const offers = (group) => h("div", { className: "offers" }, group.offers.map((offer) => drawOffer(offer, asking)));
  const asked = h("small", {}, game.view.seats[seat]?.name);
  asked.style.color = colourOf(game.view, seat);
  const readings = notable(game.view.units[chosen?.unit ?? -1]?.tracks ?? []);
  return [
    h("h2", {}, asked, text ?? "What next?"),
    ...groups.filter((group) => group.who === null).map(offers),
    actors.length > 0 && h("div", { className: "row" }, actors.map(actor)),
    readings.length > 0 && h("p", { className: "remark" }, readings.map(worded).join(" · ")),
    chosen ? offers(chosen) : null,
  ];
}

/** @param {Offer} offer @param {Asking} asking @returns {HTMLElement} */
function drawOffer(offer, { game, reply, aim }) {
  /** @param {string} label @param {number} min @param {number} max @param {number} value @param {string} unit */
  const dial = (label, min, max, value, unit) => {
    const step = unit === "°" ? "1" : "any";
    const input = h("input", { type: "number", min: String(min), max: String(max), step, value: String(value), ariaLabel: label, required: true });
    const changed = () => (input.valueAsNumber === value ? undefined : input.valueAsNumber);
    return { changed, element: h("label", { title: `${label}, up to ${max}` }, input, unit) };
  };
  const distance = offer.furthest === null ? null : dial("Distance", 0, offer.furthest, offer.distance, game.view.measure === "cm" ? "cm" : "″");
  const turn = offer.sharpest === null ? null : dial("Degrees to the right", -offer.sharpest, offer.sharpest, offer.turn, "°");
  const go = h("button", { title: offer.text, className: offer.choice === game.hint ? "suggested" : "" }, offer.what);
  const form = h("form", { className: "offer" }, go, distance?.element, turn?.element);
  form.onsubmit = (event) => {
    event.preventDefault();
    reply({ choice: { choice: offer.choice, distance: distance?.changed(), turn: turn?.changed() } });
  };
  form.onpointerenter = go.onfocus = () => aim(offer.target);
  form.onpointerleave = go.onblur = () => aim(null);
  return form;
}
