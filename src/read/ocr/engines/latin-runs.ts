// The Latin words and numbers in a Chinese line, which a model made for them reads better.
import { isUnspaced } from '../../../model/text.js';
import { blankImage } from '../../image/raster.js';
import type { OcrLine, OcrText } from '../options.js';

export interface LatinRun {
  /** Indexes of its first text, and of the one after its last. */
  start: number;
  end: number;
  /** Its part of the line, and the column where that begins. */
  image: OcrLine;
  left: number;
}

const SHORTEST_RUN = 4;
const DARK = 200;
/** How far from a character's edge the engine may have placed it, in line heights. */
const REACH = 0.45;

const isBlankColumn = ({ width, height, data }: OcrLine, x: number): boolean => {
  for (let y = 0; y < height; y++) if (data[y * width + x] < DARK) return false;
  return true;
};

/** The middle of the widest gap near a column. */
function gapNear(line: OcrLine, column: number): number | undefined {
  const last = Math.min(line.width, column + REACH * line.height);
  let best: number | undefined;
  for (let x = Math.max(0, Math.round(column - REACH * line.height)), run = 0, widest = 0; x < last; x++) {
    run = isBlankColumn(line, x) ? run + 1 : 0;
    if (run > widest) [best, widest] = [x - (run >> 1), run];
  }
  return best;
}

function columnsOf(line: OcrLine, left: number, right: number): OcrLine {
  const part = blankImage(right - left, line.height);
  for (let y = 0; y < line.height; y++) {
    part.data.set(line.data.subarray(y * line.width + left, y * line.width + right), y * part.width);
  }
  return part;
}

/** From the right, so that replacing one leaves the indexes of the rest true. */
export function findLatinRuns(line: OcrLine, texts: readonly OcrText[]): LatinRun[] {
  const kinds = texts.map(({ text }) => (/[\p{L}\p{N}%]/u.test(text) ? 'a' : '.'));
  const pattern = texts.map(({ text }, i) => (isUnspaced(text.charCodeAt(0)) ? ' ' : kinds[i])).join('');
  return [...pattern.matchAll(/a[a.]*a/g)].reverse().flatMap(({ 0: run, index: start }) => {
    const end = start + run.length;
    const left = start === 0 ? 0 : gapNear(line, texts[start].x0);
    const right = end === texts.length ? line.width : gapNear(line, texts[end].x0);
    if (run.length < SHORTEST_RUN || left === undefined || right === undefined || right <= left) return [];
    return [{ start, end, left, image: columnsOf(line, left, right) }];
  });
}
