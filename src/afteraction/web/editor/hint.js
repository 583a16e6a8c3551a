// The line under the editor's table: what a touch will do now, and the buttons that end a drawing.

import { button, h, put } from "../common/dom.js";
import { nameOf } from "../common/labels.js";
import { t } from "../common/translate.js";
import { isEnough } from "./sketch.js";

/** @import { Editor } from "./editor.js" */

export class Hint {
  /** From the selected team to the enemy, as the engine words them. */
  distances = "";
  #editor;
  #words = h("p", { class: "faint", "aria-live": "polite" });
  #finish = button(t("Finish"), () => this.#end({ keep: true }), { class: "main" });
  #cancel = button(t("Cancel"), () => this.#end({ keep: false }));
  element = h("div", { class: "hint tool" }, this.#words, this.#finish, this.#cancel);

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.draw();
  }

  draw() {
    const { draft: { sketch }, laying } = this.#editor;
    const words = this.#wording();
    if (this.#words.textContent !== words) put(this.#words, words);
    this.#finish.hidden = !sketch;
    this.#finish.disabled = !(sketch && isEnough(sketch));
    this.#cancel.hidden = !sketch && !laying.platoon;
  }

  #wording() {
    const { draft: { sketch }, laying: { platoon } } = this.#editor;
    if (platoon) return t("Drag a line from the first team of {name} to the last.", { name: nameOf(platoon) });
    if (sketch?.kind === "opening") return t("Tap the two ends of the door or window.");
    if (sketch) return t("Tap each corner on the table, or type it.");
    return this.distances || t("Drag a team to move it, and its handle to turn it. By keyboard: the arrows, Q and E.");
  }

  /** @param {{ keep: boolean }} sketch */
  #end({ keep }) {
    const { draft, laying } = this.#editor;
    if (keep) draft.finishSketch();
    draft.sketch = null;
    laying.stop();
    this.#editor.changed();
  }
}
