import type { OcrLine } from '../options.js';

const DARK = 150;
/** A column of a Latin letter crosses three strokes at most, as in E; most Chinese characters have columns of more. */
const MANY_STROKES = 4;
/** The least of such columns: as a share of the inked ones, and of the line's height. */
const LEAST_SHARE = 0.05;
const LEAST_WIDTH = 0.2;

/** Whether a line seems to have ideographs, by its ink alone. Simple ones, such as 人 and 三, are missed. */
export function looksIdeographic({ width, height, data }: OcrLine): boolean {
  let [inked, dense] = [0, 0];
  for (let x = 0; x < width; x++) {
    let strokes = 0;
    for (let at = x + width; at < data.length; at += width) if (data[at] < DARK && data[at - width] >= DARK) strokes++;
    if (strokes > 0) inked++;
    if (strokes >= MANY_STROKES) dense++;
  }
  return dense > Math.max(LEAST_SHARE * inked, LEAST_WIDTH * height);
}
