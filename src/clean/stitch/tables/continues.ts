// Whether a table after a page or column break is more of the table before it.

import type { Block, Row, Table } from '../../../model/blocks.js';
import { defineDecision, describeEvidence } from '../../../model/decision.js';
import type { Document } from '../../../model/document.js';
import { heightOf, overlapX, widthOf } from '../../../model/geometry.js';
import { addTo, countOf, groupBy, heaviest, quantile, shareOf } from '../../../model/numbers.js';
import { firstPlace, isOnPage, lastPlace } from '../../../model/sources.js';
import { comparable, textOfBlock } from '../../../model/text.js';
import { captionKind, isCaptionStart, isNoteStart } from '../../../text/captions.js';
import { namesTable, saysContinued, saysContinues, tableNumberOf } from '../../../text/continued.js';
import { isYear, type Kind, kindOf } from '../../tables/values.js';
import { type Alignment, alignColumns, type ColumnMap } from './columns.js';
import { countRepeatedRows, joinTables, RECENT_ROWS, recentRows, textCells } from './join.js';
import weights from './weights.json' with { type: 'json' };

/** What a block between two fragments is to them. */
type Role = 'continued' | 'section-continued' | 'repeated' | 'continues' | 'note' | 'float' | 'title' | 'text';

/** A table that may go on, and what has come since. */
interface OpenTable {
  table: Table;
  /** The rows of its last fragment. */
  rows: Row[];
  /** The texts just above its first fragment. */
  leadIn: string[];
}

interface Pages {
  /** The y down to which a table on each page could have run. */
  floors: Map<number, number>;
  /** The blocks that start on each. */
  blocks: Map<number, Block[]>;
}

/** The commonest kind of text in each column of the joined table. */
type Kinds = Map<number, Kind | undefined>;

interface Break {
  /** Of the rows above, and the share of columns in which those below clash with them. */
  kinds: Kinds;
  clash: number;
  before: Table;
  after: Table;
  roles: Role[];
  alignment: Alignment;
  repeated: number;
  /** The rows of data on each side. */
  above: Row[];
  below: Row[];
  serialStep: number | undefined;
  /** Points of the text area that were left empty under the first table. */
  room: number;
}

const JOIN_WEIGHT = 3;
const LONGEST_CAPTION = 300;
const LEAD_IN_BLOCKS = 4;
/** Rows on each side of a break that show the kinds of its columns. */
const KIND_ROWS = 12;
const MOST_BLOCKS_BETWEEN = 12;
/** Points that may stay empty under a fragment, beyond the height of the row that did not fit. */
const SLACK = 70;
/** A note in the margin is at most this share as wide as the table. */
const MARGIN_SHARE = 0.5;
/** Points within which a caption stands over its table, whatever it calls it. */
const CAPTION_GAP = 12;
const TOTAL = /^(?:(?:grand )?totals?\b|合\s*计|总\s*计)|(?:总计|合计)$/i;

/** The text and height of a block, its numbers aside: the same for a page's heading that no module took for furniture. */
const placedText = (block: Block): string =>
  `${Math.round(firstPlace(block).box.y0 / 4)} ${comparable(textOfBlock(block)).replace(/\d+/g, '0')}`;

function roleOf(block: Block, { table, leadIn }: OpenTable, after: Table, pages: Pages): Role {
  const text = textOfBlock(block);
  const [place, start] = [firstPlace(block), firstPlace(after)];
  const isAfterBreak = place.page === start.page && (place.page > lastPlace(table).page || place.box.y0 < start.box.y0);
  const { box } = isAfterBreak ? start : lastPlace(table);
  const isInMargin = overlapX(place.box, box) < 0 && widthOf(place.box) < MARGIN_SHARE * widthOf(box);
  const isOverTable = isAfterBreak && start.box.y0 - place.box.y1 < CAPTION_GAP && overlapX(place.box, box) > 0;
  if (block.type === 'figure' || (captionKind(text) === 'figure' && !isOverTable) || isInMargin) return 'float';
  if (!isAfterBreak && saysContinues(text)) return 'continues';
  if (!isAfterBreak) return isNoteStart(text) || (block.type === 'caption' && block.role === 'note') ? 'note' : 'text';
  if (text.length > LONGEST_CAPTION) return 'text';
  const [number, earlier] = [tableNumberOf(text), leadIn.map(tableNumberOf).findLast(Boolean)];
  if (number && earlier && number !== earlier) return 'title';
  if (saysContinued(text)) return namesTable(text) ? 'continued' : 'section-continued';
  if (leadIn.some((each) => comparable(each) === comparable(text)))
    return captionKind(text) === 'table' ? 'continued' : 'repeated';
  if (number && number === earlier) return 'continued';
  if (isCaptionStart(text)) return 'title';
  const isRunning =
    !/\d/.test(text.slice(0, 3)) &&
    pages.blocks
      .get(place.page - 1)
      ?.slice(0, MOST_BLOCKS_BETWEEN)
      .some((other) => other.type !== 'table' && placedText(other) === placedText(block));
  return isRunning ? 'repeated' : 'text';
}

