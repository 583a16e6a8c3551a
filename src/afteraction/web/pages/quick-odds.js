// The odds of an assault from a line of text for each side, as a form for a phone.

import { button, h, put } from "../common/dom.js";
import { asProblem, call } from "../common/engine.js";
import { choice, fields, text } from "../common/fields.js";
import { header } from "../common/header.js";
import { rulesName } from "../common/labels.js";
import { homeLink, switchLanguage } from "../common/navigation.js";
import { section, settling, stillSettling, Stoppable } from "../common/odds.js";
import { t } from "../common/translate.js";

/** @import { Effort } from "../common/odds.js" */
/** @import { QuickOddsReport, Terms } from "../engine.d.ts" */

/**
 * The engine names a field by its key, which the form does not show.
 * @param {unknown} problem
 */
function refusal(problem) {
  /** @type {Record<string, string>} */
  const labels = { attacker: t("Who attacks"), defender: t("Who defends"), gap: t("How far apart") };
  const message = asProblem(problem).message.replace(/^(attacker|defender|gap)(?=[:,])/, (key) => labels[key]);
  return h("p", { class: "alert", role: "alert" }, message);
}

/** It outlasts the page's being drawn again, as in another language. */
const query = {
  attacker: "7 Confident Veteran Rifle/MG, 2 Bazooka",
  defender: "6 Confident Trained Rifle, 1 HMG",
  gap: '2"',
  rules: "",
};

/** @param {Terms} terms */
function asking({ rule_sets: ruleSets }) {
  query.rules ||= ruleSets[0];
  const answer = h("section", { class: "card stack odds", "aria-live": "polite", hidden: true });
  const work = new Stoppable();
  let asked = 0;

  // Figures are never left beside forces that they are not for.
  function forget() {
    asked++;
    answer.hidden = true;
  }

  /** @param {Event} event */
  async function workOut(event) {
    event.preventDefault();
    const number = ++asked;
    const signal = work.begin();
    const progress = h(
      "div",
      { class: "stack" },
      h("p", { role: "status" }, t("Working out the odds…")),
      work.button(),
    );
    answer.hidden = false;
    put(answer, progress);
    /** @type {(effort: Effort) => Promise<QuickOddsReport>} */
    const ask = (effort) => call("quick_odds", { ...query, ...effort }, { signal });
    try {
      for await (const { report, more } of settling(ask)) {
        if (number !== asked) return;
        const lines = [...report.understood, ...report.warnings].map((line) => h("p", {}, line));
        put(answer, lines, more && put(progress, stillSettling(), work.button()), report.sections?.map(section));
      }
    } catch (problem) {
      if (signal.aborted) put(progress, h("p", { role: "status" }, t("Stopped.")));
      else if (number === asked) put(answer, refusal(problem));
    }
  }

  const form = h(
    "form",
    { class: "card stack", onsubmit: workOut, oninput: forget },
    h("p", { class: "faint" }, t("Give numbers, ratings and teams in English, as the army books do.")),
    fields(
      text(t("Who attacks"), query, "attacker", null, { wide: true, required: true, rows: 2 }),
      text(t("Who defends"), query, "defender", null, { wide: true, required: true, rows: 2 }),
      text(t("How far apart"), query, "gap"),
      choice(t("Rules"), query, "rules", ruleSets.map((name) => [name, rulesName(name)])),
    ),
    h("button", { type: "submit", class: "main" }, t("Work out the odds")),
  );
  return [form, answer];
}

export async function open() {
  const sheet = h("main", { class: "sheet stack" });
  document.title = t("Quick odds");
  put(document.body, header(switchLanguage, homeLink(), h("h1", {}, document.title)), sheet);
  try {
    put(sheet, asking(await call("terms", {})));
  } catch (problem) {
    put(sheet, refusal(problem), button(t("Try again"), open));
  }
}
