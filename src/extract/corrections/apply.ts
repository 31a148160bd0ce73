// Applies a person's corrections to records.
import { type CorrectedField, type Correction, type ItemCell, isCorrected } from '../../model/corrections.js';
import { groupBy } from '../../model/numbers.js';
import { keyRulesOf, type Profile } from '../../model/profile.js';
import type { Field, ReportRecord } from '../../model/records.js';
import { makeWarning, type Warning, type WarningCode, warnInto } from '../../model/warnings.js';
import { withReading } from '../fields/reading.js';
import { fieldsFor, isSameFileName, targetOf } from './target.js';

/** The warnings about a field that correcting it settles. */
const VALUE_WARNINGS: WarningCode[] = ['conflicting-values', 'missing-required', 'ambiguous-value', 'unparsed-value'];

function correctField(record: ReportRecord, correction: Correction, profile: Profile | undefined): void {
  const replaced = fieldsFor(record, correction);
  const { key, label, group }: Pick<Field, 'key' | 'label' | 'group'> = replaced[0] ?? correction;
  const { value } = correction;
  const extracted = replaced.map((field) => (isCorrected(field) ? field.original : field.value));
  const original = [...new Set(extracted)].filter(Boolean).join('; ');
  const source = correction.source ?? (replaced[0] ?? record.fields[0])?.source ?? { paragraph: 1 };
  const isSettled = ({ code, params }: Warning): boolean =>
    VALUE_WARNINGS.includes(code) && params?.key === (key ?? label) && (code !== 'missing-required' || value !== '');
  record.warnings = record.warnings.filter((warning) => !isSettled(warning));
  const typed = { key, label, group, value, confidence: 1, source };
  const rule = key === null ? undefined : keyRulesOf(profile, record.type).get(key);
  const { whole: _, ...read } = withReading(typed, rule, { profile, warn: warnInto(record.warnings) });
  const field: Field | CorrectedField = { ...read, value, confidence: 1, ...(original !== value && { original }) };
  record.fields = replaced.length
    ? record.fields.flatMap((old) => (old === replaced[0] ? field : replaced.includes(old) ? [] : old))
    : [...record.fields, field];
}

function correctItem(record: ReportRecord, { table, row, column }: ItemCell, value: string): void {
  const old = record.tables[table - 1];
  const rows = old.rows.with(row - 1, old.rows[row - 1].with(column - 1, value));
  record.tables = record.tables.with(table - 1, { ...old, rows });
}

/** Gives a file's records with its corrections made. `stamp` is that of the bytes that they were read from. */
export type Corrector = (records: ReportRecord[], stamp: string) => ReportRecord[];

export function correctorOf(corrections: readonly Correction[], profile?: Profile): Corrector {
  const byFile = groupBy(corrections, ({ file }) => file);
  const byStamp = groupBy(corrections, ({ stamp }) => stamp);
  return (records, stamp) => {
    const { file } = records[0];
    const own = byFile.get(file) ?? byStamp.get(stamp)?.filter((other) => isSameFileName(file, other.file));
    if (!own?.length) return records;
    const result = records.map((record) => ({ ...record, warnings: [...record.warnings] }));
    for (const correction of own) {
      const { report, key, item, obstacle } = targetOf(correction, records, stamp, profile);
      const { label, value } = correction;
      const record = result[report - 1];
      if (obstacle) record.warnings.push(makeWarning(obstacle, { key: key ?? label ?? correction.key ?? '', value }));
      else if (item) correctItem(record, item, value);
      else correctField(record, { ...correction, key }, profile);
    }
    return result;
  };
}
