// One record for a whole file.
import { groupBy } from '../../model/numbers.js';
import type { Profile } from '../../model/profile.js';
import type { Field, ReportRecord } from '../../model/records.js';
import { type Warn, warnInto } from '../../model/warnings.js';

interface Placed {
  field: Field;
  record: ReportRecord;
}

/** Whether fields all say one thing, however it is spelled. */
export const agree = (fields: readonly Field[]): boolean =>
  new Set(
    fields.map(({ value, parsed, unit = '', comparator = '' }) =>
      parsed === undefined ? value.normalize('NFKC').replace(/\s+/g, '') : `${comparator}${parsed}${unit}`,
    ),
  ).size <= 1;

const prefixOf = ({ type, occurrence, report }: ReportRecord): string =>
  type === null ? `report${report}` : `${type}${occurrence > 1 ? occurrence : ''}`;

/**
 * Merges the records of one file. A key or label with different values in several reports takes that of the report
 * type that the profile's precedence puts first; without one it becomes `type.key` for each report.
 */
export function mergeRecords(records: readonly ReportRecord[], profile?: Profile): ReportRecord {
  const placed = records.flatMap((record) => record.fields.map((field) => ({ field, record })));
  const groups = groupBy(placed, ({ field }) => (field.key === null ? `label ${field.label}` : `key ${field.key}`));
  const merged: ReportRecord = {
    ...records[0],
    report: 1,
    reports: records.length,
    type: null,
    occurrence: 1,
    title: null,
    fields: [],
    tables: records.flatMap((record) => record.tables),
    warnings: [],
  };
  const warn = warnInto(merged.warnings);
  for (const warning of records.flatMap((record) => record.warnings)) warn(warning);
  merged.fields = [...groups.values()].flatMap((group) => mergeGroup(group, profile, warn));
  return merged;
}

function mergeGroup(group: Placed[], profile: Profile | undefined, warn: Warn): Field[] {
  const filled = group.filter(({ field }) => field.value);

  if (filled.length === 0) return [group[0].field];
  if (agree(filled.map(({ field }) => field))) return [filled[0].field];
  if (filled.every(({ record }) => record === filled[0].record)) return filled.map(({ field }) => field);
  const { key } = filled[0].field;
  for (const type of (key === null ? undefined : profile?.keys[key]?.precedence) ?? profile?.precedence ?? []) {
    const best = filled.filter(({ record }) => record.type === type).map(({ field }) => field);
    if (best.length === 0) continue;
    if (!agree(best)) warn('conflict-in-type', { key: key ?? best[0].label ?? '', count: best.length, type });
    return agree(best) ? best.slice(0, 1) : best;
  }
  return filled.map(({ field, record }) =>
    key === null
      ? { ...field, label: `${prefixOf(record)}.${field.label}` }
      : { ...field, key: `${prefixOf(record)}.${key}` },
  );
}
