// Odds, on request: they take some seconds, and can be stopped. The engine words every row.

import { button, h, present, put } from "./dom.js";
import { asProblem } from "./engine.js";
import { keepingFocus } from "./fields.js";
import { whenLeft } from "./page.js";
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

/** Long work that a person can stop. It stops too when other work begins, or the page is left. */
export class Stoppable {
  #work = new AbortController();

  constructor() {
    whenLeft(() => this.stop());
  }

  begin() {
    this.stop();
    this.#work = new AbortController();
    return this.#work.signal;
  }

  stop() {
    this.#work.abort();
  }

  button() {
    return button(t("Stop"), () => this.stop());
  }
}

/** @typedef {(effort: Effort, signal: AbortSignal) => Promise<OddsReport>} AskOdds */

export class Odds {
  element = h("div", { class: "stack odds", tabindex: -1 });
  /**
   * By key, what has come so far. `more` is set while closer figures could be had.
   * @type {Map<string, { report?: OddsReport, problem?: Partial<Problem>, more: boolean, working: boolean }>}
   */
  #known = new Map();
  #key = "";
  /** @type {AskOdds | null} */
  #ask = null;
  #work = new Stoppable();

  /**
   * `key` tells one table from another, so that figures are never shown for the wrong one. `ask` fetches them.
   * @param {string} key
   * @param {AskOdds} ask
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
    const ask = present(this.#ask);
    const signal = this.#work.begin();
    /** @type {OddsReport | undefined} */
    let latest;
    try {
      for await (const { report, more } of settling((effort) => ask(effort, signal))) {
        latest = report;
        const working = more && key === this.#key;
        this.#known.set(key, { report, more, working });
        this.#draw();
        if (!working) break;
      }
    } catch (caught) {
      const problem = signal.aborted ? undefined : asProblem(caught);
      this.#known.set(key, { report: latest, problem, more: true, working: false });
      this.#draw();
    }
  }

  #draw() {
    const { report, problem, more, working } = this.#known.get(this.#key) ?? { more: true };
    const parts = [
      problem?.message && h("p", { class: "alert", role: "alert" }, problem.message),
      working && (report ? stillSettling() : h("p", { role: "status" }, t("Working out the odds…"))),
      working && this.#work.button(),
      more && !working && button(t("Work out the odds"), () => this.#workOut()),
      report?.sections?.map(section),
    ];
    keepingFocus(this.element, () => put(this.element, parts), () => this.element);
  }
}
