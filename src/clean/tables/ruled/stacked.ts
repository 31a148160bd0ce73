// Grids that are one table, parted only by a row that has no side borders, such as the title of a section.
import { holdsMiddleOf } from '../../../model/geometry.js';
import type { DrawnPage } from '../../../model/page.js';
import { wordBox } from '../../../model/words.js';
import { captionKind } from '../../../text/captions.js';
import { isNumber } from '../../../text/cell-values.js';
import { linesOfWords } from '../../lines.js';
import { boxOfDraft, type Draft, inRows, isFilled } from '../draft.js';

/** Points by which the edges of one column may differ. */
const SAME_EDGE = 2;
/** The tallest such row, in font sizes. */
const TALLEST_ROW = 2.4;

/** Adds `below` to `above` if it is in the same columns, one line further down, and starts with data or under a bare header. */
function append(page: DrawnPage, above: Draft, below: Draft, free: readonly number[]): boolean {
  const isInLine =
    above.xs.length === below.xs.length && above.xs.every((x, c) => Math.abs(x - below.xs[c]) < SAME_EDGE);
  if (!isInLine) return false;
  const { x0, x1, y1 } = boxOfDraft(above);
  const gap = { x0, y0: y1, x1, y1: below.ys[0] };
  const first = below.cells.filter((cell) => cell.top === 0 && isFilled(cell)).map((cell) => cell.lines[0]);
  const isUnderHeader = above.ys.length === 2 && first.length > 0;
  if (!isUnderHeader && !first.some((line) => isNumber(line.text) && !line.bold)) return false;
  if (gap.y1 < gap.y0 || gap.y1 - gap.y0 > TALLEST_ROW * first[0].size) return false;
  const lines = linesOfWords(
    page,
    free.filter((i) => holdsMiddleOf(gap, wordBox(page.content.words, i))),
  );
  if (lines.length !== 1 || captionKind(lines[0].text) === 'table') return false;
  const row = above.ys.length - 1;
  above.cells.push({ top: row, bottom: row + 1, left: 0, right: above.xs.length - 1, lines });
  for (const cell of below.cells) above.cells.push(inRows(cell, cell.top + row + 1, cell.bottom + row + 1));
  above.ys = [...above.ys, ...below.ys];
  above.isSound = false;
  return true;
}

export function joinStacked(page: DrawnPage, drafts: Draft[], free: readonly number[]): Draft[] {
  const joined: Draft[] = [];
  for (const draft of drafts.sort((a, b) => a.ys[0] - b.ys[0])) {
    if (!joined.some((above) => append(page, above, draft, free))) joined.push(draft);
  }
  return joined;
}
