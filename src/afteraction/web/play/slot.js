// A place in a panel that is built again only when what it shows has changed.

import { h, put } from "../common/dom.js";

/** @import { Child } from "../common/dom.js" */

/** Building it afresh would lose what was typed in it, the focus, and a tap that had begun. */
export class Slot {
  element = h("div", { class: "stack slot" });
  /** @type {string | undefined} */
  #shown = undefined;

  /**
   * With no `data`, it is empty.
   * @template Data
   * @param {Data | null | undefined | false} data
   * @param {(data: Data) => Child} build
   */
  show(data, build) {
    const shown = JSON.stringify(data);
    if (shown === this.#shown) return;
    this.#shown = shown;
    put(this.element, data ? build(data) : null);
  }
}

/**
 * Leaves an element alone if it says that already.
 * @param {HTMLElement} element
 * @param {string} words
 */
export function reword(element, words) {
  if (element.textContent !== words) element.textContent = words;
  element.hidden = !words;
}
