// Ask for a rectangle on a photo: its four corners, and its real size.

import { button, h, put } from "../common/dom.js";
import { fields, number } from "../common/fields.js";
import { t } from "../common/translate.js";
import { CornerPicker } from "./corner-picker.js";
import { isConvex } from "./perspective.js";

/** @import { Draft } from "./draft.js" */
/** @import { Point } from "../viewer/board.js" */

/** @typedef {{ corners: Point[], across: number, deep: number }} Rectangle In pixels, and in millimetres. */

/**
 * @param {{ width: number, height: number }} photo
 * @param {Draft} draft
 * @returns {Rectangle}
 */
export function firstGuess({ width, height }, { scenario, unit }) {
  const [across, deep] = scenario.units === "cm" ? [60, 45] : [24, 18];
  /** @type {Point[]} */
  const corners = [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]].map(([x, y]) => [x * width, y * height]);
  return { corners, across: across * unit, deep: deep * unit };
}

/**
 * Resolves to null if it is cancelled.
 * @param {string} href
 * @param {{ width: number, height: number }} photo
 * @param {Rectangle} guess
 * @param {Draft} draft
 * @returns {Promise<Rectangle | null>}
 */
export async function askForRectangle(href, photo, guess, draft) {
  const corners = [...guess.corners];
  const [across, deep] = draft.place([guess.across, -guess.deep]);
  const size = { across, deep };
  const units = draft.scenario.units === "cm" ? t("Centimetres") : t("Inches");
  const alert = h("p", { class: "alert", role: "alert" });
  const range = { min: 1, max: 500, required: true };
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    if (isConvex(corners)) return;
    event.preventDefault();
    put(alert, t("The corners must go clockwise, without crossing."));
  };
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": t("Trace a photo") },
    h(
      "form",
      { class: "stack", method: "dialog", onsubmit },
      h(
        "p",
        {},
        t("Drag the numbers onto the corners of any rectangle on the table whose size you know: 1 far left, then clockwise."),
      ),
      new CornerPicker(href, photo, corners).element,
      alert,
      fields(
        number(`1 – 2 (${units})`, size, "across", null, range),
        number(`2 – 3 (${units})`, size, "deep", null, range),
        h(
          "div",
          { class: "row" },
          h("button", { class: "main", value: "use" }, t("Use the photo")),
          button(t("Cancel"), () => dialog.close()),
        ),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed));
  dialog.remove();
  return dialog.returnValue === "use"
    ? { corners, across: size.across * draft.unit, deep: size.deep * draft.unit }
    : null;
}
