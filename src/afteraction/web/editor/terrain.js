// The editor's card for terrain and the photo.

import { button, h, row } from "../common/dom.js";
import { fields, number, picker, text } from "../common/fields.js";
import { t } from "../common/translate.js";
import { round } from "./draft.js";
import { squareUp } from "./photo.js";

/** @import { Editor, Sketch } from "./editor.js" */
/** @import { TerrainForm } from "../engine.d.ts" */
/** @import { Box, Point } from "../viewer/board.js" */

/** @typedef {(work: () => unknown) => () => void} Edit Makes a handler that does the work and then redraws. */

/**
 * The two ends, each moved onto the side of the outline that is nearest to them both.
 * @param {Point[]} ends
 * @param {Point[]} corners
 */
function ontoOutline(ends, corners) {
  const onSides = corners.map(([ax, ay], index) => {
    const [bx, by] = corners[(index + 1) % corners.length];
    const [dx, dy] = [bx - ax, by - ay];
    /**
     * @param {Point} point
     * @returns {Point}
     */
    const project = ([x, y]) => {
      const along = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1)));
      return [round(ax + along * dx), round(ay + along * dy)];
    };
    return /** @type {[Point, Point]} */ (ends.map(project));
  });
  /** @param {Point[]} moved */
  const off = (moved) => moved.reduce((sum, [x, y], end) => sum + Math.hypot(x - ends[end][0], y - ends[end][1]), 0);
  return onSides.reduce((best, moved) => (off(moved) < off(best) ? moved : best));
}

/**
 * @param {Editor} editor
 * @param {Sketch} sketch
 * @param {Edit} edit
 */
function sketching(editor, sketch, edit) {
  const { settings } = editor;
  const { scenario } = editor.draft;
  const opening = sketch.kind === "opening";
  const point = (settings.point ??= { x: 0, y: 0 });
  const finish = () => {
    if (sketch.kind === "opening") {
      const { building, points } = sketch;
      building.openings ??= [];
      building.openings.push(ontoOutline(points.slice(-2), building.points));
    } else {
      scenario.terrain ??= [];
      scenario.terrain.push(sketch);
    }
    editor.sketch = null;
  };
  return [
    h(
      "p",
      { class: "faint" },
      opening ? t("Tap the two ends of the door or window.") : t("Tap each corner on the table, or type it."),
    ),
    fields(
      number("x", point, "x"),
      number("y", point, "y"),
      button(t("Add the corner"), edit(() => sketch.points.push([point.x ?? 0, point.y ?? 0]))),
    ),
    row(
      button(t("Finish"), edit(finish), {
        class: "main",
        disabled: sketch.points.length < (opening || sketch.kind === "wall" ? 2 : 3),
      }),
      button(t("Cancel"), edit(() => (editor.sketch = null))),
    ),
  ];
}

/**
 * @param {Editor} editor
 * @param {TerrainForm} building
 * @param {Edit} edit
 */
function openings(editor, building, edit) {
  /** @param {number} index */
  const remove = (index) => {
    building.openings?.splice(index, 1);
    if (!building.openings?.length) delete building.openings;
  };
  return row(
    button(t("Add an opening"), edit(() => (editor.sketch = { kind: "opening", points: [], building }))),
    building.openings?.map((_, index) =>
      button(t("Remove opening {number}", { number: index + 1 }), edit(() => remove(index)))
    ) ?? h("span", { class: "faint" }, t("With none given, it is open all round.")),
  );
}

/**
 * @param {Editor} editor
 * @param {() => unknown} changed
 */
export function terrainFields(editor, changed) {
  const { draft, sketch, board } = editor;
  const { scenario } = draft;
  const rough = { difficult: t("Difficult"), "very-difficult": t("Very difficult") };
  /** @type {Record<string, string>} */
  const kinds = {
    wall: t("Wall"),
    building: t("Building"),
    impassable: t("Impassable"),
    ...(editor.has("slow_going") && { slow: t("Slow going") }),
    ...(editor.has("bogging") && rough),
  };
  /** @type {Edit} */
  const edit = (work) => () => {
    work();
    changed();
  };
  /** @param {string} kind */
  const begin = (kind) => {
    editor.sketch = { kind: /** @type {TerrainForm["kind"]} */ (kind), points: [] };
  };
  /** @param {Box} box */
  const lay = (box) => {
    editor.photo = box;
    editor.changed({ fit: true });
  };
  /** @param {File} file */
  const photo = (file) =>
    squareUp(file, draft, board).then((box) => box && lay(box), (problem) => editor.fail(problem));
  const dropPhoto = () => {
    editor.photo = null;
    board.under.replaceChildren();
    board.element.classList.remove("photo");
  };
  return [
    row(
      Object.entries(kinds).filter(([kind]) => editor.plays(kind)).map(([kind, label]) =>
        button(label, edit(() => begin(kind)), {
          "aria-pressed": String(sketch?.kind === kind),
        })
      ),
    ),
    sketch && sketching(editor, sketch, edit),
    scenario.terrain?.map((piece, index) => [
      fields(
        text(kinds[piece.kind], piece, "name", changed, { placeholder: t("Name") }),
        button(t("Remove"), edit(() => scenario.terrain?.splice(index, 1))),
      ),
      editor.has("sight") && piece.kind === "building" && openings(editor, piece, edit),
    ]),
    row(
      picker(t("Trace a photo"), "image/*", photo),
      board.under.firstChild && button(t("Remove the photo"), edit(dropPhoto)),
    ),
  ];
}
