// Choosing who gives Defensive Fire, and with which weapon.

import { h } from "../../common/dom.js";
import { choice, fields } from "../../common/fields.js";
import { t } from "../../common/translate.js";
import { Slot } from "../slot.js";
import { Decision } from "./decision.js";

/** @import { Option } from "../../common/fields.js" */
/** @import { Player } from "../player.js" */
/** @import { Answer } from "./decision.js" */

/** @typedef {{ team: string, weapon?: string }} Shooter With no weapon, it does not fire. */

export class Shooters extends Decision {
  /**
   * The weapon that the player has chosen, by team.
   * @type {Map<string, string | undefined>}
   */
  #chosen = new Map();
  #lists = new Slot();

  /** @param {Player} player */
  constructor(player) {
    super(player);
    this.form.append(h("details", {}, h("summary", {}, t("Choose who fires")), this.#lists.element));
  }

  /**
   * Everyone who may fire, as the default has it.
   * @returns {Shooter[]}
   */
  get #usual() {
    const { command } = this.pending.default;
    const firing = (command.type === "fire" && command.shooters) || [];
    return Object.entries(this.player.showing.shooters).map(([team, [best]]) => {
      const shooter = firing.find((one) => one.team === team);
      return { team, weapon: shooter && (shooter.weapon ?? best) };
    });
  }

  /** @returns {Shooter[]} */
  get #shooters() {
    const chosen = this.#chosen;
    return this.#usual.map(({ team, weapon }) => ({ team, weapon: chosen.has(team) ? chosen.get(team) : weapon }));
  }

  /**
   * @override
   * @returns {Answer | null}
   */
  get entered() {
    if (JSON.stringify(this.#shooters) === JSON.stringify(this.#usual)) return null;
    const { names, shooters: arms, panel } = this.player.showing;
    const shooters = this.#shooters.filter((one) => one.weapon);
    // With nobody named, `fire` would mean everybody.
    if (!shooters.length) return { label: t("Hold fire"), order: { type: "done" } };
    /** @param {Shooter} shooter */
    const named = ({ team, weapon = "" }) =>
      arms[team].length > 1 ? `${names[team]} (${panel.weapons[weapon]})` : names[team];
    return { label: t("Fire: {teams}", { teams: shooters.map(named).join(", ") }), order: { type: "fire", shooters } };
  }

  /** @override */
  get choices() {
    return this.pending.choices.filter(({ command }) => command.type !== "fire");
  }

  /** @param {Shooter} shooter */
  #list(shooter) {
    const { names, shooters, panel } = this.player.showing;
    const weapons = shooters[shooter.team].map((name) => /** @type {Option} */ ([name, panel.weapons[name]]));
    return choice(names[shooter.team], shooter, "weapon", [...weapons, [undefined, t("Does not fire")]], (weapon) => {
      this.#chosen.set(shooter.team, weapon);
      this.changed();
    });
  }

  /** @override */
  render() {
    const arms = this.player.showing.shooters;
    // A correction of the table may have taken a weapon out of range.
    for (const [team, weapon] of this.#chosen) if (weapon && !arms[team]?.includes(weapon)) this.#chosen.delete(team);
    this.#lists.show([arms, this.#usual], () => fields(this.#shooters.map((one) => this.#list(one))));
    super.render();
  }
}
