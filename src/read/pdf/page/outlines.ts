// The exact ground that a broad stroke or a filled outline of any form paints, as a marker pen leaves over text.
import { once } from '../../../model/memo.js';
import { type Path, Step } from './path.js';

/** The straight pieces that stand for one curve. */
const CURVE_PIECES = 4;

type Point = readonly [x: number, y: number];

export interface Outline {
  /** What one call of `holds` costs. */
  edgeCount: number;
  holds(x: number, y: number): boolean;
}

/** Each connected part of the path, as a line of points. */
function flattened(x: number[], y: number[], step: number[]): Point[][] {
  const count = step.length;
  const parts: Point[][] = [];
  for (let i = 0; i < count; i++) {
    if (i === 0 || step[i] === Step.move) parts.push([]);
    const part = parts[parts.length - 1];
    if (i === 0 || step[i] !== Step.curve || i + 2 >= count) {
      part.push([x[i], y[i]]);
      continue;
    }
    for (let piece = 1; piece <= CURVE_PIECES; piece++) {
      const [t, u] = [piece / CURVE_PIECES, 1 - piece / CURVE_PIECES];
      const along = (v: number[]): number =>
        u ** 3 * v[i - 1] + 3 * u * u * t * v[i] + 3 * u * t * t * v[i + 1] + t ** 3 * v[i + 2];
      part.push([along(x), along(y)]);
    }
    i += 2;
  }
  return parts;
}

/** Copies the path, and flattens it when first asked: text lies under very few outlines. */
function partsOf({ x, y, step, count }: Path): () => Point[][] {
  const copy = { x: x.slice(0, count), y: y.slice(0, count), step: step.slice(0, count) };
  return once(() => flattened(copy.x, copy.y, copy.step));
}

/** Without `hasCaps`, the stroke stops square at its first and last points. */
export function outlineOfStroke(path: Path, width: number, hasCaps: boolean): Outline {
  const parts = partsOf(path);
  const isOn = (points: Point[], x: number, y: number): boolean => {
    for (let i = 1; i < points.length; i++) {
      const [x0, y0] = points[i - 1];
      const [dx, dy] = [points[i][0] - x0, points[i][1] - y0];
      const along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1);
      if (!hasCaps && ((i === 1 && along < 0) || (i === points.length - 1 && along > 1))) continue;
      const t = Math.min(1, Math.max(0, along));
      if ((x - x0 - t * dx) ** 2 + (y - y0 - t * dy) ** 2 <= (width / 2) ** 2) return true;
    }
    return false;
  };
  return { edgeCount: path.count, holds: (x, y) => parts().some((points) => isOn(points, x, y)) };
}

/** By the even-odd rule, which never paints more than the other. Nothing for a path of several parts, as lettering is. */
export function outlineOfFill(path: Path): Outline | undefined {
  if (!path.isConnected) return undefined;
  const parts = partsOf(path);
  const holds = (x: number, y: number): boolean => {
    const points = parts()[0];
    let isInside = false;
    for (let i = 0, before = points.length - 1; i < points.length; before = i++) {
      const [[x0, y0], [x1, y1]] = [points[before], points[i]];
      if (y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0)) isInside = !isInside;
    }
    return isInside;
  };
  return { edgeCount: path.count, holds };
}
