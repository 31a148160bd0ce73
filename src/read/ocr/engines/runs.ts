// Cuts a run of characters out of a line, so that another model can read it again.
import { isUnspaced } from '../../../model/text.js';
import { blankImage } from '../../image/raster.js';
import type { OcrLine, OcrText } from '../options.js';

export interface Run {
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

/** Undefined if no gap parts it from its neighbours. */
export function cutRun(line: OcrLine, texts: readonly OcrText[], start: number, end: number): Run | undefined {
  const left = start === 0 ? 0 : gapNear(line, texts[start].x0);
  const right = end === texts.length ? line.width : gapNear(line, texts[end].x0);
  if (left === undefined || right === undefined || right <= left) return undefined;
  return { start, end, left, image: columnsOf(line, left, right) };
}

/** The Latin words and numbers of a Chinese line. From the right, so that replacing one leaves the others' indexes true. */
export function findLatinRuns(line: OcrLine, texts: readonly OcrText[]): Run[] {
  const kinds = texts.map(({ text }) => (/[\p{L}\p{N}%]/u.test(text) ? 'a' : '.'));
  const pattern = texts.map(({ text }, i) => (isUnspaced(text.charCodeAt(0)) ? ' ' : kinds[i])).join('');
  return [...pattern.matchAll(/a[a.]*a/g)]
    .reverse()
    .filter(([run]) => run.length >= SHORTEST_RUN)
    .flatMap(({ 0: run, index }) => cutRun(line, texts, index, index + run.length) ?? []);
}

/** A run's texts, with their places in the run's own image. */
export const textsOfRun = <Text extends OcrText>(texts: readonly Text[], { start, end, left }: Run): Text[] =>
  texts
    .slice(start, end)
    .map((text, i) => ({ ...text, x0: text.x0 - left, x1: text.x1 - left, joined: i > 0 && text.joined }));

/** The line's texts, with a reading of the run's image in place of the run. */
export function replaceRun(
  texts: readonly OcrText[],
  { start, end, left }: Run,
  reading: readonly OcrText[],
): OcrText[] {
  const placed = reading.map((text, i) => ({
    ...text,
    x0: text.x0 + left,
    x1: text.x1 + left,
    joined: (i ? text : texts[start]).joined,
  }));
  return texts.toSpliced(start, end - start, ...placed);
}
