// The questions that have no buttons of their own on the table's screen.

import { h } from "../dom.js";
import { drawQuestion } from "../game/question.js";
import { refill } from "./controls.js";

export class Asker {
  element = h("section", { className: "question" });
  #act;

  /** @param {import("../game/screen.js").Connection} connection */
  constructor({ act }) {
    this.#act = act;
  }

  /** @param {GameView} game @param {import("../api.js").Group} [chosen] */
  draw(game, chosen) {
    refill(this.element, drawQuestion({ game, chosen, choose: (group) => this.draw(game, group), aim: () => {}, reply: (reply) => this.#act({ reply }) }));
  }
}
