// Whether text that falls into rows and columns is a table, or a list, contents page, formula, chart or listing.

import { defineDecision } from '../../../model/decision.js';
import { areaOf, type Box, grown, heightOf, middleX, overlapX, sharedArea, widthOf } from '../../../model/geometry.js';
import { countOf, groupBy, shareOf } from '../../../model/numbers.js';
import type { DrawnPage, Line, Shape } from '../../../model/page.js';
import { endsUnspaced, startsUnspaced } from '../../../model/text.js';
import { isFixedWidth } from '../../line-shape.js';
import type { Layout } from '../aligned/layout.js';
import { hasBars, isAxis } from '../charts.js';
import { boxOfDraft, type DraftCell } from '../draft.js';
import { runsOn } from '../line-pairs.js';
import { cellTagOf, type TextRow } from '../text-rows.js';
import { isFigureTitle, isListMarker, isMeasure, isNumber, isTableTitle, isValue, startsLowerCase } from '../values.js';
import weights from '../weights.json' with { type: 'json' };
import { textOfRow } from './stretches.js';

interface Candidate extends Layout {
  page: DrawnPage;
  fills: Shape[];
  box: Box;
  lines: Line[];
  /** The cells below the header that keep to one column, by column. */
  columns: DraftCell[][];
  /** How many rows have more than one cell. */
  fullRows: number;
  /** The text rows just above it and just below. */
  neighbours: TextRow[];
}

/** Font sizes within which the cells of a column share an edge or a middle. */
const ALIGNED = 0.25;
/** Font sizes from baseline to baseline. */
const DOUBLE_SPACING = 3;
/** Font sizes from which a line is prose. */
const PROSE_WIDTH = 15;
const MATH = /[=∑∏∫∂√≡≈∈∀∇⊗\u{1D400}-\u{1D7FF}]/u;
const MATH_FONT = /^(?:CM(?:MI|SY|EX)|MT(?:MI|SY|EX)|[rt]?[tp]x(?:mi|sy|ex))|Math/i;
const ADDRESS = /\w@\w|universi|institut|department|大学|学院/i;
const PAGE_TITLE = /^(?:p(?:ages?|\.)|页|\d|[ivx]+$)/i;
const CONTENTS_TITLE = /^(?:(?:table of )?contents|目\s*[录錄次]|index|list of \w+)$/i;

const textOf = (cell: DraftCell): string => cell.lines[0].text;
const mostly = (cells: DraftCell[], test: (text: string) => boolean): boolean =>
  shareOf(cells, (cell) => test(textOf(cell))) >= 0.7;
const valueColumns = ({ columns }: Candidate): number =>
  countOf(
    columns,
    (cells, c) => c > 0 && cells.length > 1 && mostly(cells, (text) => isValue(text) || isMeasure(text)),
  );

function isAligned(cells: DraftCell[]): boolean {
  const lines = cells.map((cell) => cell.lines[0]);
  const edges: ((line: Line) => number)[] = [(line) => line.x0, (line) => line.x1, middleX];
  return edges.some((edgeOf) => {
    const places = lines.map(edgeOf).sort((a, b) => a - b);
    const usual = places[places.length >> 1];
    return shareOf(places, (x) => Math.abs(x - usual) < ALIGNED * lines[0].size) > 0.6;
  });
}

const alignedShare = ({ columns }: Candidate): number =>
  shareOf(columns, (cells) => cells.length > 1 && (isAligned(cells) || mostly(cells, isNumber)));

/** Titles, each with a page number that never falls. */
function isContents({ columns, lines, draft, neighbours }: Candidate): boolean {
  const last = columns[columns.length - 1].map(textOf);
  const pages = last.filter((text) => /^\d{1,4}$/.test(text)).map(Number);
  if (shareOf(last, (text) => /(?:[.·] ?){4}|……/.test(text)) > 0.5) return true;
  if (columns.length > 4 || shareOf(last, (text) => /(?:^|[\s.…])(?:\d{1,4}|[ivxlc]+)$/i.test(text)) < 0.8)
    return false;
  if (columns.length > 2 && mostly(columns[columns.length - 2], isValue)) return false;
  if (shareOf(lines, (line) => /(?:[.·] ?){4}|……/.test(line.text)) > 0.2) return true;
  const isTitled = neighbours.some((textRow) => CONTENTS_TITLE.test(textOfRow(textRow)));
  const rises = shareOf(pages, (page, i) => i === 0 || page >= pages[i - 1]) > 0.9 && pages.length > 1;
  const title = draft.cells.find((cell) => cell.top < (draft.headerRows ?? 0) && cell.right === columns.length);
  return (
    rises &&
    pages.length > last.length / 2 &&
    (isTitled || !title || PAGE_TITLE.test(textOf(title)) || (draft.ruling === 'none' && !title.lines[0].bold))
  );
}

