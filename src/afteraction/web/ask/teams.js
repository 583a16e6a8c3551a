// The fields that describe a team in a question, and the facts that they stand for.

import { button, h } from "../common/dom.js";
import { choice, fields, number, text, tick, ticks } from "../common/fields.js";
import { bunkerKinds, isVehicle, kinds, livingStatuses, profileName, specialName } from "../common/labels.js";
import { t } from "../common/translate.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Option } from "../common/fields.js" */
/** @import { Askable } from "../engine.d.ts" */

/**
 * @typedef {object} AskedTeam
 * @property {string} type A kind or a profile.
 * @property {string} [name]
 * @property {number} [count]
 * @property {string} [distance]
 * @property {boolean} [unarmoured]
 * @property {number} [top]
 * @property {number} [side]
 * @property {string} [status]
 * @property {string} [weapons] A line of an arsenal for each.
 * @property {string[]} [special]
 * @property {boolean} [concealed]
 * @property {boolean} [moved]
 * @property {boolean} [flamed]
 * @property {boolean} [carrying]
 * @property {boolean} [heavy_weapon]
 * @property {boolean} [dashed]
 * @property {boolean} [second_rank]
 * @property {number} [hits] Those that were placed on it.
 */
/** @typedef {{ rules: Askable, units: string, changed: () => void }} Setting */
/** @typedef {"name" | "count" | "distance" | "range" | "side" | "weapons" | "cover" | "special" | "rank" | "role"} Asked */

export const WHOLE = { min: 0, max: 30, step: 1, inputmode: "numeric" };

/** @param {...Child} children */
export const group = (...children) => h("fieldset", { class: "stack" }, children);

/**
 * A blank field is no value, so the question waits for it.
 * @template T
 * @param {T | undefined} value
 * @param {string} label
 */
export function filled(value, label) {
  if (value === undefined) throw { message: t("Fill in: {field}.", { field: label }) };
  return value;
}

/**
 * @param {{ name?: string }} team
 * @param {number} index
 */
export const teamName = (team, index) => team.name ?? String.fromCharCode(65 + (index % 26)).repeat(1 + index / 26);

/** @param {Setting} setting */
export const kindsUnder = ({ rules }) => [...kinds(), ...(rules.options.includes("bunkers") ? bunkerKinds() : [])];

/**
 * @param {Setting} setting
 * @returns {Option[]}
 */
const typesUnder = (setting) => [
  ...kindsUnder(setting),
  ...Object.keys(setting.rules.profiles).map((id) => /** @type {Option} */ ([id, profileName(id)])),
];

/**
 * @param {Option[]} options
 * @param {unknown} value
 */
const labelAmong = (options, value) => options.find(([one]) => one === value)?.[1];

/** @param {AskedTeam} team */
const typeName = ({ type }) => labelAmong([...kinds(), ...bunkerKinds()], type) ?? profileName(type);

/**
 * Whether a fact means anything under these rules.
 * @param {Setting} setting
 * @param {string} fact
 */
export const plays = ({ rules }, fact) => !rules.facts_not_played.includes(fact);

/**
 * @param {AskedTeam} team
 * @param {Asked[]} asked
 * @param {Setting} setting
 */
const hasRanks = (team, asked, setting) =>
  asked.includes("rank") && plays(setting, "second_rank") && !isAVehicle(team, setting);

/**
 * @param {AskedTeam} team
 * @param {Asked[]} asked
 * @param {Setting} setting
 */
const isInTheSecondRank = (team, asked, setting) => hasRanks(team, asked, setting) && team.second_rank;

/**
 * @param {AskedTeam} team
 * @param {Asked[]} asked
 * @param {Setting} setting
 */
const mayBeHeavy = (team, asked, setting) =>
  asked.includes("role") && plays(setting, "heavy_weapon") && team.type === "infantry";

/** @param {AskedTeam} team */
const isProfile = ({ type }) => ![...kinds(), ...bunkerKinds()].some(([kind]) => kind === type);

/**
 * @param {AskedTeam} team
 * @param {Setting} setting
 */
const isAVehicle = (team, { rules }) => isVehicle({ kind: rules.profiles[team.type] ?? team.type });

/**
 * @param {{ special?: string[] }} holder
 * @param {Setting} setting
 */
export function specialFields(holder, { rules, changed }) {
  /** @type {Option[]} */
  const options = rules.specials.map((name) => [name, specialName(name)]);
  const open = specialsOf(holder, rules).length > 0;
  return options.length > 0 &&
    h("details", { open }, h("summary", {}, t("Special rules")), ticks("", holder, "special", options, changed));
}

/**
 * @param {{ special?: string[] }} holder
 * @param {Askable} rules
 */
export const specialsOf = ({ special = [] }, rules) => special.filter((name) => rules.specials.includes(name));

/**
 * @param {AskedTeam} team
 * @param {number} index
 * @param {Asked[]} asked
 * @param {Setting} setting
 */
