// The simple types of OFD (GB/T 33190-2016): numbers, boxes, matrices, places in the package, and outlines.
import { posix } from 'node:path';
import type { Box } from '../../model/geometry.js';
import { type Matrix, matrixOf } from '../pdf/page/matrix.js';
import type { Segment } from './marks.js';

export const IDENTITY = matrixOf([1, 0, 0, 1, 0, 0]);
/** No real number comes near this, and within it no product overflows. */
const LARGEST_NUMBER = 1e7;
/** How many numbers follow each operator of an outline. */
const OPERANDS: Record<string, number | undefined> = { S: 2, M: 2, L: 2, Q: 4, B: 6, A: 7, C: 0 };
const QUARTER_TURN = Math.PI / 2;

export const wordsOf = (text = ''): string[] => text.split(/[\s,]+/).filter(Boolean);

export function numberOf(text: string | undefined, usual = 0): number {
  const number = text?.startsWith('#') ? Number.parseInt(text.slice(1), 16) : Number.parseFloat(text ?? '');
  return Math.abs(number) <= LARGEST_NUMBER ? number : usual;
}

export const numbersOf = (text?: string): number[] => wordsOf(text).map((word) => numberOf(word));

export const isTrue = (text: string | undefined, usual: boolean): boolean =>
  text === undefined ? usual : /^\s*(?:true|1)\s*$/i.test(text);

/** Written as its corner and its size. */
export function boxOf(text: string | undefined): Box | undefined {
  const [x, y, width, height] = numbersOf(text);
  return height === undefined ? undefined : { x0: x, y0: y, x1: x + width, y1: y + height };
}

export function transformOf(text: string | undefined): Matrix {
  const values = numbersOf(text);
  return values.length === 6 ? matrixOf(values) : IDENTITY;
}

/** The first `count` steps of a list in which "g 3 1.5" stands for 1.5 three times. */
export function deltasOf(text: string | undefined, count: number): number[] {
  const [words, deltas]: [string[], number[]] = [wordsOf(text), []];
  for (let i = 0; i < words.length && deltas.length < count; i++) {
    const [times, value] = words[i] === 'g' ? [numberOf(words[++i]), words[++i]] : [1, words[i]];
    for (let left = times; left > 0 && deltas.length < count; left--) deltas.push(numberOf(value));
  }
  return deltas;
}

/** The part that a place names, from the folder `from`. */
export const partAt = (from: string, place: string | undefined): string =>
  posix.resolve('/', from, (place ?? '').trim().replaceAll('\\', '/')).slice(1);

/** An elliptical arc from (x0, y0), as curves of at most a quarter turn. */
function arcOf(x0: number, y0: number, [radiusX, radiusY, degrees, isLarge, isClockwise, x1, y1]: number[]): Segment[] {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  // Half of the chord, in the space in which the ellipse is the unit circle.
  const [halfX, halfY] = [(x1 - x0) / 2, (y1 - y0) / 2];
  const [u, v] = [(cos * halfX + sin * halfY) / Math.abs(radiusX), (cos * halfY - sin * halfX) / Math.abs(radiusY)];
  const half = Math.hypot(u, v);
  if (!(half > 0 && half < LARGEST_NUMBER)) return [['l', x1, y1]];
  // Radii that are too short for the chord grow until they reach.
  const [rx, ry] = [radiusX, radiusY].map((radius) => Math.abs(radius) * Math.max(1, half));
  const shorter = 2 * Math.asin(Math.min(1, half));
  const sweep = (isLarge ? 2 * Math.PI - shorter : shorter) * (isClockwise ? 1 : -1);
  const start = Math.atan2(v, u) - Math.sign(sweep) * QUARTER_TURN - sweep / 2;
  const pointAt = (angle: number, along: number): [number, number] => {
    const x = rx * (Math.cos(angle) - along * Math.sin(angle) - Math.cos(start));
    const y = ry * (Math.sin(angle) + along * Math.cos(angle) - Math.sin(start));
    return [x0 + cos * x - sin * y, y0 + sin * x + cos * y];
  };
  const count = Math.ceil(Math.abs(sweep) / QUARTER_TURN);
  const step = sweep / count;
  const handle = (4 / 3) * Math.tan(step / 4);
  return Array.from({ length: count }, (_, i): Segment => {
    const [from, to] = [start + i * step, start + (i + 1) * step];
    return ['c', ...pointAt(from, handle), ...pointAt(to, -handle), ...pointAt(to, 0)];
  });
}

/** Reads an outline's AbbreviatedData. */
export function segmentsOf(data: string): Segment[] {
  const [words, segments]: [string[], Segment[]] = [wordsOf(data), []];
  let [x, y] = [0, 0];
  let start = [x, y];
  for (let i = 0; i < words.length; i++) {
    const operator = words[i];
    const count = operator.length === 1 ? OPERANDS[operator] : undefined;
    if (count === undefined || i + count >= words.length) continue;
    const n = words.slice(i + 1, i + 1 + count).map((word) => numberOf(word));
    i += count;
    if (operator === 'C') segments.push(['h']);
    else if (operator === 'L') segments.push(['l', n[0], n[1]]);
    else if (operator === 'B') segments.push(['c', n[0], n[1], n[2], n[3], n[4], n[5]]);
    else if (operator === 'A') segments.push(...arcOf(x, y, n));
    else if (operator === 'Q') {
      const towards = (end: number, control: number): number => (end + 2 * control) / 3;
      segments.push(['c', towards(x, n[0]), towards(y, n[1]), towards(n[2], n[0]), towards(n[3], n[1]), n[2], n[3]]);
    } else {
      segments.push(['m', n[0], n[1]]);
      start = n;
    }
    [x, y] = operator === 'C' ? start : n.slice(-2);
  }
  return segments;
}
