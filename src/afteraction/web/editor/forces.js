// The editor's fields for teams and platoons.

import { button, h, present } from "../common/dom.js";
import { choice, fields, number, text, tick, ticks } from "../common/fields.js";
import { isGun, isVehicle, kinds, motivations, skills, statuses } from "../common/labels.js";
import { t } from "../common/translate.js";

/** @import { Option } from "../common/fields.js" */
/** @import { Editor } from "./editor.js" */
/** @import { PlatoonForm, TeamForm, WeaponForm } from "../engine.d.ts" */

const RATING = { min: 0, max: 30, step: 1 };

/**
 * An id is changed only to one that is free, and whatever named the old one follows.
 * @param {Editor} editor
 * @param {"team" | "platoon"} kind
 * @param {{ id: string }} thing
 * @param {{ id: string }[]} others
 */
function idField(editor, kind, thing, others) {
  /** @param {string | undefined} typed */
  const rename = (typed) => {
    const id = typed?.replace(/\s+/g, "-");
    if (id && !others.some((other) => other.id === id)) {
      editor.draft.rename(kind, thing.id, id);
      if (kind === "team") editor.selected = id;
      thing.id = id;
    }
    editor.changed();
  };
  return text(t("Name"), { id: thing.id }, "id", rename, { maxlength: 64 });
}

/**
 * @param {Editor} editor
 * @param {TeamForm | PlatoonForm} holder
 * @param {() => unknown} changed
 */
function specials(editor, holder, changed) {
  const platoon = "teams" in holder;
  const offered = editor.terms.specials.filter((rule) => !(platoon && rule.needs_a_team));
  return [
    ticks(t("Special rules"), holder, "special", offered.map(({ name, text }) => [name, name, text]), changed),
    offered.map(({ name, text }) => holder.special?.some((own) => own === name) && h("p", { class: "faint" }, text)),
  ];
}

/**
 * @param {TeamForm} team
 * @param {WeaponForm} one
 * @param {() => unknown} changed
 * @param {{ full: boolean }} options
 */
function weapon(team, one, changed, { full }) {
  const remove = () => {
    team.weapons = team.weapons?.filter((other) => other !== one);
    changed();
  };
  return h(
    "fieldset",
    {},
    fields(
      text(t("Weapon"), one, "name", changed),
      number(t("ROF"), one, "rof", changed, RATING),
      number(t("Anti-tank"), one, "anti_tank", changed, RATING),
      number(t("Firepower"), one, "firepower", changed, { min: 1, max: 6, step: 1 }),
      full && [
        number(t("Range"), one, "range", changed, { min: 0 }),
        number(t("ROF when Pinned Down"), one, "pinned_rof", changed, RATING),
        tick(t("Vehicle machine-gun"), one, "machine_gun", changed),
      ],
      button(t("Remove"), remove),
    ),
  );
}

/**
 * @param {Editor} editor
 * @param {() => unknown} changed
 */
