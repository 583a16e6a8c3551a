// The field that is being typed in. What it holds reaches the draft only when it is left.

import { targetOf } from "../common/dom.js";

/** @type {Element | null} */
let field = null;

/** @param {Element} element */
export const takesText = (element) =>
  element.matches("textarea, input:not([type=checkbox], [type=radio], [type=file])");

document.addEventListener("input", (event) => (field = takesText(targetOf(event)) ? targetOf(event) : null), true);
for (const end of ["change", "focusout"]) document.addEventListener(end, () => (field = null), true);

/** @param {Element} element */
export const isTypingIn = (element) => element.contains(field);

/** For what may happen with the field still in focus: a touch on the table or a button, or leaving the page. */
export const finishTyping = () => field?.dispatchEvent(new Event("change"));
