// What every spreadsheet reader fills in, before it is laid out as blocks. Rows and columns count from 0.
import type { Cell, CellStyle, Run } from '../../model/blocks.js';
import { DocstitchError } from '../../model/errors.js';
import { columnLetters } from '../../model/sources.js';
import { appendRun, textOfRuns } from '../../model/text.js';
import type { FigureContent } from '../drawing/picture.js';
import { shapesOf, TICKED, UNTICKED } from '../flow/symbols.js';
import { HiddenLines } from './hidden-lines.js';
import type { NumberFormat } from './number-format.js';

export const COLUMN_COUNT = 16_384;
/** Text in a lower row cannot be read, so authors use such rows to hide it. */
export const LOWEST_ROW_POINTS = 3;
const LONGEST_ADDRESS = '$XFD$1048576'.length;
const MOST_CELLS = 10_000_000;
const MOST_RECOLORED_RANGES = 1000;
/** What WPS saves as the value of a cell that holds a picture. */
const PICTURE_FORMULA = /^=(?:_xlfn\.)?DISPIMG\("([^"]*)"/;

export interface Place {
  row: number;
  column: number;
}

/** Its last row and column are included. */
export interface Range extends Place {
  lastRow: number;
  lastColumn: number;
}

export type Value = string | number | boolean | Run[];

export interface CellFormat {
  style?: CellStyle;
  number?: NumberFormat;
  /** The text is centred over the empty cells to its right that have this too, which looks like a merge. */
  centersAcross?: boolean;
  /** Only a symbol font, such as Wingdings 2, in which R is a ticked box. */
  font?: string;
  strike?: boolean;
  /** The text has the colour of the cell's fill, or next to no size. */
  invisible?: boolean;
  /** True and false are shown as a tick box. */
  isTickBox?: boolean;
}

/** A text box, picture or chart, at the cell under its top left corner. */
export interface Drawing extends Place {
  paragraphs?: Run[][];
  figure?: FigureContent;
  hidden?: boolean;
}

export const addressOf = ({ row, column }: Place): string => `${columnLetters(column + 1)}${row + 1}`;

/** Reads B4 or $B$4. A part that is missing, or absurdly long, comes out as -1. */
export function placeOf(address: string): Place {
  let column = 0;
  let row = 0;
  for (let i = 0; i < address.length && address.length <= LONGEST_ADDRESS; i++) {
    const code = address.charCodeAt(i);
    if (code >= 65) column = column * 26 + (code & 31);
    else if (code >= 48) row = row * 10 + code - 48;
  }
  return { row: row - 1, column: column - 1 };
}

export function rangeOf(address: string): Range {
  const [first, last = first] = address.split(':').map(placeOf);
  return { ...first, lastRow: last.row, lastColumn: last.column };
}

/** Stands for every cell of a sheet. */
export const WHOLE_SHEET: Range = { row: 0, column: 0, lastRow: Number.POSITIVE_INFINITY, lastColumn: COLUMN_COUNT };

export const contains = (range: Range, row: number, column: number): boolean =>
  row >= range.row && row <= range.lastRow && column >= range.column && column <= range.lastColumn;

/** A number as XML writes it. An integer with more digits than a number can hold stays text, as does anything else. */
export function numberOrText(text: string): number | string {
  const number = Number(text);
  const losesDigits = Math.abs(number) > Number.MAX_SAFE_INTEGER && /^\s*-?\d+\s*$/.test(text);
  return Number.isNaN(number) || losesDigits ? text : number;
}

export const isRuled = (style: CellStyle | undefined): boolean => Boolean(style?.border || style?.underlined);

const isPlain = (run: Run): boolean => !(run.bold || run.italic || run.strike || run.script || run.link || run.hidden);

/** Only the first run can be in the cell's own font; the others name theirs. */
function joinedRuns(runs: Run[], { font, strike }: CellFormat): Run[] {
  const joined: Run[] = [];
  for (const run of runs)
    appendRun(joined, run === runs[0] ? { ...run, text: shapesOf(run.text, font), ...(strike && { strike }) } : run);
  return joined;
}

/** Marks all of a cell's text as struck through. */
export function strikeThrough(cell: Cell): Cell {
  if (cell.text) cell.runs = (cell.runs ?? [{ text: cell.text }]).map((run) => ({ ...run, strike: true }));
  return cell;
}

