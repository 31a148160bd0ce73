// Recognises what has rows and columns and is no table: contents, formulas, charts, listings, bylines and prose.

import { WHITE } from '../../../model/colors.js';
import {
  areaOf,
  type Box,
  grown,
  heightOf,
  holdsMiddleOf,
  overlapX,
  sharedArea,
  union,
  widthOf,
} from '../../../model/geometry.js';
import { countOf, shareOf } from '../../../model/numbers.js';
import type { Line, Shape } from '../../../model/page.js';
import { boxOfItem } from '../../../model/sources.js';
import { isValue } from '../../../text/cell-values.js';
import { endsWithLeader, hasLeader } from '../../../text/leaders.js';
import { endsInPageNumber, mayHeadPageNumbers } from '../../../text/page-numbers.js';
import { isContentsOrIndexTitle, mentionsAffiliation } from '../../../text/titles.js';
import { isEquationNumber, isMathematical } from '../../formula-shape.js';
import { isFixedWidth } from '../../line-shape.js';
import { countStrayRules, hasBars, isAxis, pathsAt } from '../charts.js';
import { type DraftCell, linesOfCells } from '../draft.js';
import { runsOn } from '../line-pairs.js';
import { textOfRow } from '../text-rows.js';
import { firstLineText, mostly, type TableCandidate } from './candidate.js';

// In font sizes.
const DOUBLE_SPACING = 3;
const PROSE_WIDTH = 15;
/** A drawing that is larger is no icon, and a full-width one that is lower is a row's background. */
const ICON_SIZE = 2.5;
const ROW_HEIGHT = 4;
// As shares.
const NEARLY_ALL = 0.9;
const MOST = 0.7;
const MANY = 0.3;
const SOME = 0.15;
const MOST_CONTENTS_COLUMNS = 4;
/** A cell with more lines is a paragraph. */
const LONG_CELL = 4;
const LONG_TABLE = 6;
const MOST_BYLINE_ROWS = 12;

/** In a byline, more than this share of the columns name an affiliation. */
const BYLINE_COLUMNS = 0.6;

/** Whether the rows are titles, each with leaders or with a page number that never falls. */
export function isContents({ columns, lines, draft, neighbours }: TableCandidate): boolean {
  const last = columns[columns.length - 1];
  if (shareOf(last, (cell) => endsWithLeader(firstLineText(cell))) > 0.5) return true;
  if (!mostly(last, endsInPageNumber)) return false;
  if (columns.length > 2 && mostly(columns[columns.length - 2], isValue)) return false;
  if (shareOf(lines, (line) => hasLeader(line.text)) > SOME) return true;
  if (columns.length > MOST_CONTENTS_COLUMNS) return false;
  const pages = last
    .map(firstLineText)
    .filter((text) => /^\d{1,4}$/.test(text))
    .map(Number);
  const rises =
    pages.length > Math.max(1, last.length / 2) &&
    shareOf(pages, (page, i) => i === 0 || page >= pages[i - 1]) > NEARLY_ALL;
  const title = draft.cells.find((cell) => cell.top < (draft.headerRows ?? 0) && cell.right === columns.length);
  const namesOtherNumbers =
    title && !mayHeadPageNumbers(firstLineText(title)) && (draft.ruling !== 'none' || title.lines[0].bold);
  return rises && (!namesOtherNumbers || neighbours.some((row) => isContentsOrIndexTitle(textOfRow(row))));
}

/** Whether much of the text is mathematics, with no column of words and no rules across. */
export function isFormula({ page, lines, columns, ruled }: TableCandidate): boolean {
  if (countOf(ruled, Boolean) > 1) return false;
  const isMath = (line: Line): boolean =>
    !isValue(line.text) && (line.text.includes('=') || isMathematical(page, line));
  const isWorded = (cells: DraftCell[]): boolean =>
    cells.length > 2 &&
    shareOf(cells, ({ lines: [line] }) => /\p{L}{4}.*?\p{L}|\p{sc=Han}{2}/u.test(line.text) && !isMath(line)) > MOST;
  if (columns.some(isWorded)) return false;
  const isNumbered = mostly(columns[columns.length - 1], isEquationNumber);
  return shareOf(lines, isMath) > (isNumbered ? SOME / 2 : MANY);
}

/** Whether bars stand among the text, or its first column or a row is the scale of an axis. */
export function isChart({ page, box, drawing, lines, columns, textRows, fullRows, draft }: TableCandidate): boolean {
  const [{ size }] = lines;
  // Bars with round ends are paths. So are the parts of a picture, but they outnumber its labels.
  const paths = pathsAt(page, box, size);
  const bars = paths.length < lines.length ? drawing.fills.concat(paths) : drawing.fills;
  const isFull =
    draft.headerRows !== undefined &&
    columns.length > 2 &&
    columns.every((cells) => cells.length >= NEARLY_ALL * columns[0].length);
  return (
    hasBars(grown(box, 2 * size), bars, lines) ||
    (!isFull && isAxis(columns[0].map(firstLineText))) ||
    (fullRows < 3 && textRows.some(({ phrases }) => isAxis(phrases.map(({ text }) => text).reverse())))
  );
}

