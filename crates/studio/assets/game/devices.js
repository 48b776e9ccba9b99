// The box in which seats are handed to other devices by a QR code, and taken back.

import { ask } from "../api.js";
import { button, dialog, fill, h, remark, svg } from "../dom.js";

/** @import { Device } from "./device.js" */
/** @import { Lobby, Person } from "./lobby.js" */

/** The white border that a camera needs round a code, in squares. */
const QUIET = 4;

/** @param {string[]} rows @param {string} label */
function qrCode(rows, label) {
  const side = rows.length + 2 * QUIET;
  const squares = rows.flatMap((row, y) => [...row.matchAll(/#+/g)].map(({ 0: run, index }) => `M${index + QUIET} ${y + QUIET}h${run.length}v1h-${run.length}z`));
  return svg("svg", { class: "qr", viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": label }, svg("path", { d: squares.join("") }));
}

/** @param {Person} person @param {Routes["addresses"][1]} links @returns {HTMLElement} */
function invitation({ name }, links) {
  const element = h("div", { className: "invitation" });
  /** @param {number} at */
  const show = (at) => {
    const link = links[at];
    if (!link) return fill(element, remark("This computer is on no network. Join one, or start a hotspot, and try again."));
    const { url, local, code } = link;
    const other = button("Try another of this computer's addresses", () => (show((at + 1) % links.length), element.querySelector("button")?.focus()), "quiet");
    fill(
      element,
      code.length > 0 && !local && qrCode(code, `The code for ${name}`),
      remark(
        local
          ? "No other device can reach this studio. To let one, close it and start it again with `--host` at the end of the command. The game will still be here. Until then, this link opens the seat in another window."
          : `Point the camera of the device for ${name} at this. It must be on the same network as this computer.`,
      ),
      h("a", { href: url, target: "_blank", rel: "noreferrer" }, url),
      links.length > 1 && other,
    );
  };
  show(0);
  return element;
}

/**
 * @param {Device} device @param {(seat: number) => unknown} sit @param {() => unknown} changed
 * @returns {(lobby: Lobby) => void} Draws the box afresh, for as long as it is open.
 */
export function showDevices(device, sit, changed) {
  const list = h("ul", { className: "rows" });
  const box = dialog("Devices", remark("A player's own device is sent only what that side knows. The rest play at the shared screen."), list);
  box.classList.add("devices");
  /** The one code that is showing, so that no camera takes another's. @type {{seat: number, element: HTMLElement} | null} */
  let open = null;
  /** @type {Lobby | null} */
  let drawn = null;

  /** @param {Person} person */
  async function invite(person) {
    const token = await device.ask("invite", { seat: person.seat });
    open = { seat: person.seat, element: invitation(person, await ask("addresses", { token })) };
    if (drawn) draw(drawn);
  }

  /** @param {Person} person */
  async function vacate({ seat }) {
    await device.ask("vacate", { seat });
    if (seat === drawn?.seat) device.memory = { shares: drawn.game?.number };
    await changed();
  }

  /** @param {Lobby} lobby */
  function draw(lobby) {
    drawn = lobby;
    const focused = [...list.children].findIndex((row) => row.contains(document.activeElement));
    const rows = (lobby.game?.people ?? []).map((person) => {
      const { seat, name, has_device } = person;
      if (has_device && open?.seat === seat) open = null;
      const where = !has_device ? "at the shared screen" : seat === lobby.seat ? "at this screen alone" : "has a device";
      const buttons = has_device
        ? [button("Free the seat", () => vacate(person))]
        : [button("Show the code", () => invite(person)), button("Play here", () => sit(seat), "quiet")];
      return h("li", { className: has_device ? "seated" : "" }, h("span", {}, h("b", {}, name), h("small", {}, where)), buttons, open?.seat === seat && open.element);
    });
    fill(list, rows);
    rows[focused]?.querySelector("button")?.focus();
  }

  const seating = (/** @type {Lobby | null} */ lobby) => JSON.stringify([lobby?.seat, lobby?.game?.number, lobby?.game?.people]);
  return (lobby) => void (box.open && seating(lobby) !== seating(drawn) && draw(lobby));
}
