import writeExcelFile, { type Cell } from 'write-excel-file/node';
import { groupBy } from '../../model/numbers.js';
import type { Profile } from '../../model/profile.js';
import type { ReportRecord } from '../../model/records.js';
import { fieldSheet, fileSheet, itemSheet, problemSheet } from './details.js';
import { keysOf, reportSheet } from './reports.js';
import { distinctNames, type FileRecords, plainValue, type RecordOptions, type Sheet, type Value } from './sheet.js';

// Excel's own limits.
const MOST_ROWS = 1_048_575;
const LONGEST_TEXT = 32_767;
const LONGEST_SHEET_NAME = 31;
/** Excel counts a 29 February 1900, so earlier days come out wrong. */
const FIRST_DATE = '1900-03';

const CUT_MARK = '… [cut]';
const ROWS_MEASURED = 200;
const WIDTH_IN_CHARACTERS = { least: 8, most: 50, padding: 2 };

function dateCell(iso: string): Cell {
  const value = new Date(iso.includes('T') ? `${iso}Z` : iso);
  if (iso < FIRST_DATE || Number.isNaN(value.getTime())) return iso;
  return { value, format: 'yyyy-mm-dd hh:mm:ss'.slice(0, iso.length) };
}

function cellOf(value: Value): Cell {
  if (typeof value === 'string' && value.length > LONGEST_TEXT) {
    return value.slice(0, LONGEST_TEXT - CUT_MARK.length) + CUT_MARK;
  }
  if (value === null || typeof value !== 'object') return value === '' ? null : value;
  if ('date' in value) return dateCell(value.date);
  return value.decimals ? { value: value.number, format: `0.${'0'.repeat(value.decimals)}` } : value.number;
}

function widthsOf({ columns, rows }: Sheet): { width: number }[] {
  const { least, most, padding } = WIDTH_IN_CHARACTERS;
  const sample = [columns, ...rows.slice(0, ROWS_MEASURED)];
  const widthOf = (value: Value): number => String(plainValue(value) ?? '').replace(/[\u2e80-\uffdf]/g, '..').length;
  return columns.map((_, x) => ({
    width: Math.min(most, Math.max(least, ...sample.map((row) => widthOf(row[x]) + padding))),
  }));
}

/** A type's sheet has only the keys that its reports hold or must hold. */
function keysOfType(type: string | null, records: readonly ReportRecord[], profile: Profile | undefined): string[] {
  const wanted = new Set(records.flatMap((record) => record.fields.map((field) => field.key)));
  for (const key of profile?.reports[type ?? '']?.required ?? []) wanted.add(key);
  return keysOf(profile).filter((key) => wanted.has(key) || profile?.keys[key]?.required);
}

function sheetsOf(files: readonly FileRecords[], profile: Profile | undefined): Sheet[] {
  const records = files.flatMap((file) => file.records);
  const byType = groupBy(records, (record) => record.type);
  const types = [...new Set([...Object.keys(profile?.reports ?? {}), ...byType.keys()])].filter((type) =>
    byType.has(type),
  );
  const untyped = types.length > 1 ? 'Other' : undefined;
  const ofType = (type: string | null): ReportRecord[] => byType.get(type) ?? [];
  const nameOf = (type: string | null): string => type ?? untyped ?? 'Reports';
  return [
    ...types.map((type) => reportSheet(nameOf(type), ofType(type), keysOfType(type, ofType(type), profile))),
    ...types
      .map((type) => itemSheet((type ?? untyped) ? `Items ${nameOf(type)}` : 'Items', ofType(type), profile))
      .filter((sheet) => sheet.rows.length > 0),
    fieldSheet('Fields', records),
    problemSheet('Problems', files),
    fileSheet('Files', files),
  ];
}

/** Rows past the last that Excel has go on in another sheet. */
const partsOf = (sheet: Sheet): Sheet[] =>
  Array.from({ length: Math.ceil(sheet.rows.length / MOST_ROWS) || 1 }, (_, part) => ({
    ...sheet,
    rows: sheet.rows.slice(part * MOST_ROWS, (part + 1) * MOST_ROWS),
  }));

export function recordsWorkbook(files: readonly FileRecords[], { profile }: RecordOptions): Promise<Uint8Array> {
  const sheets = sheetsOf(files, profile).flatMap(partsOf);
  const allowed = sheets.map(({ name }) => name.replace(/[\\/?*[\]:'\p{Cc}]|^$/gu, '_').replace(/^history$/i, '$&_'));
  const names = distinctNames(allowed, LONGEST_SHEET_NAME);
  return writeExcelFile(
    sheets.map((sheet, index) => ({
      sheet: names[index],
      data: [
        sheet.columns.map((value): Cell => ({ value, fontWeight: 'bold', backgroundColor: '#e8eef4' })),
        ...sheet.rows.map((row) => row.map(cellOf)),
      ],
      columns: widthsOf(sheet),
      stickyRowsCount: 1,
      stickyColumnsCount: 1,
    })),
  ).toBuffer();
}
