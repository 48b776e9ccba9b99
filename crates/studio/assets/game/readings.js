// A seat's colour, and tracks in words.

/** @import { Reading, View } from "../api.js" */

/** As they are printed, but darker where they could not be read. Seats that name none have the first eight in turn. @type {Record<string, string>} */
const COLOURS = {
  red: "#a3262a", blue: "#244585", green: "#2c5f3c", brown: "#6b472b", purple: "#5c336e", orange: "#b05a18", teal: "#1f666b", black: "#222224",
  white: "#7d7a72", grey: "#707478", yellow: "#94761a",
};

/** @param {View} view @param {number | null} seat @returns {string} */
export function colourOf(view, seat) {
  const given = view.seats[seat ?? -1]?.colour?.toLowerCase() ?? "";
  if (Object.hasOwn(COLOURS, given)) return COLOURS[given] ?? given;
  return CSS.supports("color", given) ? given : (Object.values(COLOURS)[(seat ?? 7) % 8] ?? "grey");
}

/** A reading in a few words. @param {Reading} reading @returns {string} */
export function worded({ label, value, yes }) {
  if (yes === null) return `${label} ${value}`;
  return yes ? label : `Not ${label.toLowerCase()}`;
}

/** Those that are worth a mention. @param {Reading[]} readings @returns {Reading[]} */
export const notable = (readings) => readings.filter(({ yes, usual }) => yes === null || !usual);
