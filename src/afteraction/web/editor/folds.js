// Parts of the editor's form that fold away, and stay as they were left when the form is drawn again.

import { h } from "../common/dom.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Editor } from "./editor.js" */

/**
 * Read from the page, since a toggle event may come only after the form has been drawn again.
 * @param {Editor} editor
 * @param {Element} within
 */
export function noteFolds(editor, within) {
  for (const shown of within.querySelectorAll("details")) {
    if (shown.dataset.card) editor.settings.open[shown.dataset.card] = shown.open;
  }
}

/**
 * @param {Editor} editor
 * @param {string} name
 * @param {Child} title
 * @param {Child} body
 * @param {{ unfolded?: boolean, style?: string }} [options]
 */
export const fold = (editor, name, title, body, { unfolded = false, style = "fold" } = {}) =>
  h(
    "details",
    { class: style, "data-card": name, open: editor.settings.open[name] ?? unfolded },
    h("summary", {}, title),
    h("div", { class: "stack" }, body),
  );
