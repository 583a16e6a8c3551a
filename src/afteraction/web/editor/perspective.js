// Undo a camera's perspective on a flat table.

/** @import { Point } from "../viewer/board.js" */

/**
 * The map from the unit square to a quadrilateral, whose corners are given in order round it.
 * @param {Point[]} corners
 * @returns {(u: number, v: number) => Point}
 */
export function homography([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [sx, sy] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (sx * (y3 - y2) - (x3 - x2) * sy) / determinant;
  const h = ((x1 - x2) * sy - sx * (y1 - y2)) / determinant;
  return (u, v) => {
    const depth = g * u + h * v + 1;
    return [
      ((x1 - x0 + g * x1) * u + (x3 - x0 + h * x3) * v + x0) / depth,
      ((y1 - y0 + g * y1) * u + (y3 - y0 + h * y3) * v + y0) / depth,
    ];
  };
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
 * The part of `source` inside `corners`, as a rectangle of `width` by `height` pixels.
 * @param {ImageData} source
 * @param {Point[]} corners
 * @param {number} width
 * @param {number} height
 */
export function flatten(source, corners, width, height) {
  const map = homography(corners);
  const flat = new ImageData(width, height);
  const [from, to] = [source, flat].map((image) => new Uint32Array(image.data.buffer));
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const [x, y] = map((column + 0.5) / width, (row + 0.5) / height);
      to[row * width + column] =
        from[Math.min(source.height - 1, Math.floor(y)) * source.width + Math.min(source.width - 1, Math.floor(x))];
    }
  }
  return flat;
}
