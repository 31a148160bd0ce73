// Parsr's `line-detection`, rule for rule, weak points included: see docs/modules.md.
import type { DrawnPage, Line } from '../../model/page.js';
import type { Words } from '../../model/words.js';
import { lineOfRow } from '../lines.js';
import type { Spacing } from './adaptive-lines.js';

const COMMON_SPACE_FACTOR = 1.2;
/** A gap under this share of the word's height counts as a common one. */
const NARROW_GAP = 0.2;
const THRESHOLD_FACTOR = 2.5;
const LIST_ITEM_FACTOR = 5;
const LIST_MARKER = /^(?:[•●○◦▪■‣⁃∙·*–-]|\d+[.:)])$/;

const height = (words: Words, i: number): number => words.y1[i] - words.y0[i];

function textRowsOf(words: Words, indexes: readonly number[]): number[][] {
  const rows: number[][] = [];
  let previous = -1;
  let highestBottom = 0;
  for (const i of indexes.toSorted((a, b) => words.y0[a] - words.y0[b] || words.x0[a] - words.x0[b])) {
    const isAtSameHeight =
      previous >= 0 &&
      (words.y1[i] === words.y1[previous] ||
        Math.abs(words.y0[i] - words.y0[previous]) < Math.max(height(words, i), height(words, previous)) / 2);
    const joins = isAtSameHeight && highestBottom >= words.y0[i];
    if (joins) rows[rows.length - 1].push(i);
    else rows.push([i]);
    highestBottom = joins ? Math.min(highestBottom, words.y1[i]) : words.y1[i];
    previous = i;
  }
  return rows.map((row) => row.sort((a, b) => words.x0[a] - words.x0[b]));
}

/** The widest gap, in points, within a line of three words or more. `gaps[k]` is the gap before word k + 1. */
function threshold(
  gaps: number[],
  heights: number[],
  { modifyAvgWordsSpace: a, modifyCommonWordsSpace: c }: Spacing,
): number {
  const total = gaps.reduce((sum, gap) => sum + gap + c, 0);
  const common = (gap: number): number => Math.round((COMMON_SPACE_FACTOR * (total - gap - c)) / (gaps.length - 1)) + c;
  const sum = gaps.reduce((all, gap, k) => all + (gap + a < NARROW_GAP * heights[k + 1] ? common(gap) : gap + a), 0);
  return Math.round((THRESHOLD_FACTOR * sum) / gaps.length) + a;
}

/** How many of the row's words make its first line. */
function firstLineLength(words: Words, row: number[], spacing: Spacing): number {
  const gaps = row.slice(1).map((i, k) => words.x0[i] - words.x1[row[k]]);
  const heights = row.map((i) => height(words, i));
  if (row.length < 3) return gaps[0] < heights[0] + heights[1] ? 2 : 1;
  const limit = threshold(gaps, heights, spacing);
  const afterMarker = LIST_MARKER.test(words.text[row[0]]) ? LIST_ITEM_FACTOR : 1;
  const cut = gaps.findIndex((gap, k) => Math.round(gap) > (k === 0 ? afterMarker : 1) * limit);
  return cut < 0 ? row.length : cut + 1;
}

export function classicLines(page: DrawnPage, indexes: readonly number[], spacing: Spacing): Line[] {
  const { words } = page.content;
  const lines: Line[] = [];
  for (const row of textRowsOf(words, indexes)) {
    while (row.length) lines.push(lineOfRow(page, row.splice(0, firstLineLength(words, row, spacing))));
  }
  return lines;
}
