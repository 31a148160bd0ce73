// Turns item tables into a column for each item, such as one for each test with its result.
import { DocstitchError } from '../../model/errors.js';
import type { ItemColumn, ItemTable, ReportRecord } from '../../model/records.js';
import { fold, languagesOf, withoutAsides } from '../../text/labels.js';
import type { RecordFormat } from '../options.js';
import { numberOrText } from './cells.js';
import { chooseColumns, identityOf } from './columns.js';
import type { Mark, Pivot, Value } from './sheet.js';

/** From texts such as `Test=Result`. */
export function pivotsOf(texts: readonly string[] | undefined, format: RecordFormat): Pivot[] {
  if (texts?.length && format === 'jsonl')
    throw new DocstitchError('usage', 'a pivot needs a table: xlsx, csv or sqlite');
  return (texts ?? []).map((text) => {
    const [item, value, ...more] = text.split(/[=＝]/).map((part) => part.trim());
    if (item && value && more.length === 0) return { item, value };
    throw new DocstitchError('usage', `a pivot is two headings of an item table, as in Test=Result, and not "${text}"`);
  });
}

/** By its key, or by its heading in either language, with or without its unit. */
function indexOf(columns: readonly ItemColumn[], name: string): number {
  const namesOf = ({ key, label }: ItemColumn): string[] => [
    key ?? label,
    label,
    withoutAsides(label),
    ...languagesOf(label),
  ];
  return columns.findIndex((column) => namesOf(column).some((each) => fold(each) === fold(name)));
}

function placesOf({ columns }: ItemTable, pivots: readonly Pivot[]): { item: number; value: number } | undefined {
  return pivots
    .map(({ item, value }) => ({ item: indexOf(columns, item), value: indexOf(columns, value) }))
    .find(({ item, value }) => item >= 0 && value >= 0);
}

export const hasPivot = ({ tables }: ReportRecord, pivot: Pivot): boolean =>
  tables.some((table) => placesOf(table, [pivot]));

function itemsOf(
  { tables }: ReportRecord,
  pivots: readonly Pivot[],
): { key: null; label: string; text: string; row: string[] }[] {
  return tables.flatMap((table) => {
    const places = placesOf(table, pivots);
    if (!places) return [];
    return table.rows.flatMap((row) =>
      row[places.item] ? { key: null, label: row[places.item], text: row[places.value], row } : [],
    );
  });
}

/** The items' names, and each record's cells under them. An item that has several values shows the first, as doubtful. */
export function pivoted(
  records: readonly ReportRecord[],
  pivots: readonly Pivot[],
): { names: string[]; rows: { value: Value; mark: Mark }[][] } {
  const items = records.map((record) => itemsOf(record, pivots));
  const columns = chooseColumns([], items.flat());
  const slots = new Map([...columns.keys()].map((identity, slot) => [identity, slot]));
  const rows = items.map((own) => {
    const cells = Array.from(slots, (): { value: Value; mark: Mark; text?: string } => ({ value: null, mark: {} }));
    for (const item of own) {
      const cell = cells[slots.get(identityOf(item)) ?? -1];
      if (!cell || !item.text) continue;
      if (cell.text === undefined)
        Object.assign(cell, { text: item.text, value: numberOrText(item.text), mark: { about: item.row } });
      else if (cell.text !== item.text) cell.mark.state = 'doubtful';
    }
    return cells;
  });
  return { names: [...columns.values()], rows };
}
