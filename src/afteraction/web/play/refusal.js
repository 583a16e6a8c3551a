// Why an order was refused, and what can be done about it.

import { button, h, present, put, row } from "../common/dom.js";
import { t } from "../common/translate.js";
import { textForm } from "./text-form.js";

/** @import { Objection, Problem, Rehearsal, Ruling } from "../engine.d.ts" */
/** @import { Player } from "./player.js" */
/** @import { Order } from "./sending.js" */

/** @param {Objection} objection */
export const objection = ({ message, rule }) =>
  h("p", {}, h("b", { class: "breach" }, "✖ "), message, " ", h("span", { class: "faint" }, rule));

/**
 * @param {Order} order
 * @param {string} reason
 * @returns {Order}
 */
export function ruling(order, reason) {
  if (typeof order === "string") return `! ${order.split("#")[0]} # ${reason}`;
  return { type: "ruling", command: /** @type {Ruling["command"]} */ (order), reason };
}

export class Refusal {
  element = h("div", { class: "stack slot" });
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  clear() {
    put(this.element);
  }

  /**
   * @param {Problem} problem
   * @param {Order} [order]
   * @param {Rehearsal | null} [rehearsal] Of that order. Without one, the problem's own words must do.
   */
  show(problem, order, rehearsal) {
    const player = this.#player;
    const objections = rehearsal?.objections?.length ? rehearsal.objections : problem.breaches?.map(unnamed);
    const instead = problem.breaches?.[0].alternative;
    /** @param {string} reason */
    const letStand = (reason) => player.play(ruling(present(order), reason));
    const appeal = !player.referee && rehearsal?.appeal;
    const box = h(
      "div",
      { class: "alert stack", role: "alert" },
      objections?.map(objection) ?? h("p", {}, problem.message),
      instead && rehearsal?.instead &&
        button(t("Play instead: {move}", { move: rehearsal.instead }), () => player.play(instead)),
      problem.rulable && player.referee &&
        textForm(t("Reason for the ruling"), t("Let it stand"), letStand, { required: false }),
      appeal && button(t("Ask the referee"), () => this.#ask({ type: "note", text: appeal })),
      problem.code === "consent-needed" &&
        row(button(t("Ask them"), () => this.#ask({ type: "propose", to: present(problem.seq), side: player.seat }))),
    );
    put(this.element, box);
    box.scrollIntoView({ block: "nearest" });
  }

  /** @param {Order} request */
  async #ask(request) {
    const shown = this.element.firstChild;
    if (await this.#player.play(request)) shown?.remove();
  }
}

/** @param {{ message: string }} breach */
const unnamed = ({ message }) => ({ message, rule: "" });
