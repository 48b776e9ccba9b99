// A room, Play or Table: it keeps up with the game that the studio has, and sends what the players do.

import { scenario } from "../api.js";
import { button, byId, fill, h, prose, remark } from "../dom.js";
import { HttpError } from "../error.js";
import { download } from "../files/download.js";
import { isStandalone } from "../transport.js";
import { allAway, card, seatChoice, welcome } from "./cards.js";
import { Device } from "./device.js";
import { showDevices } from "./devices.js";
import { showMenu } from "./menu.js";
import { Stage } from "./stage.js";
import { startForm } from "./start.js";
import { takePress } from "./taps.js";
import { watch } from "./watch.js";

/** @import { Texts } from "../api.js" */
/** @import { Item } from "./menu.js" */
/** @import { Lobby, RoomName } from "./lobby.js" */

const OUT_OF_TOUCH = "Out of touch with the computer that keeps the game. Trying again…";

/** All of a lobby that the rest follows from. @param {Lobby | null} lobby */
const gist = (lobby) => JSON.stringify([lobby?.seat, lobby?.damage, lobby?.game?.step, lobby?.game?.people]);

export class Room {
  #element;
  #texts;
  #device;
  #stage;
  #errors = h("p", { className: "errors refusal", role: "alert" });
  /** The last refusal, and why the studio cannot be heard. */
  #trouble = { refusal: "", silence: "" };
  /** @type {Lobby | null} */
  #lobby = null;
  /** Stands for what is on the stage, so that it is drawn again only when that changes. */
  #scene = "";
  #wantsForm = false;
  /** Requests about the game go one at a time, so that no older state is drawn over a newer. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Gives up those that a lost connection has left hanging. */
  #line = new AbortController();
  #isActing = false;
  #stopWatching = () => {};
  /** @type {(lobby: Lobby) => void} */
  #drawDevices = () => {};

  /** @param {RoomName} name @param {(() => Texts) | null} texts A page that has come by a seat's link has none. */
  constructor(name, texts) {
    this.#element = byId(name);
    this.#texts = texts;
    this.#device = new Device(name, !texts);
    const menu = button("Menu", () => this.#showMenu(), "quiet");
    this.#stage = new Stage(this.#element, this.#device, { act: (action) => this.#act(action), menu, errors: this.#errors, peek: (seat) => this.#peek(seat) });
    addEventListener("hashchange", () => location.hash !== `#${name}` && texts && this.#stopWatching());
  }

  async enter() {
    // The form is for the scenario as it stands now.
    if (!this.#stage.game) this.#scene = "";
    this.#wantsForm = false;
    this.#stopWatching();
    if (!isStandalone) this.#stopWatching = watch(this.#device, (lobby) => this.#hear(lobby), (error) => this.#lose(error));
    await this.#refresh();
  }

  /** In the single page a request with a signal would go to another worker. */
  get #signal() {
    return isStandalone ? undefined : this.#line.signal;
  }

  /** @template T @param {() => Promise<T>} job @returns {Promise<T>} */
  #inTurn(job) {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }

  #refresh() {
    return this.#inTurn(async () => {
      await this.#follow(await this.#device.ask("lobby", {}, this.#signal));
      this.#element.ariaBusy = String(this.#isActing);
    }).catch((error) => this.#tell(error));
  }

