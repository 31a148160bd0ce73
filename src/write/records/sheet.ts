// Records as flat tables, which CSV, SQLite and the workbook each write in their own way.

import type { Profile } from '../../model/profile.js';
import type { ReportRecord } from '../../model/records.js';
import type { Warning } from '../../model/warnings.js';

/** What came of one input file. One that failed has an error and no records. */
export interface FileRecords {
  file: string;
  records: ReportRecord[];
  error?: { code: string; message: string };
}

/** Two headings of an item table: each text under `item` becomes a column, with the text under `value` as its cell. */
export interface Pivot {
  item: string;
  value: string;
}

export interface RecordOptions {
  /** Gives the columns their order and the items their types. */
  profile?: Profile;
  /** For a table that several of them fit, the first holds. */
  pivots?: readonly Pivot[];
  /** Told of what the format cannot hold. */
  onWarning?: (file: string, warning: Warning) => void;
}

/** A number, with how it was written. A workbook shows it so. */
export interface Amount {
  number: number;
  decimals: number;
  /** It has thousands separators. */
  isGrouped?: boolean;
  unit?: string;
}

/** A date is ISO 8601. */
export type Value = string | number | null | { date: string } | Amount;

/** What a workbook shows of a cell besides its value. */
export interface Mark {
  state?: 'doubtful' | 'missing';
  /** The field, item row or file that it shows. The cell links to that row of the details. */
  about?: object;
}

export interface Sheet {
  name: string;
  columns: string[];
  rows: Value[][];
  /** For each cell. */
  marks?: (Mark | undefined)[][];
  /** For each row of a sheet of details: what it is about, and a tip for the links to it. */
  subjects?: { about: object; tip: string }[];
}

export function plainValue(value: Value): string | number | null {
  if (value === null || typeof value !== 'object') return value;
  return 'date' in value ? value.date : value.number;
}

/** Numbers the names that an earlier one has taken, in any case, and keeps each within `longest` characters. */
export function distinctNames(names: readonly string[], longest = Number.POSITIVE_INFINITY): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let distinct = name.slice(0, longest);
    for (let n = 2; taken.has(distinct.toLowerCase()); n++) {
      distinct = `${name.slice(0, longest - `_${n}`.length)}_${n}`;
    }
    taken.add(distinct.toLowerCase());
    return distinct;
  });
}
