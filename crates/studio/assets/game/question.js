// What a player is asked: a choice, some facts or a die.

import { button, fill, h } from "../dom.js";
import { askDie, drawOdds, drawRoll, oddsInBrief } from "./dice.js";
import { drawFacts } from "./facts.js";
import { bundles, drawOffers, freest, isMove } from "./offers.js";
import { colourOf, notable, worded } from "./readings.js";

/** @import { Decision, Group, Offer, Reply } from "../api.js" */
/** @import { Plan } from "./offers.js" */
/** @import { Connection } from "./screen.js" */
/**
 * What a map is told of the player's thoughts.
 * @typedef {object} Watching
 * @property {() => void} [chose] Another unit's orders are open.
 * @property {(moves: {offer: Offer, ways: Way[]}[]) => void} [reach] Where it can go.
 * @property {(offer: Offer | undefined, range: string) => void} [aim]
 * @property {(plan: Plan) => void} [plan]
 */

export class Asker {
  element = h("section", { className: "question", tabIndex: -1 });
  /** The unit or leader whose choices are open. @type {Group | undefined} */
  chosen;
  /** The choice whose odds are shown. @type {Offer | undefined} */
  #aimed;
  #connection;
  #watching;
  /** @type {GameView | undefined} */
  #game;
  /** What has been found out about each choice in this question. @type {Map<number, {brief: string[], odds?: Odds | null}>} */
  #known = new Map();
  #odds = h("div");
  /** Goes up with each drawing, so that an answer which comes late is dropped. */
  #drawing = 0;
  #isTaking = false;

  /** @param {Pick<Connection, "act" | "query">} connection @param {Watching} watching */
  constructor(connection, watching = {}) {
    this.#connection = connection;
    this.#watching = watching;
  }

  /** @returns {Group[]} */
  get groups() {
    return this.#game?.question?.kind === "decision" ? this.#game.question.groups : [];
  }

  /** The choices that are open: the seat's own, and the chosen unit's. */
  get offers() {
    return this.groups.flatMap((group) => (group === this.chosen || group.who === null ? group.offers : []));
  }

  /** @param {GameView} game */
  draw(game) {
    this.#game = game;
    this.#known = new Map();
    const actors = this.groups.filter(({ who }) => who !== null);
    // At a real table every unit might answer, so it is not worth opening one's choices unasked.
    const isLikely = game.view.size !== null || !actors[0]?.offers[0]?.answers;
    const again = game.view.size === null ? undefined : actors.find(({ who }) => who === this.chosen?.who);
    this.chosen = actors.length === 1 && isLikely ? actors[0] : again;
    this.#redraw();
  }

  /** Opens a unit's choices, and takes the focus to them if it is among the choices now. @param {Group | undefined} group */
  choose(group) {
    this.chosen = group;
    this.#redraw(group ? ".chosen .offers button" : undefined);
    this.#reveal();
  }

