import type { Box } from '../../../model/geometry.js';

/** Maps (x, y) to (a·x + c·y + e, b·x + d·y + f). */
export interface Matrix {
  a: number;
  b: number;
  c: number;
  d: number;
  e: number;
  f: number;
}

export function matrixOf(values: ArrayLike<number>): Matrix {
  return { a: values[0], b: values[1], c: values[2], d: values[3], e: values[4], f: values[5] };
}

/** `first`, and after it `second`. */
export function compose(first: Matrix, second: Matrix): Matrix {
  return {
    a: first.a * second.a + first.b * second.c,
    b: first.a * second.b + first.b * second.d,
    c: first.c * second.a + first.d * second.c,
    d: first.c * second.b + first.d * second.d,
    e: first.e * second.a + first.f * second.c + second.e,
    f: first.e * second.b + first.f * second.d + second.f,
  };
}

/** The bounds of a rectangle after the mapping. Its corners may come in any order. */
export function mapBox({ a, b, c, d, e, f }: Matrix, x0: number, y0: number, x1: number, y1: number): Box {
  return {
    x0: Math.min(a * x0, a * x1) + Math.min(c * y0, c * y1) + e,
    y0: Math.min(b * x0, b * x1) + Math.min(d * y0, d * y1) + f,
    x1: Math.max(a * x0, a * x1) + Math.max(c * y0, c * y1) + e,
    y1: Math.max(b * x0, b * x1) + Math.max(d * y0, d * y1) + f,
  };
}

/** The part that two boxes share; inside out if they share none. */
export function intersect(a: Box, b: Box): Box {
  return {
    x0: Math.max(a.x0, b.x0),
    y0: Math.max(a.y0, b.y0),
    x1: Math.min(a.x1, b.x1),
    y1: Math.min(a.y1, b.y1),
  };
}

/** The page as displayed, and the mapping from the file's coordinates to it. */
export interface View {
  width: number;
  height: number;
  matrix: Matrix;
}

/** `crop` is in the file's coordinates, `turns` are clockwise quarters, and `unit` is points per coordinate. */
export function viewOf(crop: Box, turns: number, unit: number): View {
  const { x0, y0, x1, y1 } = crop;
  const values = [
    [1, 0, 0, -1, -x0, y1],
    [0, 1, 1, 0, -y0, -x0],
    [-1, 0, 0, 1, x1, -y0],
    [0, -1, -1, 0, y1, x1],
  ][turns & 3];
  const [width, height] = turns & 1 ? [y1 - y0, x1 - x0] : [x1 - x0, y1 - y0];
  return { width: width * unit, height: height * unit, matrix: matrixOf(values.map((value) => value * unit)) };
}

/** In points. A damaged file can give any number, or none. */
const FARTHEST = 200_000;

/** To 1/64 point, which hides the engines' different arithmetic and is exact in a Float32Array. */
export const snap = (value: number): number =>
  Math.abs(value) < FARTHEST ? Math.floor(value * 64 + 0.5) / 64 : value < 0 ? -FARTHEST : FARTHEST;

export const snapBox = (box: Box): Box => ({ x0: snap(box.x0), y0: snap(box.y0), x1: snap(box.x1), y1: snap(box.y1) });

/** For a field that will hold fractions: one that begins as an integer makes V8 discard all code compiled for it. */
export const FLOAT_ZERO = -0;
