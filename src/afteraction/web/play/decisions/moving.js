// A decision that is made team by team: charging, taking places, breaking off and consolidating.

import { button } from "../../common/dom.js";
import { t } from "../../common/translate.js";
import { teamIn, WithMovement } from "./movement.js";

/** @import { Player } from "../player.js" */

export class Moving extends WithMovement {
  #finish = button(t("Finish by default"), async () => (await this.mayReplace()) && this.player.play({ type: "auto" }));

  /** @param {Player} player */
  constructor(player) {
    super(player);
    this.actions.append(this.#finish);
  }

  /**
   * Once a team is picked, the green button moves that team or none.
   * @override
   */
  get entered() {
    const { picked } = this;
    if (!picked) return null;
    const move = this.choices.find((one) => teamIn(one) === picked && one.command.type !== "hold");
    if (move) return this.answerFor(move);
    return { label: t("Pick where {team} goes", { team: this.player.showing.names[picked] }) };
  }

  /** @override */
  get hint() {
    /** @type {Record<string, string>} */
    const hints = {
      charge: t("Pick a team, then an enemy or a place. Or drag it."),
      take: t("Pick a team, then the place to take."),
      withdraw: t("Drag each team away, or accept the default."),
      consolidate: t("Drag teams to consolidate, or leave them."),
    };
    return this.reach?.words ?? hints[this.pending.kind];
  }

  /** @override */
  render() {
    super.render();
    this.#finish.hidden = !teamIn(this.pending.default);
  }
}
