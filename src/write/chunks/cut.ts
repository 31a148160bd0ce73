// Cuts a block that is too long for one chunk: a table between rows, a list between items, text between sentences.
// A formula is never cut, even if it is longer than a chunk.
import type { Block, Cell, ContentsEntry, List, Row, Run, Source, Table } from '../../model/blocks.js';
import { boxOf, extend } from '../../model/geometry.js';
import { sourcesOfRow } from '../../model/sources.js';
import { textOfRuns } from '../../model/text.js';
import { isBareNumber } from '../../text/section-numbers.js';
import { gridOf } from '../grid.js';

export type Piece = Exclude<Block, ContentsEntry>;
export type Fits = (piece: Piece) => boolean;

/** Where text may be cut, best first. */
const BREAKS = [/\n|[.!?]["')”]?\s|[。！？]”?/g, /\s|[，、；]/g];
/** A few characters that follow the end of a line, sentence or clause, and end the text. */
const LAST_WORDS = /(?:\n|[.!?;:]\s|[。！？；：])\s*(\S{1,12}(?: \S{1,8})?)\s*$/;
const LAST_WORDS_REACH = 32;

/** Where each kind of break ends in a text. */
const breaksIn = (text: string): number[][] =>
  BREAKS.map((pattern) => Array.from(text.matchAll(pattern), (match) => match.index + match[0].length));

/** Whether the text up to `end` closes with the number of the next article or item. */
function endsInNumber(text: string, end: number): boolean {
  const last = LAST_WORDS.exec(text.slice(Math.max(0, end - LAST_WORDS_REACH), end))?.[1];
  return last !== undefined && (isBareNumber(last) || endsInNumber(last, last.length));
}

/** The greatest count up to `most` that passes, or 0. It tries small counts first, since a try costs its length. */
function greatestCount(most: number, passes: (count: number) => boolean): number {
  let [good, bad] = [0, 1];
  while (bad <= most && passes(bad)) [good, bad] = [bad, 2 * bad];
  bad = Math.min(bad, most + 1);
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (passes(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

/** As many parts as fit in each piece; one that does not fit alone goes to `cutPart`. */
function* packed<Part>(
  parts: readonly Part[],
  pieceOf: (parts: Part[]) => Piece,
  cutPart: (part: Part) => Iterable<Piece>,
  fits: Fits,
  leadsIn: (part: Part) => boolean = () => false,
): Generator<Piece> {
  for (let start = 0; start < parts.length; ) {
    let count = greatestCount(parts.length - start, (n) => fits(pieceOf(parts.slice(start, start + n))));
    while (count > 1 && start + count < parts.length && leadsIn(parts[start + count - 1])) count--;
    yield* count > 0 ? [pieceOf(parts.slice(start, start + count))] : cutPart(parts[start]);
    start += count || 1;
  }
}

/** A length that cuts no formula: it ends before one, or after one that begins the piece. Run `first` begins at `offset`. */
function aroundFormula(runs: readonly Run[], first: number, offset: number, length: number): number {
  for (let i = first, at = offset; at < length; at += runs[i++].text.length) {
    const end = at + runs[i].text.length;
    if (runs[i].math && end > length) return at > 0 ? at : end;
  }
  return length;
}

function* cutRuns(all: readonly Run[], pieceOf: (runs: Run[], first: boolean) => Piece, fits: Fits): Generator<Piece> {
  const runs = all.filter((run) => !run.hidden);
  const text = textOfRuns(runs);
  let [start, firstRun, firstRunStart] = [0, 0, 0];
  const next = (length: number): Piece => {
    const sliced: Run[] = [];
    for (let i = firstRun, at = firstRunStart; at < start + length; at += runs[i++].text.length) {
      sliced.push({ ...runs[i], text: runs[i].text.slice(Math.max(0, start - at), start + length - at) });
    }
    return pieceOf(sliced, start === 0);
  };
  while (start < text.length) {
    while (firstRunStart + runs[firstRun].text.length <= start) firstRunStart += runs[firstRun++].text.length;
    let length = greatestCount(text.length - start, (n) => fits(next(n)));
    if (length === 0 && runs[firstRun].link) {
      // An address longer than a chunk gives way to its text.
      runs[firstRun] = { text: runs[firstRun].text };
      continue;
    }
    if (start + length < text.length) {
      const within = text.slice(start, start + length);
      const ends = breaksIn(within).map((all) => all.findLast((at) => !endsInNumber(within, at)) ?? 0);
      const end = ends.find((at) => at > length / 3 && fits(next(at))) ?? ends[1];
      length = end && fits(next(end)) ? end : length - (/[\ud800-\udbff]$/.test(within) ? 1 : 0);
      length ||= (text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1;
    }
    length = aroundFormula(runs, firstRun, firstRunStart - start, length);
    yield next(length);
    start += length;
  }
}

/** The runs from a character on; a formula that begins before it is left out. */
function runsFrom(runs: readonly Run[], start: number): Run[] {
  let at = 0;
  return runs.flatMap((run) => {
    const skipped = Math.max(0, start - at);
    at += run.text.length;
    return at <= start || (run.math && skipped > 0) ? [] : { ...run, text: run.text.slice(skipped) };
  });
}

/** The longest end of a paragraph or list that fits: whole items or sentences or, with `mayCutSentence`, words. */
export function tailOf(piece: Piece, fits: Fits, mayCutSentence: boolean): Piece | undefined {
  if (piece.type === 'list') {
    const lastItems = (count: number): List => {
      const items = piece.items.slice(-count);
      return { ...piece, items, sources: items.flatMap((item) => item.sources) };
    };
    const count = greatestCount(piece.items.length, (n) => fits(lastItems(n)));
    if (count > 0) return lastItems(count);
    const { runs, sources } = piece.items[piece.items.length - 1];
    return tailOf({ type: 'paragraph', layer: 'body', runs, sources }, fits, mayCutSentence);
  }
  if (piece.type !== 'paragraph') return undefined;
  const runs = piece.runs.filter((run) => !run.hidden);
  const text = textOfRuns(runs).trimEnd();
  const [sentences, words] = breaksIn(text).map((ends) => ends.filter((at) => at < text.length));
  const from = (start: number): Piece => ({ ...piece, runs: runsFrom(runs, start) });
  for (const starts of mayCutSentence ? [[0, ...sentences], words] : [[0, ...sentences]]) {
    const count = greatestCount(starts.length, (n) => fits(from(starts[starts.length - n])));
    if (count > 0) return from(starts[starts.length - count]);
  }
  return undefined;
}

const asParagraphs = (runs: Run[], sources: Source[], fits: Fits): Iterable<Piece> =>
  cutRuns(runs, (part) => ({ type: 'paragraph', layer: 'body', runs: part, sources }), fits);

function cutList(list: List, fits: Fits): Iterable<Piece> {
  return packed(
    list.items,
    (items) => ({ ...list, items, sources: items.flatMap((item) => item.sources) }),
    ({ marker, runs, sources }) => asParagraphs([{ text: marker && `${marker} ` }, ...runs], sources, fits),
    fits,
    ({ runs }) => !textOfRuns(runs).trim(),
  );
}

/** One box a page, or one range of a sheet. */
function sourcesOfRows(table: Table, rows: readonly Row[]): Source[] {
  const merged: Source[] = [];
  for (const source of new Set(rows.flatMap((row) => sourcesOfRow(table, row)))) {
    const last = merged.at(-1);
    if (last && 'page' in last && 'page' in source && last.page === source.page) extend(last.box, source.box);
    else if (last && 'cell' in last && 'cell' in source)
      last.cell = `${last.cell.split(':')[0]}:${source.cell.split(':').at(-1)}`;
    else merged.push('page' in source ? { page: source.page, box: boxOf(source.box) } : { ...source });
  }
  return merged;
}

/** A cell that spans rows is repeated in each, so that every row can be understood alone. */
function withoutRowSpans(rows: readonly Row[]): Row[] {
  let reaching: Cell[] = [];
  return rows.map((row) => {
    const cells = [...reaching, ...row.cells].sort((a, b) => a.column - b.column);
    reaching = cells.flatMap(({ rowSpan = 1, ...cell }) => (rowSpan > 1 ? { ...cell, rowSpan: rowSpan - 1 } : []));
    return { ...row, cells: cells.map((cell) => (cell.rowSpan ? { ...cell, rowSpan: undefined } : cell)) };
  });
}

/** A cell's text with no styles, but with its formulas. */
function plainRunsOf({ text, runs: own = [], blocks }: Cell): Run[] {
  const runs = blocks?.every((block) => 'runs' in block)
    ? blocks.flatMap((block, i): Run[] => (i ? [{ text: '\n' }, ...block.runs] : block.runs))
    : own;
  if (!runs.some((run) => run.math)) return [{ text }];
  return runs.flatMap((run) => (run.hidden ? [] : run.math ? run : { text: run.text }));
}

function* cutTable(table: Table, fits: Fits): Generator<Piece> {
  const grid = gridOf(table);
  const rows = withoutRowSpans(grid.rows);
  // As in a pipe table, the first row serves where none is marked.
  const header = rows.slice(
    0,
    Math.max(
      1,
      rows.findIndex((row) => !row.header),
    ),
  );
  const body = rows.slice(header.length);
  const pieceOf = (part: Row[]): Table => ({
    ...table,
    columnCount: grid.columnCount,
    rows: [...header, ...part],
    sources: sourcesOfRows(table, part),
  });
  const filledCells = (row: Row): Cell[] => row.cells.filter((cell) => cell.text);
  const names = new Map(header.flatMap(filledCells).map((cell) => [cell.column, plainRunsOf(cell)]));
  const asLines = (row: Row, named: boolean): Iterable<Piece> => {
    const runs = filledCells(row).flatMap((cell) => {
      const name = named && names.get(cell.column);
      return [...(name ? [...name, { text: ': ' }] : []), ...plainRunsOf(cell), { text: '\n' }];
    });
    return asParagraphs(runs, sourcesOfRows(table, [row]), fits);
  };
  if (body.length === 0 || !fits(pieceOf(body.slice(0, 1)))) for (const row of header) yield* asLines(row, false);
  yield* packed(body, pieceOf, (row) => asLines(row, true), fits);
}

/** Each piece is made only when the one before it has been taken, so `fits` may change in between. */
export function cut(block: Piece, fits: Fits): Iterable<Piece> {
  switch (block.type) {
    case 'table':
      return cutTable(block, fits);
    case 'list':
      return cutList(block, fits);
    case 'code':
    case 'formula':
      return cutRuns(block.runs, (runs) => ({ ...block, runs }), fits);
    default:
      return cutRuns(
        block.runs,
        (runs, first) =>
          first ? { ...block, runs } : { type: 'paragraph', layer: 'body', runs, sources: block.sources },
        fits,
      );
  }
}
