// Tables without a grid, over a whole document: its gutters and the tables on the pages beside help with each page.

import type { Table } from '../../../model/blocks.js';
import { type Box, grown, holdsMiddleOf, holdsPoint, middleY } from '../../../model/geometry.js';
import { countOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { firstPlace } from '../../../model/sources.js';
import type { Warn } from '../../../model/warnings.js';
import { freeWords, linesOfWords } from '../../lines.js';
import { type Layout, layOut } from '../aligned/layout.js';
import { boxOfDraft, type Draft, tableOf, withoutWords } from '../draft.js';
import type { Surface } from '../loose/gutters.js';
import { columnsOfProse, cutAtGutters, type Zone } from '../loose/zones.js';
import { type Drawing, drawingOf } from '../strokes.js';
import { attachSigns, isSplit, mendJustified, phrasesOf, textRowsOf } from '../text-rows.js';
import { isValue } from '../values.js';
import { TABLE_WEIGHT, weighLayout } from './is-table.js';
import { findRuns } from './stretches.js';

const MOST_PHRASES = 20_000;
const MOST_COLUMNS = 200;
/** Phrases times rules and shapes. */
const MOST_PAIRS = 100_000_000;
const MOST_LINES_IN_PART = 4;
/** What a stretch gains by lining up with a table across a break. */
const NEIGHBOUR_WEIGHT = 5;
/** Bands of a caption, note or footnote that may stand between a table and the end of its zone. */
const BANDS_TO_EDGE = 4;
/** Points from a table's box to the outside of its frame, and from a column's edge to well within its gutter. */
const FRAME = 3;
const INTO_GUTTER = 5;
const TYPED_RULE = /^[-=_─━═+]{5}[-=_─━═+ ]*$/;

interface Sheet extends Surface {
  /** Lines of dashes or underscores, which count as rules. */
  typedRules: Line[];
  zones: Zone[];
}

interface Candidate {
  sheet: Sheet;
  layout: Layout;
  weight: number;
  atTop: boolean;
  atFoot: boolean;
}

const isUprightBody = (line: Line): boolean => line.layer === 'body' && line.turn === 0;

const linesOf = (table: Table): Line[] => table.rows.flatMap((row) => row.cells.flatMap((cell) => cell.lines ?? []));

const lacksLabels = ({ rows }: Table): boolean =>
  rows.slice(1).every((row) => row.cells.every(({ text }) => !text || isValue(text)));

/** One drawn row or column may be the header, a stripe or the shaded column of a larger table, and a grid of values its body. */
const mayBePart = (table: Table): boolean =>
  (table.rows.length === 1 ||
    table.columnCount === 1 ||
    table.rows.slice(1).every((row) => row.header) ||
    lacksLabels(table)) &&
  table.rows.every((row) => row.cells.every((cell) => (cell.lines?.length ?? 0) <= MOST_LINES_IN_PART));

/** What is drawn outside the page's tables, with the typed rules. */
function drawingAround(page: DrawnPage, tables: Table[], typedRules: Line[]): Drawing {
  const frames = tables.map((table) => grown(firstPlace(table).box, FRAME));
  const isOutside = (box: Box): boolean =>
    !frames.some((frame) => holdsPoint(frame, box.x0, box.y0) && holdsPoint(frame, box.x1, box.y1));
  const typed = typedRules.map((line) => ({ x0: line.x0, y0: middleY(line), x1: line.x1, y1: middleY(line) }));
  const { rules, shapes } = page.content;
  return drawingOf(page, { rules: rules.filter(isOutside).concat(typed), shapes: shapes.filter(isOutside) });
}

function sheetOf(page: DrawnPage, gutters: Set<number>, warn: Warn): Sheet[] {
  const { lines = [], tables, rules, shapes } = page.content;
  const parts = tables.filter(mayBePart);
  const typedRules: Line[] = [];
  const phrases: Line[] = [];
  for (const line of lines.concat(parts.flatMap(linesOf))) {
    if (!isUprightBody(line)) continue;
    if (TYPED_RULE.test(line.text)) typedRules.push(line);
    else for (const phrase of phrasesOf(page, line)) phrases.push(phrase);
  }
  const isTooMuch = phrases.length > MOST_PHRASES || phrases.length * (rules.length + shapes.length) > MOST_PAIRS;
  const textRows = isTooMuch ? undefined : textRowsOf(phrases);
  if (!textRows || textRows.some((textRow) => textRow.phrases.length > MOST_COLUMNS)) {
    warn('limit-reached', `page ${page.number} is too crowded to look for tables without a grid`, page.number);
    return [];
  }
  if (!textRows.some((textRow) => isSplit(textRow) && isSplit(attachSigns(page, textRow)))) return [];
  const columns = columnsOfProse(page, textRows);
  if (columns) {
    for (const edge of columns) gutters.add(edge - INTO_GUTTER);
    return [];
  }
  const drawing = drawingAround(
    page,
    tables.filter((table) => !parts.includes(table)),
    typedRules,
  );
  return [{ page, drawing, typedRules, zones: cutAtGutters({ page, drawing }, textRows, { found: gutters }) }];
}

function candidatesOf(sheet: Sheet, usual: readonly number[]): Candidate[] {
  const { page, drawing } = sheet;
  const zones = usual.length ? sheet.zones.flatMap((zone) => cutAtGutters(sheet, zone, { usual })) : sheet.zones;
  return zones.flatMap((textRows) => {
    const zone = textRows.map((textRow, b) =>
      attachSigns(page, mendJustified(page, textRow, [textRows[b - 1], textRows[b + 1]])),
    );
    return findRuns(zone, drawing.horizontal).flatMap(({ first, end }) => {
      const layout = layOut(page, zone.slice(first, end), drawing);
      if (layout.extents.length < 2) return [];
      const weight = weighLayout(page, drawing.fills, layout, [
        ...zone.slice(Math.max(0, first - 3), first),
        ...zone.slice(end, end + 1),
      ]);
      return [{ sheet, layout, weight, atTop: first <= 1, atFoot: zone.length - end <= BANDS_TO_EDGE }];
    });
  });
}

/** Whether `after` could be more rows of `before`: every column overlaps its fellow, once their left edges meet. */
function goesOnFrom(before: Candidate, after: Candidate): boolean {
  const [a, b] = [before.layout.extents, after.layout.extents];
  if (
    !before.atFoot ||
    !after.atTop ||
    after.sheet.page.number - before.sheet.page.number > 1 ||
    Math.abs(a.length - b.length) > Math.max(1, a.length / 3)
  )
    return false;
  const [few, many] = a.length < b.length ? [a, b] : [b, a];
  return [0, many[0].x0 - few[0].x0].some((shift) => {
    const fellows = few.map(({ x0, x1 }) => many.filter((other) => other.x0 < x1 + shift && other.x1 > x0 + shift));
    return fellows.every((found) => found.length === 1) && new Set(fellows.flat()).size === few.length;
  });
}

/** Takes the table's words out of the page's lines, and out of the drawn tables that prove to be parts of it. */
function adopt({ page, drawing, typedRules }: Sheet, draft: Draft): void {
  const { content } = page;
  const taken = new Set<number>();
  for (const { lines } of draft.cells) for (const line of lines) for (const i of line.words) taken.add(i);
  const parts = content.tables.filter(
    (table) => mayBePart(table) && linesOf(table).some((line) => line.words.some((i) => taken.has(i))),
  );
  const drawn = parts.flatMap(linesOf);
  const drawnWords = new Set(drawn.flatMap((line) => line.words));
  const added = countOf(draft.cells, (cell) => !drawnWords.has(cell.lines[0].words[0]));
  const isExtension =
    parts.length > 1 || parts.every((part) => added > 0.6 * part.rows.length && draft.xs.length > part.columnCount);
  if (!isExtension || added === 0) return;
  content.tables = content.tables.filter((table) => !parts.includes(table));
  content.lines = withoutWords(page, [...(content.lines ?? []), ...drawn], taken);
  for (const line of typedRules) if (holdsMiddleOf(grown(boxOfDraft(draft), line.size), line)) line.layer = 'repeat';
  content.tables.push(tableOf(draft, page, drawing.fills));
}

export function findBorderlessTables(pages: readonly DrawnPage[], warn: Warn): void {
  const gutters = new Set<number>();
  const sheets = pages.flatMap((page) => sheetOf(page, gutters, warn));
  const candidates = sheets.flatMap((sheet) => candidatesOf(sheet, [...gutters]));
  const isTable = (candidate: Candidate | undefined): boolean =>
    candidate !== undefined && candidate.weight >= TABLE_WEIGHT;
  for (const [i, candidate] of candidates.entries()) {
    const [before, after] = [candidates[i - 1], candidates[i + 1]];
    if ((isTable(before) && goesOnFrom(before, candidate)) || (isTable(after) && goesOnFrom(candidate, after))) {
      candidate.weight += NEIGHBOUR_WEIGHT;
    }
    if (isTable(candidate)) adopt(candidate.sheet, candidate.layout.draft);
  }
}

/** Makes one table of the text in an area that the user has named. */
export function readAreaAsTable(page: DrawnPage, area: Box): void {
  const phrases = linesOfWords(page, freeWords(page, area))
    .filter(isUprightBody)
    .flatMap((line) => phrasesOf(page, line));
  if (phrases.length === 0) return;
  const drawing = drawingOf(page);
  const { draft } = layOut(
    page,
    textRowsOf(phrases).map((textRow) => attachSigns(page, textRow)),
    drawing,
  );
  page.content.tables.push(tableOf(draft, page, drawing.fills));
}