function isFormula({ page, lines, columns }: Candidate): boolean {
  const { fonts } = page.content;
  const isMath = (line: Line): boolean => MATH.test(line.text) || MATH_FONT.test(fonts[line.font]?.name ?? '');
  const isWorded = (cells: DraftCell[]): boolean =>
    shareOf(cells, ({ lines: [line] }) => !isMath(line) && /\p{L}{4}.*\p{L}|\p{sc=Han}{2}/u.test(line.text)) > 0.7 &&
    cells.length > 2;
  return (
    !columns.some(isWorded) &&
    shareOf(lines, isMath) >
      (mostly(columns[columns.length - 1], (text) => /^\([\dA-Z.]+[a-z]?\)$/.test(text)) ? 0.1 : 0.3)
  );
}

/** Whether curves, bars or pictures lie among the text. */
function isAmongDrawings({ page, box, lines }: Candidate): boolean {
  const { shapes, images } = page.content;
  const size = lines[0].size;
  const around = grown(box, size);
  const isLarge = (each: Box): boolean => Math.max(widthOf(each), heightOf(each)) > 2.5 * size;
  const isBackdrop = (each: Box): boolean =>
    sharedArea(each, box) > 0.9 * areaOf(box) ||
    (overlapX(each, box) > 0.95 * widthOf(box) && heightOf(each) < 4 * size);
  const drawn = [...shapes.filter((shape) => shape.kind === 'path'), ...images].filter(
    (each) => isLarge(each) && sharedArea(each, around) > 0 && !isBackdrop(each),
  );
  return drawn.reduce((area, each) => area + sharedArea(each, around), 0) > 0.15 * areaOf(box);
}

function hasRunningRows({ columns, extents }: Candidate): boolean {
  const runsInto = (above: DraftCell | undefined, cell: DraftCell): boolean =>
    above !== undefined &&
    above.lines.length > 1 &&
    runsOn(above.lines[above.lines.length - 1], cell.lines[0], extents[cell.left].x1 - extents[cell.left].x0);
  return columns.some(
    (cells) =>
      cells.length > 3 &&
      shareOf(cells, (cell, i) => runsInto(cells[i - 1], cell)) > 0.3 &&
      !startsLowerCase(textOf(cells[0])) &&
      !endsUnspaced(textOf(cells[0])),
  );
}

/** Running text with a number beside each line, as in a manuscript or a transcript. */
function hasNumberedLines({ columns, textRows, extents }: Candidate): boolean {
  if (columns.length > 3 || !mostly(columns[0], (text) => /^\d{1,4}$/.test(text))) return false;
  const numbered = textRows
    .filter((textRow) => textRow.entries[0].left === 0 && textRow.entries.length === 2)
    .map((textRow) => textRow.entries[1].line);
  const width = extents[extents.length - 1].x1 - extents[1].x0;
  return (
    numbered.length > 0.7 * textRows.length &&
    shareOf(numbered, (line, i) => i > 0 && runsOn(numbered[i - 1], line, width, DOUBLE_SPACING)) > 0.15
  );
}

/** Authors side by side, each over an institution or an address. */
function isByline({ columns, ruled, draft }: Candidate): boolean {
  const hasAddress = (cells: DraftCell[]): boolean =>
    cells.some((cell) => cell.lines.some(({ text }) => ADDRESS.test(text)));
  return (
    !ruled.slice(1, -1).includes(true) &&
    draft.ys.length < 14 &&
    hasAddress(columns[0]) &&
    shareOf(columns, hasAddress) > 0.6
  );
}

const hasTitle = ({ neighbours }: Candidate): boolean => neighbours.some((textRow) => isTableTitle(textOfRow(textRow)));

/** Typed columns amid typeset prose. As code they keep their alignment, where single spaces would be guessed at. */
function isProgramOutput(table: Candidate): boolean {
  const { page, lines, ruled } = table;
  const isProse = (line: Line): boolean => !isFixedWidth(page, line) && widthOf(line) > PROSE_WIDTH * line.size;
  return (
    lines.every((line) => isFixedWidth(page, line)) &&
    !ruled.includes(true) &&
    !hasTitle(table) &&
    (page.content.lines ?? []).some((line) => line.layer === 'body' && isProse(line))
  );
}

const fillShare = ({ draft, columns }: Candidate): number =>
  draft.cells.reduce((slots, cell) => slots + (cell.right - cell.left) * (cell.bottom - cell.top), 0) /
  (columns.length * (draft.ys.length - 1));