function kindsOf(rows: Row[], map: ColumnMap): Kinds {
  const counts = new Map<number, Map<Kind, number>>();
  for (const { column, columnSpan, text } of rows.flatMap(textCells)) {
    if (columnSpan || !/[\p{L}\p{N}]/u.test(text)) continue;
    const tally = counts.get(map[column][0]) ?? new Map<Kind, number>();
    counts.set(map[column][0], tally);
    addTo(tally, kindOf(text));
  }
  return new Map([...counts].map(([column, tally]) => [column, heaviest(tally)]));
}

/** The share of columns that hold words on one side and numbers on the other. */
function clashOfKinds(a: Kinds, b: Kinds): number {
  const shared = [...a.keys()].filter((column) => b.has(column));
  return shareOf(shared, (column) => [a.get(column), b.get(column)].sort().join() === 'number,text');
}

/** The step from the last serial number before the break to the first after it, if the rows are numbered. */
function serialStep(above: Row[], below: Row[]): number | undefined {
  const serials = (rows: Row[]): number[] =>
    rows.flatMap(({ cells: [cell] }) =>
      cell?.column === 0 && /^\D{0,4}\d{1,6}\.?$/.test(cell.text) ? [Number(/\d+/.exec(cell.text))] : [],
    );
  const [a, b] = [serials(above), serials(below)];
  const steps = [a, b].flatMap((side) => side.slice(1).map((n, i) => n - side[i]));
  return a.length && b.length && shareOf(steps, (step) => step === 1) > 0.7 ? b[0] - a[a.length - 1] : undefined;
}

/** Whether the later table starts with a header that the earlier one does not have. */
function hasOwnHeader({ before, after, alignment, repeated, above, kinds }: Break): boolean {
  const titles = after.rows.slice(repeated).filter((row) => row.header && textCells(row).length > 1);
  if (repeated > 0 && !before.rows[repeated]?.header) return false;
  const isEmphasised = (row: Row): boolean =>
    textCells(row).length > 1 && textCells(row).every((cell) => cell.style?.bold || cell.style?.fill !== undefined);
  if (titles.some(isEmphasised) && shareOf(above, isEmphasised) < 0.2) return true;

  const overNumbers = titles
    .flatMap(textCells)
    .filter((cell) => kinds.get(alignment.after[cell.column][0]) === 'number');
  return shareOf(overNumbers, ({ text }) => isYear(text) || (kindOf(text) !== 'number' && text.length > 1)) > 0.6;
}

/** Whether the first rows of both tables have the same labels, as two copies of a form do. */
function repeatsLabels({ before, after, repeated }: Break): boolean {
  const labelsOf = ({ rows }: Table): string[] =>
    rows.slice(repeated, repeated + 2).map((row) => (row.cells[0]?.column === 0 ? row.cells[0].text : ''));
  const [a, b] = [labelsOf(before), labelsOf(after)];
  return b.length === 2 && b[0] !== b[1] && b.every((label, r) => kindOf(label) === 'text' && label === a[r]);
}

const heightOfRow = (row: Row | undefined): number =>
  row?.sources ? heightOf(firstPlace({ sources: row.sources }).box) : 0;
const has =
  (role: Role): ((at: Break) => boolean) =>
  ({ roles }) =>
    roles.includes(role);

