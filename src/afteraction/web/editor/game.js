// The editor's fields for the game as a whole: its rules, their options, and the dice.

import { present } from "../common/dom.js";
import { host } from "../common/engine.js";
import { choice, fields, number, text, tick, ticks } from "../common/fields.js";
import { named, rulesName } from "../common/labels.js";
import { t } from "../common/translate.js";
import { fold } from "./folds.js";

/** @import { Option } from "../common/fields.js" */
/** @import { Editor } from "./editor.js" */
/** @import { OptionsForm, ScenarioForm } from "../engine.d.ts" */

/** @returns {Option[]} */
function kindsOfDice() {
  /** @type {Option[]} */
  const anywhere = [["table", t("Typed or drawn")], ["seeded", t("From a seed")]];
  return host().alone ? anywhere : [...anywhere, ["sealed", t("Sealed")]];
}

/**
 * @param {Editor} editor
 * @param {() => unknown} changed
 */
export function gameFields(editor, changed) {
  const { draft } = editor;
  const { scenario } = draft;
  /** @param {ScenarioForm["units"]} units */
  const setUnits = (units) => {
    draft.setUnits(units);
    editor.attempt(() => editor.refresh({ fit: true }));
  };
  const wanted = { rules: editor.edition?.rules, revision: editor.edition?.revision };
  const setRules = () => editor.edit(() => editor.setRules(wanted.rules, wanted.revision));
  const revisions = editor.terms.editions.filter(({ rules }) => rules === wanted.rules);
  const meta = (scenario.meta ??= {});
  const general = fields(
    text(t("Title"), scenario, "title", changed, { wide: true }),
    choice(t("Rules"), wanted, "rules", editor.terms.rule_sets.map((name) => [name, rulesName(name)]), setRules),
    choice(t("Revision"), wanted, "revision", revisions.map(({ revision }) => [revision, String(revision)]), setRules),
    choice(t("Attacker"), scenario, "attacker", named(scenario.platoons), changed),
    choice(t("Units"), { units: scenario.units }, "units", [["in", t("Inches")], ["cm", t("Centimetres")]], setUnits),
    number(t("Tolerance, mm"), scenario.options ??= {}, "tolerance", changed, { min: 0, max: 20, placeholder: 0.5 }),
    choice(t("Dice"), draft, "dice", kindsOfDice(), changed),
    draft.dice === "seeded" && text(t("Seed"), draft, "seed", changed),
    !host().alone && text(t("Name of the table"), meta, "table", changed),
    Object.keys(meta).filter((key) => key !== "table").map((key) => text(key, meta, key, changed)),
    tick(t("Positions are assumed"), scenario, "laid_out", changed),
  );
  const optional = Boolean(editor.edition?.groups.length);
  return [
    general,
    optional && fold(editor, "groups", t("Rules in play"), groups(editor, changed)),
    fold(editor, "options", t("Options"), optionFields(editor, changed)),
  ];
}

/**
 * A group of rules is in play unless the scenario turns it off.
 * @param {Editor} editor
 * @param {() => unknown} changed
 */
function groups(editor, changed) {
  const options = present(editor.draft.scenario.options);
  const names = present(editor.edition).groups;
  /** @param {string[]} [on] */
  const set = (on = []) => {
    for (const name of names) {
      if (on.includes(name)) Reflect.deleteProperty(options, name);
      else Reflect.set(options, name, false);
    }
    changed();
  };
  const now = { groups: names.filter((name) => Reflect.get(options, name) !== false) };
  const placeholder = editor.draft.scenario.units === "cm" ? 10 : 4;
  return [
    ticks(t("Rules in play"), now, "groups", names.map((name) => [name, editor.terms.groups[name]]), set),
    editor.has("breakthrough") &&
    number(t("Breakthrough range"), options, "breakthrough_range", changed, { min: 0, placeholder }),
  ];
}

/**
 * @param {Editor} editor
 * @param {() => unknown} changed
 */
function optionFields(editor, changed) {
  const options = present(editor.draft.scenario.options);
  /** @param {string} key */
  const played = (key) => !editor.edition?.options_not_played.includes(key);
  /**
   * @param {string} label
   * @param {keyof OptionsForm} key
   */
  const length = (label, key) =>
    played(key) && number(label, options, key, changed, { min: 0, placeholder: t("Usual") });
  /**
   * @param {string} label
   * @param {keyof OptionsForm} key
   * @param {Option[]} ways
   */
  const way = (label, key, ways) =>
    played(key) && choice(label, options, key, [[undefined, t("As usual")], ...ways], changed);
  return fields(
    length(t("Slack in measuring"), "slack"),
    length(t("Defending range"), "defending_range"),
    length(t("Distance to break off"), "break_off_clearance"),
    length(t("Move to consolidate"), "consolidate_move"),
    way(t("A hit goes near"), "hit_reach", [["scorer", t("The team that scored it")], [
      "any",
      t("Any team that rolled"),
    ]]),
    way(t("After a failed Firepower test"), "failed_firepower", [["none", t("No effect")], [
      "bailed",
      t("Bailed Out"),
    ]]),
    way(t("Undo over dice"), "undo_dice", [["ruling", t("Needs a ruling")], ["free", t("Is free")]]),
  );
}