export function teamFields(team, index, asked, setting) {
  const { rules, units, changed } = setting;
  const types = typesUnder(setting);
  if (!types.some(([type]) => type === team.type)) types.push([team.type, typeName(team)]);
  const unit = units === "cm" ? t("cm") : '"';
  const vehicle = isAVehicle(team, setting);
  const statuses = livingStatuses().filter(([status]) => plays(setting, String(status)) || status === team.status);
  return [
    fields(
      asked.includes("name") && text(t("Name"), team, "name", changed, { placeholder: teamName({}, index) }),
      choice(
        asked.includes("name") ? t("Kind") : t("Team {name}", { name: teamName({}, index) }),
        team,
        "type",
        types,
        changed,
      ),
      asked.includes("count") && number(t("How many"), team, "count", changed, { ...WHOLE, min: 1, max: 60 }),
      (asked.includes("distance") || asked.includes("range")) && !isInTheSecondRank(team, asked, setting) &&
        text(`${t("Distance")}, ${unit}`, team, "distance", changed, {
          inputmode: "decimal",
          placeholder: asked.includes("range") ? t("in range") : undefined,
        }),
      hasRanks(team, asked, setting) && tick(t("In the second rank"), team, "second_rank", changed),
      asked.includes("rank") && plays(setting, "dashed") && tick(t("Dashed this turn"), team, "dashed", changed),
      mayBeHeavy(team, asked, setting) && tick(t("Heavy Weapon"), team, "heavy_weapon", changed),
      vehicle && !isProfile(team) && [
        !team.unarmoured && number(t("Top armour"), team, "top", changed, WHOLE),
        !team.unarmoured && asked.includes("side") && number(t("Side armour"), team, "side", changed, WHOLE),
        tick(t("Unarmoured"), team, "unarmoured", changed),
      ],
      vehicle && choice(t("Status"), team, "status", statuses, changed),
      vehicle && rules.options.includes("passengers") && tick(t("Carries a team"), team, "carrying", changed),
      asked.includes("cover") && tick(t("Concealed"), team, "concealed", changed),
      asked.includes("cover") && team.concealed && tick(t("Moved or shot this turn"), team, "moved", changed),
      asked.includes("weapons") && vehicle && rules.options.includes("flame") &&
        tick(t("Flamed this turn"), team, "flamed", changed),
      asked.includes("weapons") && !isProfile(team) &&
        text(t("Weapons, one to a line: name, range, ROF, Anti-tank, Firepower"), team, "weapons", changed, {
          wide: true,
          rows: 2,
        }),
    ),
    (asked.includes("special") || (vehicle && !asked.includes("weapons"))) && specialFields(team, setting),
  ];
}

/**
 * What was chosen under other rules is kept, as changing it unasked would change the question.
 * @param {AskedTeam} team
 * @param {Setting} setting
 */
function checkChoices(team, setting) {
  /** @param {string | undefined} choice */
  const lacking = (choice) => ({ message: t("“{choice}” is not part of these rules. Choose another.", { choice }) });
  if (!labelAmong(typesUnder(setting), team.type)) throw lacking(typeName(team));
  if (isAVehicle(team, setting) && team.status && !plays(setting, team.status)) {
    throw lacking(labelAmong(livingStatuses(), team.status));
  }
}

/**
 * Only what the form shows is sent.
 * @param {AskedTeam} team
 * @param {Asked[]} asked
 * @param {Setting} setting
 */
export function described(team, asked, setting) {
  checkChoices(team, setting);
  const { rules } = setting;
  const vehicle = isAVehicle(team, setting);
  const armoured = vehicle && !isProfile(team) && !team.unarmoured;
  const behind = isInTheSecondRank(team, asked, setting);
  const shoots = asked.includes("weapons");
  return {
    ...(isProfile(team) ? { profile: team.type } : { kind: team.type }),
    ...(asked.includes("count") && { count: filled(team.count, t("How many")) }),
    ...(asked.includes("distance") && !behind && { distance: filled(team.distance, t("Distance")) }),
    ...(behind && { second_rank: true }),
    ...(asked.includes("rank") && plays(setting, "dashed") && { dashed: team.dashed }),
    ...(mayBeHeavy(team, asked, setting) && { heavy_weapon: team.heavy_weapon }),
    ...(asked.includes("range") && { distance: team.distance }),
    ...(armoured && { top: filled(team.top, t("Top armour")) }),
    ...(armoured && asked.includes("side") && { side: team.side }),
    ...(vehicle && { status: team.status }),
    ...(vehicle && rules.options.includes("passengers") && { carrying: team.carrying }),
    ...(asked.includes("cover") && team.concealed && { concealed: true, moved: team.moved }),
    ...(shoots && vehicle && rules.options.includes("flame") && { flamed: team.flamed }),
    ...(shoots && !isProfile(team) && {
      weapons: filled(team.weapons, t("Weapons")).split("\n").filter((line) => line.trim()),
    }),
    ...((asked.includes("special") || (vehicle && !shoots)) && { special: specialsOf(team, rules) }),
  };
}

/**
 * @template T
 * @param {string} label
 * @param {T[]} list
 * @param {() => T} make
 * @param {() => void} changed
 * @param {{ fewest?: number }} [options]
 */
export function adding(label, list, make, changed, { fewest = 1 } = {}) {
  /** @param {() => unknown} edit */
  const change = (edit) => () => {
    edit();
    changed();
  };
  return h(
    "div",
    { class: "row" },
    button(label, change(() => list.push(make()))),
    button(t("Remove the last"), change(() => list.pop()), { disabled: list.length <= fewest }),
  );
}

/**
 * A list of teams in a form, which keeps what was typed.
 * @param {Asked[]} asked
 * @param {string} type
 * @param {{ fewest?: number }} [options]
 */
export function teamList(asked, type, options) {
  /** @returns {AskedTeam} */
  const make = () => ({ type, count: 1 });
  const teams = [make()];
  return {
    teams,
    /**
     * @param {string} title
     * @param {Setting} setting
     */
    draw: (title, setting) =>
      group(
        h("h2", {}, title),
        teams.map((team, index) => teamFields(team, index, asked, setting)),
        adding(t("Add a team"), teams, make, setting.changed, options),
      ),
    /** @param {Setting} setting */
    facts: (setting) => teams.map((team) => described(team, asked, setting)),
  };
}
