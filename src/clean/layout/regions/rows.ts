// Makes whole lines of the pieces in a region.

import { middleX, overlapX, widthOf } from '../../../model/geometry.js';
import { flatMap, inOrder } from '../../../model/numbers.js';
import { type DrawnPage, isLine, type Line, type Region } from '../../../model/page.js';
import { boxOfItem } from '../../../model/sources.js';
import { startsUnspaced } from '../../../model/text.js';
import { isCaptionStart, isNoteStart } from '../../../text/captions.js';
import { lineOfRow, makeLine } from '../../lines.js';

type Item = Region['items'][number];

// In font sizes.
/** Baselines this near are one row. */
const SAME_ROW = 0.4;
const SAME_ROW_FOR_MARK = 0.65;
const WIDEST_MARK = 6;
const VERTICAL_PITCH = 1.8;
const ALIGNED = 0.2;
/** As a share of its text's size. */
const MARK_SIZE = 0.85;
const FEWEST_VERTICAL_CHARACTERS = 3;

/** Whether two lines are in one row: their baselines agree, or one is a raised mark a little apart from its text. */
function shareRow(a: Line, b: Line): boolean {
  const size = Math.max(a.size, b.size);
  const smaller = a.size < b.size ? a : b;
  const isText = widthOf(smaller) > WIDEST_MARK * smaller.size && size > 2 * smaller.size;
  const isMark = smaller.size < MARK_SIZE * size && overlapX(a, b) < 0;
  const reach = isText ? SAME_ROW * smaller.size : (isMark ? SAME_ROW_FOR_MARK : SAME_ROW) * size;
  return Math.abs(a.baseline - b.baseline) < reach;
}

const areTwoCaptions = (a: Line, b: Line): boolean =>
  (isCaptionStart(a.text) && isCaptionStart(b.text)) || (isNoteStart(a.text) && isNoteStart(b.text));

const rowHeightOf = (item: Item): number => (isLine(item) ? item.baseline - item.size / 2 : boxOfItem(item).y0);

const inRowOrder = (a: Item, b: Item): number => rowHeightOf(a) - rowHeightOf(b) || boxOfItem(a).x0 - boxOfItem(b).x0;

const isBeside = (first: Item, item: Item): boolean =>
  isLine(first) && isLine(item) && shareRow(first, item) && !areTwoCaptions(first, item);

/** The pieces of one row as one line. */
function joinRow(page: DrawnPage, row: Line[]): Line {
  const pieces = row.toSorted((a, b) => a.x0 - b.x0);
  const line = lineOfRow(
    page,
    flatMap(pieces, (piece) => piece.words),
  );
  line.bulletX = pieces[0].bulletX;
  return line;
}

/**
 * The items from top to bottom, with the lines of each row joined; a table or figure is a row of its own.
 * `joined` is told the line that each piece became part of.
 */
export function joinRows(page: DrawnPage, items: readonly Item[], joined?: Map<Line, Line>): Item[] {
  const sorted = inOrder(items, inRowOrder);
  const rows: Item[] = [];
  for (let end = 0; end < sorted.length; ) {
    const start = end++;
    while (end < sorted.length && isBeside(sorted[start], sorted[end])) end++;
    if (end - start === 1) {
      rows.push(sorted[start]);
      continue;
    }
    const pieces = sorted.slice(start, end) as Line[];
    const line = joinRow(page, pieces);
    for (const piece of pieces) joined?.set(piece, line);
    rows.push(line);
  }
  return rows;
}

const isCharacter = ({ words, text, turn }: Line): boolean =>
  turn === 0 && words.length === 1 && text.length === 1 && (startsUnspaced(text) || /[┆┊┋¦⋮]/.test(text));

const isDrawnUnder = (above: Line, below: Line): boolean =>
  below.words[0] - above.words[0] <= 2 &&
  Math.abs(middleX(above) - middleX(below)) < ALIGNED * above.size &&
  below.baseline > above.baseline &&
  below.baseline - above.baseline < VERTICAL_PITCH * above.size;

/** Makes one vertical line of each chain of Chinese characters or typed dashes that are drawn one under another. */
export function joinVerticalText(page: DrawnPage, lines: Line[]): Line[] {
  const chains: Line[][] = [];
  for (const line of lines.filter(isCharacter).sort((a, b) => a.words[0] - b.words[0])) {
    const chain = chains.at(-1);
    if (chain && isDrawnUnder(chain[chain.length - 1], line)) chain.push(line);
    else chains.push([line]);
  }
  const columns = chains.filter((chain) => chain.length >= FEWEST_VERTICAL_CHARACTERS);
  if (columns.length === 0) return lines;
  const taken = new Set(columns.flat());
  const joined = columns.map((chain) =>
    makeLine(
      page,
      chain.flatMap((line) => line.words),
    ),
  );
  for (const line of joined) line.turn = 1;
  return [...lines.filter((line) => !taken.has(line)), ...joined];
}
