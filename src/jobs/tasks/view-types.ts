// What the workbench's page is sent of a document. The page imports these types, so this file imports nothing of Node.
import type { ReportPiece } from '../../model/records.js';
import type { JsonDocument } from '../../write/json/form.js';

export interface DocumentView {
  document: JsonDocument;
  /** Whether its pages can be drawn. */
  hasPictures: boolean;
  /** Whether a table has more rows than were sent. */
  isCut: boolean;
}

export interface ConversionView extends DocumentView {
  markdown: string;
}

/** A word with its box. It is a list because a file has many. */
export type PageWord = [text: string, x0: number, y0: number, x1: number, y1: number];

export interface SourceView extends DocumentView {
  /** For each report, its text and what that was taken for. */
  pieces: ReportPiece[][];
  /** By page number, for pointing at. */
  words: Record<number, PageWord[]>;
}
