// A list of choices. Those that differ only in their aim, their number or their amounts are offered as one.

import { button, h } from "../dom.js";

/** @import { Offer, Reply } from "../api.js" */
/** @typedef {{offer: Offer, distance: number, turn: number}} Plan A move, with the amounts that it would be given. */
/**
 * @typedef {object} Offering
 * @property {GameView} game
 * @property {(offer: Offer, reply: Reply) => unknown} take
 * @property {(offer: Offer) => void} consider Called when the pointer or the focus comes to a choice.
 * @property {(plan: Plan) => void} plan The same for a move, and whenever its amounts change.
 */

/** So many numbers in a row are better counted up to than picked from. */
const STEPPED = 4;

/** @param {Offer} offer */
export const isMove = ({ furthest, sharpest }) => furthest !== null || sharpest !== null;

/** @param {Offer[]} offers @returns {Offer[][]} */
export function bundles(offers) {
  /** @type {Map<string, Offer[]>} */
  const found = new Map();
  for (const offer of offers) {
    const isAlone = offer.action === null && offer.number === null;
    const key = JSON.stringify(isAlone ? offer.choice : [offer.action, isMove(offer) && offer.aim]);
    found.set(key, [...(found.get(key) ?? []), offer]);
  }
  return [...found.values()];
}

/** Of some moves, the one that allows the most. @param {Offer[]} offers */
export const freest = (offers) => offers.reduce((best, next) => ((next.furthest ?? 0) > (best.furthest ?? 0) ? next : best));

/** @param {Plan} plan @returns {Reply} */
export const replyFor = ({ offer, distance, turn }) => ({
  choice: {
    choice: offer.choice,
    distance: offer.furthest === null || (distance === offer.distance && turn === offer.turn) ? undefined : distance,
    turn: offer.sharpest === null || turn === offer.turn ? undefined : turn,
  },
});

/** @param {Offer[]} offers @param {Offering} offering @returns {HTMLElement} */
export function drawOffers(offers, offering) {
  const drawn = bundles(offers).flatMap((bundle) => {
    const [first, isOnScreen] = [/** @type {Offer} */ (bundle[0]), offering.game.view.size !== null];
    if (isMove(first) && (isOnScreen || bundle.length === 1)) return drawMove(bundle, offering);
    if (bundle.length >= STEPPED && bundle.every(({ number }) => number !== null)) return drawStepper(bundle, offering);
    if (bundle.length === 1 || first.action === null || isOnScreen) return bundle.map((offer) => drawChoice(offer, offer.what, offering));
    const words = (/** @type {Offer} */ offer) => offer.what.slice(offer.action?.length).replace(/^:? /, "");
    const choices = bundle.map((offer) => Object.assign(drawChoice(offer, words(offer), offering), { ariaLabel: offer.what }));
    return h("div", { className: "row bundle", role: "group", ariaLabel: first.action }, h("b", {}, first.action), choices);
  });
  return h("div", { className: "offers" }, drawn);
}

/** @param {Offer} offer @param {string} words @param {Offering} offering @returns {HTMLButtonElement} */
function drawChoice(offer, words, { game, take, consider }) {
  const element = button(words, () => take(offer, { choice: { choice: offer.choice } }), offer.choice === game.hint ? "suggested" : "");
  element.title = offer.text;
  element.dataset.choice = String(offer.choice);
  element.dataset.key = offer.what;
  element.onpointerenter = element.onfocus = () => consider(offer);
  return element;
}

/** @param {Offer[]} bundle @param {Offering} offering @returns {HTMLElement} */
function drawStepper(bundle, { game, take }) {
  let at = Math.max(0, bundle.findIndex(({ choice }) => choice === game.hint));
  const current = () => /** @type {Offer} */ (bundle[at]);
  const go = button(current().what, () => take(current(), { choice: { choice: current().choice } }), current().choice === game.hint ? "suggested" : "");
  /** @param {string} sign @param {string} ariaLabel @param {number} by */
  const nudge = (sign, ariaLabel, by) => {
    const onclick = () => ((at = Math.min(bundle.length - 1, Math.max(0, at + by))), (go.textContent = current().what));
    return h("button", { type: "button", className: "nudge", ariaLabel, onclick }, sign);
  };
  Object.assign(go, { title: current().text, ariaLive: "polite" });
  return h("div", { className: "offer" }, go, nudge("−", "Fewer", -1), nudge("+", "More", 1));
}

/** @param {Offer[]} bundle @param {Offering} offering @returns {HTMLElement} */
function drawMove(bundle, { game, take, plan }) {
  const offer = freest(bundle);
  const shown = bundle.find(({ choice }) => choice === game.hint) ?? offer;
  /** @param {string} name @param {string} ariaLabel @param {number} min @param {number} max @param {number} value */
  const dial = (name, ariaLabel, min, max, value) =>
    h("input", { type: "number", name, ariaLabel, min: String(min), max: String(max), step: name === "turn" ? "1" : "any", value: String(value), required: true });
  const distance = offer.furthest === null ? null : dial("distance", `${offer.action}: distance`, 0, offer.furthest, shown.distance);
  const turn = offer.sharpest === null ? null : dial("turn", `${offer.action}: degrees to the right`, -offer.sharpest, offer.sharpest, shown.turn);
  const go = h("button", { title: offer.text, className: shown.choice === game.hint ? "suggested" : "" }, [offer.action, offer.aim].filter(Boolean).join(": "));
  const form = h("form", { className: "offer" }, go, distance && h("label", {}, distance, game.view.measure === "cm" ? "cm" : "″"), turn && h("label", {}, turn, "°"));
  const planned = () => {
    const amounts = { distance: distance?.valueAsNumber ?? 0, turn: turn?.valueAsNumber ?? 0 };
    // A listed choice is taken as it stands, with no amount rounded.
    return { offer: bundle.find((it) => it.distance === amounts.distance && it.turn === amounts.turn) ?? offer, ...amounts };
  };
  go.dataset.choice = String(offer.choice);
  go.dataset.key = go.textContent;
  form.onsubmit = (event) => (event.preventDefault(), take(planned().offer, replyFor(planned())));
  for (const name of ["pointerenter", "focusin", "input"]) form.addEventListener(name, () => plan({ ...planned(), offer }));
  return form;
}
