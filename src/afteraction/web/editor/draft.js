// The scenario being edited, in the structure of its file, with a way back from each change.

import { present, recall, remember } from "../common/dom.js";
import { t } from "../common/translate.js";

/** @import { PlatoonForm, ProfileForm, ScenarioForm, TeamForm, Terms } from "../engine.d.ts" */
/** @import { Point } from "../viewer/board.js" */

const KEPT_STEPS = 100;

/** @param {number} value */
export const round = (value) => Math.round(value * 100) / 100;

/**
 * Drawing a card adds its empty table to the scenario, which is no change to undo.
 * @param {ScenarioForm} scenario
 */
const written = (scenario) =>
  JSON.stringify(
    scenario,
    (key, value) => ["record", "meta", "options"].includes(key) && JSON.stringify(value) === "{}" ? undefined : value,
  );

/** @returns {ScenarioForm} */
export function blank() {
  /**
   * @param {string} id
   * @param {string} side
   * @returns {PlatoonForm}
   */
  const platoon = (id, side) => ({ id, side, skill: "trained", motivation: "confident", teams: [] });
  const one = t("attackers");
  const other = t("defenders");
  return {
    units: "in",
    attacker: one,
    options: { tolerance: 5 },
    platoons: [platoon(one, t("Allies")), platoon(other, t("Axis"))],
  };
}

export class Draft {
  scenario = recall("draft") ?? blank();
  #steps = [written(this.scenario)];

  get teams() {
    return this.scenario.platoons.flatMap((platoon) => platoon.teams);
  }

  /** Millimetres in one of the game's units. */
  get unit() {
    return this.scenario.units === "cm" ? 10 : 25.4;
  }

  get full() {
    return this.scenario.rules === "v3-full";
  }

  /** The scenario as text, when it was last saved. */
  get saved() {
    return present(this.#steps.at(-1));
  }

  /**
   * Whatever has a team's statistics.
   * @returns {ProfileForm[]}
   */
  get #described() {
    return [...this.teams, ...Object.values(this.scenario.profiles ?? {})];
  }

  get canUndo() {
    return this.#steps.length > 1;
  }

  /** @param {string | null | undefined} id */
  team(id) {
    return this.teams.find((team) => team.id === id);
  }

  /** @param {TeamForm} team */
  platoonOf(team) {
    return present(this.scenario.platoons.find((platoon) => platoon.teams.includes(team)));
  }

  /**
   * From a place on the board to the scenario's coordinates.
   * @param {Point} spot
   * @returns {Point}
   */
  place([x, y]) {
    return [round(x / this.unit), round(-y / this.unit)];
  }

  /**
   * @param {Point} place
   * @returns {Point}
   */
  spot([x, y]) {
    return [x * this.unit, -y * this.unit];
  }

