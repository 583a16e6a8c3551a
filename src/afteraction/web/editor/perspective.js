// Undo a camera's perspective on a flat table.

/** @import { Box, Point } from "../viewer/board.js" */

/**
 * The map from the unit square to a quadrilateral, whose corners are given in order round it. It takes (u, v, 0, 1) to
 * (x, y, 0, 1) times a depth.
 * @param {Point[]} corners
 */
function homography([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [sx, sy] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (sx * (y3 - y2) - (x3 - x2) * sy) / determinant;
  const h = ((x1 - x2) * sy - sx * (y1 - y2)) / determinant;
  const perU = [x1 - x0 + g * x1, y1 - y0 + g * y1, 0, g];
  const perV = [x3 - x0 + h * x3, y3 - y0 + h * y3, 0, h];
  return new DOMMatrix([...perU, ...perV, 0, 0, 1, 0, x0, y0, 0, 1]);
}

/**
 * Whether the corners go clockwise on the screen with no dent, as a rectangle's do from any angle.
 * @param {Point[]} corners
 */
export const isConvex = (corners) =>
  corners.every(([ax, ay], index) => {
    const [bx, by] = corners[(index + 1) % 4];
    const [cx, cy] = corners[(index + 2) % 4];
    return (bx - ax) * (cy - by) > (by - ay) * (cx - bx);
  });

/**
 * The part of a polygon where `room`, which must be linear, is not negative.
 * @param {DOMPoint[]} polygon
 * @param {(point: DOMPoint) => number} room
 */
function clipped(polygon, room) {
  return polygon.flatMap((from, index) => {
    const to = polygon[(index + 1) % polygon.length];
    const kept = room(from) >= 0 ? [from] : [];
    if (room(from) >= 0 === room(to) >= 0) return kept;
    const share = room(from) / (room(from) - room(to));
    /** @param {"x" | "y" | "w"} axis */
    const between = (axis) => from[axis] + share * (to[axis] - from[axis]);
    return [...kept, new DOMPoint(between("x"), between("y"), 0, between("w"))];
  });
}

/**
 * The outline of the whole photo on the table, where `corners` are the unit square. The horizon is endlessly far
 * away, so it is cut at `reach` beyond the square's sides.
 * @param {{ width: number, height: number }} photo
 * @param {Point[]} corners
 * @param {Point} reach
 * @returns {Point[]}
 */
export function outlineOf({ width, height }, corners, [across, deep]) {
  const toTable = homography(corners).inverse();
  /** @type {((point: DOMPoint) => number)[]} */
  const limits = [
    ({ x, w }) => x + across * w,
    ({ x, w }) => (1 + across) * w - x,
    ({ y, w }) => y + deep * w,
    ({ y, w }) => (1 + deep) * w - y,
  ];
  const whole = [[0, 0], [width, 0], [width, height], [0, height]].map(([x, y]) => toTable.transformPoint({ x, y }));
  return limits.reduce(clipped, whole).map(({ x, y, w }) => [x / w, y / w]);
}

/**
 * A part of the table from above, as `width` by `height` pixels. What the photo lacks repeats its edge.
 * @param {ImageData} source
 * @param {Point[]} corners
 * @param {Box} part Where `corners` are the unit square.
 * @param {{ width: number, height: number }} size
 */
export function flatten(source, corners, [left, top, across, deep], { width, height }) {
  const { m11, m12, m14, m21, m22, m24, m41, m42 } = homography(corners);
  const flat = new ImageData(width, height);
  const [from, to] = [source, flat].map((image) => new Uint32Array(image.data.buffer));
  /**
   * @param {number} place
   * @param {number} count
   */
  const pixel = (place, count) => Math.max(0, Math.min(count - 1, Math.floor(place)));
  for (let row = 0; row < height; row++) {
    const v = top + (deep * (row + 0.5)) / height;
    for (let column = 0; column < width; column++) {
      const u = left + (across * (column + 0.5)) / width;
      const depth = m14 * u + m24 * v + 1;
      const x = pixel((m11 * u + m21 * v + m41) / depth, source.width);
      const y = pixel((m12 * u + m22 * v + m42) / depth, source.height);
      to[row * width + column] = from[y * source.width + x];
    }
  }
  return flat;
}
