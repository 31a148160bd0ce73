// The stages that one report goes through.

import type { Source } from '../model/blocks.js';
import { union } from '../model/geometry.js';
import type { Field, ItemTable } from '../model/records.js';
import { isOnPage } from '../model/sources.js';
import type { Warn } from '../model/warnings.js';
import { mapKeys } from './fields/index.js';
import { type FoundTable, itemTableSteps } from './items/index.js';
import { findLabels, type Labels } from './labels/index.js';
import { type Piece, piecesOf, textOfPieces } from './layout/piece.js';
import type { Vocabulary } from './profile/vocabulary.js';
import { type Classification, classify } from './reports/classify.js';
import type { Report } from './reports/report.js';
import { runSteps, type Steps } from './steps.js';
import { matchValues } from './values/index.js';
import type { Match } from './values/pair.js';

export interface Analysis {
  report: Report;
  classification: Classification;
  tables: FoundTable[];
  labels: Labels;
  matches: Match[];
  fields: Field[];
  /** Each piece is looked at once as a label, and again whenever it is weighed as a value. */
  visits: number;
}

/** `analyse`, in steps. */
export function* analysisSteps(report: Report, vocabulary: Vocabulary, warn: Warn): Steps<Analysis> {
  const { profile } = vocabulary;
  const classification = classify(report, vocabulary);
  const { type } = classification;
  if (type === null && Object.keys(profile?.reports ?? {}).length > 0) {
    if (report.title) warn('unknown-title', { title: report.title.text });
    else warn('untitled-report');
  }
  const tables = yield* itemTableSteps(report, vocabulary);
  const labels = findLabels(report, vocabulary, tables);
  yield;
  let visits = piecesOf(report.rows).length;
  const strategies = (type === null ? undefined : profile?.reports[type].strategies) ?? profile?.strategies;
  const matches = matchValues(report.rows, labels, { strategies, visit: () => visits++ });
  const fields = mapKeys(matches, vocabulary, { type, rows: report.rows, tables, warn });
  return { report, classification, tables, labels, matches, fields, visits };
}

export const analyse = (report: Report, vocabulary: Vocabulary, warn: Warn): Analysis =>
  runSteps(analysisSteps(report, vocabulary, warn));

function sourceOfRow(pieces: Piece[]): Source {
  const [first, last] = [pieces[0].source, pieces[pieces.length - 1].source];
  if ('cell' in first && 'cell' in last && first.cell !== last.cell)
    return { ...first, cell: `${first.cell}:${last.cell}` };
  if (!isOnPage(first)) return first;
  const onPage = pieces.flatMap(({ source }) => (isOnPage(source) && source.page === first.page ? source.box : []));
  return { page: first.page, box: union(onPage) };
}

export function itemTableOf({ columns, rows }: FoundTable, vocabulary: Vocabulary): ItemTable {
  return {
    columns: columns.map(({ label, head }) => ({
      key: (vocabulary.columns.find(label) ?? vocabulary.columns.find(head.text))?.name ?? null,
      label: label.replace(/\s*\n\s*/g, ' '),
    })),
    rows: rows.map((cells) => cells.map(textOfPieces)),
    sources: rows.map((cells) => sourceOfRow(cells.flat())),
  };
}
