// Lay a photo of the real table under the board. The photo never leaves the browser.

import { button, h, present, put, s } from "../common/dom.js";
import { fields, number } from "../common/fields.js";
import { t } from "../common/translate.js";
import { ARROWS } from "../viewer/board.js";
import { flatten, isConvex } from "./perspective.js";

/** @import { Draft } from "./draft.js" */
/** @import { Board, Box, Point } from "../viewer/board.js" */

const LONGEST_PIXELS = 2400;

/** @param {HTMLCanvasElement} canvas */
async function urlOf(canvas) {
  /** @type {Blob | null} */
  const blob = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9));
  return URL.createObjectURL(present(blob));
}

/** @param {File} file */
async function read(file) {
  const image = await createImageBitmap(file).catch(() =>
    Promise.reject({ message: t("This browser cannot read that picture.") })
  );
  const scale = Math.min(1, LONGEST_PIXELS / Math.max(image.width, image.height));
  const canvas = h("canvas", { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
  present(canvas.getContext("2d")).drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * @param {string} href
 * @param {HTMLCanvasElement} photo
 * @param {Point[]} corners
 */
function cornerPicker(href, { width, height }, corners) {
  const outline = s("polygon");
  const radius = Math.max(width, height) / 36;
  /**
   * @param {number} value
   * @param {number} most
   */
  const clamp = (value, most) => Math.max(0, Math.min(most, value));
  /**
   * @param {Point} _
   * @param {number} index
   * @returns {SVGGElement}
   */
  const handle = (_, index) => {
    /**
     * @param {number} x
     * @param {number} y
     */
    const move = (x, y) => {
      corners[index] = [clamp(x, width), clamp(y, height)];
      element.setAttribute("transform", `translate(${corners[index].join(" ")})`);
      outline.setAttribute("points", corners.join(" "));
    };
    /** @param {PointerEvent} event */
    const onpointermove = (event) => {
      if (!element.hasPointerCapture(event.pointerId)) return;
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
        present(picker.getScreenCTM()).inverse(),
      );
      move(x, y);
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      const [dx, dy] = arrow;
      event.preventDefault();
      const step = (event.shiftKey ? 1 : 0.1) * radius;
      move(corners[index][0] + dx * step, corners[index][1] + dy * step);
    };
    /** @param {PointerEvent} event */
    const onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
    };
    const label = t("Corner {number}", { number: index + 1 });
    const element = s(
      "g",
      { tabindex: 0, role: "button", "aria-label": label, onpointerdown, onpointermove, onkeydown },
      s("circle", { class: "grip", r: radius * 2.4 }),
      s("circle", { r: radius }),
      s("text", { y: radius * 0.38, "font-size": radius * 1.1 }, String(index + 1)),
    );
    move(...corners[index]);
    return element;
  };
  const picker = s(
    "svg",
    { class: "corners", viewBox: `0 0 ${width} ${height}` },
    s("image", { href, width, height }),
    outline,
    corners.map(handle),
  );
  return picker;
}

/**
 * Ask for four corners and their real size. Resolves to the photo's box on the board, or to null if cancelled.
 * @param {File} file
 * @param {Draft} draft
 * @param {Board} board
 * @returns {Promise<Box | null>}
 */
export async function squareUp(file, draft, board) {
  const canvas = await read(file);
  const { width, height } = canvas;
  /** @type {Point[]} */
  const corners = [[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]].map(([x, y]) => [x * width, y * height]);
  const size = draft.scenario.units === "cm" ? { across: 60, deep: 45 } : { across: 24, deep: 18 };
  const units = draft.scenario.units === "cm" ? t("Centimetres") : t("Inches");
  const alert = h("p", { class: "alert", role: "alert" });
  const href = await urlOf(canvas);
  const range = { min: 1, max: 500, required: true };
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    if (isConvex(corners)) return;
    event.preventDefault();
    put(alert, t("The corners must go clockwise, without crossing."));
  };
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": t("Trace a photo") },
    h(
      "form",
      { class: "stack", method: "dialog", onsubmit },
      h(
        "p",
        {},
        t("Drag the numbers onto the corners of any rectangle on the table whose size you know: 1 far left, then clockwise."),
      ),
      cornerPicker(href, canvas, corners),
      alert,
      fields(
        number(`1 – 2 (${units})`, size, "across", null, range),
        number(`2 – 3 (${units})`, size, "deep", null, range),
        h("button", { class: "main", value: "use" }, t("Use the photo")),
        button(t("Cancel"), () => dialog.close()),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed));
  dialog.remove();
  URL.revokeObjectURL(href);
  if (dialog.returnValue !== "use") return null;

  const pixels = LONGEST_PIXELS / Math.max(size.across, size.deep);
  const flat = h("canvas", { width: Math.ceil(size.across * pixels), height: Math.ceil(size.deep * pixels) });
  const source = present(canvas.getContext("2d")).getImageData(0, 0, width, height);
  present(flat.getContext("2d")).putImageData(flatten(source, corners, flat.width, flat.height), 0, 0);
  // Corner 4, near left, is the scenario's origin.
  /** @type {Box} */
  const box = [0, -size.deep * draft.unit, size.across * draft.unit, size.deep * draft.unit];
  put(
    board.under,
    s("image", {
      href: await urlOf(flat),
      x: box[0],
      y: box[1],
      width: box[2],
      height: box[3],
      preserveAspectRatio: "none",
    }),
  );
  board.element.classList.add("photo");
  return box;
}
