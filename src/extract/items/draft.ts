// A header with the rows under it, before it is known whether they are a table.
import type { Verdict } from '../../model/decision.js';
import type { Box } from '../../model/geometry.js';
import { SERIAL_HEADING } from '../../text/form-words.js';
import { fold } from '../../text/labels.js';
import type { GridRoles } from '../labels/grids.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import type { Piece } from '../layout/piece.js';
import type { Vocabulary } from '../profile/vocabulary.js';

export interface Column extends Box {
  label: string;
  head: Piece;
}

/** A row of a table: for each column, the pieces in it. */
export type Cells = Piece[][];

export interface FoundTable {
  columns: Column[];
  rows: Cells[];
  /** Its headers and filler rows too. */
  pieces: Piece[];
  verdict: Verdict;
}

export interface TableDraft extends Omit<FoundTable, 'verdict'> {
  /** Rows that only fill the form, with strokes or bare serial numbers. */
  fillers: number;
  /** Index of the row after it. */
  end: number;
  /** The score of a piece's wording as a label. */
  wording(piece: Piece): number;
  vocabulary: Vocabulary;
  /** What the report's cells are if they are read as pairs. */
  roles(): GridRoles;
}

/** How many of a table's rows are examined for their wording and style. */
export const SAMPLED_ROWS = 20;

export const headsOf = ({ columns }: TableDraft): Piece[] => columns.map((column) => column.head);
export const bodyOf = ({ rows }: TableDraft): Piece[] => rows.slice(0, SAMPLED_ROWS).flat(2);
export const isNumberCell = (cell: Piece[]): boolean =>
  cell.length > 0 && /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}$/u.test(cell[0].text);

/** Whether it heads a column of serial numbers. */
export const isSerial = (text: string): boolean => text === '#' || SERIAL_HEADING.test(fold(text));

export const mayBeHeading = (piece: Piece, { wording }: TableDraft): boolean =>
  isSerial(piece.text) || wording(piece) > (/\d/.test(piece.text) ? 0 : -2 * CLEAR_WORDING);

/** Whether a row is worded as label, value, label, value. */
export function alternates(pieces: Piece[], wording: TableDraft['wording']): boolean {
  const leads = pieces.flatMap((piece, i) => (i % 2 ? wording(pieces[i - 1]) - wording(piece) : []));
  return (
    pieces.length % 2 === 0 &&
    pieces.length > 2 &&
    leads.every((lead) => lead > 0) &&
    leads.some((lead) => lead > 2 * CLEAR_WORDING)
  );
}
