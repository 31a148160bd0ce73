// Finds what a correction is about, in records that may come from another profile or another version of the file.
import {
  type Correction,
  extractedValuesOf,
  type ItemCell,
  isSameField,
  type Target,
} from '../../model/corrections.js';
import { keyRulesOf, type Profile } from '../../model/profile.js';
import type { Field, ReportRecord } from '../../model/records.js';
import { vocabularyOf } from '../profile/vocabulary.js';

/** Whether one relative path ends in the other, as when the same file is found from another input folder. */
export const isSameFileName = (a: string, b: string): boolean => `/${a}`.endsWith(`/${b}`) || b.endsWith(`/${a}`);

/** The fields with the key or, if there are none, with the label. */
export function fieldsFor({ fields }: ReportRecord, named: Pick<Field, 'key' | 'label'>): Field[] {
  const same = fields.filter((field) => isSameField(field, named));
  return same.length ? same : fields.filter((field) => isSameField(field, { label: named.label, key: null }));
}

const onlyOne = <Item>(items: Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);

/** The report that has the most of the landmarks, if that is over half of them and no other has as many. */
function reportWith(landmarks: readonly string[], records: readonly ReportRecord[]): ReportRecord | undefined {
  const counts = records.map(extractedValuesOf).map((values) => landmarks.filter((each) => values.has(each)).length);
  const most = counts.reduce((a, b) => Math.max(a, b));
  return most > landmarks.length / 2 ? onlyOne(records.filter((_, i) => counts[i] === most)) : undefined;
}

function reportOf(correction: Correction, records: readonly ReportRecord[], stamp: string): ReportRecord | undefined {
  const { report, reports, landmarks = [], was } = correction;
  const isSplitAlike = reports === records.length && (correction.stamp === stamp || reports === 1);
  if (isSplitAlike) return records[report - 1];
  if (landmarks.length && correction.stamp !== stamp) return reportWith(landmarks, records);
  const hasOldValue = (record: ReportRecord): boolean =>
    fieldsFor(record, correction).some(({ value }) => value === was);
  return onlyOne(was ? records.filter(hasOldValue) : []) ?? reportWith(landmarks, records);
}

/** The cell at its old place if it still has its old text, or else the only one under its heading that has. */
function itemOf({ item, label, was }: Correction, { tables }: ReportRecord): ItemCell | undefined {
  const alike = tables.flatMap(({ columns, rows }, table) =>
    rows.flatMap((cells, row) =>
      cells.flatMap((text, column) =>
        text === was && columns[column].label === label ? { table: table + 1, row: row + 1, column: column + 1 } : [],
      ),
    ),
  );
  const isInPlace = ({ table, row, column }: ItemCell): boolean =>
    table === item?.table && row === item.row && column === item.column;
  return alike.find(isInPlace) ?? onlyOne(was ? alike : []);
}

/**
 * The key that a correction is about: its field's or, where the record has no such field, the
 * profile's for its label.
 */
function keyOf(correction: Correction, record: ReportRecord, profile: Profile | undefined): string | null {
  const { key, label } = correction;
  const [field] = fieldsFor(record, correction);
  if (field) return field.key;
  if (label === null || (key !== null && keyRulesOf(profile, record.type).has(key))) return key;
  return vocabularyOf(profile).keyOf(label, record.type)?.name ?? key;
}

/**
 * Finds the report, key or item that a correction is about, or the obstacle to applying it. `records`
 * are those of its file, as extracted from bytes with this `stamp`.
 */
export function targetOf(
  correction: Correction,
  records: readonly ReportRecord[],
  stamp: string,
  profile?: Profile,
): Target {
  const found = reportOf(correction, records, stamp);
  const record = found ?? records[Math.min(correction.report, records.length) - 1];
  const item = correction.item && itemOf(correction, record);
  const key = correction.item ? null : keyOf(correction, record, profile);
  const target: Target = { report: record.report, isReportFound: found !== undefined, key, item };
  if (correction.stamp !== stamp) target.obstacle = 'file-changed';
  else if (!found) target.obstacle = 'reports-changed';
  else if (correction.item && !item) target.obstacle = 'item-not-found';
  return target;
}
