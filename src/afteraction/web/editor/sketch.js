// Terrain that is still being drawn. It is part of the draft, and counts as soon as it has enough points.

import { present } from "../common/dom.js";
import { t } from "../common/translate.js";

/** @import { ScenarioForm, TerrainForm } from "../engine.d.ts" */
/** @import { Point } from "../viewer/board.js" */

/** @typedef {{ kind: TerrainForm["kind"], points: Point[] } | { kind: "opening", points: Point[], building: number }} Sketch */

/** @param {number} value */
export const round = (value) => Math.round(value * 100) / 100;

/** @returns {Record<Sketch["kind"], string>} */
export const sketchNames = () => ({
  "wall": t("Wall"),
  "building": t("Building"),
  "impassable": t("Impassable"),
  "slow": t("Slow going"),
  "difficult": t("Difficult"),
  "very-difficult": t("Very difficult"),
  "opening": t("Door or window"),
});

/** @param {Sketch} sketch */
export const pointsNeeded = ({ kind }) => (kind === "wall" || kind === "opening" ? 2 : 3);

/** @param {Sketch} sketch */
export const isEnough = (sketch) => new Set(sketch.points.map(String)).size >= pointsNeeded(sketch);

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
 * @param {ScenarioForm} scenario
 * @param {Sketch} sketch
 */
export function addSketch(scenario, sketch) {
  if (sketch.kind !== "opening") {
    scenario.terrain = [...(scenario.terrain ?? []), sketch];
    return;
  }
  const building = present(scenario.terrain)[sketch.building];
  building.openings = [...(building.openings ?? []), ontoOutline(sketch.points.slice(-2), building.points)];
}
