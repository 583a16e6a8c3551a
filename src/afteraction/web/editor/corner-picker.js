// Four corners on a photo: dragged roughly into place, then set to the pixel under a magnifier.

import { button, h, present, put, s } from "../common/dom.js";
import { t } from "../common/translate.js";
import { ARROWS } from "../viewer/camera.js";

/** @import { Point } from "../viewer/board.js" */

const MAGNIFIED = 1 / 16; // of the photo's longer side
const LONG_STEP = 10; // pixels of the photo

/**
 * Tell how far each step of a drag goes, in the units of `space`. Nothing jumps to the finger, which would hide it.
 * @param {SVGGraphicsElement} element
 * @param {() => SVGGraphicsElement} space
 * @param {(dx: number, dy: number) => void} moved
 */
function onDrag(element, space, moved) {
  /** @type {PointerEvent | null} */
  let last = null;
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    last = event;
  });
  element.addEventListener("pointermove", (event) => {
    if (last?.pointerId !== event.pointerId || !element.hasPointerCapture(event.pointerId)) return;
    const scale = present(space().getScreenCTM()).a;
    moved((event.clientX - last.clientX) / scale, (event.clientY - last.clientY) / scale);
    last = event;
  });
}

export class CornerPicker {
  #corners;
  #size;
  #handles;
  #picture;
  #lens;
  #chosen = 0;
  #outline = s("polygon");
  #lensOutline = s("polygon");
  #cross = s("path", { class: "cross" });
  #which = h("b");

  /**
   * @param {string} href
   * @param {{ width: number, height: number }} size
   * @param {Point[]} corners They are changed in place.
   */
  constructor(href, { width, height }, corners) {
    this.#corners = corners;
    this.#size = { width, height };
    this.#handles = corners.map((_, index) => this.#handle(index));
    const image = () => s("image", { href, width, height });
    this.#picture = s(
      "svg",
      { class: "corners", viewBox: `0 0 ${width} ${height}` },
      image(),
      this.#outline,
      this.#handles,
    );
    this.#lens = s(
      "svg",
      { class: "lens", role: "img", "aria-label": t("Magnifier") },
      image(),
      this.#lensOutline,
      this.#cross,
    );
    // The photo follows the finger, under a cross that stays still.
    onDrag(this.#lens, () => this.#lens, (dx, dy) => this.#move(-dx, -dy));
    this.element = h(
      "div",
      { class: "picking", onkeydown: (event) => this.#key(event) },
      this.#picture,
      h("div", { class: "fine" }, this.#lens, this.#nudges()),
    );
    this.#draw();
  }

  /** @param {number} index */
  #handle(index) {
    const radius = Math.max(this.#size.width, this.#size.height) / 32;
    const choose = () => this.#choose(index);
    const handle = s(
      "g",
      { tabindex: 0, role: "button", "aria-label": t("Corner {number}", { number: index + 1 }), onpointerdown: choose },
      s("circle", { class: "grip", r: radius * 2.2 }),
      s("circle", { r: radius }),
      s("text", { y: radius * 0.38, "font-size": radius * 1.1 }, String(index + 1)),
    );
    handle.addEventListener("focus", choose);
    onDrag(handle, () => this.#picture, (dx, dy) => this.#move(dx, dy));
    return handle;
  }

  #nudges() {
    /**
     * @param {string} sign
     * @param {string} key
     * @param {string} label
     */
    const nudge = (sign, key, label) =>
      button(sign, () => this.#move(...present(ARROWS[key])), { class: key, "aria-label": label, title: label });
    const next = () => this.#choose((this.#chosen + 1) % this.#corners.length);
    return h(
      "div",
      { class: "nudges" },
      nudge("↑", "ArrowUp", t("Nudge up")),
      nudge("←", "ArrowLeft", t("Nudge left")),
      button(this.#which, next, { class: "next", "aria-label": t("Next corner"), title: t("Next corner") }),
      nudge("→", "ArrowRight", t("Nudge right")),
      nudge("↓", "ArrowDown", t("Nudge down")),
    );
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const step = event.shiftKey ? LONG_STEP : 1;
    this.#move(arrow[0] * step, arrow[1] * step);
  }

  /** @param {number} index */
  #choose(index) {
    this.#chosen = index;
    this.#draw();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  #move(dx, dy) {
    const [x, y] = this.#corners[this.#chosen];
    const { width, height } = this.#size;
    this.#corners[this.#chosen] = [Math.max(0, Math.min(width, x + dx)), Math.max(0, Math.min(height, y + dy))];
    this.#draw();
  }

  #draw() {
    for (const [index, handle] of this.#handles.entries()) {
      handle.setAttribute("transform", `translate(${this.#corners[index].join(" ")})`);
      handle.setAttribute("aria-pressed", String(index === this.#chosen));
    }
    for (const outline of [this.#outline, this.#lensOutline]) outline.setAttribute("points", this.#corners.join(" "));
    const [x, y] = this.#corners[this.#chosen];
    const side = MAGNIFIED * Math.max(this.#size.width, this.#size.height);
    this.#lens.setAttribute("viewBox", [x - side / 2, y - side / 2, side, side].join(" "));
    this.#cross.setAttribute("d", `M${x - side} ${y}h${2 * side}M${x} ${y - side}v${2 * side}`);
    put(this.#which, this.#chosen + 1);
  }
}
