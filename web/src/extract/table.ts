// The records as a table of reports by keys, and what in it needs a look.

import type { ItemCell } from '../../../src/model/corrections.js';
import { SURE } from '../../../src/model/learned.js';
import { addTo, groupBy } from '../../../src/model/numbers.js';
import type { Profile } from '../../../src/model/profile.js';
import { keysOf } from '../../../src/model/profile.js';
import type { Field, ReportRecord } from '../../../src/model/records.js';
import { identityNamed } from '../../../src/server/workbench/keys.js';
import type { FileView, PlacedCorrection, ProfileState } from '../../../src/server/workbench/protocol.js';
import { identityOf } from '../../../src/write/records/columns.js';

/** A taught column's confidence is measured on its examples, and is low under `SURE`. */
const LOW_CONFIDENCE = 0.7;
/** A value is missed where more than this share of the reports of its type have one. */
const USUAL_SHARE = 0.75;
const MOST_LABEL_COLUMNS = 60;
const SAMPLES = 3;

export interface Row {
  id: string;
  file: FileView;
  record: ReportRecord;
  /** By column. */
  fields: Map<string, Field[]>;
  /** Those that are applied, by column or by `itemId`. */
  corrections: Map<string, PlacedCorrection[]>;
}

export interface Column {
  id: string;
  key: string | null;
  label: string | null;
  name: string;
  /** Of its key. */
  keyId?: string;
  isTaught?: boolean;
  /** In how many reports it stands, and in how many it has a value. */
  seen: number;
  filled: number;
  samples: string[];
}

interface Kind {
  reports: number;
  /** Reports with a value, by column. */
  filled: Map<string, number>;
  /** The columns that a report of this kind should have a value in. */
  expected: Set<string>;
}

export interface Table {
  rows: Row[];
  /** The profile's keys or, while it has none, the commonest labels. */
  columns: Column[];
  /** Labels outside the profile, commonest first. */
  labels: Column[];
  /** By `kindOf`. */
  kinds: Map<string, Kind>;
  /** The base names that files in several folders have. */
  sharedNames: Set<string>;
}

export const idOfKey = (key: string): string => identityOf({ key, label: null });

export const itemId = ({ table, row, column }: ItemCell): string => `item ${table} ${row} ${column}`;

/** The column or item that a correction is about. */
export const cellIdOf = ({ correction: { label }, target: { key, item } }: PlacedCorrection): string =>
  item ? itemId(item) : identityOf({ key, label });

/** Without the spaces that spread a short Chinese text over its cell. */
export const unspread = (text: string): string => text.replace(/(?<=\p{sc=Han})\s+(?=\p{sc=Han})/gu, '');

/** A report's type or, if it has none, its title. */
export const kindOf = ({ record }: Row): string => record.type ?? unspread(record.title ?? '');

export const baseNameOf = ({ name }: FileView): string => name.slice(name.lastIndexOf('/') + 1);

const rowsByFile = new WeakMap<FileView, Row[]>();

function rowsOf(file: FileView): Row[] {
  const rows =
    rowsByFile.get(file) ??
    file.records.map((record) => {
      const fields = groupBy(record.fields, ({ key, label }) => identityOf({ key, label }));
      const applied = file.corrections.filter(({ target }) => target.report === record.report && !target.obstacle);
      return { id: `${record.report} ${file.id}`, file, record, fields, corrections: groupBy(applied, cellIdOf) };
    });
  rowsByFile.set(file, rows);
  return rows;
}

function newColumn(id: string, key: string | null, label: string | null): Column {
  return { id, key, label, name: key ?? unspread(label ?? ''), seen: 0, filled: 0, samples: [] };
}

function expectedOf(name: string, { filled, reports }: Kind, columns: Column[], profile?: Profile): Set<string> {
  const own = Object.hasOwn(profile?.reports ?? {}, name) ? profile?.reports[name] : undefined;
  const isRequired = (key: string | null): unknown =>
    key !== null && ((own?.keys[key] ?? profile?.keys[key])?.required || own?.required.includes(key));
  const expected = columns.filter(({ id, key }) => isRequired(key) || (filled.get(id) ?? 0) > USUAL_SHARE * reports);
  return new Set(expected.map(({ id }) => id));
}

/** It has the key's first label, by which a value typed into a gap finds the key under another name. */
function columnOfKey(key: string, { profile, keys }: ProfileState): Column {
  const { id: keyId, isTaught } = identityNamed(keys, key) ?? {};
  const label = Object.hasOwn(profile.keys, key) ? profile.keys[key].labels[0] : undefined;
  return { ...newColumn(idOfKey(key), key, label ?? null), keyId, isTaught };
}

export function tableOf(files: FileView[], state?: ProfileState): Table {
  const profile = state?.profile;
  const rows = files.flatMap(rowsOf);
  const keys = state ? keysOf(profile).map((key) => columnOfKey(key, state)) : [];
  const all = new Map(keys.map((column) => [column.id, column]));
  const kinds = new Map<string, Kind>();
  for (const row of rows) {
    const kind = kinds.get(kindOf(row)) ?? { reports: 0, filled: new Map(), expected: new Set() };
    kinds.set(kindOf(row), kind);
    kind.reports++;
    for (const [id, fields] of row.fields) {
      const column = all.get(id) ?? newColumn(id, fields[0].key, fields[0].label);
      if (column.seen++ === 0) all.set(id, column);
      const value = fields.find((field) => field.value)?.value;
      if (!value) continue;
      column.filled++;
      addTo(kind.filled, id);
      if (column.samples.length < SAMPLES && !column.samples.includes(value)) column.samples.push(value);
    }
  }
  const labels = [...all.values()].filter(({ key }) => key === null).sort((a, b) => b.seen - a.seen);
  const columns = keys.length ? keys : labels.slice(0, MOST_LABEL_COLUMNS);
  for (const [name, kind] of kinds) kind.expected = expectedOf(name, kind, columns, profile);
  const shared = [...groupBy(files, baseNameOf)].flatMap(([name, alike]) => (alike.length > 1 ? name : []));
  return { rows, columns, labels, kinds, sharedNames: new Set(shared) };
}

export const valueIn = (row: Row, { id }: Pick<Column, 'id'>): string =>
  [...new Set(row.fields.get(id)?.map(({ value }) => value))].filter(Boolean).join('; ');

export type Status = 'corrected' | 'warning' | 'low' | 'gap';

export function statusOf({ kinds }: Table, row: Row, { id, key, label, isTaught }: Column): Status | undefined {
  const fields = row.fields.get(id);
  const isWarnedOf = row.record.warnings.some(
    ({ code, params }) => code !== 'missing-required' && code !== 'label-typo' && params?.key === (key ?? label),
  );
  if (isWarnedOf) return 'warning';
  if (row.corrections.has(id)) return 'corrected';
  if (!fields?.some(({ value }) => value)) return kinds.get(kindOf(row))?.expected.has(id) ? 'gap' : undefined;
  return fields.some(({ value, confidence }) => value && confidence < (isTaught ? SURE : LOW_CONFIDENCE))
    ? 'low'
    : undefined;
}
