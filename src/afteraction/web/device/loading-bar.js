// A strip at the foot of the window, while the engine loads or if it cannot.

import { button, h, put } from "../common/dom.js";
import { t } from "../common/translate.js";
import { worded } from "./causes.js";

/** @import { Said } from "./engine-worker.js" */

export class LoadingBar {
  #words = h("span", { id: "loading" });
  #progress = h("progress", { "aria-labelledby": "loading" });
  #element = h("div", { class: "loading", hidden: true });

  constructor() {
    // Outside the body, which each page fills afresh.
    document.documentElement.append(this.#element);
  }

  /** @param {Said} said */
  show({ downloaded = 0, ready, broken }) {
    this.#element.hidden = Boolean(ready);
    if (broken) {
      const message = h("span", { role: "alert" }, worded(broken).message);
      return void put(this.#element, message, button(t("Try again"), () => location.reload()));
    }
    if (!this.#element.contains(this.#progress)) put(this.#element, this.#words, this.#progress);
    put(this.#words, downloaded < 1 ? t("Loading the engine…") : t("Starting the engine…"));
    if (downloaded < 1) this.#progress.value = downloaded;
    else this.#progress.removeAttribute("value");
  }
}
