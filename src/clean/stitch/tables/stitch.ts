// Walks a document's blocks, and joins to each table what goes on from it after a break.

import type { Block, Row, Table } from '../../../model/blocks.js';
import { describeEvidence } from '../../../model/decision.js';
import type { Document } from '../../../model/document.js';
import { overlapX } from '../../../model/geometry.js';
import { groupBy, quantile } from '../../../model/numbers.js';
import { isDrawn } from '../../../model/page.js';
import { firstPlace, isOnPage, lastPlace } from '../../../model/sources.js';
import { textOfBlock } from '../../../model/text.js';
import { saysContinued } from '../../../text/continued.js';
import { isSlide } from '../../page-style.js';
import { REPEATING_ROLES, roleOf } from './between.js';
import { alignColumns } from './columns.js';
import { evidenceForJoin } from './continues.js';
import { absorbLastLines } from './cut-row.js';
import { countRepeatedRows, joinTables } from './join.js';
import { joinWideTables } from './wide.js';

/** A table that may go on. */
interface OpenTable {
  table: Table;
  /** The rows of its last fragment. */
  rows: Row[];
  /** The blocks just above its first fragment. */
  leadIn: Block[];
}

interface Pages {
  floors: Map<number, number>;
  /** The blocks that start on each. */
  blocks: Map<number, Block[]>;
  slides: Set<number>;
}

const LEAD_IN_BLOCKS = 4;
const MOST_BLOCKS_BETWEEN = 12;
/** The quantile of the pages' bottom margins that is the document's own. */
const USUAL_MARGIN = 0.3;
/** Points that may stay empty under a table whose last row was cut. */
const CUT_ROW_ROOM = 40;

function isAcrossBreak(before: Table, after: Table): boolean {
  const [a, b] = [lastPlace(before), firstPlace(after)];
  return b.page === a.page + 1 || (b.page === a.page && overlapX(a.box, b.box) < 0 && b.box.y0 < a.box.y1);
}

/** The y down to which a table on each page could have run: its footnotes, or the document's usual bottom margin. */
function floorsOf(document: Document): Map<number, number> {
  const lowest = new Map<number, number>();
  const noteTops = new Map<number, number>();
  for (const block of document.blocks) {
    for (const { page, box } of block.layer === 'body' ? block.sources.filter(isOnPage) : []) {
      lowest.set(page, Math.max(box.y1, lowest.get(page) ?? 0));
      if (block.type === 'footnote') noteTops.set(page, Math.min(box.y0, noteTops.get(page) ?? box.y0));
    }
  }
  const margin = quantile(
    document.pages.flatMap(({ number, height }) => (lowest.has(number) ? [height - (lowest.get(number) ?? 0)] : [])),
    USUAL_MARGIN,
  );
  return new Map(document.pages.map(({ number, height }) => [number, noteTops.get(number) ?? height - margin]));
}

/** Points left empty under a table and the blocks after it on its page. */
function roomUnder(table: Table, following: Block[], { floors }: Pages): number {
  const { page, box } = lastPlace(table);
  const ends = following.map(lastPlace).filter((place) => place.page === page);
  return (floors.get(page) ?? 0) - Math.max(box.y1, ...ends.map((place) => place.box.y1));
}

/** Joins `after` to the open table if the evidence says so. */
function tryJoin(open: OpenTable, between: Block[], after: Table, pages: Pages): boolean {
  const before = open.table;
  if (
    between.length > MOST_BLOCKS_BETWEEN ||
    !before.columnEdges ||
    !after.columnEdges ||
    !isAcrossBreak(before, after)
  )
    return false;
  const alignment = alignColumns(
    { rows: open.rows, ruling: before.ruling, columnEdges: before.columnEdges },
    { rows: after.rows, ruling: after.ruling, columnEdges: after.columnEdges },
  );
  if (!alignment) return false;
  const { page } = firstPlace(after);
  const previousPage = pages.blocks.get(page - 1)?.slice(0, MOST_BLOCKS_BETWEEN) ?? [];
  const leadIn = open.leadIn.map(textOfBlock);
  const roles = between.map((block) => roleOf(block, { before, after, leadIn, previousPage }));
  const repeated = countRepeatedRows(before, after);
  // A slide's title that says "continued" may be marked as a repeat already, and so be none of the blocks between.
  const saysSo = (): boolean =>
    roles.includes('continues') ||
    (pages.blocks.get(page) ?? []).some((block) => block.type !== 'table' && saysContinued(textOfBlock(block)));
  const isNewSlide = page > lastPlace(before).page && pages.slides.has(page) && !saysSo();
  const room = roomUnder(before, between, pages);
  const evidence = evidenceForJoin({ before, after, roles, alignment, repeated, room, isNewSlide });
  if (!evidence) return false;
  const start = before.rows.length - Number(after.rows.length === repeated + 1);
  joinTables(before, after, { alignment, repeated, evidence: describeEvidence(evidence), mend: true });
  for (const [i, block] of between.entries()) if (REPEATING_ROLES.includes(roles[i])) block.layer = 'repeat';
  open.rows = before.rows.slice(start);
  return true;
}

/** Adds a block that opens the next page to the table's last row, if it is the rest of one of its cells. */
function tryAbsorb({ table }: OpenTable, block: Block, pages: Pages): boolean {
  const { page } = firstPlace(block);
  if (page !== lastPlace(table).page + 1 || pages.slides.has(page)) return false;
  return roomUnder(table, [], pages) < CUT_ROW_ROOM && absorbLastLines(table, block);
}

export function stitchByEvidence(document: Document): void {
  if (!document.blocks.some((block) => block.type === 'table')) return;
  const placed = document.blocks.filter((block) => block.sources.some(isOnPage));
  const pages = {
    floors: floorsOf(document),
    blocks: groupBy(placed, (block) => firstPlace(block).page),
    slides: new Set(
      document.pages
        .filter(isDrawn)
        .filter(isSlide)
        .map((page) => page.number),
    ),
  };
  const body = placed.filter((block) => block.layer === 'body' && block.type !== 'footnote');
  const joined = new Set<Block>();
  let open: OpenTable | undefined;
  let between: Block[] = [];
  for (const block of body) {
    if (block.type === 'table') {
      if (open && tryJoin(open, between, block, pages)) joined.add(block);
      else open = { table: block, rows: block.rows, leadIn: between.slice(-LEAD_IN_BLOCKS) };
      between = [];
    } else if (open && between.length === 0 && tryAbsorb(open, block, pages)) joined.add(block);
    else between.push(block);
  }
  const whole = body.filter(
    (block) => block.layer === 'body' && !joined.has(block) && !pages.slides.has(firstPlace(block).page),
  );
  for (const table of joinWideTables(whole)) joined.add(table);
  document.blocks = document.blocks.filter((block) => !joined.has(block));
}
