import { groupBy } from '../../model/numbers.js';
import type { Profile } from '../../model/profile.js';
import type { ReportRecord } from '../../model/records.js';
import { fieldSheet, fileSheet, itemSheet, problemSheet } from './details.js';
import { keysOf, reportSheet } from './reports.js';
import type { FileRecords, RecordOptions, Sheet } from './sheet.js';
import { xlsxOf } from './xlsx.js';

/** A type's sheet has only the keys that its reports hold or must hold. */
function keysOfType(type: string | null, records: readonly ReportRecord[], profile: Profile | undefined): string[] {
  const wanted = new Set(records.flatMap((record) => record.fields.map((field) => field.key)));
  for (const key of profile?.reports[type ?? '']?.required ?? []) wanted.add(key);
  return keysOf(profile).filter((key) => wanted.has(key) || profile?.keys[key]?.required);
}

function sheetsOf(files: readonly FileRecords[], profile: Profile | undefined): Sheet[] {
  const records = files.flatMap((file) => file.records);
  const byType = groupBy(records, (record) => record.type);
  const order = [...Object.keys(profile?.reports ?? {}), null];
  const types = [...byType].sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  const untyped = types.length > 1 ? 'Other' : 'Reports';
  const items = types.map(([type, own]) =>
    itemSheet(types.length > 1 ? `Items ${type ?? untyped}` : 'Items', own, profile),
  );
  return [
    ...types.map(([type, own]) => reportSheet(type ?? untyped, own, keysOfType(type, own, profile))),
    ...items.filter((sheet) => sheet.rows.length > 0),
    fieldSheet('Fields', records),
    problemSheet('Problems', files),
    fileSheet('Files', files),
  ];
}

export const recordsWorkbook = (files: readonly FileRecords[], { profile }: RecordOptions): Iterable<Uint8Array> =>
  xlsxOf(sheetsOf(files, profile));
