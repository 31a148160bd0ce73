import type { Teaching } from '../../../../src/server/workbench/protocol.js';
import { type Column, kindOf, type Row, type Status, statusOf, type Table } from '../table.js';

export const STATUSES = ['warning', 'low', 'gap', 'corrected'] as const;

export interface Filter {
  status: Status | 'all';
  /** Empty for all. */
  type: string;
  search: string;
}

export interface Place {
  row: number;
  column: number;
}

/** The columns that any report of the type has, or should have. */
export function columnsFor({ columns, kinds }: Table, type: string): Column[] {
  const kind = type ? kinds.get(type) : undefined;
  return kind ? columns.filter(({ id }) => kind.filled.has(id) || kind.expected.has(id)) : columns;
}

export function rowsFor({ rows }: Table, { type, search }: Filter): Row[] {
  const sought = search.trim().toLowerCase();
  const has = (text: string | null): unknown => text?.toLowerCase().includes(sought);
  const matches = ({ record }: Row): unknown =>
    has(record.file) || has(record.title) || record.fields.some(({ value }) => has(value));
  return rows.filter((row) => (!type || kindOf(row) === type) && (!sought || matches(row)));
}

/** What each row has among its cells. */
export function statusesByRow(table: Table): Map<Row, Set<Status | undefined>> {
  return new Map(
    table.rows.map((row) => {
      const statuses = new Set<Status | undefined>(row.record.warnings.length ? ['warning'] : []);
      for (const column of table.columns) statuses.add(statusOf(table, row, column));
      if (row.corrections.size > 0) statuses.add('corrected');
      return [row, statuses];
    }),
  );
}

/** The next cell, in reading order and round the end, that the filter is about; without one, that needs a look. */
export function nextFlagged(
  table: Table,
  rows: Row[],
  columns: Column[],
  from: Place,
  wanted: Filter['status'],
): Place {
  const cells = rows.length * columns.length;
  for (let step = 1; step <= cells; step++) {
    const index = (from.row * columns.length + from.column + step) % cells;
    const place = { row: Math.floor(index / columns.length), column: index % columns.length };
    const status = statusOf(table, rows[place.row], columns[place.column]);
    if (wanted === 'all' ? status && status !== 'corrected' : status === wanted) return place;
  }
  return from;
}

/** The report, other than `current`, that learning asks for. If it asks for none, that with the least sure taught value. */
export function nextToCheck(table: Table, teaching?: Teaching, current?: Row): { row: Row; key?: string } | undefined {
  const taught = table.columns.filter(({ isTaught }) => isTaught);
  const others = table.rows.filter(
    (row) => row.id !== current?.id && taught.some(({ id }) => !row.corrections.has(id)),
  );
  for (const { file, report, keys } of teaching?.next ?? []) {
    const row = others.find(({ record }) => record.file === file && record.report === report);
    if (row) return { row, key: keys.at(0) };
  }
  let least: { row: Row; key: string; confidence: number } | undefined;
  for (const row of others) {
    for (const { id, name } of taught.filter((column) => !row.corrections.has(column.id))) {
      const confidence = row.fields.get(id)?.[0].confidence ?? 0;
      if (!least || confidence < least.confidence) least = { row, key: name, confidence };
    }
  }
  return least;
}