  /** Scrolls until the open choices are in view, or as many as fit. */
  #reveal() {
    this.element.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
    this.element.querySelector(".chosen h3")?.scrollIntoView({ block: "nearest" });
  }

  /** Brings a choice into view, with its odds. @param {Offer} offer */
  pointOut(offer) {
    this.consider(offer);
    this.#buttonFor(offer)?.scrollIntoView({ block: "nearest" });
  }

  /** Shows a choice's odds. @param {Offer} offer */
  consider(offer) {
    if (!this.#game || offer.action === null) return;
    const { brief = [], odds } = this.#known.get(offer.choice) ?? {};
    this.#aimed = offer;
    for (const it of this.element.querySelectorAll(".aimed")) it.classList.remove("aimed");
    if (odds) this.#buttonFor(offer)?.classList.add("aimed");
    fill(this.#odds, odds && drawOdds(odds, this.#game.view));
    this.#watching.aim?.(offer, offer.target === null ? "" : (brief[0] ?? ""));
  }

  /** Puts a move's amounts in its boxes. @param {Plan} plan */
  dial({ offer, distance, turn }) {
    for (const input of this.#buttonFor(offer)?.form?.querySelectorAll("input") ?? []) input.valueAsNumber = input.name === "turn" ? turn : distance;
  }

  /** Gives an order. At a real table, what it will lead to is asked first, and all goes as one answer. @param {Offer} offer @param {Reply} reply */
  async take(offer, reply) {
    const [{ act, query }, game, drawing] = [this.#connection, this.#game, this.#drawing];
    if (!game || this.#isTaking) return;
    const who = this.groups.find(({ offers }) => offers.includes(offer))?.who;
    if (game.view.size !== null || offer.action === null || game.view.units.length === 0 || (offer.answers && !who)) return void (await act({ reply }));
    this.#isTaking = true;
    const facts = await query("facts", { reply }).finally(() => (this.#isTaking = false));
    if (drawing !== this.#drawing) return;
    if (facts.length === 0) return void (await act({ reply }));
    const form = drawFacts(facts, game.view.measure, (facts) => act({ facts: { reply, facts } }), () => this.#redraw());
    this.#show([h("h2", {}, who && h("small", {}, who), offer.what), form]);
  }

  /** @param {Offer} offer @returns {HTMLButtonElement | null} */
  #buttonFor({ choice }) {
    return this.element.querySelector(`button[data-choice="${choice}"]`);
  }

  /** @param {string} [focus] */
  #redraw(focus) {
    if (!this.#game) return;
    this.#aimed = undefined;
    fill(this.#odds);
    this.#show(this.#question(this.#game), focus);
    this.#watching.chose?.();
    void this.#enquire(this.#game);
  }

  /** If the focus was here it stays, on the same choice if that is still offered. @param {(HTMLElement | null | false)[]} children @param {string} [focus] */
  #show(children, focus) {
    const { element } = this;
    const before = document.activeElement;
    const key = before instanceof HTMLElement ? before.dataset.key : undefined;
    const hadFocus = element.contains(before) || before?.contains(element);
    this.#drawing += 1;
    fill(element, children);
    element.scrollTop = 0;
    element.parentElement?.scrollTo(0, 0);
    if (!hadFocus) return;
    const same = key === undefined ? undefined : [...element.querySelectorAll("button")].find(({ dataset }) => dataset.key === key);
    // A box that takes the focus would bring up a phone's keyboard.
    const box = matchMedia("(pointer: fine)").matches && ".facts input[type=number]";
    const wanted = (/** @type {string | false | undefined} */ selector) => (selector ? element.querySelector(selector) : null);
    const next = wanted(focus && `${focus}.suggested`) ?? wanted(focus) ?? same ?? [box, ".primary", ".offers .suggested", ".suggested", "button"].map(wanted).find(Boolean) ?? element;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  /** @param {GameView} game @returns {(HTMLElement | null | false)[]} */
  #question(game) {
    const [{ act }, { question, fault, waiting_for, view }] = [this.#connection, game];
    if (fault) return [h("h2", {}, "A rule has gone wrong"), h("p", { className: "refusal" }, `${fault.message} ${fault.help} (${fault.where})`)];
    if (!question) return [h("h2", {}, waiting_for === null ? (game.story.at(-1)?.text ?? "The game is over.") : `Waiting for ${view.seats[waiting_for]?.name}`)];
    if (question.kind === "decision") return this.#decision(question, game);
    if (question.kind === "die") return askDie(question, game, (die) => act({ reply: { die } }), () => act("roll"));
    const facts = game.facts.length > 0 ? game.facts : [{ text: question.text, answers: question.answers }];
    if (facts.length > 1 || question.answers.length === 0) return [drawFacts(facts, view.measure, (facts) => act({ facts: { reply: null, facts } }))];
    return [h("h2", {}, question.text), h("div", { className: "row" }, question.answers.map((answer, choice) => button(answer, () => act({ reply: { choice: { choice } } }), choice === 0 ? "primary" : "")))];
  }

  /** @param {Decision} decision @param {GameView} game @returns {(HTMLElement | null | false)[]} */
  #decision({ seat, text, groups }, game) {
    const { chosen } = this;
    /** @type {import("./offers.js").Offering} */
    const offering = { game, take: (offer, reply) => this.take(offer, reply), consider: (offer) => this.consider(offer), plan: (plan) => this.#watching.plan?.(plan) };
    /** @param {Group} group */
    const chip = (group) => {
      const element = button(group.who ?? "", () => this.choose(group === chosen ? undefined : group), "chip");
      element.ariaPressed = String(group === chosen);
      element.dataset.key = `${group.who}?`;
      element.classList.toggle("suggested", group.offers.some(({ choice }) => choice === game.hint));
      return element;
    };
    const asked = h("small", {}, game.view.seats[seat]?.name);
    asked.style.color = colourOf(game.view, seat);
    const [actors, own] = [groups.filter(({ who }) => who !== null), groups.flatMap(({ who, offers }) => (who === null ? offers : []))];
    const [plain, orders] = [own.filter(({ action }) => action === null), own.filter(({ action }) => action !== null)];
    const isAnswer = plain.length === 1 && plain[0]?.declines && groups.every(({ offers }) => offers.every((it) => it.answers || it.declines));
    const canWaive = isAnswer && orders.length === 0 && game.view.size === null;
    const waive = canWaive && Object.assign(button("No, until something happens", () => this.#connection.act("waive"), "primary"), { title: "You will be asked again once anything is moved or fired." });
    const renamed = isAnswer ? plain.map((offer) => ({ ...offer, what: canWaive ? "Not this time" : "No" })) : plain;
    const first = drawOffers(renamed, offering);
    if (waive) first.prepend(waive);
    first.classList.toggle("paired", first.children.length <= 2);
    const readings = notable((chosen?.unit === null ? game.view.leaders[chosen.leader ?? -1] : game.view.units[chosen?.unit ?? -1])?.tracks ?? []);
    return [
      h("h2", { className: text ? "" : "brief" }, asked, " ", text ?? "What next?"),
      plain.length > 0 && first,
      chosen ? h("div", { className: "chosen" }, h("h3", {}, chosen.who), h("p", { className: "remark" }, readings.map(worded).join(" · ")), drawOffers(chosen.offers, offering), this.#odds) : null,
      orders.length > 0 && drawOffers(orders, offering),
      actors.length > (chosen ? 1 : 0) && h("div", { className: "row" }, actors.map(chip)),
    ];
  }

  /** Asks for the open orders' prices, reach and odds, and shows each as it comes. @param {GameView} game */
  async #enquire(game) {
    const [{ query }, drawing, known] = [this.#connection, this.#drawing, this.#known];
    const offers = bundles(this.chosen?.offers ?? []).flatMap((bundle) => (game.view.size === null ? bundle.slice(0, bundle.length === 1 ? 1 : 0) : bundle.some(isMove) ? freest(bundle) : bundle));
    if (offers.length === 0) return;
    /** @param {Offer} offer */
    const annotate = (offer) => {
      const [element, { brief = [], odds } = {}] = [this.#buttonFor(offer), known.get(offer.choice)];
      const lines = [brief, odds ? oddsInBrief(odds) : []].filter(({ length }) => length > 0).map((words) => words.join(" · "));
      element?.querySelector("small")?.remove();
      if (!element || lines.length === 0) return;
      Object.assign(element, { ariaLabel: element.textContent, ariaDescription: lines.join(". ") });
      element.append(h("small", {}, lines.join("\n")));
    };
    const prospects = await query("prospects", { choices: offers.map(({ choice }) => choice) });
    if (drawing !== this.#drawing) return;
    offers.forEach((offer, at) => known.set(offer.choice, { ...known.get(offer.choice), brief: prospects[at]?.brief ?? [] }));
    offers.forEach(annotate);
    this.#watching.reach?.(offers.map((offer, at) => ({ offer, ways: prospects[at]?.ways ?? [] })).filter(({ ways }) => ways.length > 0));

    for (const offer of offers.filter((offer) => game.view.size !== null && !isMove(offer))) {
      const found = known.get(offer.choice);
      if (found && found.odds === undefined) found.odds = await query("odds", { choice: offer.choice });
      if (drawing !== this.#drawing) return;
      annotate(offer);
      if (found?.odds && (!this.#aimed || this.#aimed === offer)) this.consider(offer);
    }
  }
}

/** The rolls that have been made since the last decision. @param {GameView} game @returns {HTMLElement[]} */
export const drawRolls = ({ rolls, view }) => rolls.filter(({ asked }) => asked === null).map((roll) => drawRoll(roll, view));
