// Records as flat tables, which CSV, SQLite and the workbook each write in their own way.
import type { Profile } from '../../model/profile.js';
import type { ReportRecord } from '../../model/records.js';

/** What came of one input file. One that failed has an error and no records. */
export interface FileRecords {
  file: string;
  records: ReportRecord[];
  error?: { code: string; message: string };
}

export interface RecordOptions {
  /** Gives the columns their order and the items their types. */
  profile?: Profile;
}

/** A date is ISO 8601. A number may know how many decimals it was written with. */
export type Value = string | number | null | { date: string } | { number: number; decimals: number };

export interface Sheet {
  name: string;
  columns: string[];
  rows: Value[][];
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
