// The tables behind the reports: their items, every field with its source, the problems, and the files.
import type { Source } from '../../model/blocks.js';
import { isCorrected } from '../../model/corrections.js';
import type { Profile } from '../../model/profile.js';
import type { ItemColumn, ReportRecord } from '../../model/records.js';
import { numberOrText } from './cells.js';
import { chooseColumns, identityOf, nameOf } from './columns.js';
import { distinctNames, type FileRecords, type Sheet, type Value } from './sheet.js';

function placeOf(source: Source | undefined): string | null {
  if (!source) return null;
  if ('sheet' in source) return `${source.sheet}!${source.cell}`;
  if ('paragraph' in source) return `paragraph ${source.paragraph}`;
  const { x0, y0, x1, y1 } = source.box;
  return `page ${source.page} [${[x0, y0, x1, y1].map(Math.round).join(', ')}]`;
}

export function itemSheet(name: string, records: readonly ReportRecord[], profile: Profile | undefined): Sheet {
  const found = records.flatMap((record) => record.tables.flatMap((table) => table.columns));
  const keys = new Set(found.map((column) => column.key));
  const columns = chooseColumns(
    Object.keys(profile?.columns ?? {}).filter((key) => keys.has(key)),
    found,
  );
  const slots = new Map([...columns.keys()].map((identity, slot) => [identity, slot]));
  const typed = ({ key }: ItemColumn, text: string): Value => {
    const type = key === null ? undefined : profile?.columns[key]?.type;
    return type === 'number' || type === 'quantity' ? numberOrText(text) : text;
  };
  const rows = records.flatMap(({ file, report, tables }) =>
    tables.flatMap((table, t) => {
      const slotOfColumn = table.columns.map((column) => slots.get(identityOf(column)));
      return table.rows.map((texts, y) => {
        const cells = new Array<Value>(slots.size).fill(null);
        const others: string[] = [];
        texts.forEach((text, x) => {
          const slot = slotOfColumn[x];
          if (!text) return;
          if (slot === undefined || cells[slot] !== null) others.push(`${nameOf(table.columns[x])}: ${text}`);
          else cells[slot] = typed(table.columns[x], text);
        });
        return [file, report, t + 1, y + 1, ...cells, others.join('; ') || null, placeOf(table.sources[y])];
      });
    }),
  );
  return {
    name,
    columns: distinctNames(['file', 'report', 'table', 'row', ...columns.values(), 'other_cells', 'source']),
    rows,
    subjects: records.flatMap(({ tables }) =>
      tables.flatMap(({ rows, sources }) => rows.map((about, y) => ({ about, tip: placeOf(sources[y]) ?? '' }))),
    ),
  };
}

/** Where any value was corrected, a last column has what was extracted. */
export function fieldSheet(name: string, records: readonly ReportRecord[]): Sheet {
  const anyCorrected = records.some((record) => record.fields.some(isCorrected));
  const rows = records.flatMap(({ file, report, type, fields }) =>
    fields.map((field): Value[] => {
      const { key, group = null, label, value, parsed = null, unit = null, comparator = null, range } = field;
      return [
        ...[file, report, type, key, group, label, value],
        typeof parsed === 'string' ? { date: parsed } : parsed,
        ...[unit, comparator, range?.[0] ?? null, range?.[1] ?? null, field.confidence, placeOf(field.source)],
        ...(anyCorrected ? [isCorrected(field) ? field.original || '(empty)' : null] : []),
      ];
    }),
  );
  const reading = ['parsed', 'unit', 'comparator', 'low', 'high'];
  const columns = ['file', 'report', 'type', 'key', 'group', 'label', 'value', ...reading, 'confidence', 'source'];
  const subjects = records.flatMap(({ fields }) =>
    fields.map((about) => ({ about, tip: `${placeOf(about.source)}, confidence ${about.confidence}` })),
  );
  return { name, columns: anyCorrected ? [...columns, 'original'] : columns, rows, subjects };
}

export function problemSheet(name: string, files: readonly FileRecords[]): Sheet {
  const rows = files.flatMap(({ file, records, error }): Value[][] => [
    ...(error ? [[file, null, 'error', error.code, error.message, null]] : []),
    ...records.flatMap(({ report, warnings }) =>
      warnings.map(({ code, message, page = null }) => [file, report, 'warning', code, message, page]),
    ),
  ]);
  return { name, columns: ['file', 'report', 'severity', 'code', 'message', 'page'], rows };
}

export function fileSheet(name: string, files: readonly FileRecords[]): Sheet {
  const rows = files.map(({ file, records, error }) => {
    const sum = (countOf: (record: ReportRecord) => number): number =>
      records.reduce((n, record) => n + countOf(record), 0);
    const counts = [sum((r) => r.reports ?? 1), sum((r) => r.fields.length), sum((r) => r.warnings.length)];
    return [file, error ? 'failed' : 'read', records[0]?.format ?? null, ...counts, error?.message ?? null];
  });
  const subjects = files.map((about) => ({ about, tip: about.error?.message ?? '' }));
  return { name, columns: ['file', 'status', 'format', 'reports', 'fields', 'warnings', 'error'], rows, subjects };
}
