// A grid need not draw all its rows and columns. Its readings compete: as drawn, from its text alone, or in parts.

import { countOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { layOut } from '../aligned/layout.js';
import { boxOfDraft, type Draft, isFilled, keepOnly, linesOfDraft } from '../draft.js';
import { type Drawing, isRuledGrid } from '../drawing.js';
import { countFaults } from '../misfit.js';
import { findSecondTable } from '../side-by-side.js';
import { attachSigns, phrasesOf, textRowsOf, withPhrases } from '../text-rows.js';
import { standInsFor } from '../turned-text.js';
import { withHiddenRows } from './hidden-rows.js';

/** Borders are evidence too: another reading must have this many faults fewer, and at most this share of them. */
const BORDER_FAULTS = 2;
const BORDER_SHARE = 0.5;
/** Faults for each filled cell from which a grid with no vertical rule is left to the borderless search. */
const UNRULED_MISFIT = 0.15;

/** The table that the text in a grid's frame makes; undefined if some of it is turned and has no place in it. */
function fromText(page: DrawnPage, draft: Draft, drawing: Drawing): Draft | undefined {
  const lines = linesOfDraft(draft);
  const turned = lines.filter((line) => line.turn !== 0);
  const standIns = standInsFor(page, turned, drawing.horizontal);
  if (standIns.length < turned.length) return undefined;
  const phrasesIn = (line: Line): Line[] =>
    line.turn === 0 ? attachSigns(page, withPhrases(line, phrasesOf(page, line))).phrases : [];
  return layOut(page, textRowsOf([...lines.flatMap(phrasesIn), ...standIns]), drawing, boxOfDraft(draft)).draft;
}

/** Drops the column edges at which no cell starts. */
function withOwnColumns(draft: Draft): Draft {
  const starts = new Set(draft.cells.map((cell) => cell.left));
  const own = keepOnly(
    draft,
    () => true,
    (c) => starts.has(c),
  );
  return { ...own, xs: own.xs.with(-1, draft.xs[draft.xs.length - 1]) };
}

/** The grid cut above and below a full-width cell that holds a table of its own, such as the items of an invoice. */
function aroundInnerTable(page: DrawnPage, draft: Draft, drawing: Drawing): Draft[] | undefined {
  const inner = draft.cells.find(
    (cell) => cell.right - cell.left === draft.xs.length - 1 && countFaults(page, [cell]) > BORDER_FAULTS,
  );
  const rowsFrom = (first: number, end: number): Draft => keepOnly(draft, (r) => r >= first && r < end);
  const table = inner && fromText(page, rowsFrom(inner.top, inner.bottom), drawing);
  if (!table) return undefined;
  const [above, below] = [rowsFrom(0, inner.top), rowsFrom(inner.bottom, draft.ys.length)].map((part) =>
    part.cells.some(isFilled) ? [withHiddenRows(page, withOwnColumns(part))] : [],
  );
  return [...above, table, ...below];
}

/** The two tables on either side of the edge before `column`, without the empty columns between them. */
function cutBefore(draft: Draft, column: number): Draft[] {
  const filled = draft.cells.filter(isFilled);
  const end = filled.reduce((most, { right }) => (right <= column ? Math.max(most, right) : most), 0);
  const later = { ...draft, cells: draft.cells.filter((cell) => cell.left >= column || !isFilled(cell)) };
  return [
    keepOnly(
      draft,
      () => true,
      (c) => c < end,
    ),
    keepOnly(
      later,
      () => true,
      (c) => c >= column,
    ),
  ].map((part) => {
    const used = new Set(part.cells.filter(isFilled).flatMap((cell) => [cell.top, cell.bottom - 1]));
    return keepOnly(part, (r) => used.has(r));
  });
}

/** How many cells of a reading hold text from both sides of a drawn border. */
function countCrossings(drawn: Draft, { cells }: Draft): number {
  const owners = new Map(drawn.cells.flatMap((cell) => cell.lines.flatMap((line) => line.words.map((i) => [i, cell]))));
  return countOf(cells, ({ lines }) => new Set(lines.flatMap((line) => line.words.map((i) => owners.get(i)))).size > 1);
}

/** The tables in a grid; none if it is better left to the borderless search. */
export function bestReading(page: DrawnPage, drawn: Draft, drawing: Drawing): Draft[] {
  const faultsOf = (reading: Draft[]): number =>
    reading.reduce(
      (sum, draft) => sum + countFaults(page, draft.cells, draft.headerRows) + countCrossings(drawn, draft),
      0,
    );
  let best = [withHiddenRows(page, drawn)];
  const faults = countFaults(page, best[0].cells);
  if (faults >= BORDER_FAULTS) {
    const isMisfit = faults > UNRULED_MISFIT * countOf(best[0].cells, isFilled);
    if (isMisfit && !isRuledGrid(drawing, boxOfDraft(drawn))) return [];
    const laidOut = fromText(page, drawn, drawing);
    let toBeat = Math.min(faults - BORDER_FAULTS, BORDER_SHARE * faults);
    for (const reading of [aroundInnerTable(page, drawn, drawing), laidOut && [laidOut]]) {
      const own = reading ? faultsOf(reading) + (reading.length - 1) / 2 : Number.POSITIVE_INFINITY;
      if (reading && own <= toBeat) [best, toBeat] = [reading, own];
    }
  }
  return best.flatMap((draft) => {
    const second = findSecondTable(page, draft, drawing);
    return second ? cutBefore(draft, second).flatMap((part) => bestReading(page, part, drawing)) : [draft];
  });
}
