// Choosing a team to sacrifice, so that a failed test may be taken again.

import { t } from "../../common/translate.js";
import { catchSecondTap } from "../second-tap.js";
import { Decision } from "./decision.js";

/** @import { Answer } from "./decision.js" */

export class Sacrifice extends Decision {
  /** @type {string | null} */
  #victim = null;

  /** @override */
  get picked() {
    return this.#victim;
  }

  /**
   * @override
   * @returns {Answer | null}
   */
  get entered() {
    const team = this.#victim;
    if (!team) return null;
    const label = t("Sacrifice {team}", { team: this.player.showing.names[team] });
    return { label, order: { type: "sacrifice", team } };
  }

  /** @override */
  get choices() {
    return this.pending.choices.filter(({ command }) => !this.#victim || command.type !== "sacrifice");
  }

  /** @override */
  get hint() {
    return t("Pick the team to Destroy, here or on the table.");
  }

  /**
   * @override
   * @param {string | null} name
   */
  pick(name) {
    this.#victim = name;
    this.changed();
  }

  /**
   * @override
   * @param {string | null} name
   */
  tap(name) {
    if (!name || this.player.state.teams[name].side !== this.pending.side) return;
    catchSecondTap();
    this.pick(name === this.#victim ? null : name);
  }
}