export function cellOf(column: number, value: Value, format: CellFormat): Cell {
  const { style, number, font } = format;
  if (typeof value === 'boolean' && format.isTickBox)
    return { column, text: value ? TICKED : UNTICKED, style, raw: value };
  if (typeof value !== 'object' && format.strike) return strikeThrough(cellOf(column, value, { style, number, font }));
  if (typeof value === 'string' && font) return cellOf(column, shapesOf(value, font), { style, number });
  if (typeof value === 'object') {
    const runs = joinedRuns(value, format);
    const text = textOfRuns(runs);
    const isUniform = runs.every((run) => isPlain(style?.bold ? { ...run, bold: undefined } : run));
    return isUniform || !text.trim() ? cellOf(column, text, { style, number }) : { column, text, style, runs };
  }
  const shown = (number ? number.show(value) : String(value)).trim();
  const raw = number ? number.raw(value) : value;
  // A format such as ;;; makes a value invisible. One that only blanks zeros hides nothing.
  if (!shown && value && String(value).trim()) return { column, text: String(raw), style, raw, hidden: true };
  return typeof value === 'string' && shown === value.trim()
    ? { column, text: shown, style }
    : { column, text: shown, style, raw };
}

export class Sheet {
  name: string;
  hidden: boolean;
  /** Finds a picture that WPS has put in a cell, by its name. */
  cellPictures?: (name: string) => FigureContent | undefined;
  /** The cells of each row that has any. A cell's column is that of the sheet until it is put in a table. */
  readonly rows = new Map<number, Cell[]>();
  readonly hiddenRows = new HiddenLines();
  readonly hiddenColumns = new HiddenLines();
  readonly merges: Range[] = [];
  readonly links: (Place & { url: string })[] = [];
  readonly comments: (Place & { text: string })[] = [];
  readonly drawings: Drawing[] = [];
  /** What is printed on every page, in Excel's notation. */
  readonly margins: { layer: 'header' | 'footer'; code: string }[] = [];
  /** Formulas that were saved without their results. */
  readonly uncalculated: Place[] = [];
  /** Where a conditional format, a table's style or a background picture may give cells other colours than their own. */
  readonly recolored: Range[] = [];
  /** Cells whose own format makes them invisible. */
  private readonly invisible: { row: number; cell: Cell }[] = [];
  private cellCount = 0;
  private centered: Range | undefined;

  constructor(name: string, hidden = false) {
    this.name = name;
    this.hidden = hidden;
  }

  /** Adds a cell as it is displayed. An empty one counts only if it is ruled, as the blanks of a form are. */
  put(row: number, column: number, value: Value, format: CellFormat = {}): void {
    if (format.centersAcross) this.centerAcross(row, column, value === '');
    const picture = typeof value === 'string' && value.includes('DISPIMG') ? PICTURE_FORMULA.exec(value) : null;
    if (picture) this.drawings.push({ row, column, figure: { ...this.cellPictures?.(picture[1]) } });
    const shown = picture ? '' : value;
    // The runs of rich text have colours of their own, and a number format may give one.
    const isInvisible = format.invisible && typeof value !== 'object' && !format.number?.hasColors;
    if (shown !== '' || isRuled(format.style)) this.add(row, cellOf(column, shown, format), isInvisible);
  }

  /** Call it once the whole sheet is read, since what may recolour a cell comes after the cells. */
  hideInvisibleCells(): void {
    // So many ranges cover most of a sheet, and testing each cell against them all would be slow.
    if (this.recolored.length > MOST_RECOLORED_RANGES) return;
    for (const { row, cell } of this.invisible) {
      if (!this.recolored.some((range) => contains(range, row, cell.column))) cell.hidden = true;
    }
  }

  add(row: number, cell: Cell, isInvisible = false): void {
    if (!cell.text && !isRuled(cell.style)) return;
    if (isInvisible && cell.text) this.invisible.push({ row, cell });
    if (++this.cellCount > MOST_CELLS) {
      throw new DocstitchError('limit-exceeded', `sheet ${this.name} has more than ${MOST_CELLS} filled cells`);
    }
    const cells = this.rows.get(row);
    if (cells) cells.push(cell);
    else this.rows.set(row, [cell]);
  }

  private centerAcross(row: number, column: number, isEmpty: boolean): void {
    const range = this.centered;
    if (!isEmpty) this.centered = { row, column, lastRow: row, lastColumn: column };
    if (!isEmpty || range?.row !== row || range.lastColumn !== column - 1) return;
    if (range.lastColumn++ === range.column) this.merges.push(range);
  }
}

export const tickBox = (isTicked: boolean, label: string): Run[] => [
  { text: `${isTicked ? TICKED : UNTICKED} ${label.trim()}`.trim() },
];
