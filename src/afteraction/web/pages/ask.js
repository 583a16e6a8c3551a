// The one-minute ruling, as a form for a phone.

import { newForms } from "../ask/forms.js";
import { button, h, present, put } from "../common/dom.js";
import { asProblem, call } from "../common/engine.js";
import { choice, fields, keepingFocus, whenIdle } from "../common/fields.js";
import { header } from "../common/header.js";
import { rulesName } from "../common/labels.js";
import { homeLink, switchLanguage } from "../common/navigation.js";
import { t } from "../common/translate.js";

/** @import { Option } from "../common/fields.js" */
/** @import { Askable } from "../engine.d.ts" */

/**
 * A number that the browser cannot read has the value of a blank, so it would be left out unnoticed.
 * @param {HTMLElement} form
 */
function checkNumbers(form) {
  const field = form.querySelector("input:invalid");
  if (!(field instanceof HTMLInputElement)) return;
  const limits = { field: field.labels?.[0].textContent, least: field.min, most: field.max };
  throw { message: t("{field}: give a whole number from {least} to {most}.", limits) };
}

// What has been entered outlasts the page's being drawn again, as in another language.
const formsUnder = newForms();
/** @type {{ rules: Askable, units: string } | undefined} */
let lastGame;
let kind = "allocate";

export async function open() {
  const form = h("section", { class: "card stack" });
  const answer = h("section", { class: "card stack answer decision", "aria-live": "polite" });
  /** @param {unknown} problem */
  const complain = (problem) => put(answer, h("p", { class: "alert ask" }, asProblem(problem).message));
  document.title = t("Get a ruling");
  put(
    document.body,
    header(switchLanguage, homeLink(), h("h1", {}, document.title)),
    h("main", { class: "sheet stack" }, form, answer),
  );

  /** @type {Askable[]} */
  let ruleSets;
  try {
    ruleSets = await call("questions", {});
    ruleSets = ruleSets.filter((one) => one.questions.length);
  } catch (problem) {
    complain(problem);
    return;
  }
  const { rules, revision } = lastGame?.rules ?? ruleSets[0];
  const chosen = present(ruleSets.find((one) => one.rules === rules && one.revision === revision));
  const game = { rules: chosen, units: lastGame?.units ?? "in" };
  lastGame = game;
  const forms = () => formsUnder({ ...game, changed });
  /** @param {string} name */
  const isAnswered = (name) => [...game.rules.questions, ...game.rules.steps_not_played].includes(name);
  let asked = 0;
  /** While it is set, a field shows something other than the facts. */
  let typing = false;

  /** An answer is for the facts as they were, and so is any that is still on its way. */
  function withdraw() {
    put(answer);
    return ++asked;
  }

  async function reply() {
    const number = withdraw();
    const { rules, revision, questions } = game.rules;
    try {
      if (!isAnswered(kind)) throw { message: t("{rules} has no such step.", { rules: rulesName(rules) }) };
      checkNumbers(form);
      const facts = questions.includes(kind) ? forms()[kind].facts({ ...game, changed }) : {};
      const body = { ...facts, rules, revision, units: game.units };
      const { lines, legal } = await call("ask", { kind, facts: body });
      const cited = lines.indexOf("");
      if (number === asked) {
        put(
          answer,
          h("p", { class: legal ? "task" : "task breach" }, lines[0]),
          cited > 1 && h("p", {}, lines.slice(1, cited).join("\n")),
          lines.slice(cited + 1).map((line) => h("p", { class: "faint" }, line)),
        );
      }
    } catch (problem) {
      if (number === asked) complain(problem);
    }
  }

  /** @param {string} name */
  function tab(name) {
    const choose = () => {
      kind = name;
      if (!isAnswered(name)) {
        game.rules = present(ruleSets.find((one) => one.questions.includes(name)));
      }
      changed();
    };
    return button(forms()[name].title(), choose, { "aria-pressed": String(name === kind) });
  }

  function draw() {
    /** @type {Option[]} */
    const choices = ruleSets.map((one) => {
      const { rules, revision } = one;
      return [one, t("{rules}, revision {revision}", { rules: rulesName(rules), revision })];
    });
    keepingFocus(form, () =>
      put(
        form,
        h("div", { class: "row" }, Object.keys(forms()).map(tab)),
        fields(
          choice(t("Rules"), game, "rules", choices, changed, { wide: true }),
          choice(t("Units"), game, "units", [["in", t("Inches")], ["cm", t("Centimetres")]], changed),
        ),
        game.rules.questions.includes(kind) && forms()[kind].draw({ ...game, changed }),
      ));
  }

  function changed() {
    typing = false;
    withdraw();
    whenIdle(() => {
      if (typing) return;
      draw();
      reply();
    });
  }

  form.addEventListener("input", () => {
    typing = true;
    withdraw();
  });
  // A field that is typed back to what it held is left without a change, and its answer must still return.
  form.addEventListener("focusout", () => {
    if (typing) whenIdle(() => typing || reply());
    typing = false;
  });
  changed();
}
