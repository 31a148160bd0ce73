// Finds the tables without a grid, over a whole document: the tables on the pages beside help with each page.

import type { Table } from '../../../model/blocks.js';
import { type Box, grown, holdsMiddleOf, holdsPoint, middleX, middleY } from '../../../model/geometry.js';
import { countOf, flatMap, groupBy } from '../../../model/numbers.js';
import { type DrawnPage, type Line, makeRule } from '../../../model/page.js';
import { firstPlace } from '../../../model/sources.js';
import type { Warn } from '../../../model/warnings.js';
import { findRegions } from '../../layout/regions/find-regions.js';
import { freeWords, linesOfWords } from '../../lines.js';
import { layOutTable } from '../aligned/layout.js';
import { linesOfTable, tableOf } from '../block.js';
import { withoutWords } from '../draft.js';
import { type Drawing, drawingOf } from '../drawing.js';
import { findSecondTable } from '../side-by-side.js';
import { attachSigns, isBoldRow, isSplit, phrasesOf, type TextRow, textRowsOf, withCellGaps } from '../text-rows.js';
import { standInsFor } from '../turned-text.js';
import { candidateOf, type TableCandidate } from './candidate.js';
import { findContinuations, summaryOf } from './continuation.js';
import { textIsTable } from './is-table.js';
import { drawingsAmong } from './lookalikes.js';
import { beatsGrids, isContestable, wordsOfTable } from './rivals.js';
import { findStretches } from './stretches.js';

/** A page, ready to be searched. */
interface Search {
  page: DrawnPage;
  /** The page's phrases, and its horizontal strokes as boxes. */
  lines: Line[];
  rules: Box[];
  /** What is drawn outside the grids that stay. */
  drawing: Drawing;
  /** The contestable grid that holds each word. */
  grids: Map<number, Table>;
  /** Lines of dashes or underscores, which count as rules. */
  typedRules: Line[];
}

const MOST_PHRASES = 20_000;
const MOST_COLUMNS = 200;
/** Phrases times rules and shapes. */
const MOST_PAIRS = 100_000_000;
/** Points from a table's box to the outside of its frame. */
const FRAME = 3;
/** A candidate of this many rows is doubtful if its score is this near the threshold. */
const DOUBTFUL_ROWS = 3;
const NARROW_MARGIN = 1;

const isTypedRule = (text: string): boolean => /^[-=_─━═+]{5}[-=_─━═+ ]*$/.test(text);

/** What is drawn outside the given tables, with the typed rules. */
function drawingAround(page: DrawnPage, tables: Table[], typedRules: Line[]): Drawing {
  const frames = tables.map((table) => grown(firstPlace(table).box, FRAME));
  const outside = <Item extends Box>(items: Item[]): Item[] =>
    frames.reduce(
      (left, frame) => left.filter((box) => !holdsPoint(frame, box.x0, box.y0) || !holdsPoint(frame, box.x1, box.y1)),
      items,
    );
  const typed = typedRules.map((line) => makeRule({ x0: line.x0, y0: middleY(line), x1: line.x1, y1: middleY(line) }));
  const { rules, shapes } = page.content;
  return drawingOf(page, { rules: outside(rules).concat(typed), shapes: outside(shapes) });
}

/** Prepares a page for the search. Gives none if its rows have no gaps, or if it has too much text. */
function searchOf(page: DrawnPage, warn: Warn): Search[] {
  const { lines = [], tables, rules, shapes } = page.content;
  const contested = tables.filter(isContestable);
  const phrases: Line[] = [];
  const turned: Line[] = [];
  const typedRules: Line[] = [];
  const all = lines.concat(flatMap(contested, linesOfTable));
  for (let i = 0; i < all.length; i++) {
    const line = all[i];
    if (line.layer !== 'body') continue;
    if (line.turn !== 0) turned.push(line);
    if (isTypedRule(line.text)) typedRules.push(line);
    else if (line.turn === 0) for (const phrase of phrasesOf(page, line)) phrases.push(phrase);
  }
  const isTooMuch = phrases.length > MOST_PHRASES || phrases.length * (rules.length + shapes.length) > MOST_PAIRS;
  const rows = isTooMuch ? undefined : textRowsOf(phrases);
  if (!rows || rows.some((row) => row.phrases.length > MOST_COLUMNS)) {
    warn('too-many-phrases', { page: page.number });
    return [];
  }
  if (!rows.some((row) => isSplit(attachSigns(page, row)))) return [];
  const staying = tables.filter((table) => !contested.includes(table));
  const drawing = drawingAround(page, staying, typedRules);
  const standIns = standInsFor(page, turned, drawing.horizontal);
  const grids = new Map(flatMap(contested, (table) => wordsOfTable(table).map((i) => [i, table] as const)));
  const strokes = drawing.horizontal.map(({ at, from, to }) => ({ x0: from, y0: at, x1: to, y1: at }));
  return [{ page, lines: phrases.concat(standIns), rules: strokes, drawing, grids, typedRules }];
}

const gridsUnder = ({ grids }: Search, lines: Line[]): Table[] =>
  grids.size === 0
    ? []
    : [...new Set(lines.map((line) => grids.get(line.words[0])))].filter((grid) => grid !== undefined);

