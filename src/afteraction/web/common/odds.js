// Odds, on request: they cost the server some seconds. The engine words every row.

import { button, h, present, put } from "./dom.js";
import { asProblem } from "./engine.js";
import { keepingFocus } from "./fields.js";
import { t } from "./translate.js";

/** @import { OddsReport, Problem, Row, Section } from "../engine.d.ts" */

const WITHIN = [10, 4, 2]; // percentage points
const SECONDS = 20;
const KEPT = 50;

/** @typedef {{ within: number, seconds: number }} Effort */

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

/**
 * In points: how far any chance to win may be from its figure.
 * @param {OddsReport} report
 */
function margin({ win, win_interval: ranges }) {
  const margins = Object.entries(ranges).flatMap(([side, [low, high]]) => [win[side] - low, high - win[side]]);
  return 100 * Math.max(...margins);
}

/**
 * Ever closer figures, each with whether closer ones follow. The next are asked for only when they are wanted.
 * @template {OddsReport} Report
 * @param {(effort: Effort) => Promise<Report>} ask
 */
export async function* settling(ask) {
  /** @type {number | undefined} */
  let within = WITHIN[0];
  while (within) {
    /** @type {Report} */
    const report = await ask({ within, seconds: SECONDS });
    const reached = margin(report);
    /** @type {boolean} */
    const outOfTime = reached > within;
    within = outOfTime ? undefined : WITHIN.find((points) => points < reached);
    yield { report, more: Boolean(within) };
  }
}

export const stillSettling = () => h("p", { class: "faint", role: "status" }, t("The figures are still settling…"));

export class Odds {
  element = h("div", { class: "stack odds", tabindex: -1 });
  /**
   * By key, what has come so far. `more` is set while closer figures could be had.
   * @type {Map<string, { report?: OddsReport, problem?: Partial<Problem>, more: boolean, working: boolean }>}
   */
  #known = new Map();
  #key = "";
  /** @type {((effort: Effort) => Promise<OddsReport>) | null} */
  #ask = null;

  /**
   * `key` tells one table from another, so that figures are never shown for the wrong one. `ask` fetches them.
   * @param {string} key
   * @param {(effort: Effort) => Promise<OddsReport>} ask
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
    this.#known.set(key, { more: true, working: true });
    this.#draw();
    /** @type {OddsReport | undefined} */
    let latest;
    try {
      for await (const { report, more } of settling(present(this.#ask))) {
        latest = report;
        const working = more && key === this.#key;
        this.#known.set(key, { report, more, working });
        this.#draw();
        if (!working) break;
      }
    } catch (problem) {
      this.#known.set(key, { report: latest, problem: asProblem(problem), more: true, working: false });
      this.#draw();
    }
  }

  #draw() {
    const { report, problem, more, working } = this.#known.get(this.#key) ?? { more: true };
    const parts = [
      problem?.message && h("p", { class: "alert", role: "alert" }, problem.message),
      working && (report ? stillSettling() : h("p", { role: "status" }, t("Working out the odds…"))),
      more && !working && button(t("Work out the odds"), () => this.#workOut()),
      report?.sections?.map(section),
    ];
    keepingFocus(this.element, () => put(this.element, parts), () => this.element);
  }
}
