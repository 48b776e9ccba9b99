// The form that begins a game, opens a saved one, or goes back to one that was set aside.

import { button, choose, fill, h, prose, remark } from "../dom.js";
import { HttpError } from "../error.js";
import { card, standing } from "./cards.js";

/** @import { Texts } from "../api.js" */
/** @import { Device } from "./device.js" */
/** @import { Earlier, Lobby } from "./lobby.js" */

const PLAYERS = { person: "A person", general: "A bot that plays to win", random: "A bot that plays at random", idle: "A bot that does little" };

const MODES = {
  cards: ["Cards and pips only", "You move, fight and roll by hand. This turns the cards and keeps count."],
  umpire: ["Full umpire", "You give every order here. It applies the rules, and asks for your dice and distances."],
};

/**
 * @param {Device} device @param {Lobby} lobby @param {() => Texts} texts
 * @param {(request?: () => Promise<Lobby>) => Promise<void>} done Makes a request that begins a game, if it is given one, and leaves the form.
 * @returns {Promise<HTMLElement>}
 */
export async function startForm(device, { game, damage }, texts, done) {
  const { seats, fault, earlier } = await device.ask("prepare", { texts: texts() });
  const isTable = device.room === "table";
  const refusal = h("p", { className: "errors refusal", role: "alert" }, damage && prose(`The game that was in progress cannot be opened. ${damage}`));

  /** Asks before it sets a game aside. @param {(replace: boolean) => Promise<Lobby>} request */
  async function open(request) {
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    try {
      const warning = "It will be kept under Earlier games, and you can go back to it.";
      if (game && !game.over && (await choose("Set the game in progress aside?", warning, ["Set it aside", "Cancel"])) !== "Set it aside") return;
      await done(() => request(game !== null));
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      if (error.status === 409) await done();
      else fill(refusal, prose(error.message));
    } finally {
      form.ariaBusy = "false";
    }
  }

  const players = seats.map((_, seat) => {
    const usual = isTable || seat === 0 ? "person" : "general";
    return h("select", {}, Object.entries(PLAYERS).map(([value, label]) => h("option", { value, selected: value === usual }, label)));
  });
  const modes = Object.entries(MODES).map(([value, [label, about]], at) => {
    const input = h("input", { type: "radio", name: "mode", value, checked: at === 0 });
    return { input, element: h("label", { className: "option" }, input, h("b", {}, label), h("small", {}, about)) };
  });
  const stay = h("input", { type: "checkbox", checked: true });
  const begin = () => {
    const mode = isTable ? modes.find(({ input }) => input.checked)?.input.value : undefined;
    return open((replace) => device.ask("start", { texts: texts(), players: players.map(({ value }) => value), mode, replace, keep_seats: stay.checked }));
  };
  const why = fault ? `Mend this at the desk first. ${fault}` : seats.length === 0 && "There is nobody in this scenario to play it yet.";
  const fields = [
    ...(isTable ? modes.map(({ element }) => element) : players.map((select, seat) => h("label", { className: "player" }, h("b", {}, seats[seat]), select))),
    Boolean(game?.people.some(({ has_device }) => has_device)) && h("label", { className: "tick" }, stay, "The players stay at their own devices"),
    button("Begin", begin, "primary"),
  ];

  const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.onchange = async () => {
    const text = await picker.files?.[0]?.text();
    picker.value = "";
    if (text !== undefined) await open((replace) => device.ask("load", { text, replace }));
  };

  /** @param {Earlier} old */
  function row(old) {
    const { number, title } = old;
    const discard = async () => {
      if ((await choose(`Delete game ${number}?`, "It cannot be brought back.", ["Keep it", "Delete it"])) !== "Delete it") return;
      await device.ask("discard", { number });
      element.remove();
    };
    const about = h("span", {}, h("b", {}, `Game ${number}`), h("small", {}, `${title}: ${standing(old)}`));
    const element = h("li", {}, about, button("Go back to it", () => open((replace) => device.ask("resume", { number, replace }))), button("Delete", discard, "quiet"));
    return element;
  }

  const form = card(
    isTable ? "A game at the table" : "A game on the screen",
    remark(isTable ? "For miniatures on a real table. The game is kept after every tap." : "The scenario as it stands at the desk. The game is kept after every move."),
    why ? h("p", { className: "refusal" }, prose(why)) : fields,
    refusal,
    h("div", { className: "others" }, button("Open a saved game…", () => picker.click(), "quiet"), game && button("Back to the game", () => done(), "quiet"), picker),
    earlier.length > 0 && h("section", {}, h("h3", {}, "Earlier games"), h("ul", { className: "rows" }, earlier.map(row))),
  );
  return form;
}
