// A cell of the grid or of an item table, as the editor sees either.
import type { Source } from '../../../../src/model/blocks.js';
import { type ItemCell, landmarksOf } from '../../../../src/model/corrections.js';
import type { Field } from '../../../../src/model/records.js';
import type {
  CorrectionChange,
  PlacedCorrection,
  ProjectCorrection,
} from '../../../../src/server/workbench/protocol.js';
import { type Column, itemId, type Row, type Table, valueIn } from '../table.js';

/** A text, and where it stands if that is known. */
export interface Taken {
  text: string;
  source?: Source;
}

export interface Cell {
  id: string;
  name: string;
  value: string;
  isTaught?: boolean;
  /** None for an item. */
  fields: Field[];
  /** Its values with their places. */
  places: Required<Taken>[];
  /** The corrections that it shows. */
  applied: PlacedCorrection[];
  /** The change that gives it a value. */
  changeTo(taken: Taken): CorrectionChange;
}

type Subject = Partial<ProjectCorrection> & { key: string | null; label: string | null };

function cellWith(row: Row, { columns }: Table, subject: Subject, cell: Omit<Cell, 'applied' | 'changeTo'>): Cell {
  const { file, record } = row;
  const applied = row.corrections.get(cell.id) ?? [];
  const earlier = applied.at(-1)?.correction;
  // What is learned changes with every example, so it is no landmark.
  const isRead = ({ key }: Field): boolean => !columns.some((column) => column.isTaught && column.key === key);
  const changeTo = ({ text, source }: Taken): CorrectionChange => {
    const own = { ...record, fields: record.fields.filter(isRead) };
    const value = text.trim();
    const correction = {
      ...{ file: file.name, fileId: file.id, stamp: file.stamp, report: record.report, reports: file.records.length },
      landmarks: landmarksOf(own, file.records.with(record.report - 1, own)),
      ...subject,
      ...{ was: earlier?.was ?? cell.value, value, source: value ? (source ?? earlier?.source) : undefined },
    };
    return { withdraw: applied.map((each) => each.correction), make: [correction] };
  };
  return { ...cell, id: `${row.id} ${cell.id}`, applied, changeTo };
}

export function cellOf(table: Table, row: Row, column: Column): Cell {
  const { id, name, key, keyId, isTaught } = column;
  const all = row.fields.get(id) ?? [];
  const filled = all.filter(({ value }) => value);
  const fields = filled.length ? filled : all.slice(0, 1);
  // A learned value's label may be that of another field, of which it is a part.
  const label = isTaught ? null : (fields[0]?.label ?? column.label);
  const places = fields.map((field) => ({ text: field.value, source: field.source }));
  return cellWith(
    row,
    table,
    { key, keyId, label },
    { id, name, value: valueIn(row, column), isTaught, fields, places },
  );
}

/** Nothing if the report has no such cell. */
export function itemCellOf(table: Table, row: Row, item: ItemCell): Cell | undefined {
  const items = row.record.tables[item.table - 1];
  const value = items?.rows[item.row - 1]?.[item.column - 1];
  if (value === undefined) return undefined;
  const { key, label } = items.columns[item.column - 1];
  const places = [{ text: value, source: items.sources[item.row - 1] }];
  const name = `${key ?? label} #${item.row}`;
  return cellWith(row, table, { key: null, label, item }, { id: itemId(item), name, value, fields: [], places });
}

/** The change that confirms the cells as they are. One with several values is left for its user to choose among them. */
export function confirmationOf(cells: readonly Cell[]): CorrectionChange {
  const open = cells.filter(
    ({ applied, places }) => !applied.length && new Set(places.map(({ text }) => text)).size < 2,
  );
  return { withdraw: [], make: open.flatMap((cell) => cell.changeTo({ text: cell.value }).make) };
}
