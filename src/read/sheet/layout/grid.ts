// A sheet's cells in order, with its merges made spans and what is hidden marked.
import type { Cell } from '../../../model/blocks.js';
import { firstNot } from '../search.js';
import { COLUMN_COUNT, type Range, type Sheet } from '../sheet.js';

/** Some or all of the cells of one row, from left to right. There is at least one. */
export interface Strip {
  row: number;
  cells: Cell[];
  hidden: boolean;
}

const LOOKS_NUMERIC = /^[-+(]?[$€£¥￥]?\s?\d[\d.,:/ -]*[%)]?$/;

export const isFilled = (cell: Cell): boolean => cell.text !== '';
export const filledCells = (strip: Strip): Cell[] => strip.cells.filter(isFilled);
export const textOfCells = (cells: Cell[]): string => cells.map((cell) => cell.text).join(' | ');
export const lastColumnOf = (cell: Cell): number => cell.column + (cell.columnSpan ?? 1) - 1;

/** A number or date, whether stored as one or typed as text. */
export const isNumeric = (cell: Cell): boolean => cell.raw !== undefined || LOOKS_NUMERIC.test(cell.text);

/** As a label has, and a time or an address has not. */
export const hasColon = ({ text }: Cell): boolean => /：|:(\s|$)/.test(text);

export function lastRowOf({ row, cells }: Strip): number {
  let span = 1;
  for (const cell of cells) if (cell.rowSpan && cell.rowSpan > span) span = cell.rowSpan;
  return row + span - 1;
}

/** Only once the sheet's rows are in order. */
export function cellAt(sheet: Sheet, row: number, column: number): Cell | undefined {
  const cells = sheet.rows.get(row) ?? [];
  const cell = cells[firstNot(cells, (one) => one.column < column)];
  return cell?.column === column ? cell : undefined;
}

/** Sorts each row. Of two cells at one address, the later counts. */
export function putInOrder(sheet: Sheet): void {
  for (const [row, cells] of sheet.rows) {
    if (cells.every((cell, i) => i === 0 || cells[i - 1].column < cell.column)) continue;
    const distinct = [...new Map(cells.map((cell) => [cell.column, cell])).values()];
    sheet.rows.set(
      row,
      distinct.sort((a, b) => a.column - b.column),
    );
  }
}

/** A merged cell whose first row or column is hidden is displayed in the first that is not. */
function shownPartOf(sheet: Sheet, merge: Range): Range {
  const row = sheet.hiddenRows.firstShownFrom(merge.row);
  const column = sheet.hiddenColumns.firstShownFrom(merge.column);
  return row <= merge.lastRow && column <= merge.lastColumn ? { ...merge, row, column } : merge;
}

/** Takes each merge's first cell out of the sheet, and gives it back with its spans, by the row where it shows. */
function takeMergedCells(sheet: Sheet): Map<number, Cell[]> {
  const merged = new Map<number, Cell[]>();
  const taken = new Set<Cell>();
  // Of two merges with one first cell, the later counts: centring comes with the cells, and true merges after them.
  for (const merge of sheet.merges.toReversed()) {
    const first = cellAt(sheet, merge.row, merge.column);
    if (!first || taken.has(first) || merge.lastRow < merge.row || merge.lastColumn < merge.column) continue;
    const { row, column, lastRow, lastColumn } = shownPartOf(sheet, merge);
    const cell = { ...first, column, rowSpan: lastRow - row + 1, columnSpan: lastColumn - column + 1 };
    taken.add(first);
    if (!merged.get(row)?.push(cell)) merged.set(row, [cell]);
  }
  for (const cell of taken) cell.text = '';
  return merged;
}

/** Which merged cell lies over each column, while the rows are gone through in order. */
class Cover {
  private readonly texts: string[] = [];
  /** For each column, the index of the last merge's text, and the row after that merge. */
  private readonly owners: Uint32Array;
  private readonly freeFrom: Uint32Array;

  constructor(columnCount: number) {
    this.owners = new Uint32Array(columnCount);
    this.freeFrom = new Uint32Array(columnCount);
  }

  /** Where merges overlap, the later one is cut short, perhaps to no width. */
  claim(row: number, cell: Cell): void {
    const { freeFrom } = this;
    const most = Math.min(lastColumnOf(cell) + 1, freeFrom.length);
    let end = cell.column;
    while (end < most && freeFrom[end] <= row) end++;
    freeFrom.fill(row + (cell.rowSpan ?? 1), cell.column, end);
    this.owners.fill(this.texts.push(cell.text) - 1, cell.column, end);
    cell.columnSpan = end - cell.column;
  }

  textOver(row: number, column: number): string | undefined {
    return this.freeFrom[column] > row ? this.texts[this.owners[column]] : undefined;
  }
}

/** The rows that have cells, and apart from them the cells whose text a merge covers. */
export function gridOf(sheet: Sheet): { strips: Strip[]; covered: Strip[] } {
  const merged = takeMergedCells(sheet);
  const strips: Strip[] = [];
  const covered: Strip[] = [];
  const cover = new Cover(merged.size ? COLUMN_COUNT : 0);
  for (const row of [...new Set([...sheet.rows.keys(), ...merged.keys()])].sort((a, b) => a - b)) {
    let cells = sheet.rows.get(row) ?? [];
    if (merged.size) {
      const starting = (merged.get(row) ?? []).sort((a, b) => a.column - b.column);
      for (const cell of starting) cover.claim(row, cell);
      const isCovered = (cell: Cell): boolean => cover.textOver(row, cell.column) !== undefined;
      const lost = [...cells.filter(isCovered), ...starting.filter((cell) => !cell.columnSpan)];
      for (const cell of lost) {
        if (cell.text && cell.text !== cover.textOver(row, cell.column))
          covered.push({ row, cells: [cell], hidden: true });
      }
      cells = [...cells.filter((cell) => !isCovered(cell)), ...starting.filter((cell) => cell.columnSpan)];
      cells.sort((a, b) => a.column - b.column);
    }
    for (const cell of cells) if (cell.text && sheet.hiddenColumns.has(cell.column)) cell.hidden = true;
    const hidden = sheet.hiddenRows.has(row);
    if (hidden ? cells.some(isFilled) : cells.length > 0) strips.push({ row, cells, hidden });
  }
  return { strips, covered };
}