  /** What was heard may be older than what has been drawn since, so it is only a reason to ask. @param {Lobby} lobby */
  #hear(lobby) {
    const wasLost = this.#trouble.silence !== "";
    this.#say({ silence: "" });
    void this.#queue.then(() => (wasLost || gist(lobby) !== gist(this.#lobby) ? this.#refresh() : undefined));
  }

  /** @param {unknown} error */
  #lose(error) {
    this.#line.abort();
    this.#line = new AbortController();
    const isRefused = error instanceof HttpError && error.status === 403;
    this.#say({ silence: isRefused ? error.message : OUT_OF_TOUCH });
    if (!isRefused) return;
    this.#stopWatching();
    this.#scene = "";
    const why = this.#device.isGuest ? "The seat has been freed, or a new game begun. To join again, ask for your seat's code." : "The studio has been started again, at a new address. The game is there.";
    this.#stage.replace(card("This page is out of the game", remark(why)));
  }

  /** @param {{refusal?: string, silence?: string}} news */
  #say(news) {
    const { refusal, silence } = Object.assign(this.#trouble, news);
    const unsaved = this.#stage.game?.unsaved;
    const text = silence || [refusal, unsaved && `The game is not being kept. ${unsaved}`].filter(Boolean).join("\n");
    if (text !== this.#errors.dataset.text) fill(this.#errors, prose((this.#errors.dataset.text = text)));
  }

  /** @param {unknown} error */
  #tell(error) {
    const isLost = (error instanceof DOMException && error.name === "AbortError") || (error instanceof HttpError && error.status === 0 && !isStandalone);
    if (isLost && this.#errors.isConnected) this.#say({ silence: this.#trouble.silence || OUT_OF_TOUCH });
    else if (error instanceof HttpError && this.#errors.isConnected) this.#say({ refusal: error.message });
    else throw error;
  }

  /** Shows whatever suits the room as it now is. @param {Lobby} lobby */
  async #follow(lobby) {
    const [device, stage, { game, seat }] = [this.#device, this.#stage, lobby];
    if (game?.number !== this.#lobby?.game?.number) [this.#wantsForm, device.peek] = [false, undefined];
    if (device.memory.key && seat === null) device.memory = {};
    this.#lobby = lobby;
    this.#drawDevices(lobby);
    /** @param {unknown[]} parts */
    const turnsTo = (...parts) => this.#scene !== (this.#scene = JSON.stringify([scenario.key, game?.number, ...parts]));

    if (this.#texts && (!game || this.#wantsForm)) {
      if (turnsTo("form")) stage.replace(await startForm(device, lobby, this.#texts, (request) => this.#leaveForm(request)));
      return;
    }
    if (!game) return void (turnsTo("none") && stage.frame(card("There is no game just now")));
    const own = game.people.find((person) => person.seat === seat);
    const away = game.people.filter(({ has_device }) => has_device);
    if (own && !own.has_device) {
      if (turnsTo("welcome")) stage.frame(welcome(game, own, () => device.ask("join", {}).then(() => this.#refresh())));
    } else if (!own && !isStandalone && (game.people.length > 1 || away.length > 0) && device.memory.shares !== game.number) {
      const share = () => ((device.memory = { shares: game.number }), this.#refresh());
      if (turnsTo("choice", away)) stage.frame(seatChoice(game, (person) => this.#sit(person.seat), share));
    } else if (!own && away.length > 0 && away.length === game.people.length) {
      if (turnsTo("away", game.turn, game.over)) stage.frame(allAway(game, () => this.#showDevices()));
    } else {
      if (away.some((person) => person.seat === device.peek)) device.peek = undefined;
      const state = await device.ask("game", {}, this.#signal);
      if (turnsTo("game", seat, device.peek, own ? [] : away)) stage.clear();
      if (state.step !== stage.game?.step) this.#trouble.refusal = "";
      stage.show(state);
      this.#say({});
    }
  }

  /** @param {() => Promise<Lobby>} [request] One that begins a game. */
  async #leaveForm(request) {
    await this.#inTurn(async () => {
      const begun = await request?.();
      if (begun?.seat === null) this.#device.memory = { shares: begun.game?.number };
      [this.#wantsForm, this.#scene] = [false, ""];
    });
    await this.#refresh();
  }

  /** @param {number} seat */
  async #sit(seat) {
    await this.#inTurn(() => this.#device.sit(seat));
    await this.#refresh();
  }

  /** @param {Actions[keyof Actions]} action */
  async #act(action) {
    const step = this.#stage.game?.step;
    if (this.#isActing || step === undefined || !takePress()) return false;
    this.#element.ariaBusy = String((this.#isActing = true));
    try {
      await this.#inTurn(async () => {
        const state = await this.#device.ask("act", { step, action }, this.#signal);
        if (this.#lobby?.game) this.#lobby.game.step = state.step;
        this.#stage.show(state);
      });
      this.#say({ refusal: "" });
      return true;
    } catch (error) {
      if (error instanceof HttpError && error.status === 409) await this.#refresh();
      this.#tell(error);
      return false;
    } finally {
      this.#element.ariaBusy = String((this.#isActing = false));
    }
  }

  /** @param {number | undefined} seat */
  #peek(seat) {
    this.#device.peek = seat;
    return this.#refresh();
  }

  #showDevices() {
    this.#drawDevices = showDevices(this.#device, (seat) => this.#sit(seat), () => this.#refresh());
    if (this.#lobby) this.#drawDevices(this.#lobby);
  }

  #showMenu() {
    const [device, shown, { game, seat } = { game: null, seat: null }] = [this.#device, this.#stage.game, this.#lobby ?? undefined];
    const own = game?.people.find((person) => person.seat === seat);
    const text = `${own ? `This screen is for ${own.name}. ` : ""}The game is kept after every answer, so the page can be closed at any time.`;
    if (device.isGuest) return showMenu(game?.title ?? "Game", `${text} To come back, open the same address.`, []);

    const { uncovered = false } = device.memory;
    const others = shown?.secret ? (game?.people ?? []).filter((person) => !person.has_device && person.seat !== shown.view.viewer) : [];
    const toggleCover = () => ((device.memory = { ...device.memory, uncovered: !uncovered }), this.#stage.redraw());
    showMenu(game?.title ?? "Game", text, [
      !isStandalone && ["Devices", "Give each player a phone or tablet of their own", () => this.#showDevices()],
      ...others.map(({ seat, name }) => /** @type {Item} */ ([`Look as ${name}`, "See that side's secrets, out of its turn", () => this.#peek(seat)])),
      Boolean(shown?.secret) && !uncovered && ["Cover the screen", "Before you put it down", () => this.#stage.redraw()],
      Boolean(shown?.secret) && (uncovered ? ["Cover secrets again", "Ask before showing each side's", toggleCover] : ["Never cover secrets", "For one person who plays or umpires every side", toggleCover]),
      ["Save to a file", "To go on elsewhere. The file holds every side's secrets", () => device.ask("keep", {}).then(download)],
      ["New game", "Or open a saved game, or an earlier one", () => ((this.#wantsForm = true), this.#refresh())],
    ]);
  }
}