/** The column at which a table ends and a chart begins, or the other way round, if two columns stand clear of one. */
function edgeBesideChart(candidate: TableCandidate): number | undefined {
  const chart = drawingsAmong(candidate);
  if (!chart) return undefined;
  const { extents } = candidate;
  const [before, after] = [countOf(extents, ({ x1 }) => x1 < chart.x0), countOf(extents, ({ x0 }) => x0 > chart.x1)];
  const edge = before > 1 ? before : after > 1 ? extents.length - after : 0;
  return edge > 0 && edge < extents.length ? edge : undefined;
}

/** The candidates in a region. One that holds two tables, or loses to a grid, is searched again in parts. */
function candidatesIn(search: Search, region: TextRow[]): TableCandidate[] {
  const { page, drawing } = search;
  return flatMap(findStretches(region, drawing.horizontal), (stretch) => {
    const rows = region.slice(stretch.first, stretch.end);
    const candidate = candidateOf(page, drawing, layOutTable(page, rows, drawing), region, stretch);
    if (candidate.columns.length < 2) return [];
    const searchPart = (phrases: Line[]): TableCandidate[] => candidatesIn(search, textRowsOf(phrases));
    const second = findSecondTable(page, candidate.draft, drawing) ?? edgeBesideChart(candidate);
    if (second) {
      const phrases = flatMap(rows, (row) => row.phrases);
      const sides = groupBy(phrases, (line) => middleX(line) < candidate.xs[second]);
      if (sides.size > 1) return [true, false].flatMap((isLeft) => searchPart(sides.get(isLeft) ?? []));
    }
    const grids = gridsUnder(search, candidate.lines);
    if (grids.length === 0 || beatsGrids(candidate, grids)) return [candidate];
    const parts: Line[][] = [[]];
    for (const { phrases } of rows) {
      const free = phrases.filter((line) => !search.grids.has(line.words[0]));
      if (free.length) parts[parts.length - 1].push(...free);
      else parts.push([]);
    }
    return parts.flatMap(searchPart).map((part) => Object.assign(part, { atTop: false, atFoot: false }));
  });
}

/** Adds the table to its page, in place of its lines and of the grids that it has beaten. */
function adopt(search: Search, { page, drawing, draft, box, lines }: TableCandidate): void {
  const { content } = page;
  const beaten = gridsUnder(search, lines);
  const freed = content.tables.filter((table) => beaten.includes(table)).flatMap(linesOfTable);
  content.tables = [...content.tables.filter((table) => !beaten.includes(table)), tableOf(draft, page, drawing)];
  content.lines = withoutWords(page, [...(content.lines ?? []), ...freed], lines);
  for (const line of search.typedRules) if (holdsMiddleOf(grown(box, line.size), line)) line.layer = 'repeat';
}

/** A candidate, with its score as a table on its own. */
interface Find {
  search: Search;
  candidate: TableCandidate;
  score: number;
}

function findsOnPage(search: Search, regions: Line[][]): Find[] {
  const candidates = flatMap(regions, (region) => candidatesIn(search, withCellGaps(search.page, textRowsOf(region))));
  return candidates.map((candidate) => ({ search, candidate, score: textIsTable.score(candidate) }));
}

/** Adopts a candidate that is a table, and warns if it was a near thing either way. */
function settle({ search, candidate, score }: Find, continuesTable: boolean, warn: Warn): void {
  candidate.continuesTable = continuesTable;
  const margin = (continuesTable ? textIsTable.score(candidate) : score) - textIsTable.threshold;
  if (margin >= 0) adopt(search, candidate);
  const isNear = margin >= -NARROW_MARGIN && margin < NARROW_MARGIN;
  // Plain text seldom lines up under titles that are bold or ruled off.
  const hasTitles =
    candidate.draft.headerRows !== undefined &&
    (isBoldRow(candidate.textRows[0]) || candidate.ruled.slice(1, -1).includes(true));
  if (isNear && !(margin >= 0 && hasTitles) && candidate.fullRows >= DOUBTFUL_ROWS && candidate.valueColumns < 2)
    warn(margin >= 0 ? 'table-may-be-text' : 'text-may-be-table', { page: candidate.page.number, box: candidate.box });
}

/** Each step works on one page, but for `findRegions` and `findContinuations`, which compare the pages. */
export function findBorderlessTables(pages: readonly DrawnPage[], warn: Warn): void {
  const searches = flatMap(pages, (page) => searchOf(page, warn));
  const finds = flatMap(findRegions(searches), (regions, p) => findsOnPage(searches[p], regions));
  const continuations = findContinuations(finds.map(({ candidate, score }) => summaryOf(candidate, score)));
  for (const [i, find] of finds.entries()) settle(find, continuations[i], warn);
}

/** Makes one table of the text in an area that the user has named. */
export function readAreaAsTable(page: DrawnPage, area: Box): void {
  const phrases = linesOfWords(page, freeWords(page, area)).flatMap((line) =>
    line.turn === 0 ? phrasesOf(page, line) : [],
  );
  if (phrases.length === 0) return;
  const drawing = drawingOf(page);
  const rows = textRowsOf(phrases).map((row) => attachSigns(page, row));
  page.content.tables.push(tableOf(layOutTable(page, rows, drawing).draft, page, drawing));
}
