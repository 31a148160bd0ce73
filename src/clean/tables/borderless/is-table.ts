// Decides whether text that falls into rows and columns is a table.

import { defineDecision, ramp } from '../../../model/decision.js';
import { middleX } from '../../../model/geometry.js';
import { countOf, median, shareOf } from '../../../model/numbers.js';
import type { Line } from '../../../model/page.js';
import { isListMarker, isNumber, isValue } from '../../../text/cell-values.js';
import { isFixedWidth } from '../../line-shape.js';
import { hasWires } from '../charts.js';
import type { DraftCell } from '../draft.js';
import { cellTagOf, isBoldRow } from '../text-rows.js';
import weights from '../weights.json' with { type: 'json' };
import { mostly, type TableCandidate } from './candidate.js';
import * as lookalikes from './lookalikes.js';

/** Font sizes within which the cells of a column share an edge or a middle. */
const ALIGNED = 0.25;
/** The share by which font sizes must differ to be two. */
const OTHER_SIZE = 0.15;
// As shares.
const NEARLY_ALL = 0.8;
const MOST = 0.6;
const MANY = 0.3;

/** Fewer rows are no evidence of a table. */
const FEWEST_ROWS = 3;
/** In a form, more than this share of the lines have a colon. */
const LABEL_LINES = 1 / 3;

function isAligned(cells: DraftCell[]): boolean {
  const lines = cells.map((cell) => cell.lines[0]);
  const edges: ((line: Line) => number)[] = [(line) => line.x0, (line) => line.x1, middleX];
  return edges.some((edgeOf) => {
    const usual = median(lines.map(edgeOf));
    return shareOf(lines, (line) => Math.abs(edgeOf(line) - usual) < ALIGNED * lines[0].size) > MOST;
  });
}

/** The share of slots that cells cover. A title reaches down through the header's empty slots, so it counts once. */
const filledShare = ({ draft: { cells, ys, headerRows = 0 }, columns }: TableCandidate): number =>
  cells.reduce(
    (slots, { top, bottom, left, right }) => slots + (right - left) * (top < headerRows ? 1 : bottom - top),
    0,
  ) /
  (columns.length * (ys.length - 1));

/** The share of the body's cells that span columns. */
const spanningShare = ({ draft: { cells, headerRows = 0 } }: TableCandidate): number =>
  shareOf(
    cells.filter((cell) => cell.top >= headerRows),
    (cell) => cell.right - cell.left > 1,
  );

export const textIsTable = defineDecision({
  id: 'text-is-table',
  ...weights.textIsTable,
  locate: ({ page, box, lines }: TableCandidate) => ({ page: page.number, box, text: lines[0].text }),
  rejectIf: {
    contents: lookalikes.isContents,
    numberedLines: lookalikes.hasNumberedLines,
    numberedListing: lookalikes.isNumberedListing,
    programOutput: (table) => !table.captions.includes('table') && lookalikes.isProgramOutput(table),
  },
  features: {
    rows: ({ fullRows }) => (fullRows < FEWEST_ROWS ? 0 : ramp(fullRows, 1, 5)),
    oneRow: ({ fullRows }) => fullRows < 2,
    threeColumns: ({ columns }) => columns.length >= 3,
    columnsOfValues: (table) => ramp(table.valueColumns, 0, 2),
    labelsWithNumbers: ({ columns, fullRows }) =>
      columns.length === 2 && fullRows >= FEWEST_ROWS && mostly(columns[1], isNumber) !== mostly(columns[0], isNumber),
    titlesOverNumbers: ({ draft, columns, fullRows }) =>
      fullRows === 2 && draft.headerRows !== undefined && countOf(columns, (cells) => mostly(cells, isNumber)) > 1,
    header: ({ draft }) => draft.headerRows !== undefined,
    boldTitles: ({ draft, textRows, fullRows }) =>
      draft.headerRows !== undefined &&
      fullRows >= FEWEST_ROWS &&
      isBoldRow(textRows[0]) &&
      !isBoldRow(textRows[textRows.length - 1]),
    ruleInside: ({ ruled }) => ruled.slice(1, -1).includes(true),
    rulesAround: ({ ruled }) => countOf(ruled, Boolean) > 1 && ruled[ruled.length - 1],
    ruleUnderEveryRow: ({ ruled, draft }) =>
      draft.ys.length > FEWEST_ROWS && countOf(ruled, Boolean) >= draft.ys.length - 1,
    caption: (table) => table.captions.includes('table'),
    taggedAsCells: ({ page, draft: { cells } }) =>
      page.content.tags.length > 0 &&
      new Set(cells.map(({ lines }) => cellTagOf(page, lines[0]))).size > Math.max(1, MOST * cells.length),
    continuesTable: (table) => table.continuesTable,
    raggedColumns: ({ fullRows, columns }) =>
      fullRows >= FEWEST_ROWS &&
      shareOf(columns, (cells) => cells.length > 1 && (isAligned(cells) || mostly(cells, isNumber))) < MOST,
    textAcrossColumns: (table) => spanningShare(table) > MANY,
    plainTextWithGaps: (table) =>
      table.valueColumns === 0 &&
      !table.ruled.includes(true) &&
      (filledShare(table) < NEARLY_ALL || spanningShare(table) > 0),
    mixedSizes: ({ columns }) =>
      columns.some(
        (cells) =>
          shareOf(cells, ({ lines }) => Math.abs(lines[0].size / cells[0].lines[0].size - 1) > OTHER_SIZE) > MANY,
      ),
    mostlyEmpty: (table) => filledShare(table) < 0.5,
    list: ({ columns, draft, ruled }) =>
      (columns.length === 2 || (!ruled.includes(true) && mostly(columns[0], isListMarker))) &&
      mostly(columns[0], (text) => isListMarker(text) || (!draft.headerRows && /^\d{1,3}$/.test(text))) &&
      !mostly(columns[columns.length - 1], isValue),
    labelsWithColons: ({ lines }) => shareOf(lines, ({ text }) => /[:：]/.test(text) && !isValue(text)) > LABEL_LINES,
    byline: lookalikes.isByline,
    columnsOfProse: lookalikes.isColumnsOfProse,
    chart: lookalikes.isChart,
    // Some reports call their tables figures too, but those have headers.
    figureCaption: (table) => Number(table.captions.includes('figure')) / (table.draft.headerRows ? 3 : 1),
    formula: lookalikes.isFormula,
    amongDrawings: lookalikes.isAmongDrawings,
    surroundsTable: lookalikes.surroundsTable,
    wires: ({ box, drawing, columns }) => hasWires(box, drawing, columns.length),
    noWords: (table) =>
      table.lines.every(({ text }) => isValue(text)) &&
      (!table.ruled.includes(true) || filledShare(table) < NEARLY_ALL),
    listing: (table) =>
      table.valueColumns < 2 &&
      table.lines.some((line) => isFixedWidth(table.page, line)) &&
      shareOf(
        table.lines.filter((line) => !isValue(line.text)),
        (line) => isFixedWidth(table.page, line),
      ) > NEARLY_ALL,
  },
});
