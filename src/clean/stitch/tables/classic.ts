// MinerU's rules for merging tables across pages, weak points included.

import type { Block, Row, Table } from '../../../model/blocks.js';
import type { Document } from '../../../model/document.js';
import { widthOf } from '../../../model/geometry.js';
import { groupBy } from '../../../model/numbers.js';
import { firstPlace, isOnPage, lastPlace } from '../../../model/sources.js';
import { textOfBlock } from '../../../model/text.js';
import { captionKind, isNoteStart } from '../../../text/captions.js';
import { saysContinued } from '../../../text/continued.js';
import type { ColumnMap } from './columns.js';
import { coveringSpans, joinTables } from './join.js';

const WIDTH_TOLERANCE = 0.1;
const MOST_HEADER_ROWS = 5;
const MARKER =
  /\(continued\)|(?:\(续\)|\(续表\)|\(续上表\)|续表|\(cont\.\)|\(cont’d\)|\(…continued\)|(?<!\p{L})continued)$/u;

const halfWidth = (text: string): string =>
  text.replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));

const hasMarker = (block: Block): boolean => MARKER.test(halfWidth(textOfBlock(block).trim().toLowerCase()));

function isCaption(block: Block): boolean {
  const text = block.type === 'table' ? '' : textOfBlock(block);
  return (block.type === 'caption' && block.role === 'title') || captionKind(text) === 'table' || saysContinued(text);
}

const isTableNote = (block: Block): boolean =>
  block.type === 'caption' ? block.role === 'note' : block.type === 'paragraph' && isNoteStart(textOfBlock(block));

const textOfRow = (row: Row): string => row.cells.map((cell) => halfWidth(cell.text).replace(/\s/g, '')).join('\t');

function countMatchingRows(before: Table, after: Table): number {
  const limit = Math.min(MOST_HEADER_ROWS, before.rows.length, after.rows.length);
  let count = 0;
  while (count < limit && textOfRow(before.rows[count]) === textOfRow(after.rows[count])) count++;
  return coveringSpans(after.rows, count);
}

function columnsAgree(before: Table, after: Table, first: Row | undefined): boolean {
  const last = before.rows[before.rows.length - 1];
  const spanned = (row: Row): number => row.cells.reduce((sum, cell) => sum + (cell.columnSpan ?? 1), 0);
  if (before.columnCount === after.columnCount) return true;
  return first !== undefined && (spanned(last) === spanned(first) || last.cells.length === first.cells.length);
}

/** Maps `count` columns to `total`: the last one takes up those that are lacking. */
const widened = (count: number, total: number): ColumnMap =>
  Array.from({ length: count }, (_, c) => [c, c === count - 1 ? total : c + 1]);

function tryMerge(before: Table, notes: Block[], captions: Block[], after: Table): boolean {
  if (captions.length ? !captions.some(hasMarker) || notes.length > 1 : notes.length > 0) return false;
  const widths = [lastPlace(before), firstPlace(after)].map(({ box }) => widthOf(box));
  if (Math.abs(widths[0] - widths[1]) / Math.min(...widths) >= WIDTH_TOLERANCE) return false;
  const repeated = countMatchingRows(before, after);
  if (!columnsAgree(before, after, after.rows[repeated])) return false;
  const { columnCount, columnEdges: edges = [] } = before.columnCount > after.columnCount ? before : after;
  const alignment = {
    before: widened(before.columnCount, columnCount),
    after: widened(after.columnCount, columnCount),
    edges,
    inPlace: false,
  };
  joinTables(before, after, { alignment, repeated, evidence: { 'classic rules': 1 }, mend: false });
  for (const block of [...notes, ...captions]) block.layer = 'repeat';
  return true;
}

export function stitchClassically(document: Document): void {
  const body = document.blocks.filter(
    (block) => block.layer === 'body' && block.type !== 'footnote' && block.sources.some(isOnPage),
  );
  const pages = groupBy(body, (block) => firstPlace(block).page);
  const joinedTo = new Map<Block, Table>();
  for (const [number, blocks] of pages) {
    const previous = pages.get(number - 1) ?? [];
    const [last, first] = [
      previous.findLastIndex((block) => !isTableNote(block)),
      blocks.findIndex((block) => !isCaption(block)),
    ];
    const [before, after] = [joinedTo.get(previous[last]) ?? previous[last], blocks[first]];
    if (before?.type !== 'table' || after?.type !== 'table' || !before.columnEdges) continue;
    if (tryMerge(before, previous.slice(last + 1), blocks.slice(0, first), after)) joinedTo.set(after, before);
  }
  document.blocks = document.blocks.filter((block) => !joinedTo.has(block));
}
