// Turns a user's table into true records, so that `evaluate` can compare values by what they mean.
import type { Examples } from '../../model/learned.js';
import { groupBy } from '../../model/numbers.js';
import { comparable } from '../../model/text.js';
import type { ScoredRecord } from '../evaluate.js';
import { fileFinderOf } from './file-names.js';
import { type DayOrder, dayOrderOf, isDate, meaningsOf, plainMeaning } from './meaning.js';

type ScoredField = ScoredRecord['fields'][number];

function isSame(typed: string, { value, parsed }: ScoredField, order: DayOrder | undefined): boolean {
  const written = (value ?? '').trim();
  if (plainMeaning(typed) === plainMeaning(written) && /^-/.test(typed) === /^-/.test(written)) return true;
  const wanted = meaningsOf(typed, order);
  if (typeof parsed === 'string') return wanted.includes(`@${parsed}`);
  if (typeof parsed === 'number' && wanted.includes(`#${parsed}`)) return true;
  const found = meaningsOf(written);
  // Two dates that both leave day and month open are the same only if they have them in the same order.
  const areOpen = [wanted, found].every((meanings) => meanings.filter(isDate).length > 1);
  return areOpen ? wanted[0] === found[0] : wanted.some((meaning) => found.includes(meaning));
}

/** The records and the truth for the table's rows and columns alone. A right value is spelled as in the table. */
export function alignRows(
  records: readonly ScoredRecord[],
  table: Examples,
): Record<'found' | 'wanted', ScoredRecord[]> {
  const byFile = groupBy(records, ({ file }) => file);
  const find = fileFinderOf([...byFile.keys()]);
  // A column that is no key of the records is compared with the label of its name.
  const keys = new Set(records.flatMap(({ fields }) => fields.map(({ key }) => key)));
  const orders = new Map(
    [...groupBy(table.cells, ({ key }) => key)].map(([key, cells]) => [
      key,
      dayOrderOf(cells.map(({ value = '' }) => value)),
    ]),
  );
  const [found, wanted]: ScoredRecord[][] = [[], []];
  for (const row of groupBy(table.cells, ({ file, report }) => `${report}/${file}`).values()) {
    const [{ report, file: typed }] = row;
    const [file = typed] = find(typed);
    const own = (byFile.get(file) ?? []).filter((record) => report === undefined || (record.report ?? 1) === report);
    const all = own.flatMap((record) => record.fields);
    const fields = row.flatMap(({ key, value = '' }) => {
      const named = all.filter((field) =>
        keys.has(key) ? field.key === key : comparable(field.key ?? field.label ?? '') === comparable(key),
      );
      const values = named.map((field) => (value && isSame(value, field, orders.get(key)) ? value : field.value));
      return [...new Set(values)].map((each) => ({ key, value: each }));
    });
    const place = { file, report, type: own[0]?.type };
    found.push({ ...place, fields });
    wanted.push({ ...place, fields: row.map(({ key, value = '' }) => ({ key, value })) });
  }
  return { found, wanted };
}