  save() {
    const text = written(this.scenario);
    if (text !== this.#steps.at(-1)) this.#steps = [...this.#steps.slice(-KEPT_STEPS), text];
    remember("draft", this.scenario);
  }

  undo() {
    if (this.canUndo) this.#steps.pop();
    this.scenario = JSON.parse(this.saved);
  }

  /**
   * @param {string} stem
   * @param {{ id: string }[]} taken
   */
  freeName(stem, taken) {
    let number = 1;
    while (taken.some((one) => one.id === `${stem}${number}`)) number++;
    return `${stem}${number}`;
  }

  /**
   * Add a row of teams beside a platoon's last, or behind its side's other platoons. The sides face across `middle`.
   * @param {PlatoonForm} platoon
   * @param {ProfileForm} profile
   * @param {number} count
   * @param {Point} [middle]
   */
  addTeams(platoon, profile, count, middle = [62, -55]) {
    const { platoons, attacker } = this.scenario;
    const attacking = platoon.side === platoons.find((one) => one.id === attacker)?.side;
    const rank = platoons.filter((one) => one.side === platoon.side).indexOf(platoon);
    for (let added = 0; added < count; added++) {
      const last = platoon.teams.at(-1);
      const firstPlace = [middle[0] - 124, middle[1] + (attacking ? 1 : -1) * (55 + 75 * rank)];
      const firstFacing = attacking ? 0 : 180;
      const [x, y] = last ? this.spot(last.at) : firstPlace;
      const facing = last ? (last.facing ?? 0) : firstFacing;
      const id = this.freeName([...platoon.id][0], this.teams);
      platoon.teams.push({ id, ...structuredClone(profile), at: this.place([x + 62, y]), ...(facing && { facing }) });
    }
  }

  /**
   * Keep whatever names a team or a platoon in step with its new id; with none, drop the mention.
   * @param {"team" | "platoon"} kind
   * @param {string} from
   * @param {string} [to]
   */
  rename(kind, from, to) {
    const { scenario } = this;
    /** @type {("hits" | "held" | "assaulting" | "broken_off")[]} */
    const lists = kind === "team" ? ["hits", "held"] : ["assaulting", "broken_off"];
    for (const list of lists) {
      if (scenario.start?.[list]) {
        scenario.start[list] = scenario.start[list].flatMap((id) => (id === from ? (to ?? []) : id));
      }
    }
    if (kind === "team") return;
    if (scenario.attacker === from) scenario.attacker = to ?? scenario.platoons[0].id;
    for (const team of this.teams) if (team.shot_at === from) team.shot_at = to;
  }

  /**
   * v3-core refuses what only v3-full has, so that goes. The other way, ready-made weapons gain what they lacked.
   * @param {ScenarioForm["rules"]} rules
   * @param {Record<string, ProfileForm>} profiles
   * @param {Terms["groups"]} groups
   */
  setRules(rules, profiles, groups) {
    const { scenario } = this;
    /** @param {ProfileForm[]} holders */
    const weaponsOf = (holders) => holders.flatMap((holder) => holder.weapons ?? []);
    /**
     * @param {object[]} holders
     * @param {...string} names
     */
    const drop = (holders, ...names) => {
      for (const holder of holders) {
        for (const name of names) Reflect.deleteProperty(holder, name);
      }
    };
    scenario.rules = rules;
    if (this.full) {
      const known = weaponsOf(Object.values(profiles));
      for (const weapon of weaponsOf(this.#described)) {
        const same = known.find((one) =>
          Object.entries(weapon).every(([name, value]) => Reflect.get(one, name) === value)
        );
        Object.assign(weapon, same);
      }
      return;
    }
    drop(this.#described, "concealed", "moved", "independent", "warrior", "special");
    drop(weaponsOf(this.#described), "range", "pinned_rof", "machine_gun");
    drop(scenario.platoons, "at_the_double", "lost", "special");
    drop([scenario.options ?? {}], "breakthrough_range", ...Object.keys(groups));
    drop(scenario.terrain ?? [], "openings");
    scenario.terrain &&= scenario.terrain.filter((piece) => !piece.kind.endsWith("difficult"));
    if (scenario.start?.phase === "DefensiveFire") scenario.start.phase = "RollToHit";
  }

  /**
   * The table stays as it is: only its numbers change.
   * @param {ScenarioForm["units"]} units
   */
  setUnits(units) {
    const { scenario } = this;
    const places = units === "cm" ? 2.54 : 1 / 2.54;
    const ranges = units === "cm" ? 2.5 : 1 / 2.5;
    /**
     * @param {number} value
     * @param {number} by
     */
    const scale = (value, by) => Math.round(value * by * 1e5) / 1e5;
    /**
     * @param {Point} at
     * @returns {Point}
     */
    const point = ([x, y]) => [scale(x, places), scale(y, places)];
    /**
     * @template {string} Name
     * @param {{ [Key in Name]?: number | null } | null | undefined} object
     * @param {Name[]} names
     * @param {number} by
     */
    const rescale = (object, names, by) => {
      if (!object) return;
      for (const name of names) {
        const value = object[name];
        if (value !== undefined) object[name] = scale(value ?? 0, by);
      }
    };
    for (const team of this.teams) team.at = point(team.at);
    for (const team of this.#described) {
      rescale(team, ["move"], ranges);
      for (const weapon of team.weapons ?? []) rescale(weapon, ["range"], ranges);
    }
    for (const piece of scenario.terrain ?? []) {
      piece.points = piece.points.map(point);
      piece.openings &&= piece.openings.map(([from, to]) => [point(from), point(to)]);
      rescale(piece, ["width"], places);
    }
    rescale(scenario.options, [
      "slack",
      "defending_range",
      "break_off_clearance",
      "consolidate_move",
      "breakthrough_range",
    ], ranges);
    scenario.units = units;
  }
}
