import type { Source } from './blocks.js';
import type { RecognisedPages } from './recognised.js';
import type { Warning } from './warnings.js';

export const RECORD_VERSION = 1;

export const VALUE_TYPES = ['text', 'date', 'number', 'quantity', 'choice'] as const;
export type ValueType = (typeof VALUE_TYPES)[number];

/** What a value means. Only a key or column whose type is `date`, `number` or `quantity` has it. */
export interface Reading {
  /** A date as ISO 8601 (2024-03-05, 2024-03 or 2024-03-05T14:30), or a number. A range has none. */
  parsed?: string | number;
  unit?: string;
  /** `parsed` is a bound, as in "<0.01". */
  comparator?: '<' | '<=' | '>' | '>=';
  range?: [low: number, high: number];
}

export interface Field extends Reading {
  /** Null with no profile, and for a label outside it. */
  key: string | null;
  /** As typed, less its colon and numbering. Null for an entity, and for a value that a pattern found. */
  label: string | null;
  /** The label of the group of fields that it stands in, such as Buyer for a Phone. */
  group?: string;
  /** As written; empty if the form leaves it so. */
  value: string;
  /** All that stood there, if the key takes only a part of it as its `value`. */
  whole?: string;
  /** From 0 to 1: the chance that label and value are both right. */
  confidence: number;
  /** Where the value begins; for an empty one, where its label is. */
  source: Source;
}

export interface ItemColumn {
  key: string | null;
  label: string;
}

/** Rows of like things in a report, such as tests and their results. */
export interface ItemTable {
  columns: ItemColumn[];
  /** Each has one text for each column. */
  rows: string[][];
  /** One for each row. */
  sources: Source[];
}

/** One report of a file or, merged, all of them. */
export interface ReportRecord {
  version: typeof RECORD_VERSION;
  /** Relative to the input folder, with forward slashes. */
  file: string;
  /** The folder part of `file`; empty at the top. */
  folder: string;
  /** From 1, in the file. */
  report: number;
  /** Only in a file's merged record, whose `type` and `title` are null: how many reports it stands for. */
  reports?: number;
  type: string | null;
  /** From 1, among the file's reports of this type. */
  occurrence: number;
  title: string | null;
  fields: Field[];
  tables: ItemTable[];
  /** The file's real format. */
  format: string;
  warnings: Warning[];
}

/** How much work the matching took. */
export interface Effort {
  /** Pieces of text: lines, parts of lines and cells. */
  lines: number;
  /** How often a piece was looked at as a label or a value. */
  visits: number;
  /** Time in the extraction stages, without reading the file. */
  milliseconds: number;
}

/** A piece of a report's text, and what it was taken for. */
export interface ReportPiece {
  text: string;
  source: Source;
  role: 'title' | 'end' | 'label' | 'value' | 'item' | 'unused';
}

/** What lies behind a record. */
export interface ReportDetail {
  /** The report as plain text: a line for each row, with tabs between its pieces. */
  text: string;
  pieces: ReportPiece[];
  /** What each stage decided, and why: one decision a line. */
  explanation: string[];
}

/** All that was extracted from one file. A file with no text has one record, without fields. */
export interface Extraction {
  records: ReportRecord[];
  effort: Effort;
  /** Absent if OCR read no page. */
  recognised?: RecognisedPages;
  /** One for each record; only with the `details` option. */
  details?: ReportDetail[];
}
