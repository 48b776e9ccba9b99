// A game with miniatures.

import { playScreen } from "../play/screen.js";

/** @type {import("../game/screen.js").Screen} */
export const tableScreen = (element, connection) => playScreen(element, connection);
