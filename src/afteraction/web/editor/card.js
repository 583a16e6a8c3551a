// One card of the editor's column. It stays on the page, and its fields are never replaced under a person's typing.

import { h, put } from "../common/dom.js";
import { keepingFocus, whenIdle } from "../common/fields.js";
import { fold, noteFolds } from "./folds.js";
import { isTypingIn } from "./typing.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Editor } from "./editor.js" */

export class Card {
  #editor;
  #title;
  #content;
  #heading = h("span");
  #body = h("div", { class: "stack", onfocusout: () => this.#overdue && whenIdle(() => this.draw()) });
  #overdue = false;

  /**
   * A card with no content is hidden. Content that is one element of its own is left in place.
   * @param {Editor} editor
   * @param {string} name
   * @param {string | (() => string)} title
   * @param {(editor: Editor, changed: () => unknown) => Child} content
   * @param {{ unfolded?: boolean }} [options]
   */
  constructor(editor, name, title, content, options) {
    this.#editor = editor;
    this.#title = title;
    this.#content = content;
    this.element = fold(editor, name, this.#heading, this.#body, { ...options, style: "card" });
    this.element.hidden = true;
  }

  draw() {
    this.#overdue = isTypingIn(this.#body);
    if (this.#overdue) return;
    noteFolds(this.#editor, this.element);
    const content = this.#content(this.#editor, () => this.#editor.changed());
    if (!content) this.#handOnFocus();
    else put(this.#heading, typeof this.#title === "string" ? this.#title : this.#title());
    this.element.hidden = !content;
    if (content !== this.#body.firstChild) keepingFocus(this.#body, () => put(this.#body, content));
  }

  #handOnFocus() {
    if (!this.element.contains(document.activeElement)) return;
    this.element.nextElementSibling?.querySelector("summary")?.focus({ preventScroll: true });
  }
}
