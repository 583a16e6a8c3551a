// Odds, on request: they cost the server some seconds. The engine words every row.

import { button, h, present, put } from "./dom.js";
import { keepingFocus } from "./fields.js";
import { t } from "./translate.js";

/** @import { OddsReport, Problem, Row, Section } from "../engine.d.ts" */

export const RUNS = 1000;
const KEPT = 50;

/** @param {Row} figures */
function row([name, figure, share, detail]) {
  const filled = h("span");
  filled.style.width = `${100 * (share ?? 0)}%`;
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, name, detail && h("span", { class: "faint" }, detail)),
    h("td", { class: "figure" }, figure),
    h("td", {}, share !== null && h("div", { class: "bar", "aria-hidden": "true" }, filled)),
  );
}

/** @param {Section} part */
export const section = ([heading, rows, note]) => [
  h("table", {}, h("caption", {}, heading), h("tbody", {}, rows.map(row))),
  note && h("p", { class: "faint" }, note),
];

export class Odds {
  element = h("div", { class: "stack odds", tabindex: -1 });
  /**
   * By key: null while it is worked out, and then the answer or the problem.
   * @type {Map<string, Partial<OddsReport & Problem> | null>}
   */
  #known = new Map();
  #key = "";
  /** @type {(() => Promise<OddsReport>) | null} */
  #ask = null;

  /**
   * `key` tells one table from another, so that figures are never shown for the wrong one. `ask` fetches them.
   * @param {string} key
   * @param {() => Promise<OddsReport>} ask
   */
  about(key, ask) {
    this.#ask = ask;
    if (key === this.#key) return;
    this.#key = key;
    this.#draw();
  }

  async #workOut() {
    const key = this.#key;
    if (this.#known.size >= KEPT) this.#known.delete(present(this.#known.keys().next().value));
    this.#known.set(key, null);
    this.#draw();
    this.#known.set(key, await present(this.#ask)().catch((problem) => problem));
    this.#draw();
  }

  #draw() {
    const known = this.#known.get(this.#key);
    const parts = known === null ? h("p", { role: "status" }, t("Working out the odds…")) : [
      known?.message && h("p", { class: "alert", role: "alert" }, known.message),
      known?.sections?.map(section) ?? button(t("Work out the odds"), () => this.#workOut()),
    ];
    keepingFocus(this.element, () => put(this.element, parts), () => this.element);
  }
}
