// Forms for the table's own dice: by their faces, or by what came of them where the faces are forgotten.

import { button, h, targetOf } from "../common/dom.js";
import { choice, fields, number } from "../common/fields.js";
import { t } from "../common/translate.js";
import { pips } from "../viewer/dice.js";

/** @import { Option } from "../common/fields.js" */
/** @import { Due, PendingView } from "../engine.d.ts" */
/** @import { Player } from "./player.js" */

/**
 * @param {Player} player
 * @param {PendingView} mine
 */
export function diceForm(player, mine) {
  const due = mine.dice;
  const { rollers } = player.showing;
  const written = () => player.faces.filter(Boolean).join(" ");
  const oninput = () => {
    player.faces = (field.value.match(/\d/g) ?? []).map(Number);
    for (const radio of form.querySelectorAll("input")) {
      if (radio.type !== "radio") continue;
      radio.checked = player.faces[Number(radio.dataset.die)] === Number(radio.value);
    }
  };
  const label = t("The table's dice, in order");
  const pattern = `[ ,]*([1-6][ ,]*){${due.length}}`;
  const field = h("input", {
    "aria-label": label,
    placeholder: label,
    inputmode: "numeric",
    autocomplete: "off",
    pattern,
    title: t("One number from 1 to 6 for each die"),
    value: written(),
    oninput,
  });
  /**
   * @param {number} index
   * @param {number} value
   */
  const face = (index, value) => {
    const onchange = () => {
      player.faces[index] = value;
      field.value = written();
    };
    const checked = player.faces[index] === value;
    return h(
      "label",
      {},
      h("input", { type: "radio", name: `die${index}`, "data-die": index, value, required: true, checked, onchange }),
      pips(value),
    );
  };
  /**
   * @param {Due} due
   * @param {number} index
   */
  const die = ({ needs, weapon }, index) =>
    h(
      "div",
      { class: "faces", role: "radiogroup", "aria-label": rollers[index] },
      h(
        "span",
        {},
        rollers[index],
        " ",
        h("span", { class: "faint" }, needs <= 6 && `${Math.max(1, needs)}+ `, weapon),
      ),
      [1, 2, 3, 4, 5, 6].map((value) => face(index, value)),
    );
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    player.send({ type: "roll", dice: due.map((_, index) => ({ face: player.faces[index] })) });
  };
  const form = h(
    "form",
    { class: "stack", onsubmit },
    field,
    h("div", { class: "stack tray" }, due.map(die)),
    h("button", {}, t("Use the table's dice")),
  );
  return form;
}

/**
 * What a count is of, and the results that one die can have, a failure first.
 * @param {PendingView["purpose"]} purpose
 * @returns {{ question: string, results: Option[] }}
 */
function wording(purpose) {
  if (purpose === "hit" || purpose === "second-hit" || purpose === "fire") {
    return { question: t("How many hit"), results: [["miss", t("Miss")], ["hit", t("Hit")]] };
  }
  if (purpose === "save" || purpose === "save-again" || purpose === "passenger") {
    return { question: t("How many saved"), results: [["destroyed", t("Not saved")], ["saved", t("Saved")]] };
  }
  return { question: t("How many passed"), results: [["fail", t("Failed")], ["pass", t("Passed")]] };
}

/**
 * For when the engine says that it matters which dice those were.
 * @param {Player} player
 * @param {PendingView} mine
 */
function resultOfEach(player, mine) {
  const { remembered } = player;
  const { results } = wording(mine.purpose);
  const given = (remembered.results ??= mine.dice.map(() => ({ face: /** @type {"fail"} */ (results[0][0]) })));
  /**
   * @param {Due} due
   * @param {number} index
   */
  const one = ({ weapon, save }, index) => {
    /** @type {Option[]} */
    const offered = save ? [...results, ["bailed", t("Equalled")]] : results;
    return choice([player.showing.rollers[index], weapon].filter(Boolean).join(", "), given[index], "face", offered);
  };
  return [
    h("p", { class: "faint" }, t("Or say what came of each die.")),
    fields(mine.dice.map(one)),
    button(t("Use these results"), () => player.send({ type: "roll", dice: given })),
  ];
}

/**
 * @param {Player} player
 * @param {PendingView} mine
 */
export function countForm(player, mine) {
  const { remembered, refusal } = player;
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    player.send({ type: "roll", count: { number: remembered.count ?? 0, result: "pass" } });
  };
  const limits = { min: 0, max: mine.dice.length, step: 1, required: true, inputmode: "numeric" };
  const countRefused = typeof refusal?.order === "object" && "count" in refusal.order;
  return h(
    "details",
    { open: player.countOpen, ontoggle: (event) => (player.countOpen = targetOf(event).hasAttribute("open")) },
    h("summary", {}, t("The faces are forgotten")),
    h(
      "div",
      { class: "stack" },
      h(
        "form",
        { class: "fields", onsubmit },
        number(wording(mine.purpose).question, remembered, "count", null, limits),
        h("button", {}, t("Use the count")),
      ),
      (countRefused || remembered.results) && resultOfEach(player, mine),
    ),
  );
}
