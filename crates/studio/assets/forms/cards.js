// The cards' faces, the author's own first, and the form of one beside its face.

import { ask } from "../api.js";
import { button, h, prose, remark } from "../dom.js";
import { deleter, fields, leftovers, nameField, picker, reworded, setter, stepper } from "./controls.js";
import { Form } from "./form.js";
import { grouped, keyed } from "./morph.js";

/** @import { Texts } from "../api.js" */
/** @import { Panel } from "../desk/desk.js" */
/** @import { Card, CardForm, Control, Effect, Effects, Face, Target } from "./routes.js" */
/** @typedef {Routes["cards"][1]} Cards */
/** @typedef {{target: Target, name: string}} Open The card whose form is on show. */

const WORDS = {
  text: { about: "What the players read, and apply." },
  once: { label: "One use only", about: "" },
  lasts: { label: "How long it lasts", about: "" },
  image: { label: "Picture", blank: "None", about: "One of the pictures among the scenario's files." },
};
/** How many pictures are kept besides those on show. */
const SPARE = 200;

/** By their keys, the latest last, so that only a card that changes is drawn again. @type {Map<string, {url: string, warnings: string[]}>} */
const faces = new Map();
/** @type {Record<string, string> | undefined} */
let emblems;

/** @param {string} svg */
const urlOf = (svg) => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));

/** @param {Face[]} shown */
function keep(shown) {
  for (const { key, svg, warnings } of shown) {
    const face = faces.get(key) ?? (svg && { url: urlOf(svg), warnings });
    faces.delete(key);
    if (face) faces.set(key, face);
  }
  for (const [key, { url }] of [...faces].slice(0, -shown.length - SPARE)) {
    faces.delete(key);
    URL.revokeObjectURL(url);
  }
}

/** @param {Card} card */
const faceOf = ({ face }) => faces.get(face?.key ?? "");

/** @param {Card} card */
function picture(card) {
  const face = faceOf(card);
  return face ? h("img", { src: face.url, alt: card.name, decoding: "sync" }) : h("span", { className: "faceless" }, card.name);
}

