import { groupBy } from '../../model/numbers.js';
import type { Profile } from '../../model/profile.js';
import type { Field, ReportRecord } from '../../model/records.js';
import { chooseColumns, identityOf, nameOf } from './columns.js';
import { distinctNames, type Sheet, type Value } from './sheet.js';

const SEPARATOR = '; ';

export const decimalsOf = (written: string, number: number): number =>
  Math.max(/\.(\d+)[^\d.,]*$/.exec(written)?.[1].length ?? 0, /\.(\d+)$/.exec(String(number))?.[1].length ?? 0);

/** A bound such as <0.01 is no number: it stays as written. */
const isExact = (field: Field): boolean => field.parsed !== undefined && !field.comparator;

/** One typed value and its unit where the fields agree; otherwise all that they say, as text. */
function settle(fields: readonly Field[] = []): { value: Value; unit?: string } {
  const filled = fields.filter((field) => field.value);
  const distinct = [...groupBy(filled, (f) => (isExact(f) ? `${f.parsed} ${f.unit}` : f.value)).values()];
  if (distinct.length === 0) return { value: null };
  const [[first]] = distinct;
  if (distinct.length > 1 || !isExact(first)) return { value: distinct.map(([field]) => field.value).join(SEPARATOR) };
  const { parsed = '', unit } = first;
  if (typeof parsed === 'string') return { value: { date: parsed } };
  return { value: { number: parsed, decimals: decimalsOf(first.value, parsed) }, unit };
}

/** A group is part of a column's name only where it tells equal labels apart, as Buyer / Phone from Seller / Phone. */
function withTellingGroups(record: ReportRecord): ReportRecord {
  const ungrouped = (field: Field): Field => ({ ...field, group: undefined });
  const byLabel = groupBy(record.fields, (field) => identityOf(ungrouped(field)));
  const tells = (field: Field): boolean => (byLabel.get(identityOf(ungrouped(field)))?.length ?? 0) > 1;
  return { ...record, fields: record.fields.map((field) => (!field.group || tells(field) ? field : ungrouped(field))) };
}

export function keysOf(profile: Profile | undefined): string[] {
  const learned = profile?.learned?.keys.map(({ name }) => name) ?? [];
  const ofTypes = Object.values(profile?.reports ?? {}).flatMap((report) => Object.keys(report.keys));
  return [...new Set([...Object.keys(profile?.keys ?? {}), ...learned, ...ofTypes])];
}

/**
 * A row for each report, with a column for each of `keys` and any other key found. Where no field has a key, as with no
 * profile, the labels are the columns. Fields without a column are gathered in the last one.
 */
export function reportSheet(name: string, reports: readonly ReportRecord[], keys: readonly string[]): Sheet {
  const records = reports.map(withTellingGroups);
  const fields = records.flatMap((record) => record.fields);
  const keyed = fields.filter((field) => field.key !== null);
  const columns = chooseColumns(keys, keyed.length > 0 || keys.length > 0 ? keyed : fields);
  const withUnit = new Set(fields.filter((field) => field.unit && isExact(field)).map(identityOf));
  const isOther = (field: Field): boolean => field.value !== '' && !columns.has(identityOf(field));
  const anyOther = fields.some(isOther);
  const merged = records.some((record) => record.reports !== undefined);
  const facts = merged
    ? (['file', 'folder', 'format', 'reports'] as const)
    : (['file', 'folder', 'format', 'report', 'type', 'title'] as const);

  const rows = records.map((record) => {
    const byColumn = groupBy(record.fields, identityOf);
    const row: Value[] = facts.map((fact) => record[fact] ?? null);
    for (const identity of columns.keys()) {
      const { value, unit = null } = settle(byColumn.get(identity));
      row.push(value);
      if (withUnit.has(identity)) row.push(unit);
    }
    if (anyOther)
      row.push(
        record.fields
          .filter(isOther)
          .map((field) => `${nameOf(field)}: ${field.value}`)
          .join(SEPARATOR),
      );
    return row;
  });
  const names = [...columns].flatMap(([identity, name]) => (withUnit.has(identity) ? [name, `${name}_unit`] : name));
  return { name, columns: distinctNames([...facts, ...names, ...(anyOther ? ['other_fields'] : [])]), rows };
}