const JOIN_CLUES = defineDecision({
  id: 'join',
  ...weights.join,
  locate: (_subject: Break) => ({}),
  features: {
    captionSaysContinued: has('continued'),
    saysThatItContinues: has('continues'),
    ownCaption: has('title'),
    textBetween: has('text'),
    notesCloseTheTable: has('note'),
    columnsInTheSamePlaces: ({ alignment }) => alignment.inPlace,
    asManyColumns: ({ before, after }) => before.columnCount === after.columnCount,
    headerRepeated: ({ repeated }) => repeated > 0,
    ownHeader: hasOwnHeader,
    sameKindsOfContent: (at) => at.clash === 0,
    otherKindsOfContent: (at) => at.below.length > 1 && at.above.length > 1 && at.clash > 0.3,
    startsLikeATable: ({ after, repeated }) => repeated === 0 && after.rows[0].header === true,
    numberingGoesOn: (at) => at.serialStep === 1,
    numberingStartsAnew: (at) => (at.serialStep ?? 1) < 0,
    labelsStartAnew: repeatsLabels,
    endsInATotal: ({ above }) => above.length > 0 && TOTAL.test(textCells(above[above.length - 1])[0]?.text ?? ''),
    onlyAHeaderSoFar: ({ before }) => before.rows.length === 1,
    roomWasLeft: ({ room, below }) => room > SLACK + heightOfRow(below[0]) + heightOfRow(below[1]),
    ruledInAnotherWay: ({ before, after }) => (before.ruling === 'grid') !== (after.ruling === 'grid'),
  },
});

function isAcrossBreak(before: Table, after: Table): boolean {
  const [a, b] = [lastPlace(before), firstPlace(after)];
  return b.page === a.page + 1 || (b.page === a.page && overlapX(a.box, b.box) < 0 && b.box.y0 < a.box.y1);
}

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
    0.3,
  );
  return new Map(document.pages.map(({ number, height }) => [number, noteTops.get(number) ?? height - margin]));
}

/** Joins `after` to the open table if the evidence says so. */
function tryJoin(open: OpenTable, between: Block[], after: Table, pages: Pages): boolean {
  const before = open.table;
  if (!before.columnEdges || !after.columnEdges || !isAcrossBreak(before, after)) return false;
  const alignment = alignColumns(
    { rows: open.rows, ruling: before.ruling, columnEdges: before.columnEdges },
    { rows: after.rows, ruling: after.ruling, columnEdges: after.columnEdges },
  );
  if (!alignment) return false;
  const roles = between.map((block) => roleOf(block, open, after, pages));
  const repeated = countRepeatedRows(before, after);
  const end = lastPlace(before);
  const filledTo = between
    .map(lastPlace)
    .reduce((y, { page, box }) => (page === end.page ? Math.max(y, box.y1) : y), end.box.y1);
  const [above, below] = [recentRows(before), after.rows.slice(repeated, RECENT_ROWS)];
  const kinds = kindsOf(above.slice(-KIND_ROWS), alignment.before);
  const { total, evidence } = JOIN_CLUES.weigh({
    before,
    after,
    roles,
    alignment,
    repeated,
    above,
    below,
    serialStep: serialStep(above, below),
    kinds,
    clash: clashOfKinds(kinds, kindsOf(below.slice(0, KIND_ROWS), alignment.after)),
    room: (pages.floors.get(end.page) ?? 0) - filledTo,
  });
  if (total < JOIN_WEIGHT) return false;
  const start = before.rows.length - Number(after.rows.length === repeated + 1);
  joinTables(before, after, { alignment, repeated, evidence: describeEvidence(evidence), mend: true });
  for (const [i, block] of between.entries()) {
    if (['continued', 'section-continued', 'repeated', 'continues'].includes(roles[i])) block.layer = 'repeat';
  }
  open.rows = before.rows.slice(start);
  return true;
}

export function stitchByEvidence(document: Document): void {
  if (countOf(document.blocks, (block) => block.type === 'table') < 2) return;
  const placed = document.blocks.filter((block) => block.sources.some(isOnPage));
  const pages = { floors: floorsOf(document), blocks: groupBy(placed, (block) => firstPlace(block).page) };
  let open: OpenTable | undefined;
  let between: Block[] = [];
  document.blocks = document.blocks.filter((block) => {
    if (block.layer !== 'body' || block.type === 'footnote' || !block.sources.some(isOnPage)) return true;
    if (block.type !== 'table') {
      between.push(block);
      return true;
    }
    const isJoined =
      open !== undefined && between.length <= MOST_BLOCKS_BETWEEN && tryJoin(open, between, block, pages);
    if (!isJoined) open = { table: block, rows: block.rows, leadIn: between.slice(-LEAD_IN_BLOCKS).map(textOfBlock) };
    between = [];
    return !isJoined;
  });
}
