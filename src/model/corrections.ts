import type { Source } from './blocks.js';
import type { Field, ReportRecord } from './records.js';
import { comparable } from './text.js';

/** Version 2 added `landmarks` and `item`. */
export const CORRECTIONS_VERSION = 2;

const MOST_LANDMARKS = 8;
const LONGEST_LANDMARK = 40;

/** A cell of one of a report's item tables. All count from 1. */
export interface ItemCell {
  table: number;
  row: number;
  column: number;
}

/** A value that a person put right or, if it is what was extracted, confirmed. */
export interface Correction {
  /** As in the records. */
  file: string;
  /** Of the file's bytes when it was corrected. */
  stamp: string;
  /** From 1, of the `reports` that the file was split into then. */
  report: number;
  reports: number;
  /** Values that told the report from the file's others. They find it when its number has changed. */
  landmarks?: string[];
  key: string | null;
  /** Finds the field under a profile that gives it another key, or none. */
  label: string | null;
  /** Set if it is about an item and not a field. `label` is then the column's heading. */
  item?: ItemCell;
  /** What was extracted; empty for a gap. */
  was: string;
  value: string;
  /** Where the value stands, if not where the extracted one did. */
  source?: Source;
}

/** What a correction is about, in a file's records. */
export interface Target {
  /** From 1. If the report was not found, the one that now has its number, or else the last. */
  report: number;
  isReportFound: boolean;
  /** The field's key under this profile. */
  key: string | null;
  item?: ItemCell;
  /** Why the correction is not applied, as the reason of its warning. */
  obstacle?: 'file-changed' | 'reports-changed' | 'item-not-found';
}

export interface CorrectedField extends Field {
  /** The value that was extracted. */
  original: string;
}

export const isCorrected = (field: Field): field is CorrectedField => 'original' in field;

type Named = Pick<Field, 'key' | 'label'>;

/** By key where both have one, and otherwise by label. */
export function isSameField(a: Named, b: Named): boolean {
  if (a.key !== null && b.key !== null) return a.key === b.key;
  return a.label !== null && b.label !== null && comparable(a.label) === comparable(b.label);
}

/** The starts of a report's values as they were extracted. */
export function extractedValuesOf({ fields }: ReportRecord): Set<string> {
  const values = fields.map((field) => (isCorrected(field) ? field.original : (field.whole ?? field.value)));
  return new Set(values.filter(Boolean).map((value) => value.slice(0, LONGEST_LANDMARK)));
}

/** The first values of a report that no other report of its file has. */
export function landmarksOf(record: ReportRecord, records: readonly ReportRecord[]): string[] {
  const own = extractedValuesOf({ ...record, fields: record.fields.filter(({ label }) => label !== null) });
  for (const other of records) if (other !== record) for (const value of extractedValuesOf(other)) own.delete(value);
  return [...own].slice(0, MOST_LANDMARKS);
}
