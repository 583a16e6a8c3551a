// A photo of the real table, squared up and laid under the board. It is kept by its tab, and never leaves the browser.

import { forget, h, present, put, recall, remember, s } from "../common/dom.js";
import { t } from "../common/translate.js";
import { flatten, outlineOf } from "./perspective.js";
import { askForRectangle, firstGuess } from "./photo-dialog.js";

/** @import { Board, Box, Point } from "../viewer/board.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Rectangle } from "./photo-dialog.js" */

/** @typedef {{ jpeg: string, outline: Point[], corners: Point[] }} Flat In Base64, and in places on the board. */

const KEY = "editor.photo";
const LONGEST_PIXELS = 2400;
const REACH = 900; // millimetres beyond the rectangle
const MARGIN = 50; // millimetres

/** @param {HTMLCanvasElement} canvas */
const jpegOf = (canvas) => canvas.toDataURL("image/jpeg", 0.85).split(",")[1];

/** @param {string} jpeg */
const urlOf = (jpeg) =>
  URL.createObjectURL(new Blob([Uint8Array.from(atob(jpeg), (byte) => byte.charCodeAt(0))], { type: "image/jpeg" }));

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
 * @param {Point[]} points
 * @returns {Box}
 */
function boxRound(points) {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

/**
 * The rectangle's corner 4, near left, is the scenario's origin.
 * @param {HTMLCanvasElement} photo
 * @param {Rectangle} rectangle
 * @returns {Flat}
 */
function squaredUp(photo, { corners, across, deep }) {
  const seen = outlineOf(photo, corners, [REACH / across, REACH / deep]);
  /** @type {Point[]} */
  const outline = seen.map(([u, v]) => [u * across, (v - 1) * deep]);
  const [, , width, height] = boxRound(outline);
  const scale = LONGEST_PIXELS / Math.max(width, height);
  const flat = h("canvas", { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const source = present(photo.getContext("2d")).getImageData(0, 0, photo.width, photo.height);
  present(flat.getContext("2d")).putImageData(flatten(source, corners, boxRound(seen), flat), 0, 0);
  return { jpeg: jpegOf(flat), outline, corners: [[0, -deep], [across, 0]] };
}

export class Photo {
  #board;
  /** @type {Flat | null} */
  #flat = null;
  #href = "";
  /**
   * As it was taken, which is too much to keep over a reload.
   * @type {{ photo: HTMLCanvasElement, rectangle: Rectangle } | null}
   */
  #taken = null;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#show(/** @type {Flat | null} */ (recall(KEY, "sessionStorage")));
  }

  get isShown() {
    return Boolean(this.#flat);
  }

  /** @returns {Point | undefined} */
  get middle() {
    if (!this.#flat) return undefined;
    const [x, y, width, height] = boxRound(this.#flat.corners);
    return [x + width / 2, y + height / 2];
  }

  /**
   * Widen a box on the board: to `all` of the photo, and to the `rectangle`, where the tracing is done.
   * @param {Box} box
   * @returns {{ all: Box, rectangle: Box }}
   */
  widen(box) {
    if (!this.#flat) return { all: box, rectangle: box };
    const { outline, corners } = this.#flat;
    /** @type {(box: Box, margin: number) => Point[]} */
    const ends = (
      [x, y, width, height],
      margin,
    ) => [[x - margin, y - margin], [x + width + margin, y + height + margin]];
    const near = [...ends(box, 0), ...ends(boxRound(corners), MARGIN)];
    return { all: boxRound([...near, ...outline]), rectangle: boxRound(near) };
  }

  get canAdjust() {
    return Boolean(this.#taken);
  }

  /**
   * @param {File} file
   * @param {Draft} draft
   */
  async open(file, draft) {
    const photo = await read(file);
    await this.#lay(photo, firstGuess(photo, draft), draft);
  }

  /** @param {Draft} draft */
  async adjust(draft) {
    const { photo, rectangle } = present(this.#taken);
    await this.#lay(photo, rectangle, draft);
  }

  remove() {
    this.#taken = null;
    forget(KEY, "sessionStorage");
    this.#show(null);
  }

  /**
   * @param {HTMLCanvasElement} photo
   * @param {Rectangle} guess
   * @param {Draft} draft
   */
  async #lay(photo, guess, draft) {
    const href = urlOf(jpegOf(photo));
    const rectangle = await askForRectangle(href, photo, guess, draft);
    URL.revokeObjectURL(href);
    if (!rectangle) return;
    // If this one is too large to keep, the one before must not come back in its place.
    this.remove();
    this.#taken = { photo, rectangle };
    this.#show(squaredUp(photo, rectangle));
    remember(KEY, this.#flat, "sessionStorage");
  }

  /** @param {Flat | null} flat */
  #show(flat) {
    const { under, element } = this.#board;
    URL.revokeObjectURL(this.#href);
    this.#flat = flat;
    element.classList.toggle("photo", Boolean(flat));
    if (!flat) return void put(under);
    this.#href = urlOf(flat.jpeg);
    const [x, y, width, height] = boxRound(flat.outline);
    put(
      under,
      s("clipPath", { id: "photo" }, s("polygon", { points: flat.outline.join(" ") })),
      s("image", { href: this.#href, x, y, width, height, preserveAspectRatio: "none", "clip-path": "url(#photo)" }),
    );
  }
}
