// The editor's fields for special rules: naming them, and writing a club's own.

import { button, h } from "../common/dom.js";
import { fields, number, text, ticks } from "../common/fields.js";
import { specialName } from "../common/labels.js";
import { t } from "../common/translate.js";
import { fold } from "./folds.js";

/** @import { Option } from "../common/fields.js" */
/** @import { Editor } from "./editor.js" */
/** @import { HouseRuleForm, PlatoonForm, TeamForm } from "../engine.d.ts" */

const SCORE = { min: 1, max: 6, step: 1 };

/**
 * @param {Editor} editor
 * @param {TeamForm | PlatoonForm} holder
 * @param {() => unknown} changed
 */
export function specialFields(editor, holder, changed) {
  const platoon = "teams" in holder;
  const builtIn = editor.terms.specials.filter((rule) =>
    rule.rules === editor.edition?.rules && editor.edition.specials.includes(rule.name) &&
    !(platoon && rule.needs_a_team)
  );
  const house = Object.entries(editor.draft.scenario.specials ?? {}).map(([name, { text }]) => ({ name, text }));
  const offered = [...house, ...builtIn];
  const own = holder.special ?? [];
  /** @param {string} name */
  const called = (name) => (house.some((rule) => rule.name === name) ? name : specialName(name));
  const title = own.length ? `${t("Special rules")}: ${own.map(called).join(", ")}` : t("Special rules");
  return fold(editor, platoon ? `specials of ${holder.id}` : "specials", title, [
    ticks(t("Special rules"), holder, "special", offered.map(({ name, text }) => [name, called(name), text]), changed),
    offered.map(({ name, text }) => own.includes(name) && h("p", { class: "faint" }, text)),
  ]);
}

/**
 * @param {Editor} editor
 * @param {string} name
 * @param {HouseRuleForm} rule
 * @param {() => unknown} changed
 */
function houseRule(editor, name, rule, changed) {
  const { draft } = editor;
  /** @param {string | undefined} typed */
  const rename = (typed) => {
    const next = typed?.replace(/\s+/g, "-");
    if (next && !Object.hasOwn(draft.scenario.specials ?? {}, next)) draft.renameHouseRule(name, next);
    changed();
  };
  const remove = () => {
    draft.renameHouseRule(name);
    changed();
  };
  /** @param {string | undefined} typed */
  const reword = (typed) => {
    rule.text = typed ?? rule.text;
    changed();
  };
  /** @type {Option[]} */
  const tests = [
    ["counterattack", t("Counterattack")],
    ["terror", t("Tank Terror")],
    ["banzai", t("Charging again")],
    ["morale", t("Platoon morale")],
  ];
  return h(
    "fieldset",
    { class: "stack" },
    fields(
      text(t("Name of the rule"), { name }, "name", rename, { maxlength: 64 }),
      button(t("Remove"), remove),
      text(t("What it says"), { text: rule.text }, "text", reword, { wide: true, rows: 2, maxlength: 2000 }),
      number(t("Hits on"), rule, "hit_score", changed, SCORE),
      number(t("Charge distance"), rule, "charge", changed, { min: 0 }),
      number(t("Tank Assault"), rule, "tank_assault", changed, { min: 0, max: 30, step: 1 }),
      number(t("Saves in an assault on"), rule, "assault_save", changed, SCORE),
      number(t("Hits to stop its charge"), rule, "hits_to_stop", changed, { min: 1, step: 1 }),
    ),
    ticks(t("Re-rolls"), rule, "re_roll", [["hit", t("Roll to Hit")], ...tests], changed),
    ticks(t("Passes without a die"), rule, "ignores", [...tests, ["crew", t("Bailed Out again")]], changed),
  );
}

/**
 * @param {Editor} editor
 * @param {() => unknown} changed
 */
export function houseRuleFields(editor, changed) {
  if (!editor.edition?.house_rules) return null;
  const { draft } = editor;
  const rules = draft.scenario.specials ?? {};
  const add = () => {
    const name = draft.freeName(t("rule"), Object.keys(rules).map((id) => ({ id })));
    draft.scenario.specials = { ...rules, [name]: { text: t("A rule of our own.") } };
    changed();
  };
  return [
    h("p", { class: "faint" }, t("Give a house rule to a platoon or a team under its special rules.")),
    Object.entries(rules).map(([name, rule]) => houseRule(editor, name, rule, changed)),
    button(t("Add a house rule"), add),
  ];
}
