// A report as learning sees it: plain data, which can cross threads and be kept. Only this file, passages.ts and
// titles.ts know the pieces, pairs and tables of the stages before.
import { createHash } from 'node:crypto';
import type { Source } from '../../model/blocks.js';
import type { ReportPiece } from '../../model/records.js';
import { bareLabel } from '../../text/labels.js';
import type { Analysis } from '../analyse.js';
import { rolesOf } from '../details.js';
import { type Piece, piecesOf, type Row, textOfPieces } from '../layout/piece.js';
import { type Line, passagesOf } from './passages.js';

/** A short stretch of text: a cell, a label, a line, or a clause of running text. Neighbours are indexes of segments. */
export interface Segment {
  text: string;
  /** The printed lines that it covers. */
  lines: Line[];
  role: ReportPiece['role'];
  /** Of the label-value pair that it is part of the value of. */
  label?: string;
  group?: string;
  /** How many segments of its value, cell or paragraph come before it. */
  rank: number;
  /** The whole value of the pair that begins with it. */
  pairValue?: string;
  /** The heading of its column in an item table. */
  column?: string;
  left?: number;
  right?: number;
  above?: number;
  below?: number;
  /** What stands between it and the segment below, if that goes on with the same line or paragraph. */
  joint?: string;
  /** It is followed by a colon. */
  delimited?: boolean;
  bold?: boolean;
  centred?: boolean;
  /** A running header or footer. */
  furniture?: boolean;
  /** In points, to the nearest half; 0 if unknown. */
  size: number;
  /** How sure OCR is of it; 1 for other text. */
  certainty: number;
}

export interface ReportView {
  segments: Segment[];
  /** A hash of its text, whatever the spacing. */
  fingerprint: string;
  /** What the profile's own keys found. */
  keyed: { key: string; value: string }[];
}

const FINGERPRINT_LENGTH = 16;

function fingerprintOf(rows: readonly Row[]): string {
  const text = piecesOf(rows)
    .map((piece) => piece.text)
    .join('');
  return createHash('sha256')
    .update(text.replace(/[\s:：]+/g, ''))
    .digest('hex')
    .slice(0, FINGERPRINT_LENGTH);
}

function columnsOf({ tables }: Analysis): Map<Piece, string> {
  const headings = new Map<Piece, string>();
  for (const { columns, rows } of tables)
    for (const cells of rows)
      for (const [x, cell] of cells.entries()) for (const piece of cell) headings.set(piece, columns[x].label);
  return headings;
}

export function viewOf(analysis: Analysis): ReportView {
  const roleOf = rolesOf(analysis);
  const columns = columnsOf(analysis);
  const pairs = new Map(analysis.matches.flatMap((match) => match.value.map((piece) => [piece, match] as const)));
  const passages = passagesOf(analysis.report.rows);
  const segments: Segment[] = [];
  const places = new Map<Piece, { first: number; last: number }>();
  const counts = new Map<object, number>();
  for (const { pieces, clauses } of passages) {
    const [piece] = pieces;
    const isTitleWithColon = piece.delimited && pieces.length > 1;
    const pair = pairs.get(piece);
    const place = { first: segments.length, last: segments.length + clauses.length - 1 };
    for (const each of pieces) places.set(each, place);
    for (const { text, lines, joint } of clauses) {
      const rank = counts.get(pair ?? piece) ?? 0;
      counts.set(pair ?? piece, rank + 1);
      segments.push({
        text,
        lines,
        role: isTitleWithColon ? 'title' : roleOf(piece),
        label: pair && bareLabel(pair.label.text),
        group: pair?.group && bareLabel(textOfPieces([pair.group])),
        rank,
        pairValue: rank === 0 ? pair?.text : undefined,
        column: columns.get(piece),
        joint,
        delimited: (pieces[pieces.length - 1].delimited && segments.length === place.last) || undefined,
        bold: piece.bold || piece.heading || undefined,
        centred: piece.align === 'center' || undefined,
        furniture: piece.row.furniture || undefined,
        size: Math.round(piece.size * 2) / 2,
        certainty: pieces.reduce((least, each) => Math.min(least, each.certainty), 1),
      });
    }
  }
  const placeOf = (piece: Piece | undefined): { first: number; last: number } | undefined => piece && places.get(piece);
  for (const { pieces } of passages) {
    const [top, bottom] = [pieces[0], pieces[pieces.length - 1]];
    const { first, last } = placeOf(top) as { first: number; last: number };
    // Two cells with as many lines go together line by line.
    const beside = (piece: Piece | undefined, i: number, end: 'first' | 'last'): number | undefined => {
      const other = placeOf(piece);
      return other && (other.last - other.first === last - first ? other.first + i - first : other[end]);
    };
    for (let i = first; i <= last; i++) {
      segments[i].left = beside(top.left, i, 'last');
      segments[i].right = beside(bottom.right, i, 'first');
      segments[i].above = i > first ? i - 1 : placeOf(top.above)?.last;
      segments[i].below = i < last ? i + 1 : placeOf(bottom.below)?.first;
    }
  }
  const keyed = analysis.fields.flatMap(({ key, value }) => (key !== null && value ? { key, value } : []));
  return { segments, fingerprint: fingerprintOf(analysis.report.rows), keyed };
}

/** Where a stretch of a segment's text begins. On a line of a page, the box is narrowed by the share of characters. */
export function sourceOf({ text, lines }: Segment, start: number, end: number): Source {
  const index = Math.max(
    0,
    lines.findLastIndex((line) => line.start <= start),
  );
  const line = lines[index];
  if (!line.isTight || !('page' in line.source)) return line.source;
  const lineEnd = lines[index + 1]?.start ?? text.length;
  const { page, box } = line.source;
  const xAt = (offset: number): number =>
    Math.round(
      10 * (box.x0 + ((box.x1 - box.x0) * (Math.min(offset, lineEnd) - line.start)) / (lineEnd - line.start)),
    ) / 10;
  return { page, box: { ...box, x0: xAt(start), x1: xAt(end) } };
}
