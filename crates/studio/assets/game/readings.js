// A seat's colour, and tracks in words.

/** @import { Reading, View } from "../api.js" */

/** @type {Record<string, string>} */
const COLOURS = { blue: "#2f5c9e", red: "#a8343c", green: "#3d7a4c", yellow: "#b58f1c", black: "#33363b", white: "#9a978e", grey: "#74787e" };

/** @param {View} view @param {number | null} seat @returns {string} */
export function colourOf(view, seat) {
  const given = view.seats[seat ?? -1]?.colour?.toLowerCase() ?? "";
  if (Object.hasOwn(COLOURS, given)) return COLOURS[given] ?? given;
  return CSS.supports("color", given) ? given : (Object.values(COLOURS)[(seat ?? 6) % 7] ?? "grey");
}

/** A reading in a few words. @param {Reading} reading @returns {string} */
export function worded({ label, value, yes }) {
  if (yes === null) return `${label} ${value}`;
  return yes ? label : `Not ${label.toLowerCase()}`;
}

/** Those that are worth a mention. @param {Reading[]} readings @returns {Reading[]} */
export const notable = (readings) => readings.filter(({ yes, usual }) => yes === null || !usual);
