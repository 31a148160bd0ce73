// Applies a person's corrections to records.
import { type CorrectedField, type Correction, isSameField } from '../../model/corrections.js';
import { groupBy } from '../../model/numbers.js';
import { keyRulesOf, type Profile } from '../../model/profile.js';
import type { Field, ReportRecord } from '../../model/records.js';
import { makeWarning, type Warning, type WarningCode, warnInto } from '../../model/warnings.js';
import { withReading } from '../fields/reading.js';

/** The warnings about a field that correcting it settles. */
const VALUE_WARNINGS: WarningCode[] = ['conflicting-values', 'missing-required', 'ambiguous-value', 'unparsed-value'];

function fieldsFor(record: ReportRecord, correction: Correction): Field[] {
  const same = record.fields.filter((field) => isSameField(field, correction));
  return same.length ? same : record.fields.filter((field) => isSameField(field, { ...correction, key: null }));
}

/** The report that a correction is about. Another profile may split the file anew; the old value then finds it. */
export function reportOf(correction: Correction, records: readonly ReportRecord[]): ReportRecord | undefined {
  if (correction.reports === records.length) return records[correction.report - 1];
  const { was } = correction;
  const holders = records.filter((record) => was && fieldsFor(record, correction).some(({ value }) => value === was));
  return holders.length === 1 ? holders[0] : undefined;
}

function correct(record: ReportRecord, correction: Correction, profile: Profile | undefined): void {
  const replaced = fieldsFor(record, correction);
  const { key, label, group }: Pick<Field, 'key' | 'label' | 'group'> = replaced[0] ?? correction;
  const { value } = correction;
  const original = [...new Set(replaced.map((field) => field.value))].filter(Boolean).join('; ');
  const source = correction.source ?? (replaced[0] ?? record.fields[0])?.source ?? { paragraph: 1 };
  const isSettled = ({ code, params }: Warning): boolean =>
    VALUE_WARNINGS.includes(code) && params?.key === (key ?? label) && (code !== 'missing-required' || value !== '');
  record.warnings = record.warnings.filter((warning) => !isSettled(warning));
  const typed = { key, label, group, value, confidence: 1, source };
  const rule = key === null ? undefined : keyRulesOf(profile, record.type).get(key);
  const { whole: _, ...read } = withReading(typed, rule, { profile, warn: warnInto(record.warnings) });
  const field: CorrectedField = { ...read, value, confidence: 1, original };
  record.fields = replaced.length
    ? record.fields.flatMap((old) => (old === replaced[0] ? field : replaced.includes(old) ? [] : old))
    : [...record.fields, field];
}

/** Gives a file's records with its corrections made. `stamp` is that of the bytes that they were read from. */
export type Corrector = (records: ReportRecord[], stamp: string) => ReportRecord[];

export function correctorOf(corrections: readonly Correction[], profile?: Profile): Corrector {
  const byFile = groupBy(corrections, ({ file }) => file);
  const byStamp = groupBy(corrections, ({ stamp }) => stamp);
  return (records, stamp) => {
    const { file } = records[0];
    // The same file has a longer or shorter name when the input is another of its folders.
    const isSameFile = (other: Correction): boolean =>
      file.endsWith(`/${other.file}`) || other.file.endsWith(`/${file}`);
    const own = byFile.get(file) ?? byStamp.get(stamp)?.filter(isSameFile);
    if (!own?.length) return records;
    const result = records.map((record) => ({ ...record, warnings: [...record.warnings] }));
    for (const correction of own) {
      const isCurrent = correction.stamp === stamp;
      const target = isCurrent ? reportOf(correction, records) : undefined;
      const about = { key: correction.key ?? correction.label ?? '', value: correction.value };
      if (target) correct(result[target.report - 1], correction, profile);
      else
        result[Math.min(correction.report, result.length) - 1].warnings.push(
          makeWarning(isCurrent ? 'reports-changed' : 'file-changed', about),
        );
    }
    return result;
  };
}
