// Undo and redo. What one press has played as several commands is taken back, and put back, as one.

import { button, row } from "../common/dom.js";
import { t } from "../common/translate.js";

/** @import { Player } from "./player.js" */

export class Undo {
  #back = button(`↶ ${t("Undo")}`, () => this.#undo());
  #on = button(`↷ ${t("Redo")}`, () => this.#redo());
  element = row(this.#back, this.#on);
  #player;
  /**
   * Where play stood after each of those commands, and first of all before them.
   * @type {number[][]}
   */
  #runs = [];

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** @param {number[]} positions */
  asOne(positions) {
    if (positions.length > 2) this.#runs.push(positions);
  }

  #undo() {
    const player = this.#player;
    const run = this.#runs.find((positions) => positions.at(-1) === player.position);
    player.play(run ? { type: "undo", to: run[0] } : { type: "undo" });
  }

  #redo() {
    const player = this.#player;
    const end = this.#runs.find((positions) => positions[1] === player.state.redo)?.at(-1);
    player.play(end ? { type: "switch", to: end } : { type: "redo" });
  }

  render() {
    const { undo, redo } = this.#player.state;
    this.#back.disabled = undo === null;
    this.#on.disabled = redo === null;
  }
}
