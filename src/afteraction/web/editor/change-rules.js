// Suit a scenario to another rule set or revision, which would refuse whatever it does not have.

import { isBunker } from "../common/labels.js";
import { giveHitOn } from "./ratings.js";

/** @import { Draft, Weapon } from "./draft.js" */
/** @import { Edition, ProfileForm, ScenarioForm, Terms, WeaponForm } from "../engine.d.ts" */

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

// From 3+ to 5+.
const SKILLS = /** @type {const} */ (["veteran", "trained", "conscript"]);
const MOTIVATIONS = /** @type {const} */ (["fearless", "confident", "reluctant"]);

/** @type {Record<string, string | undefined>} */
const GROUND = { "difficult": "bogging", "very-difficult": "bogging", "slow": "slow_going" };

/**
 * Whether these rules have a group, be it turned on or off.
 * @param {Edition} edition
 * @param {string} group
 */
export const hasGroup = (edition, group) => [...edition.groups, ...edition.always_in_play].includes(group);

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
  const lacks = (group) => group !== undefined && !hasGroup(edition, group);
  const options = scenario.options ?? {};
  const holders = [...described, ...draft.weapons, ...scenario.platoons, ...(scenario.terrain ?? []), options];
  drop([options], [...Object.keys(terms.groups).filter(lacks), ...edition.options_not_played]);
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
  drop([...holders, scenario.start ?? {}], edition.not_played);
}

/**
 * What another edition says in its own way becomes the nearest thing that this one has.
 * @param {Draft} draft
 * @param {Edition} edition
 */
function translate({ scenario, teams, described }, { not_played: notPlayed, any_score: anyScore }) {
  /** @param {number} score */
  const rank = (score) => Math.min(Math.max(score, 3), 5) - 3;
  for (const holder of anyScore ? [] : [...described, ...scenario.platoons]) {
    if (typeof holder.skill === "number") holder.skill = SKILLS[rank(holder.skill)];
    if (typeof holder.motivation === "number") holder.motivation = MOTIVATIONS[rank(holder.motivation)];
  }
  for (const team of described) {
    if (notPlayed.includes("heavy_weapon") && team.heavy_weapon && team.kind === "infantry") team.kind = "man-packed";
  }
  for (const team of teams) if (team.status === "bogged" && notPlayed.includes("bogged")) team.status = "bailed";
  for (const piece of scenario.terrain ?? []) {
    if (piece.kind === "very-difficult" && notPlayed.includes(piece.kind)) piece.kind = "difficult";
  }
  for (const platoon of scenario.platoons) giveHitOn(platoon, notPlayed);
}

/**
 * What the ready-made weapon that this one began as has under the new rules, and it never had.
 * Where the editions give one weapon different figures, that is its range alone.
 * @param {Weapon} weapon
 * @param {WeaponForm[]} readyMade
 */
function gains(weapon, readyMade) {
  const origin = weapon.origin ?? weapon;
  const namesakes = readyMade.filter(({ name }) => name === origin.name);
  const figures = Object.entries(origin).filter(([key]) => key !== "range" && key !== "aside");
  const same = namesakes.find((one) => figures.every(([key, value]) => Reflect.get(one, key) === value));
  const found = Object.entries(same ?? { range: namesakes[0]?.range });
  return Object.fromEntries(found.filter(([key, value]) => value !== undefined && !(key in origin || key in weapon)));
}

/**
 * Weapons get back what earlier rules made them put aside, and gain what they lack from the new rules' `profiles`.
 * @param {Draft} draft
 * @param {Edition} edition
 * @param {Terms} terms
 * @param {Record<string, ProfileForm>} profiles
 */
export function changeRules(draft, edition, terms, profiles) {
  draft.finishSketch();
  draft.scenario.rules = /** @type {ScenarioForm["rules"]} */ (edition.rules);
  draft.scenario.revision = edition.revision;
  translate(draft, edition);
  const before = draft.weapons.map((weapon) => Object.entries(Object.assign(weapon, weapon.aside)));
  dropWhatItLacks(draft, edition, terms);
  const readyMade = Object.values(profiles).flatMap((profile) => profile.weapons ?? []);
  for (const [index, weapon] of draft.weapons.entries()) {
    weapon.aside = Object.fromEntries(before[index].filter(([key]) => !(key in weapon)));
    Object.assign(weapon, gains(weapon, readyMade));
  }
}