/** The box of the curves and pictures that lie among the text, if they take much of its room. */
export function drawingsAmong({ page, box, columns, fullRows, lines: [{ size }] }: TableCandidate): Box | undefined {
  // What lies under a long and full table is a watermark, and so is a single picture under one with two full columns.
  const fullColumns = fullRows > LONG_TABLE ? countOf(columns, (cells) => cells.length > MOST * fullRows) : 0;
  if (fullColumns === columns.length) return undefined;
  const { shapes, images } = page.content;
  const around = grown(box, size);
  const isBackground = (each: Box): boolean =>
    sharedArea(each, box) > NEARLY_ALL * areaOf(box) ||
    (overlapX(each, box) > NEARLY_ALL * widthOf(box) && heightOf(each) < ROW_HEIGHT * size);
  const isPanel = (shape: Shape): boolean =>
    shape.color === WHITE && Math.min(widthOf(shape), heightOf(shape)) > ROW_HEIGHT * size;
  const isAmong = (each: Box): boolean =>
    Math.max(widthOf(each), heightOf(each)) > ICON_SIZE * size && sharedArea(each, around) > 0 && !isBackground(each);
  const drawn = [
    ...shapes.filter((shape) => shape.kind === 'path' && !isPanel(shape) && isAmong(shape)),
    ...images.filter(isAmong),
  ];
  if (drawn.length === 1 && fullColumns > 1 && overlapX(drawn[0], box) > MOST * widthOf(box)) return undefined;
  return drawn.reduce((area, each) => area + sharedArea(each, around), 0) > SOME * areaOf(box)
    ? union(drawn)
    : undefined;
}

/** Whether it stands among curves and pictures, or among more symbols and short rules than it has cells. */
export function isAmongDrawings(candidate: TableCandidate): boolean {
  const { page, box, drawing, columns, draft, lines } = candidate;
  if (drawingsAmong(candidate)) return true;
  // A rule may stand anywhere in the gap between two columns.
  const strays = countStrayRules(box, drawing, [box.x0, box.x1]) - (columns.length - 1);
  return strays > 1 && strays + pathsAt(page, box, lines[0].size).length > draft.cells.length;
}

/** Whether its text stands around another table, as that of the panels on a poster does. */
export const surroundsTable = ({ page, box, lines }: TableCandidate): boolean =>
  page.content.tables
    .map(boxOfItem)
    .some((other) => holdsMiddleOf(box, other) && !lines.some((line) => holdsMiddleOf(other, line)));

/** Whether it is two columns whose cells are long paragraphs, or whose lines are nearly all wide and full. */
export function isColumnsOfProse({ columns, extents }: TableCandidate): boolean {
  const holdsParagraphs = (cells: DraftCell[], c: number): boolean => {
    const width = extents[c].x1 - extents[c].x0;
    const isFull = (line: Line): boolean => widthOf(line) > Math.max(PROSE_WIDTH * line.size, NEARLY_ALL * width);
    const lines = linesOfCells(cells);
    return shareOf(cells, (cell) => cell.lines.length > LONG_CELL) > MANY || shareOf(lines, isFull) > 0.5;
  };
  return columns.length === 2 && columns.every(holdsParagraphs);
}

/** Whether it is running text with a number beside each line, as in a manuscript or a transcript. */
export function hasNumberedLines({ columns, textRows, extents }: TableCandidate): boolean {
  if (columns.length > 3 || !mostly(columns[0], (text) => /^\d{1,4}$/.test(text))) return false;
  const numbered = textRows
    .filter(({ entries }) => entries[0].left === 0 && entries.length === 2)
    .map(({ entries }) => entries[1].line);
  const width = extents[extents.length - 1].x1 - extents[1].x0;
  return (
    numbered.length > MOST * textRows.length &&
    shareOf(numbered, (line, i) => i > 0 && runsOn(numbered[i - 1], line, width, DOUBLE_SPACING)) > SOME
  );
}

/** Whether it is fixed-width text whose lines are numbered one by one. */
export function isNumberedListing({ page, lines, draft }: TableCandidate): boolean {
  if (!lines.some((line) => isFixedWidth(page, line))) return false;
  const numbers = draft.cells
    .filter((cell) => cell.left === 0)
    .map((cell) => Number(/^(\d+)(?:[.:](?!\d)|$)/.exec(firstLineText(cell))?.[1]));
  const code = lines.filter((line) => /[a-z]/i.test(line.text));
  return (
    numbers.every((number, i) => number === numbers[0] + i) && shareOf(code, (line) => isFixedWidth(page, line)) > MOST
  );
}

/** Whether authors stand side by side, each over an institution or an address. */
export function isByline({ columns, ruled, draft }: TableCandidate): boolean {
  const hasAddress = (cells: DraftCell[]): boolean =>
    cells.some((cell) => cell.lines.some(({ text }) => mentionsAffiliation(text)));
  return (
    !ruled.slice(1, -1).includes(true) &&
    draft.ys.length - 1 <= MOST_BYLINE_ROWS &&
    hasAddress(columns[0]) &&
    shareOf(columns, hasAddress) > BYLINE_COLUMNS
  );
}

/** Whether it is unruled fixed-width text amid typeset prose. As code it keeps its alignment. */
export function isProgramOutput({ page, lines, ruled }: TableCandidate): boolean {
  const isTypesetLine = (line: Line): boolean =>
    line.layer === 'body' && !isFixedWidth(page, line) && widthOf(line) > PROSE_WIDTH * line.size;
  return (
    lines.every((line) => isFixedWidth(page, line)) &&
    !ruled.includes(true) &&
    (page.content.lines ?? []).some(isTypesetLine)
  );
}
