// The scenario being edited, in the structure of its file, with a way back from each change.

import { recall, remember } from "./dom.js";
import { t } from "./words.js";

const KEPT_STEPS = 100;

export const round = (value) => Math.round(value * 100) / 100;

/** Drawing a card adds its empty table to the scenario, which is no change to undo. */
const written = (scenario) =>
  JSON.stringify(
    scenario,
    (key, value) => ["record", "meta", "options"].includes(key) && JSON.stringify(value) === "{}" ? undefined : value,
  );

export function blank() {
  const platoon = (id, side) => ({ id, side, skill: "trained", motivation: "confident", teams: [] });
  const [one, other] = [t("attackers"), t("defenders")];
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
    return this.#steps.at(-1);
  }

  /** Whatever has a team's statistics. */
  get #described() {
    return [...this.teams, ...Object.values(this.scenario.profiles ?? {})];
  }

  get canUndo() {
    return this.#steps.length > 1;
  }

  team(id) {
    return this.teams.find((team) => team.id === id);
  }

  platoonOf(team) {
    return this.scenario.platoons.find((platoon) => platoon.teams.includes(team));
  }

  /** From a place on the board to the scenario's coordinates. */
  place([x, y]) {
    return [round(x / this.unit), round(-y / this.unit)];
  }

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
    this.scenario = JSON.parse(this.#steps.at(-1));
  }

  freeName(stem, taken) {
    let number = 1;
    while (taken.some((one) => one.id === `${stem}${number}`)) number++;
    return `${stem}${number}`;
  }

  /** Add a row of teams beside a platoon's last, or behind its side's other platoons. The sides face across `middle`. */
  addTeams(platoon, profile, count, middle = [62, -55]) {
    const { platoons, attacker } = this.scenario;
    const attacking = platoon.side === platoons.find((one) => one.id === attacker).side;
    const rank = platoons.filter((one) => one.side === platoon.side).indexOf(platoon);
    for (let added = 0; added < count; added++) {
      const last = platoon.teams.at(-1);
      const [x, y] = last ? this.spot(last.at) : [middle[0] - 124, middle[1] + (attacking ? 1 : -1) * (55 + 75 * rank)];
      const facing = last ? (last.facing ?? 0) : attacking ? 0 : 180;
      const id = this.freeName([...platoon.id][0], this.teams);
      platoon.teams.push({ id, ...structuredClone(profile), at: this.place([x + 62, y]), ...(facing && { facing }) });
    }
  }

  /** Keep whatever names a team or a platoon in step with its new id; with none, drop the mention. */
  rename(kind, from, to) {
    const { scenario } = this;
    for (const list of kind === "team" ? ["hits", "held"] : ["assaulting", "broken_off"]) {
      if (scenario.start?.[list]) {
        scenario.start[list] = scenario.start[list].flatMap((id) => (id === from ? (to ?? []) : id));
      }
    }
    if (kind === "team") return;
    if (scenario.attacker === from) scenario.attacker = to ?? scenario.platoons[0].id;
    for (const team of this.teams) if (team.shot_at === from) team.shot_at = to;
  }

  /** v3-core refuses what only v3-full has, so that goes. The other way, ready-made weapons gain what they lacked. */
  setRules(rules, profiles, groups) {
    const { scenario } = this;
    const weaponsOf = (holders) => holders.flatMap((holder) => holder.weapons ?? []);
    const drop = (holders, ...names) => holders.forEach((holder) => names.forEach((name) => delete holder[name]));
    scenario.rules = rules;
    if (this.full) {
      const known = weaponsOf(Object.values(profiles));
      for (const weapon of weaponsOf(this.#described)) {
        const same = known.find((one) => Object.entries(weapon).every(([name, value]) => one[name] === value));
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

  /** The table stays as it is: only its numbers change. */
  setUnits(units) {
    const { scenario } = this;
    const places = units === "cm" ? 2.54 : 1 / 2.54;
    const ranges = units === "cm" ? 2.5 : 1 / 2.5;
    const scale = (value, by) => Math.round(value * by * 1e5) / 1e5;
    const point = (at) => at.map((value) => scale(value, places));
    const rescale = (object, names, by) =>
      names.forEach((name) => object?.[name] !== undefined && (object[name] = scale(object[name], by)));
    for (const team of this.teams) team.at = point(team.at);
    for (const team of this.#described) {
      rescale(team, ["move"], ranges);
      for (const weapon of team.weapons ?? []) rescale(weapon, ["range"], ranges);
    }
    for (const piece of scenario.terrain ?? []) {
      piece.points = piece.points.map(point);
      piece.openings &&= piece.openings.map((ends) => ends.map(point));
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
