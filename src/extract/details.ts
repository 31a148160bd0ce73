// What lies behind a record: its text, the role of each piece, and what each stage decided.
import type { Source } from '../model/blocks.js';
import { describeEvidence, displayName, type TraceEntry, type Verdict, withTrace } from '../model/decision.js';
import type { ReportDetail, ReportPiece } from '../model/records.js';
import type { Analysis } from './analyse.js';
import { type Piece, piecesOf, textOfRow } from './layout/piece.js';

/** A decision that went against its subject, though it was close or only a guard settled it. */
export type NearMiss = TraceEntry;

const LONGEST_QUOTE = 60;
/** The decisions whose near misses are explained, and how far below the threshold a near miss is at most. */
const EXPLAINED = new Set(['title', 'report-start', 'item-table', 'pair', 'next-line']);
const NEAR = 1.5;
const MOST_NEAR_MISSES = 200;

/** Does the work, and adds its near misses to `misses`. */
export const noteNearMisses = <Result>(misses: NearMiss[], work: () => Result): Result =>
  withTrace((entry) => {
    const { decision, total, threshold, guard } = entry;
    const isNearMiss = total < threshold && (total >= threshold - NEAR || guard || decision === 'report-start');
    if (isNearMiss && EXPLAINED.has(decision) && misses.length < MOST_NEAR_MISSES) misses.push(entry);
  }, work);

const quoted = (text: string): string =>
  JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);

function placeName(source: Source): string {
  if ('sheet' in source) return `${source.sheet}!${source.cell}`;
  return 'page' in source ? `page ${source.page}` : `paragraph ${source.paragraph}`;
}

function reasons({ total, evidence, guard }: Verdict): string {
  if (guard) return `ruled out: ${displayName(guard)}`;
  const weights = Object.entries(describeEvidence(evidence)).map(
    ([name, weight]) => `${name} ${weight > 0 ? '+' : ''}${+weight.toFixed(1)}`,
  );
  return `${+total.toFixed(1)} = ${weights.join(', ')}`;
}

export function rolesOf({ report, tables, matches }: Analysis): (piece: Piece) => ReportPiece['role'] {
  const roles = new Map<Piece, ReportPiece['role']>();
  for (const piece of tables.flatMap((table) => table.pieces)) roles.set(piece, 'item');
  for (const { label, group, value } of matches) {
    for (const piece of group ? [label, group] : [label]) roles.set(piece, 'label');
    for (const piece of value) roles.set(piece, 'value');
  }
  return (piece) => report.reserved.get(piece) ?? roles.get(piece) ?? 'unused';
}

function* explain({ report, classification, tables, labels, matches, fields }: Analysis): Iterable<string> {
  const [first] = piecesOf(report.rows.slice(0, 1));
  const why = Object.keys(report.start.evidence).length ? reasons(report.start) : 'the start of the file';
  if (first) yield `split: begins at ${placeName(first.source)} (${why})`;
  if (report.title) yield `title: ${quoted(report.title.text)} (${reasons(report.title.verdict)})`;
  yield `type: ${classification.type ?? 'none'}, as ${classification.reason}`;
  for (const { columns, rows, verdict } of tables) {
    yield `items: ${rows.length} rows under ${columns.map(({ label }) => quoted(label)).join(', ')} (${reasons(verdict)})`;
  }
  for (const { label, value, text, strategies, verdict } of matches) {
    yield `label: ${quoted(label.text)} at ${placeName(label.source)} (${reasons(labels.get(label) ?? verdict)})`;
    yield value.length
      ? `  value: ${quoted(text)} by ${strategies.join(', ')} (${reasons(verdict)})`
      : '  value: empty';
  }
  for (const { key, label, value, parsed } of fields) {
    const origin = label === null ? `${quoted(value)} was found in the text` : `from ${quoted(label)}`;
    if (key !== null) yield `key: ${key}, ${origin}${parsed === undefined ? '' : `, read as ${parsed}`}`;
  }
}

const explainMiss = (miss: NearMiss): string =>
  `no ${miss.decision}: ${quoted(miss.text ?? '')}${miss.page ? ` at page ${miss.page}` : ''} (${reasons(miss)}; needs ${miss.threshold})`;

export function detailOf(analysis: Analysis, misses: readonly NearMiss[] = []): ReportDetail {
  const { rows } = analysis.report;
  const roleOf = rolesOf(analysis);
  return {
    text: rows
      .map((row) => `${row.gap ? '\n' : ''}${textOfRow(row, '\t')}\n`)
      .join('')
      .trimStart(),
    pieces: piecesOf(rows).map((piece) => ({ text: piece.text, source: piece.source, role: roleOf(piece) })),
    explanation: [...explain(analysis), ...misses.map(explainMiss)],
  };
}
