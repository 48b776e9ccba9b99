// The odds of a question, which is put together with pickers and answered as soon as it changes.

import { ask } from "../api.js";
import { Latest, wasGivenUp } from "../desk/latest.js";
import { button, fill, h, prose, remark } from "../dom.js";
import { field, offer } from "./fields.js";
import { drawTables, isWide } from "./tables.js";

/** @import { Table } from "../api.js" */
/** @import { Panel } from "../desk/desk.js" */
/**
 * @typedef {Routes["subjects"][1]} Subjects
 * @typedef {object} Topic
 * @property {(subjects: Subjects) => boolean} fits Whether it can be asked of this game.
 * @property {HTMLElement[]} fields
 * @property {string} about
 * @property {() => Routes["odds"][0]["question"] | null} question None until its fields are filled in.
 */

/** How long the source must be left alone before the odds are worked out again, in milliseconds. */
const PAUSE = 300;

/** @param {Subjects} subjects */
const hasArmies = ({ seats }) => new Set(seats.filter(({ units }) => units.length > 0).map(({ side }) => side)).size > 1;

/** The parts of one answer go under the title that they share, with any that is in words first. @param {Table[]} tables */
function drawAnswer(tables) {
  const [subject = "", ...others] = tables.map(({ title }) => title.slice(0, Math.max(0, title.lastIndexOf(": "))));
  if (!subject || others.length === 0 || others.some((other) => other !== subject)) return drawTables(tables);
  const parts = tables.map((table) => ({ ...table, title: table.title.slice(subject.length + 2).replace(/^./, (first) => first.toUpperCase()) }));
  return [h("h2", {}, subject), drawTables(parts.sort((a, b) => Number(isWide(b)) - Number(isWide(a))))];
}

/** The questions, and the pickers that they share. */
class Enquiry {
  #unit = h("select");
  #target = h("select");
  #seat = h("select");
  #card = h("select");
  #range = h("input", { type: "number", min: "0", step: "any", placeholder: "As they stand", className: "roomy" });
  #within = h("input", { type: "number", min: "1", max: "1000", value: "5", required: true });
  #of = h("input", { type: "text", placeholder: "roll(d10) > roll(d6)", spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  #measure = h("span");
  #pair = [field("Unit", this.#unit), field("Target", this.#target)];
  #whose = field("Whose", this.#seat);

  /** @type {Record<string, Topic>} */
  topics = {
    Fire: {
      fits: hasArmies,
      fields: [...this.#pair, field(this.#measure, this.#range)],
      about: "What one unit's fire does to another. With no range given they stay as they stand, or come to short range if that is too far.",
      question: () => ({ fire: { unit: this.#unit.value, target: this.#target.value, range: this.#range.value ? String(this.#range.valueAsNumber) : null } }),
    },
    Melee: {
      fits: hasArmies,
      fields: this.#pair,
      about: "A round of melee that one unit starts against another's front.",
      question: () => ({ melee: { unit: this.#unit.value, target: this.#target.value } }),
    },
    Impetus: { fits: hasArmies, fields: [this.#whose], about: "The pips that an army is granted in the first phase.", question: () => ({ impetus: this.#seat.value }) },
    Chips: { fits: hasArmies, fields: [this.#whose], about: "The chips that the muster may give an army.", question: () => ({ chips: this.#seat.value }) },
    "A card": {
      fits: ({ seats, cards }) => seats.length > 0 && cards.length > 0,
      fields: [this.#whose, field("Card", this.#card), field("Among the first", this.#within)],
      about: "Whether a card comes up early.",
      question: () => ({ card: { army: this.#seat.value, card: this.#card.value, within: this.#within.valueAsNumber } }),
    },
    Report: { fits: ({ seats, cards }) => seats.length > 0 && cards.length > 0, fields: [], about: "How the game is likely to open.", question: () => "report" },
    "Anything else": {
      fits: () => true,
      fields: [field("Expression", this.#of, "wide"), h("button", { className: "primary" }, "Work it out")],
      about: "Any expression, such as `roll(d10) > roll(d6)` or `max(0, roll(2d6) - 7)`. It may use your own rules.",
      question: () => (this.#of.value.trim() ? { of: this.#of.value } : null),
    },
  };

  /** Offers what the scenario has now, and as targets only the chosen unit's enemies. @param {Subjects} subjects */
  update({ seats, cards, measure }) {
    /** @param {Subjects["seats"]} seats */
    const units = (seats) => seats.flatMap(({ name: group, units }) => units.map((label) => ({ group, label, value: `${group}/${label}` })));
    offer(this.#unit, units(seats));
    const own = seats.find((seat) => units([seat]).some(({ value }) => value === this.#unit.value));
    offer(this.#target, units(seats.filter(({ side }) => side !== own?.side)));
    offer(this.#seat, seats.map(({ name }) => ({ label: name, value: name })));
    offer(this.#card, cards.map((name) => ({ label: name, value: name })));
    this.#measure.textContent = `Range, in ${measure}`;
  }
}

/** @type {Panel} */
export function oddsPanel(element, editor) {
  const [enquiry, latest] = [new Enquiry(), new Latest()];
  const form = h("form", { className: "enquiry", onchange: () => work(), onsubmit: (event) => (event.preventDefault(), work()) });
  const [about, answer] = [h("div", { className: "about-topic" }), h("div", { className: "answer" })];
  const topics = Object.entries(enquiry.topics).map(([name, topic]) => ({ ...topic, button: button(name, () => turnTo(name)), name }));
  /** @type {Subjects | undefined} */
  let subjects;
  /** @type {(typeof topics)[number] | undefined} */
  let chosen;
  /** The question and the version of the source that the answer is for. */
  let asked = "";

  /** @param {string | undefined} name */
  function turnTo(name) {
    chosen = topics.find((topic) => topic.name === name);
    for (const topic of topics) topic.button.ariaPressed = String(topic === chosen);
    fill(form, chosen?.fields);
    fill(about, remark(chosen?.about ?? ""));
    fill(answer);
    return work();
  }

  /** @returns {Promise<void>} */
  async function work(pause = 0) {
    if (subjects) enquiry.update(subjects);
    const question = chosen?.question();
    const key = JSON.stringify([chosen?.name, question, editor.version]);
    if (key === asked && answer.hasChildNodes()) return;
    asked = key;
    const isWhole = form.checkValidity();
    answer.ariaBusy = String(Boolean(question) && isWhole);
    if (!question || !isWhole) {
      latest.giveUp();
      const wrong = [...form.querySelectorAll("input")].find(({ validity }) => !validity.valid);
      return fill(answer, wrong && h("p", { className: "refusal" }, wrong.validationMessage));
    }
    try {
      fill(answer, drawAnswer(await latest.ask("odds", { texts: editor.texts(), question }, pause)));
    } catch (error) {
      if (wasGivenUp(error)) return;
      asked = "";
      fill(answer, h("p", { className: "refusal" }, prose(error instanceof Error ? error.message : String(error))));
    }
    answer.ariaBusy = "false";
  }

  const picker = h("div", { className: "topics", role: "group", ariaLabel: "Odds of", hidden: true }, topics.map(({ button }) => button));
  fill(element, picker, form, about, answer);
  return async () => {
    const now = (subjects = await ask("subjects", { texts: editor.texts() }));
    for (const { button, fits } of topics) button.hidden = !fits(now);
    picker.hidden = false;
    void (chosen?.fits(now) ? work(PAUSE) : turnTo(topics.find(({ fits }) => fits(now))?.name));
  };
}
