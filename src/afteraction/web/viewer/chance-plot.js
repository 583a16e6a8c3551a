// Each side's chance to win, along the frames of a timeline. The lines differ in dash.

import { h, put, s } from "../common/dom.js";

/** @import { Attributes } from "../common/dom.js" */
/** @import { WholeFrame } from "./recording.js" */

/** @import { Chances } from "../engine.d.ts" */

/**
 * @param {number} side
 * @param {Attributes} attributes
 */
const line = (side, attributes) => s("polyline", { class: `chance chance${side}`, ...attributes });

export class ChancePlot {
  #chances;
  /** @type {WholeFrame[]} */
  #frames = [];
  #svg = s("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" });
  #cursor = s("line", { class: "cursor", y1: -8, y2: 108 });
  #figures = h("p", { class: "figures" });

  /**
   * `chances` has a `note`, and for each batch its `sides`, each a chance and its words. `go` is given a frame's index.
   * @param {Chances} chances
   * @param {(index: number) => void} go
   */
  constructor(chances, go) {
    this.#chances = chances;
    /** @param {PointerEvent} event */
    const point = (event) => {
      const { left, width } = this.#svg.getBoundingClientRect();
      if (event.buttons) go(Math.round(((event.clientX - left) / width) * (this.#frames.length - 1)));
    };
    this.#svg.addEventListener("pointerdown", point);
    this.#svg.addEventListener("pointermove", point);
    const scale = h(
      "div",
      { class: "scale", "aria-hidden": "true" },
      ["100%", "50%", "0%"].map((n) => h("span", {}, n)),
    );
    this.element = h("section", { class: "card plot", "aria-label": chances.note }, this.#figures, scale, this.#svg);
  }

  /** @param {number} index */
  #x(index) {
    return (100 * index) / Math.max(1, this.#frames.length - 1);
  }

  /** @param {WholeFrame[]} frames */
  setFrames(frames) {
    this.#frames = frames;
    /** @param {number} side */
    const heights = (side) => frames.map((frame) => 100 * (1 - this.#chances.batches[frame.batch].sides[side][0]));
    // A chance holds until the next batch, so the line goes in steps.
    /** @param {number[]} ys */
    const steps = (ys) => ys.map((y, index) => `${this.#x(index)},${ys[index - 1] ?? y} ${this.#x(index)},${y}`);
    put(
      this.#svg,
      [0, 50, 100].map((y) => s("line", { class: "rule", x1: 0, x2: 100, y1: y, y2: y })),
      [0, 1].map((side) => line(side, { points: steps(heights(side)).join(" ") })),
      this.#cursor,
    );
  }

  /** @param {number} index */
  setIndex(index) {
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, String(this.#x(index)));
    /** @param {number} side */
    const key = (side) => s("svg", { viewBox: "0 0 24 6", "aria-hidden": "true" }, line(side, { points: "0,3 24,3" }));
    const { sides, rest } = this.#chances.batches[this.#frames[index].batch];
    put(
      this.#figures,
      sides.map(([, words], side) => h("b", {}, key(side), words)),
      h("span", { class: "rest" }, rest),
      h("span", { class: "faint" }, this.#chances.note),
    );
  }
}
