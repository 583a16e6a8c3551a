// The editor's fields for the scores of a platoon or a team.

import { choice } from "../common/fields.js";
import { motivations, skills } from "../common/labels.js";
import { t } from "../common/translate.js";

/** @import { Option } from "../common/fields.js" */
/** @import { Editor } from "./editor.js" */
/** @import { PlatoonForm, TeamForm } from "../engine.d.ts" */

const CAREFUL = 4;

/**
 * @param {Record<number, string>} [words]
 * @returns {Option[]}
 */
const scores = (words = {}) => [1, 2, 3, 4, 5, 6].map((score) => [score, `${score}+ ${words[score] ?? ""}`.trim()]);

/**
 * Give a platoon an Is Hit On, if it has none and its rules need one.
 * @param {PlatoonForm} platoon
 * @param {string[]} notPlayed
 */
export function giveHitOn(platoon, notPlayed) {
  if (!notPlayed.includes("hit_on")) platoon.hit_on ??= CAREFUL;
}

/**
 * @param {Editor} editor
 * @param {PlatoonForm | TeamForm} holder
 * @param {() => unknown} changed
 */
export function ratingFields(editor, holder, changed) {
  const isPlatoon = "teams" in holder;
  /** @type {Option[]} */
  const inherited = isPlatoon ? [] : [[undefined, t("As its platoon")]];
  const others = editor.edition?.any_score ? scores() : [];
  const hitOn = scores({ 2: t("Reckless"), 3: t("Aggressive"), 4: t("Careful") });
  // A platoon may leave its Is Hit On to its teams.
  if (isPlatoon && !holder.hit_on) hitOn.unshift([undefined, t("As its teams")]);
  /**
   * @param {string} label
   * @param {"assault" | "counterattack" | "remount"} key
   * @param {string} usual
   */
  const special = (label, key, usual) =>
    editor.plays(key) && choice(label, holder, key, [inherited[0] ?? [undefined, usual], ...scores()], changed);
  return [
    choice(t("Skill"), holder, "skill", [...inherited, ...skills(), ...others], changed),
    choice(t("Motivation"), holder, "motivation", [...inherited, ...motivations(), ...others], changed),
    editor.plays("hit_on") && choice(t("Is Hit On"), holder, "hit_on", [...inherited, ...hitOn], changed),
    special(t("Assault score"), "assault", t("As its Skill")),
    isPlatoon && special(t("Counterattack"), "counterattack", t("As its Motivation")),
    special(t("Remount"), "remount", t("As its Motivation")),
  ];
}

/**
 * @param {Editor} editor
 * @param {string} label
 * @param {TeamForm} team
 * @param {"save" | "cross"} key
 * @param {() => unknown} changed
 */
export const scoreField = (editor, label, team, key, changed) =>
  editor.plays(key) && choice(label, team, key, [[undefined, t("Usual")], ...scores()], changed);