export function teamFields(editor, changed) {
  const { draft } = editor;
  const team = present(editor.team);
  const platoon = draft.platoonOf(team);
  const enemies = draft.scenario.platoons.filter((other) => other.side !== platoon.side);
  /** @type {Option[]} */
  const targets = enemies.map(({ id }) => [id, id]);
  const at = { x: team.at[0], y: team.at[1] };
  const moved = () => {
    team.at = [at.x ?? 0, at.y ?? 0];
    changed();
  };
  const armour = { ...team.armour };
  const armoured = () => {
    team.armour = Object.keys(armour).length ? { front: 0, side: 0, top: 0, ...armour } : undefined;
    changed();
  };
  const setKind = () => {
    if (!isVehicle(team)) delete team.armour;
    if (!isGun(team.kind)) delete team.mortar;
    changed();
  };
  /** @type {Option[]} */
  const bases = [[undefined, t("Usual")], ["small", t("Small")], ["medium", t("Medium")], ["large", t("Large")]];
  if (Array.isArray(team.base)) bases.push([team.base, team.base.join(" × ")]);
  const remove = () => {
    platoon.teams = platoon.teams.filter((other) => other !== team);
    draft.rename("team", team.id);
    editor.select(null);
  };
  const copy = () => {
    const id = draft.freeName(team.id.replace(/\d+$/, ""), draft.teams);
    const [x, y] = draft.spot(team.at);
    platoon.teams.push({ ...structuredClone(team), id, at: draft.place([x + 62, y]) });
    editor.select(id);
  };
  const arm = () => {
    team.weapons = [...(team.weapons ?? []), { name: t("gun"), rof: 2, anti_tank: 7, firepower: 4 }];
    changed();
  };
  return [
    fields(
      idField(editor, "team", team, draft.teams),
      choice(t("Kind"), team, "kind", kinds(), setKind),
      choice(t("Base"), team, "base", bases, changed),
      number("x", at, "x", moved),
      number("y", at, "y", moved),
      number(t("Facing"), team, "facing", changed, { placeholder: 0 }),
      choice(t("Status"), team, "status", [...statuses(), ["destroyed", t("Shot this turn")]], changed),
      choice(t("Shot at"), team, "shot_at", [[undefined, t("Nobody")], ...targets], changed),
      number(t("Tank Assault"), team, "tank_assault", changed, { ...RATING, placeholder: 2 }),
      isVehicle(team) && [
        number(t("Front armour"), armour, "front", armoured, RATING),
        number(t("Side armour"), armour, "side", armoured, RATING),
        number(t("Top armour"), armour, "top", armoured, RATING),
      ],
      isGun(team.kind) && tick(t("Mortar"), team, "mortar", changed),
    ),
    draft.full && [
      fields(
        tick(t("Concealed"), team, "concealed", changed),
        tick(t("Moved this turn"), team, "moved", changed),
        tick(t("Independent"), team, "independent", changed),
        tick(t("Warrior"), team, "warrior", changed),
      ),
      specials(editor, team, changed),
    ],
    h(
      "div",
      { class: "row" },
      button(t("Duplicate"), copy),
      button(t("Remove"), remove),
      button(t("Add a weapon"), arm),
    ),
    team.weapons?.map((one) => weapon(team, one, changed, { full: draft.full })),
  ];
}

/**
 * @param {Editor} editor
 * @param {() => unknown} changed
 */
export function platoonFields(editor, changed) {
  const { draft } = editor;
  const { scenario } = draft;
  /** @param {PlatoonForm} platoon */
  const remove = (platoon) => {
    scenario.platoons = scenario.platoons.filter((other) => other !== platoon);
    for (const team of platoon.teams) draft.rename("team", team.id);
    draft.rename("platoon", platoon.id);
    changed();
  };
  const add = () => {
    const id = draft.freeName(t("platoon"), scenario.platoons);
    editor.settings.platoon = scenario.platoons.length;
    scenario.platoons.push({
      id,
      side: present(scenario.platoons.at(-1)).side,
      skill: "trained",
      motivation: "confident",
      teams: [],
    });
    changed();
  };
  /** @param {PlatoonForm} platoon */
  const one = (platoon) =>
    h(
      "fieldset",
      { class: "stack" },
      fields(
        idField(editor, "platoon", platoon, scenario.platoons),
        text(t("Side"), platoon, "side", changed),
        choice(t("Skill"), platoon, "skill", skills(), changed),
        choice(t("Motivation"), platoon, "motivation", motivations(), changed),
        tick(t("Pinned Down"), platoon, "pinned", changed),
        draft.full && [
          tick(t("At the Double"), platoon, "at_the_double", changed),
          number(t("Teams lost earlier"), platoon, "lost", changed, { min: 0, step: 1, placeholder: 0 }),
        ],
        button(t("Remove"), () => remove(platoon), { disabled: scenario.platoons.length <= 2 }),
      ),
      draft.full && specials(editor, platoon, changed),
    );
  return [scenario.platoons.map(one), button(t("Add a platoon"), add)];
}