/** @type {Panel} */
export function cardsPanel(element, editor) {
  /** @type {Open | null} */
  let open = null;
  /** How far the faces were scrolled when one was opened. */
  let scrolled = 0;
  /** @type {Form<Cards>} */
  const form = new Form(element, editor, load, draw);

  /** @param {Texts} texts */
  async function load(texts) {
    const data = await ask("cards", { texts, known: [...faces.keys()], open });
    keep(data.cards.flatMap(({ face }) => face ?? []));
    if (data.form) emblems ??= Object.fromEntries(Object.entries(await ask("emblems", {})).map(([name, svg]) => [name, urlOf(svg)]));
    return data;
  }

  /** @param {Cards} data */
  function draw({ cards, form: own }) {
    const [card] = cards;
    if (own && card) return drawForm(card, own);
    const mine = cards.filter((it) => it.is_own || it.is_changed);
    const others = [...grouped(cards.filter((it) => !mine.includes(it)), ({ kind }) => kind === "card")];
    const add = h("button", { type: "button", className: "new-card", onclick: addCard }, h("span", { ariaHidden: "true" }, "+"), "New card");
    return [
      h("h2", {}, "Your cards"),
      h("div", { className: "tiles" }, add, mine.map(tile)),
      ...others.map(([isCard, own]) => [h("h2", {}, isCard ? "The game's cards" : "Drawn before the game"), h("div", { className: "tiles" }, own.map(tile))]),
    ];
  }

  /** @param {Card} card */
  function tile(card) {
    const { name, kind, counts, target } = card;
    const held = counts.length > 0 ? counts.map(([deck, count]) => h("span", {}, `${deck} × ${count}`)) : kind === "card" ? "In no deck at the start" : "Nobody has it";
    const warning = Boolean(faceOf(card)?.warnings.length) && h("small", { className: "refusal" }, "Needs a look");
    return keyed(`${kind} ${name}`, h("button", { type: "button", className: "tile", ariaLabel: name, onclick: () => show({ target, name }) }, picture(card), h("small", {}, held), warning));
  }

  /** @param {Open | null} card */
  async function show(card) {
    const left = open?.name;
    if (card) scrolled = element.scrollTop;
    open = card;
    await form.refresh();
    element.scrollTop = card ? 0 : scrolled;
    const buttons = [...element.querySelectorAll("button")];
    (buttons.find(({ ariaLabel }) => !card && ariaLabel === left) ?? buttons[0])?.focus();
  }

  async function addCard() {
    const { added } = await form.act({ do: "add_card" });
    const { cards } = await load(editor.texts());
    const card = cards.find(({ name, is_own }) => is_own && name === added);
    if (card) await show(card);
    form.focusName(added);
  }

  /** @param {Target} target */
  async function deleteCard(target) {
    const was = open;
    open = null;
    await form.act({ do: "delete", target }).catch((error) => ((open = was), Promise.reject(error)));
  }

  /** @param {Card} card @param {CardForm} own */
  function drawForm(card, { controls, effects, decks, more }) {
    const { target, name, kind, is_own } = card;
    if (open) open = { target, name };
    const emblem = controls.find(({ sort, written }) => sort === "emblem" && !written);
    const holding = (/** @type {CardForm["decks"][number]} */ it) =>
      h("div", { className: "holding" }, stepper(it.name, it.count, it.least, (by) => form.act({ do: "deal", deck: it.deck, card: it.card, by })), it.name);
    return [
      h("div", { className: "card-bar" }, button("‹ All cards", () => show(null), "link"), is_own && button(`Delete this ${kind}`, () => deleteCard(target), "quiet")),
      h(
        "div",
        { className: "card-form" },
        h("div", { className: "likeness" }, picture(card), h("div", { role: "status" }, faceOf(card)?.warnings.map((it) => h("p", { className: "caution" }, prose(it))))),
        h(
          "div",
          { className: "sheet" },
          h("label", { className: "control title" }, h("span", { className: "label" }, "Name"), nameField(form, target, "Name", name, is_own)),
          !is_own && remark("This one comes with the game. What you change here holds for this scenario only."),
          fields(form, target, reworded(controls.filter((it) => it !== emblem), WORDS)),
          emblem && emblemPicker(target, emblem),
          decks.length > 0 && [h("h3", {}, "In the decks"), h("div", { className: "holdings" }, decks.map(holding))],
          decks.length > 0 && decks.every(({ count }) => count === 0) && remark("It is in no deck yet. Press + to put it in one."),
          effects && drawEffects(target, effects),
          leftovers(editor, more),
          h("details", { className: "others" }, h("summary", {}, "More"), fields(form, target, more.controls)),
        ),
      ),
    ];
  }

  /** @param {Target} target @param {Control} control */
  function emblemPicker(target, control) {
    const give = setter(form, target, control.key);
    /** @param {string} name */
    const icon = (name) => (emblems?.[name] ? h("img", { src: emblems[name], alt: "" }) : h("small", {}, name || "Usual"));
    /** @param {string} value */
    const option = (value) => {
      const radio = h("input", { type: "radio", name: "emblem", ariaLabel: value || "The usual emblem", checked: value === (control.value ?? "") });
      radio.onchange = ({ currentTarget }) => currentTarget instanceof Element && give(value || null, currentTarget.closest("[role=radiogroup]") ?? currentTarget);
      return h("label", { title: value }, radio, icon(value));
    };
    const names = ["", ...("choices" in control ? control.choices.map(({ value }) => value) : [])];
    const chosen = String(control.value ?? control.usual);
    return h("details", { className: "emblems" }, h("summary", {}, "Emblem", chosen && icon(chosen)), h("div", { role: "radiogroup", ariaLabel: "Emblem" }, names.map(option)));
  }

  /** @param {Target} target @param {Effects} effects */
  function drawEffects(target, { checks, whose, troops, given }) {
    /** @param {string} to */
    const amounts = (to) => checks.find(([check]) => check.value === to)?.[1] ?? [];
    /** An amount that does not suit the roll gives way to the first that does. @param {Effect} effect */
    const fitted = (effect) => ({ ...effect, amount: (amounts(effect.to).find(({ value }) => value === effect.amount) ?? amounts(effect.to)[0])?.value ?? "" });
    /** @param {Effect} effect @param {number} index */
    const row = (effect, index) => {
      /** It goes by the pickers, since the last change to one may not have been drawn yet. @param {unknown} _ @param {Element} control */
      const give = (_, control) => {
        const [to = "", amount = "", troops = "", whose = ""] = [...(control.parentElement?.querySelectorAll("select") ?? [])].map(({ value }) => value);
        return form.act({ do: "effect", target, index, effect: fitted({ to, amount, troops, whose }) }, control);
      };
      return h(
        "div",
        { className: "effect" },
        picker("What it changes", checks.map(([check]) => check), effect.to, give),
        "is",
        picker("By how much", amounts(effect.to), effect.amount, give),
        picker("For which troops", troops.map((it) => ({ ...it, label: `for ${it.label.toLowerCase()}` })), effect.troops, give, "for all troops"),
        picker("For whom", whose, effect.whose, give),
        deleter("this effect", () => form.act({ do: "effect", target, index, effect: null })),
      );
    };
    const first = fitted({ to: checks[0]?.[0].value ?? "", amount: "", whose: "", troops: "" });
    return [
      h("h3", {}, "Effects"),
      h("small", {}, "These are for the computer to play. Say the same in the text, for the players."),
      ...given.map(row),
      h("div", { className: "adders" }, button("+ Effect", () => form.act({ do: "effect", target, index: null, effect: first }), "link")),
    ];
  }

  return form.refresh;
}
