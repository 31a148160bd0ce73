// Values that have no label of their own: found by a pattern or a dictionary, in another key, or in an item table.
import type { Source } from '../../model/blocks.js';
import { groupBy } from '../../model/numbers.js';
import type { KeyRule } from '../../model/profile.js';
import type { Field } from '../../model/records.js';
import type { Warn } from '../../model/warnings.js';
import { RESULT_HEADING, TOTAL_LABEL } from '../../text/form-words.js';
import { fold, withoutAsides } from '../../text/labels.js';
import { type Cells, type FoundTable, isNumberCell, isSerial } from '../items/draft.js';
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
/** Of a cell that only a key's label names, and how many such cells a key takes. */
const TABULATED_CONFIDENCE = 0.85;
const MOST_TABULATED = 20;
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
    const isNamed = (cells: Cells): boolean =>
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

/**
 * The cell that a key's label names: the next in the row that it opens, or the total or only entry of
 * the column that it heads.
 */
function cellsNamedBy(
  isLabel: (text: string) => boolean,
  { columns, rows }: FoundTable,
): [label: string, Cells[number]][] {
  const inRows = rows.flatMap((cells): [string, Cells[number]][] => {
    const [name, value] = cells.filter((cell) => cell.length > 0 && !(cell === cells[0] && isSerial(columns[0].label)));
    // Only under a heading such as Result is it known which of several cells is the value.
    const result = cells[columns.findIndex(({ label }) => RESULT_HEADING.test(fold(withoutAsides(label))))];
    const cell = result?.length ? result : columns.length === 2 ? value : undefined;
    return cell && cell !== name && isLabel(textOfPieces(name)) ? [[textOfPieces(name), cell]] : [];
  });
  const summary = rows.length === 1 ? rows[0] : rows.findLast((cells) => TOTAL_LABEL.test(fold(cells.flat()[0].text)));
  const inColumns = columns.flatMap(({ label }, i): [string, Cells[number]][] =>
    summary?.[i].length && (rows.length === 1 || isNumberCell(summary[i])) && isLabel(label)
      ? [[label, summary[i]]]
      : [],
  );
  return [...inRows, ...inColumns];
}

/** The fields of a key whose label stands only in an item table. */
export function tabulatedFields(
  key: string,
  isLabel: (text: string) => boolean,
  tables: readonly FoundTable[],
): Field[] {
  return tables
    .flatMap((table) => cellsNamedBy(isLabel, table))
    .slice(0, MOST_TABULATED)
    .map(([label, cell]) => ({
      key,
      label,
      value: textOfPieces(cell),
      confidence: TABULATED_CONFIDENCE * Math.min(...cell.map((piece) => piece.certainty)),
      source: cell[0].source,
    }));
}
