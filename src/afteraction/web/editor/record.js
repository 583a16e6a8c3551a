// The record: moves that were already played, which Start plays before anyone else may move.

import { button, h, put, row, targetOf } from "../common/dom.js";
import { text } from "../common/fields.js";
import { t } from "../common/translate.js";

/** @import { Editor } from "./editor.js" */

const LEAST_LINES = 3;

/**
 * @param {Editor} editor
 * @param {string | undefined} moves
 */
function setRecord(editor, moves) {
  editor.draft.scenario.record = moves ? { moves } : undefined;
  editor.changed();
}

/**
 * Its lines are numbered, since a refusal names one.
 * @param {Editor} editor
 */
export function recordFields(editor) {
  const moves = editor.draft.scenario.record?.moves ?? "";
  const numbers = h("pre", { "aria-hidden": "true" });
  /** @param {string} typed */
  const count = (typed) => {
    const length = Math.max(typed.split("\n").length, LEAST_LINES);
    put(numbers, Array.from({ length }, (_, index) => `${index + 1}\n`));
    field.querySelector("textarea")?.setAttribute("rows", String(length + 1));
  };
  const field = text(
    t("Moves already played, one to a line"),
    { moves },
    "moves",
    (typed) => setRecord(editor, typed),
    {
      rows: LEAST_LINES,
      wide: true,
      wrap: "off",
      oninput: (event) => count(/** @type {HTMLTextAreaElement} */ (targetOf(event)).value),
    },
  );
  field.classList.add("numbered");
  field.replaceChildren(h("span", {}, field.firstChild), numbers, ...field.children);
  count(moves);
  return field;
}

/**
 * For beside the Start button, when there is a record.
 * @param {Editor} editor
 */
export function recordNotice(editor) {
  const lines = editor.draft.scenario.record?.moves?.split("\n") ?? [];
  const count = lines.filter((line) => /^\s*[^\s#]/.test(line)).length;
  const show = () => {
    const card = editor.side.querySelector("[data-card=record]");
    card?.setAttribute("open", "");
    card?.querySelector("summary")?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "start" });
  };
  return count > 0 && [
    h("p", {}, t("Moves in the record: {count}. The assault will start with them played.", { count })),
    row(button(t("Show the record"), show), button(t("Drop the record"), () => setRecord(editor, undefined))),
  ];
}
