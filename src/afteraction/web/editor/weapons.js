// The editor's fields for a team's weapons.

import { button } from "../common/dom.js";
import { choice, fields, number, text, tick } from "../common/fields.js";
import { isVehicle } from "../common/labels.js";
import { t } from "../common/translate.js";
import { fold } from "./folds.js";

/** @import { Option } from "../common/fields.js" */
/** @import { Weapon } from "./draft.js" */
/** @import { Editor } from "./editor.js" */
/** @import { TeamForm, WeaponForm } from "../engine.d.ts" */

export const RATING = { min: 0, max: 30, step: 1 };

/** @returns {Option[]} */
const arcs = () => [
  [undefined, t("As usual")],
  ["all-round", t("All round")],
  ["front-180", t("Front 180°")],
  ["rear-180", t("Rear 180°")],
  ["front-90", t("Front 90°")],
];

/**
 * Where a weapon's name can make it a machine-gun, to leave the key out is not the same as to say no.
 * @param {Editor} editor
 * @param {TeamForm} team
 * @param {WeaponForm} weapon
 * @param {() => unknown} changed
 */
function machineGun(editor, team, weapon, changed) {
  const label = t("Vehicle machine-gun");
  if (!(isVehicle(team) && editor.has("vehicle_weapons"))) return tick(label, weapon, "machine_gun", changed);
  /** @type {Option[]} */
  const answers = [[undefined, t("By its name")], [true, t("Yes")], [false, t("No")]];
  return choice(label, weapon, "machine_gun", answers, changed);
}

/**
 * @param {Editor} editor
 * @param {TeamForm} team
 * @param {() => unknown} changed
 */
export function weaponFields(editor, team, changed) {
  const weapons = team.weapons ?? [];
  const add = () => {
    team.weapons = [...weapons, { name: t("gun"), rof: 2, anti_tank: 7, firepower: 4 }];
    changed();
  };
  /** @param {WeaponForm} weapon */
  const remove = (weapon) => {
    team.weapons = weapons.filter((other) => other !== weapon);
    changed();
  };
  /** @param {Weapon} weapon */
  const one = (weapon) => {
    const unedited = { ...weapon };
    delete unedited.aside;
    const edited = () => {
      weapon.origin ??= unedited;
      changed();
    };
    return fields(
      text(t("Weapon"), weapon, "name", edited),
      number(editor.plays("moving_rof") ? t("Halted ROF") : t("ROF"), weapon, "rof", edited, RATING),
      editor.plays("moving_rof") &&
        number(t("Moving ROF"), weapon, "moving_rof", edited, { ...RATING, placeholder: weapon.rof }),
      number(t("Anti-tank"), weapon, "anti_tank", edited, RATING),
      number(t("Firepower"), weapon, "firepower", edited, { min: 1, max: 6, step: 1 }),
      editor.has("defensive_fire") && [
        number(t("Range"), weapon, "range", edited, { min: 0 }),
        number(t("ROF when Pinned Down"), weapon, "pinned_rof", edited, RATING),
        machineGun(editor, team, weapon, edited),
      ],
      editor.plays("limited") && number(t("Limited to, teams"), weapon, "limited", edited, { ...RATING, min: 1 }),
      editor.has("arcs") && choice(t("Arc of fire"), weapon, "arc", arcs(), edited),
      editor.has("flame") && tick(t("Flame weapon"), weapon, "flame", edited),
      button(t("Remove"), () => remove(weapon)),
    );
  };
  const title = t("Weapons: {count}", { count: weapons.length });
  return fold(editor, "weapons", title, [weapons.map(one), button(t("Add a weapon"), add)]);
}
