// Suit a scenario to another rule set or revision, which would refuse whatever it does not have.

import { isBunker } from "../common/labels.js";

/** @import { Draft } from "./draft.js" */
/** @import { Edition, ProfileForm, ScenarioForm, Terms } from "../engine.d.ts" */

/** The keys that mean something only with a group of rules, by that group. */
const KEYS = {
  launch: ["at_the_double"],
  morale: ["lost"],
  sight: ["openings"],
  breakthrough: ["breakthrough_range"],
  independent_teams: ["independent", "warrior"],
  defensive_fire: ["concealed", "moved", "range", "pinned_rof", "machine_gun"],
  mobility: ["mobility"],
  arcs: ["arc"],
  flame: ["flame", "flamed"],
};

/** @type {Record<string, string | undefined>} */
const GROUND = { "difficult": "bogging", "very-difficult": "bogging", "slow": "slow_going" };

/** @param {ProfileForm[]} holders */
const weaponsOf = (holders) => holders.flatMap((holder) => holder.weapons ?? []);

/**
 * @param {object[]} holders
 * @param {string[]} keys
 */
function drop(holders, keys) {
  for (const holder of holders) {
    for (const key of keys) Reflect.deleteProperty(holder, key);
  }
}

/**
 * @param {Draft} draft
 * @param {Edition} edition
 * @param {Terms} terms
 */
function dropWhatItLacks(draft, edition, terms) {
  const { scenario, teams, described } = draft;
  /** @param {string | undefined} group */
  const lacks = (group) => group !== undefined && !edition.groups.includes(group);
  const options = scenario.options ?? {};
  const holders = [...described, ...weaponsOf(described), ...scenario.platoons, ...(scenario.terrain ?? []), options];
  drop([options], Object.keys(terms.groups).filter(lacks));
  for (const [group, keys] of Object.entries(KEYS)) if (lacks(group)) drop(holders, keys);
  if (lacks("mixed_ratings")) drop(teams, ["skill", "motivation"]);
  if (lacks("passengers")) teams.forEach((team) => draft.seat(team, null));
  if (lacks("bunkers")) {
    for (const bunker of described.filter(isBunker)) {
      bunker.kind = "gun";
      drop([bunker], ["slits", "armour"]);
    }
  }
  if (!edition.house_rules) delete scenario.specials;
  const specials = [...edition.specials, ...Object.keys(scenario.specials ?? {})];
  for (const holder of [...described, ...scenario.platoons]) {
    holder.special &&= holder.special.filter((name) => specials.includes(name));
  }
  scenario.terrain &&= scenario.terrain.filter((piece) => !lacks(GROUND[piece.kind]));
  if (lacks("defensive_fire") && scenario.start?.phase === "DefensiveFire") scenario.start.phase = "RollToHit";
}

/**
 * Ready-made weapons gain what they lacked, from the `profiles` of the new rules.
 * @param {Draft} draft
 * @param {Edition} edition
 * @param {Terms} terms
 * @param {Record<string, ProfileForm>} profiles
 */
export function changeRules(draft, edition, terms, profiles) {
  draft.scenario.rules = /** @type {ScenarioForm["rules"]} */ (edition.rules);
  draft.scenario.revision = edition.revision;
  dropWhatItLacks(draft, edition, terms);
  const known = weaponsOf(Object.values(profiles));
  for (const weapon of weaponsOf(draft.described)) {
    const same = known.find((one) => Object.entries(weapon).every(([key, value]) => Reflect.get(one, key) === value));
    Object.assign(weapon, same);
  }
}
