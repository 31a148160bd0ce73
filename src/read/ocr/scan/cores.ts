// The core of a line of text: the slanted rectangle along its middle that the detection network marks.
import { type Box, heightOf, middleX, middleY, widthOf } from '../../../model/geometry.js';
import type { Blob } from './blobs.js';

export interface Core {
  /** Its centre. */
  x: number;
  y: number;
  width: number;
  height: number;
  /** Clockwise, in radians, and less than an eighth of a turn either way. */
  angle: number;
  /** How far its ends lie below its centre, as on curled paper. */
  bend: number;
}

/** Ratios of length to thickness from which a core's direction, and its bend, can be measured. */
const SLENDER = 4;
const LONG = 20;
/** A line's ink is about this many times as high as its core. */
export const INK_PER_CORE = 2;

export const thicknessOf = (core: Core): number => Math.min(core.width, core.height);
export const lengthOf = (core: Core): number => Math.max(core.width, core.height);
export const isSlender = (core: Core): boolean => lengthOf(core) > SLENDER * thicknessOf(core);

/** Calls `visit` with the centre of each of the blob's pixels. */
function forEachPixel({ runs }: Blob, visit: (x: number, y: number) => void): void {
  for (let i = 0; i < runs.length; i += 3)
    for (let x = runs[i + 1]; x < runs[i + 2]; x++) visit(x + 0.5, runs[i] + 0.5);
}

/** The direction of the blob's longest axis, less any quarter turn. */
function angleOf(blob: Blob, x: number, y: number): number {
  let [xx, xy, yy] = [0, 0, 0];
  forEachPixel(blob, (px, py) => {
    xx += (px - x) ** 2;
    xy += (px - x) * (py - y);
    yy += (py - y) ** 2;
  });
  const angle = Math.atan2(2 * xy, xx - yy) / 2;
  return angle - (Math.PI / 2) * Math.round(angle / (Math.PI / 2));
}

function coreAt(blob: Blob, x: number, y: number, angle: number): Core {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  let [left, right, top, bottom, squares, fourths, sag] = [0, 0, 0, 0, 0, 0, 0];
  forEachPixel(blob, (px, py) => {
    const along = (px - x) * cos + (py - y) * sin;
    const across = (py - y) * cos - (px - x) * sin;
    left = Math.min(left, along);
    right = Math.max(right, along);
    top = Math.min(top, across);
    bottom = Math.max(bottom, across);
    squares += along ** 2;
    fourths += along ** 4;
    sag += across * along ** 2;
  });
  const isWide = right - left >= bottom - top;
  const length = 1 + (isWide ? right - left : bottom - top);
  const thickness = blob.area / length;
  // The least-squares parabola through its pixels.
  const curvature = isWide && length > LONG * thickness ? sag / (fourths - squares ** 2 / blob.area) : 0;
  const along = isWide ? (left + right) / 2 : 0;
  const across = isWide ? (-curvature * squares) / blob.area : (top + bottom) / 2;
  return {
    x: x + along * cos - across * sin,
    y: y + along * sin + across * cos,
    width: isWide ? length : thickness,
    height: isWide ? thickness : length,
    angle,
    bend: curvature * (length / 2) ** 2,
  };
}

export function fitCore(blob: Blob): Core {
  let [x, y] = [0, 0];
  forEachPixel(blob, (px, py) => {
    x += px / blob.area;
    y += py / blob.area;
  });
  const slanted = coreAt(blob, x, y, angleOf(blob, x, y));
  return isSlender(slanted) ? slanted : coreAt(blob, x, y, 0);
}

export const scaledCore = ({ x, y, width, height, angle, bend }: Core, scale: number): Core => ({
  x: x * scale,
  y: y * scale,
  width: width * scale,
  height: height * scale,
  angle,
  bend: bend * scale,
});

/** Its box, were it not slanted, grown by `margin` times its thickness. */
export function boxOfCore(core: Core, margin = 0): Box {
  const [dx, dy] = [core.width, core.height].map((side) => side / 2 + margin * thicknessOf(core));
  return { x0: core.x - dx, y0: core.y - dy, x1: core.x + dx, y1: core.y + dy };
}

/** The core that a line with this box of ink would have. */
export function coreWithin(box: Box): Core {
  const inset = Math.min(widthOf(box), heightOf(box)) * (1 - 1 / INK_PER_CORE);
  return {
    x: middleX(box),
    y: middleY(box),
    width: widthOf(box) - inset,
    height: heightOf(box) - inset,
    angle: 0,
    bend: 0,
  };
}

/** The median of a measure, with each core counting for its number of characters. */
function usual(cores: readonly Core[], measure: (core: Core) => number): number | undefined {
  const weightOf = (core: Core): number => lengthOf(core) / thicknessOf(core);
  let rest = cores.reduce((sum, core) => sum + weightOf(core), 0) / 2;
  const middle = cores
    .toSorted((a, b) => measure(a) - measure(b))
    .find((core) => {
      rest -= weightOf(core);
      return rest <= 0;
    });
  return middle && measure(middle);
}

export const usualThickness = (cores: readonly Core[]): number | undefined => usual(cores, thicknessOf);

/** The clockwise angle of a page's lines, in radians. */
export const skewOf = (cores: readonly Core[]): number => usual(cores.filter(isSlender), ({ angle }) => angle) ?? 0;

/** Whether most of the text runs down the page. */
export const runsDown = (cores: readonly Core[]): boolean =>
  usual(cores.filter(isSlender), ({ width, height }) => Number(height > width)) === 1;
