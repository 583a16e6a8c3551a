// Each side's chance to win, along the frames of a timeline. The lines differ in dash as well as in colour.

import { h, put, s } from "./dom.js";

const line = (side, attributes) => s("polyline", { class: `chance chance${side}`, ...attributes });

export class Plot {
  #chances;
  #frames = [];
  #svg = s("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" });
  #cursor = s("line", { class: "cursor", y1: -8, y2: 108 });
  #figures = h("p", { class: "figures" });

  /** `chances` has a `note`, and for each batch its `sides`, each a chance and its words. `go` is given a frame's index. */
  constructor(chances, go) {
    this.#chances = chances;
    const point = (event) => {
      const { left, width } = this.#svg.getBoundingClientRect();
      if (event.buttons) go(Math.round(((event.clientX - left) / width) * (this.#frames.length - 1)));
    };
    for (const name of ["pointerdown", "pointermove"]) this.#svg.addEventListener(name, point);
    const scale = h(
      "div",
      { class: "scale", "aria-hidden": "true" },
      ["100%", "50%", "0%"].map((n) => h("span", {}, n)),
    );
    this.element = h("section", { class: "card plot", "aria-label": chances.note }, this.#figures, scale, this.#svg);
  }

  #x(index) {
    return (100 * index) / Math.max(1, this.#frames.length - 1);
  }

  setFrames(frames) {
    this.#frames = frames;
    const heights = (side) => frames.map((frame) => 100 * (1 - this.#chances.batches[frame.batch].sides[side][0]));
    // A chance holds until the next batch, so the line goes in steps.
    const steps = (ys) => ys.map((y, index) => `${this.#x(index)},${ys[index - 1] ?? y} ${this.#x(index)},${y}`);
    put(
      this.#svg,
      [0, 50, 100].map((y) => s("line", { class: "rule", x1: 0, x2: 100, y1: y, y2: y })),
      [0, 1].map((side) => line(side, { points: steps(heights(side)).join(" ") })),
      this.#cursor,
    );
  }

  setIndex(index) {
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, this.#x(index));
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
