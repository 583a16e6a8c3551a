// Draw dice, with what each needed and what came of it.

import { h, s } from "../common/dom.js";

/** @import { DieShown } from "../engine.d.ts" */

// The cells of a three by three grid that hold a pip.
/** @type {Record<string, number[] | undefined>} */
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/**
 * A face that was only reported shows a question mark.
 * @param {DieShown["face"]} face
 */
export const pips = (face) =>
  s(
    "svg",
    { class: "pips", viewBox: "0 0 30 30", role: "img", "aria-label": PIPS[face] ? String(face) : "?" },
    s("rect", { x: 1, y: 1, width: 28, height: 28, rx: 6 }),
    PIPS[face]?.map((cell) => s("circle", { cx: 8 + 7 * (cell % 3), cy: 8 + 7 * Math.floor(cell / 3), r: 2.5 })) ??
      s("text", { x: 15, y: 21, "font-size": 17, "text-anchor": "middle" }, "?"),
  );

/** @param {DieShown[] | undefined} thrown */
export const dice = (thrown) =>
  thrown && thrown.length > 0 &&
  h(
    "div",
    { class: thrown.length >= 8 ? "dice many" : "dice" },
    thrown.map((die) =>
      h(
        "div",
        { class: die.good ? "die good" : "die" },
        pips(die.face),
        h("span", {}, `${die.name} ${die.needs}`),
        h("b", {}, die.result),
      )
    ),
  );
