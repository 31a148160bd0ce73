// The tables that have a row for each report.
import { groupBy } from '../../model/numbers.js';
import { keyRulesOf, keysOf, type Profile } from '../../model/profile.js';
import type { Field, ReportRecord } from '../../model/records.js';
import { isExact, markOf, settle } from './cells.js';
import { chooseColumns, identityOf, nameOf } from './columns.js';
import { pivoted } from './pivot.js';
import { distinctNames, type Mark, type RecordOptions, type Sheet, type Value } from './sheet.js';

export type Fact = 'file' | 'folder' | 'format' | 'report' | 'reports' | 'type' | 'title';

export interface ReportLayout extends RecordOptions {
  /** By default, the profile's. */
  keys?: readonly string[];
  /** The columns before the keys. With them, the fields that have no column are left out. */
  facts?: readonly Fact[];
  /** One value in each cell, and a column for units only where they differ. */
  isPlain?: boolean;
}

const SEPARATOR = '; ';

/** Each field as it is named in a column. A group counts only where it tells equal labels apart, as Buyer / Phone. */
function namedFieldsOf({ fields }: ReportRecord): (Pick<Field, 'key' | 'label' | 'group'> & { field: Field })[] {
  const ungrouped = ({ key, label }: Field): string => identityOf({ key, label });
  const byLabel = groupBy(fields, ungrouped);
  return fields.map((field) => {
    const tells = field.group && (byLabel.get(ungrouped(field))?.length ?? 0) > 1;
    return { key: field.key, label: field.label, group: tells ? field.group : undefined, field };
  });
}

/** The keys that reports of one type hold or must hold. */
export function keysOfType(type: string | null, records: readonly ReportRecord[], profile?: Profile): string[] {
  const wanted = new Set(records.flatMap((record) => record.fields.map((field) => field.key)));
  for (const key of profile?.reports[type ?? '']?.required ?? []) wanted.add(key);
  return keysOf(profile).filter((key) => wanted.has(key) || profile?.keys[key]?.required);
}

/** For each report type, the identities of the columns that should not be empty. With one type, those of all keys. */
function expectedColumnsOf(records: readonly ReportRecord[], profile?: Profile): Map<string | null, Set<string>> {
  const byType = groupBy(records, ({ type }) => type);
  return new Map(
    [...byType].map(([type, own]) => {
      const keys = byType.size > 1 ? keysOfType(type, own, profile) : keysOf(profile);
      return [type, new Set(keys.map((key) => identityOf({ key, label: null })))];
    }),
  );
}

/**
 * A row for each report, with a column for each key. Where no field has a key, as with no profile, the labels are the
 * columns. Fields without a column are gathered in the last one.
 */
export function reportSheet(name: string, records: readonly ReportRecord[], layout: ReportLayout): Sheet {
  const { profile, keys = keysOf(profile), isPlain = false } = layout;
  const named = records.map(namedFieldsOf);
  const all = named.flat();
  const keyed = all.filter(({ key }) => key !== null);
  const columns = chooseColumns(keys, keyed.length > 0 || keys.length > 0 ? keyed : all);
  const withUnits = groupBy(
    all.filter(({ field }) => field.unit && isExact(field)),
    identityOf,
  );
  const hasUnitColumn = new Set(
    [...withUnits].flatMap(([identity, own]) =>
      !isPlain || own.some(({ field }) => field.unit !== own[0].field.unit) ? identity : [],
    ),
  );
  const isOther = (each: (typeof all)[0]): boolean => each.field.value !== '' && !columns.has(identityOf(each));
  const anyOther = !layout.facts && all.some(isOther);
  const merged = records.some((record) => record.reports !== undefined);
  const facts: readonly Fact[] =
    layout.facts ??
    (merged ? ['file', 'folder', 'format', 'reports'] : ['file', 'folder', 'format', 'report', 'type', 'title']);
  const expected = expectedColumnsOf(records, profile);
  const listed = new Set(
    [...expected.keys()].flatMap((type) =>
      [...keyRulesOf(profile, type)].flatMap(([key, { repeat }]) => (repeat === 'all' ? key : [])),
    ),
  );
  const items = pivoted(records, layout.pivots ?? []);

  const cells = records.map((record, y) => {
    const byColumn = groupBy(named[y], identityOf);
    const row: { value: Value; mark?: Mark }[] = facts.map((fact) => ({ value: record[fact] ?? null }));
    for (const [identity, column] of columns) {
      const fields = byColumn.get(identity)?.map(({ field }) => field) ?? [];
      const settled = settle(fields, isPlain && !listed.has(column));
      const { value, unit } = settled;
      const isExpected = expected.get(record.type)?.has(identity) ?? false;
      const mark = markOf(listed.has(column) ? { ...settled, differ: false } : settled, record, isExpected);
      if (hasUnitColumn.has(identity)) row.push({ value, mark }, { value: unit ?? null });
      else row.push({ value: unit && typeof value === 'object' && value ? { ...value, unit } : value, mark });
    }
    const others = anyOther
      ? named[y].filter(isOther).map((each) => `${nameOf(each)}: ${each.field.value}`)
      : undefined;
    return [...row, ...items.rows[y], ...(others ? [{ value: others.join(SEPARATOR) }] : [])];
  });
  const names = [...columns].flatMap(([identity, name]) =>
    hasUnitColumn.has(identity) ? [name, `${name}_unit`] : name,
  );
  return {
    name,
    columns: distinctNames([...facts, ...names, ...items.names, ...(anyOther ? ['other_fields'] : [])]),
    rows: cells.map((row) => row.map(({ value }) => value)),
    marks: cells.map((row) => row.map((cell) => ('mark' in cell ? cell.mark : undefined))),
  };
}