const TABLE_CLUES = defineDecision({
  id: 'table',
  ...weights.table,
  locate: (_subject: Candidate) => ({}),
  features: {
    threeRows: ({ fullRows }) => fullRows >= 3,
    fiveRows: ({ fullRows }) => fullRows >= 5,
    oneRow: ({ fullRows }) => fullRows < 2,
    threeColumns: ({ columns }) => columns.length >= 3,
    aColumnOfValues: (table) => valueColumns(table) >= 1,
    columnsOfValues: (table) => valueColumns(table) >= 2,
    titlesOverValues: ({ draft, columns, fullRows }) =>
      fullRows === 2 && draft.headerRows !== undefined && countOf(columns, (cells) => mostly(cells, isNumber)) > 1,
    header: ({ draft }) => draft.headerRows !== undefined,
    boldTitles: ({ draft, textRows, fullRows }) =>
      draft.headerRows !== undefined &&
      fullRows > 2 &&
      textRows[0].phrases.every(({ bold }) => bold) &&
      !textRows[textRows.length - 1].phrases.every(({ bold }) => bold),
    namesAndAddresses: isByline,
    ruleInside: ({ ruled }) => ruled.slice(1, -1).includes(true),
    rulesAround: ({ ruled }) => countOf(ruled, Boolean) > 1 && ruled[ruled.length - 1],
    title: hasTitle,
    taggedAsCells: ({ page, lines }) => shareOf(lines, (line) => cellTagOf(page, line) !== undefined) > 0.8,
    aRuleUnderEveryRow: ({ ruled, draft }) => draft.ys.length > 3 && countOf(ruled, Boolean) >= draft.ys.length - 1,
    raggedColumns: (table) => table.fullRows > 2 && alignedShare(table) < 0.6,
    textRunsAcrossTheColumns: ({ draft: { cells, headerRows = 0 } }) =>
      shareOf(
        cells.filter((cell) => cell.top >= headerRows),
        (cell) => cell.right - cell.left > 1,
      ) > 0.3,
    plainTextWithGaps: (table) =>
      valueColumns(table) === 0 &&
      !table.ruled.includes(true) &&
      (fillShare(table) < 0.8 ||
        table.draft.cells.some((cell) => cell.right - cell.left > 1 && cell.top >= (table.draft.headerRows ?? 0))),
    sizesOfTypeDiffer: ({ columns }) =>
      columns.some(
        (cells) => shareOf(cells, ({ lines }) => Math.abs(lines[0].size / cells[0].lines[0].size - 1) > 0.15) > 0.3,
      ),
    mostlyEmpty: (table) => fillShare(table) < 0.5,
    fewRowsAmongTheLines: ({ fullRows, draft }) => fullRows < 0.5 * (draft.ys.length - 1),
    list: ({ columns, draft }) =>
      columns.length === 2 &&
      mostly(columns[0], (text) => isListMarker(text) || (!draft.headerRows && /^\d{1,3}$/.test(text))) &&
      !mostly(columns[1], isValue),
    labelsWithColons: ({ lines }) => shareOf(lines, (line) => /[:：]/.test(line.text) && !isValue(line.text)) > 0.35,
    singleCharacters: ({ lines }) =>
      shareOf(lines, (line) => line.text.length === 1 && startsUnspaced(line.text)) > 0.7,
    columnsOfProse: ({ columns }) =>
      columns.every((cells) => shareOf(cells, (cell) => cell.lines.length > 4) > 0.4) && columns.length === 2,
    sentencesRunFromRowToRow: hasRunningRows,
    numberedLines: hasNumberedLines,
    contents: isContents,
    bars: ({ box, fills, lines }) => hasBars(grown(box, 2 * lines[0].size), fills, lines),
    axis: ({ columns, textRows, fullRows }) =>
      isAxis(columns[0].map(textOf)) ||
      (fullRows < 3 && textRows.some(({ phrases }) => isAxis(phrases.map(({ text }) => text).reverse()))),
    aFullTableOfValues: (table) =>
      isAxis(table.columns[0].map(textOf)) &&
      table.draft.headerRows !== undefined &&
      table.columns.length > 2 &&
      fillShare(table) > 0.95,
    titleOfAFigure: ({ neighbours }) => neighbours.some((textRow) => isFigureTitle(textOfRow(textRow))),
    formula: isFormula,
    amongDrawings: isAmongDrawings,
    noWords: ({ lines, ruled }) => !ruled.includes(true) && lines.every((line) => isValue(line.text)),
    listing: (table) =>
      valueColumns(table) < 2 &&
      shareOf(
        table.lines.filter((line) => !isValue(line.text)),
        (line) => isFixedWidth(table.page, line),
      ) > 0.8,
    outputOfAProgram: isProgramOutput,
  },
});

/** The weight from which a candidate is a table. */
export const TABLE_WEIGHT = 3;

export function weighLayout(page: DrawnPage, fills: Shape[], layout: Layout, neighbours: TextRow[]): number {
  const { xs, extents, textRows, draft, ruled } = layout;
  const { cells, headerRows = 0 } = draft;
  const body = groupBy(
    cells.filter((cell) => cell.top >= headerRows && cell.right - cell.left === 1),
    (cell) => cell.left,
  );
  return TABLE_CLUES.score({
    xs,
    extents,
    textRows,
    draft,
    ruled,
    page,
    fills,
    neighbours,
    box: boxOfDraft(layout.draft),
    lines: cells.flatMap((cell) => cell.lines),
    columns: layout.extents.map((_, c) => body.get(c) ?? []),
    fullRows: countOf([...groupBy(cells, (cell) => cell.top).values()], (row) => row.length > 1),
  });
}
