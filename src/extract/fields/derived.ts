// Values that have no label of their own: found by a pattern or a dictionary, in another key, or in an item table.
import type { Source } from '../../model/blocks.js';
import { groupBy } from '../../model/numbers.js';
import type { KeyRule } from '../../model/profile.js';
import type { Field } from '../../model/records.js';
import type { Warn } from '../../model/warnings.js';
import type { FoundTable } from '../items/index.js';
import { printedTextOf, type Row, textOfPieces, textOfRow } from '../layout/piece.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import { type Entity, entityHits } from './entities.js';
import { excerptOf } from './reading.js';

export interface Sources {
  rows: readonly Row[];
  tables: readonly FoundTable[];
  /** The filled fields of another key. */
  fieldsOf(key: string): Field[];
  vocabulary: Vocabulary;
  warn: Warn;
}

interface Found {
  value: string;
  confidence: number;
  source: Source;
}

/** Of a pattern's only match in a report, and of a table's cell whose row and column are named. */
const CONFIDENCE = 0.95;
const MOST_QUOTED = 5;

/** The first few values, for a message. */
export const quotedValues = (found: readonly { value: string }[]): string =>
  found
    .slice(0, MOST_QUOTED)
    .map(({ value }) => `"${excerptOf(value)}"`)
    .join(', ');

/** The matches of a pattern that names line feeds or tabs, in the whole text as `--split-to` writes it. */
function hitsAcrossLines(rows: readonly Row[], rule: KeyRule): Entity[] {
  const lines = rows.map((row) => `${row.gap ? '\n' : ''}${textOfRow(row, '\t')}\n`);
  return entityHits([lines.join('')], rule).map(({ text }) => ({
    text,
    index: Math.max(
      0,
      lines.findIndex((line) => line.includes(text.split('\n')[0])),
    ),
  }));
}

/** Searches each line as it is printed and, if that finds nothing, with every delimiter written as ": ". */
function searchRows(rows: readonly Row[], rule: KeyRule): Found[] {
  let hits = /\\[nt]/.test(rule.pattern?.replace(/\[\^[^\]]*\]/g, '') ?? '') ? hitsAcrossLines(rows, rule) : [];
  for (const textOf of [printedTextOf, (row: Row) => textOfRow(row)])
    if (hits.length === 0) hits = entityHits(rows.map(textOf), rule);
  return hits.map(({ index, text }) => {
    const { pieces } = rows[index];
    const { source, certainty } = pieces.find((piece) => piece.text.includes(text)) ?? pieces[0];
    return { value: text, confidence: CONFIDENCE * certainty, source };
  });
}

function searchFields(fields: readonly Field[], rule: KeyRule): Found[] {
  if (!rule.pattern && rule.oneOf.length === 0) return [...fields];
  const values = fields.map(({ value }) => value);
  return entityHits(values, rule).map(({ index, text }) => ({ ...fields[index], value: text }));
}

function cellsOf({ row = [], column = [] }: KeyRule, { tables, vocabulary }: Sources): Found[] {
  const [rowNames, headings] = [row, column].map((names) => vocabulary.spellingsOf(names));
  return tables.flatMap(({ columns, rows }) => {
    const at = columns.findIndex(({ label, head }) =>
      [label, head.text].some(
        (text) => headings.has(text) || column.includes(vocabulary.columns.find(text)?.name ?? ''),
      ),
    );
    const isNamed = (cells: FoundTable['rows'][number]): boolean =>
      cells.some((cell, i) => i !== at && cell.length > 0 && rowNames.has(textOfPieces(cell)));
    return (at < 0 ? [] : rows.filter((cells) => cells[at].length > 0 && isNamed(cells))).map((cells) => ({
      value: textOfPieces(cells[at]),
      confidence: CONFIDENCE * Math.min(...cells[at].map((piece) => piece.certainty)),
      source: cells[at][0].source,
    }));
  });
}

/** The most frequent of a pattern's different matches, as sure as its share of them. */
function mostFrequent(key: string, distinct: Found[][], warn: Warn): Found {
  const best = distinct.reduce((a, b) => (b.length > a.length ? b : a));
  const values = quotedValues(distinct.map(([first]) => first));
  warn('conflict-in-matches', { key, count: distinct.length, values });
  return { ...best[0], confidence: (best[0].confidence * best.length) / distinct.flat().length };
}

/** The fields that a key's `row` and `column`, `from`, `pattern` or `oneOf` find. */
export function derivedFields(key: string, rule: KeyRule, sources: Sources): Field[] {
  const cells = rule.row?.length ? cellsOf(rule, sources) : undefined;
  const within = cells?.map((cell) => ({ key, label: null, ...cell })) ?? (rule.from && sources.fieldsOf(rule.from));
  const found = within ? searchFields(within, rule) : searchRows(sources.rows, rule);
  const distinct = [...groupBy(found, ({ value }) => value).values()];
  // A dictionary lists things that a text may well name several of; a pattern describes one value.
  const isOneValue = distinct.length > 1 && !rule.repeat && (rule.pattern !== undefined || rule.oneOf.length === 0);
  const kept = isOneValue ? [mostFrequent(key, distinct, sources.warn)] : distinct.map(([first]) => first);
  return kept.map(({ value, confidence, source }) => ({ key, label: null, value, confidence, source }));
}
