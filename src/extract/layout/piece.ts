// What every format is laid out as: rows of pieces of text, each with an appearance and neighbours.
import type { Source } from '../../model/blocks.js';
import type { Place } from '../../model/decision.js';
import { type Box, middleX } from '../../model/geometry.js';
import { endsUnspaced, startsUnspaced } from '../../model/text.js';
import { isUnit, mayBeUnit } from '../../text/units.js';

/** A run of rows whose positions can be compared: one table or sheet, or the free text between tables. */
export interface Panel {
  /** Positions are columns and rows in a `grid`, places in a line and lines in a `flow`, and font sizes on a `page`. */
  kind: 'grid' | 'flow' | 'page';
}

export interface Appearance {
  bold: boolean;
  shaded: boolean;
  /** In points; 0 if unknown. */
  size: number;
  align?: 'center' | 'right';
  /** It is a cell with borders. */
  boxed: boolean;
  heading: boolean;
}

/** A cell, or a part of a cell or line that gaps or a label's delimiter set apart. */
export interface Piece extends Box, Appearance {
  text: string;
  source: Source;
  row: Row;
  /** It ended in a delimiter, such as a colon, which is no part of `text`. */
  delimited: boolean;
  /** The delimiter as printed, with a space on either side that has one. */
  delimiter?: string;
  /** It is written on a blank that underscores or an underline draw. */
  onBlank: boolean;
  /** Such a blank begins right after it. */
  beforeBlank: boolean;
  /** The source cell, set only if that was cut into several pieces. Compared by identity. */
  sharedCell?: object;
  /** On a page, the box that rules draw around it, if that is no table's cell. Compared by identity. */
  drawnBox?: Box;
  /** The first line of its `drawnBox`, if that is the label of the other lines. */
  caption?: Piece;
  /** How sure OCR is of it; 1 for other text. */
  certainty: number;
  left?: Piece;
  right?: Piece;
  above?: Piece;
  below?: Piece;
}

export interface Row {
  pieces: Piece[];
  panel: Panel;
  /** Number of its page or sheet; 0 in a flowing document. */
  part: number;
  /** Empty lines or rows above it. */
  gap: number;
  /** A running header or footer, or a page number. */
  furniture: boolean;
  /** On a page: it is what did not fit in the line above. */
  isOverflow?: boolean;
}

export const PLAIN: Appearance = { bold: false, shaded: false, size: 0, boxed: false, heading: false };

/** In font sizes: how far apart the left edges, or the middles, of two pieces in one column of a page may be. */
const ALIGNED = { left: 0.8, middle: 0.6 };

export const piecesOf = (rows: readonly Row[]): Piece[] => rows.flatMap((row) => row.pieces);

/** A row with every delimiter as a colon. */
export const textOfRow = (row: Row, separator = ' '): string =>
  row.pieces.map((piece) => (piece.delimited ? `${piece.text}:` : piece.text)).join(separator);

/** A row with its delimiters as printed, and one space for each gap. */
export const printedTextOf = (row: Row): string =>
  row.pieces
    .map(({ text, delimited, delimiter }) => text + (delimited ? (delimiter ?? ': ') : ' '))
    .join('')
    .trimEnd();

/** The text of pieces that follow each other, with a line feed between rows. */
export function textOfPieces(pieces: readonly Piece[]): string {
  let text = '';
  pieces.forEach((piece, i) => {
    const previous = pieces[i - 1];
    const isTight = endsUnspaced(previous?.text ?? '') || startsUnspaced(piece.text) || /^[%‰℃]/.test(piece.text);
    if (previous) text += previous.right === piece ? (isTight ? '' : ' ') : '\n';
    text += piece.delimited ? `${piece.text}:` : piece.text;
  });
  return text;
}

/** Where a piece stands, for the trace of a decision about it. */
export const placeOf = ({ source, text }: Piece, shown = text): Place =>
  'page' in source ? { page: source.page, box: source.box, text: shown } : { text: shown };

/** Whether it is free text on a page, where positions are in font sizes. */
export const isFreeTextOnPage = (piece: Piece): boolean => piece.row.panel.kind === 'page';

export const isInGrid = (piece: Piece): boolean => piece.row.panel.kind === 'grid';

export const isOnSheet = (row: Row): boolean => 'sheet' in row.pieces[0].source;

/** Whether it is the only piece of its row. */
export const isAlone = (piece: Piece): boolean => piece.row.pieces.length === 1;

/** Whether two pieces stand in one column. */
export const isAligned = (a: Piece, b: Piece): boolean =>
  isFreeTextOnPage(a)
    ? Math.abs(a.x0 - b.x0) < ALIGNED.left || Math.abs(middleX(a) - middleX(b)) < ALIGNED.middle
    : a.x0 === b.x0;

export const hasSameColumns = (a: Piece, b: Piece): boolean => a.x0 === b.x0 && a.x1 === b.x1;

export const isEmphasised = (piece: Piece): boolean => piece.bold || piece.shaded;

export const isInCapitals = ({ text }: Piece): boolean => /[A-Z]{2}/.test(text) && !/[a-z]/.test(text);

/**
 * Whether a piece is the unit of the number before it: a known one or, if no number follows it, one
 * that is spelled so.
 */
export function isUnitAfter(number: Piece | undefined, piece: Piece): boolean {
  if (!number || piece.delimited || !/\d$/.test(number.text)) return false;
  if (isUnit(piece.text)) return true;
  const isBareNumber = /^[-+<>≤≥]?[\d.,]+$/.test(number.text) && isEmphasised(number) === isEmphasised(piece);
  return isBareNumber && isInGrid(piece) && !/\d/.test(piece.right?.text ?? '') && mayBeUnit(piece.text);
}

export const sameCell = (a: Piece, b: Piece): boolean => a.sharedCell !== undefined && a.sharedCell === b.sharedCell;

/** The larger of two pieces' font sizes over the smaller. */
export const sizeRatio = (a: Piece, b: Piece): number => Math.max(a.size / b.size, b.size / a.size);
