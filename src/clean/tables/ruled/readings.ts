// Chooses the reading of a grid with the fewest faults: as drawn, from its text alone, or in parts.

import { grown } from '../../../model/geometry.js';
import { countOf, groupBy } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { isValue } from '../../../text/cell-values.js';
import { layOutTable } from '../aligned/layout.js';
import { boxOfDraft, type Draft, draftOf, isFilled, keepOnly, linesOfDraft, sliceRows } from '../draft.js';
import { type Drawing, isRuledGrid } from '../drawing.js';
import { countContradictions, countFaults } from '../faults.js';
import { findSecondTable } from '../side-by-side.js';
import { attachSigns, phrasesOf, textRowsOf, withPhrases } from '../text-rows.js';
import { standInsFor } from '../turned-text.js';
import { withHiddenRows } from './hidden-rows.js';

/** To beat the drawn borders, another reading must have this many faults fewer, and at most this share of them. */
const BORDER_FAULTS = 2;
const BORDER_SHARE = 0.5;
/** Faults for each filled cell: up to which a grid is read as drawn, and from which mere shading is no grid. */
const SLIGHT_FAULT_RATE = 0.05;
const UNRULED_FAULT_RATE = 0.15;
const FEWEST_TEXT_ROWS = 3;

/** The table that the text in a grid's frame makes; undefined if some of it is turned and has no place in it. */
function fromText(page: DrawnPage, draft: Draft, drawing: Drawing): Draft | undefined {
  const lines = linesOfDraft(draft);
  const turned = lines.filter((line) => line.turn !== 0);
  const standIns = standInsFor(page, turned, drawing.horizontal);
  if (standIns.length < turned.length) return undefined;
  const phrasesIn = (line: Line): Line[] =>
    line.turn === 0 ? attachSigns(page, withPhrases(line, phrasesOf(page, line))).phrases : [];
  return layOutTable(page, textRowsOf([...lines.flatMap(phrasesIn), ...standIns]), drawing, boxOfDraft(draft)).draft;
}

/**
 * The grid cut above and below a row without inner borders that holds a table of its own, such as an
 * invoice's items.
 */
function aroundInnerTable(page: DrawnPage, draft: Draft, drawing: Drawing): Draft[] | undefined {
  const inner = [...groupBy(draft.cells, (cell) => cell.top)].find(
    ([top, cells]) =>
      !isRuledGrid(drawing, grown({ ...boxOfDraft(draft), y0: draft.ys[top], y1: draft.ys[top + 1] }, -1)) &&
      countFaults(page, cells) > BORDER_FAULTS,
  )?.[0];
  const isMiddle = inner !== undefined && inner > 0 && draft.ys.length > 3;
  if (!isMiddle || draft.cells.some(({ top, bottom }) => top <= inner && bottom > inner && bottom - top > 1))
    return undefined;
  const table = fromText(page, sliceRows(draft, inner, inner + 1), drawing);
  if (!table) return undefined;
  const [above, below] = [sliceRows(draft, 0, inner), sliceRows(draft, inner + 1, draft.ys.length)].map((part) =>
    part.cells.some(isFilled) ? [withHiddenRows(page, part)] : [],
  );
  return [...above, table, ...below];
}

/** The two tables on either side of the edge before `column`, without the empty columns between them. */
function cutBefore(draft: Draft, column: number): Draft[] {
  const filled = draft.cells.filter(isFilled);
  const end = filled.reduce((most, { right }) => (right <= column ? Math.max(most, right) : most), 0);
  const later = draftOf(
    draft.xs,
    draft.ys,
    draft.cells.filter((cell) => cell.left >= column || !isFilled(cell)),
    draft,
  );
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

/** Whether many rows have texts of several lines side by side. Only their shading shows where those rows begin. */
function isGridOfTexts({ cells }: Draft): boolean {
  const texts = cells.filter(({ lines }) => lines.length > 1 && !lines.some(({ text }) => isValue(text)));
  return countOf([...groupBy(texts, (cell) => cell.top).values()], (row) => row.length > 1) >= FEWEST_TEXT_ROWS;
}

/** The tables in a grid; none if it is better left to the borderless search. */
export function bestReading(page: DrawnPage, drawn: Draft, drawing: Drawing): Draft[] {
  const asDrawn = withHiddenRows(page, drawn);
  const faults = countFaults(page, asDrawn.cells);
  const faultRate = faults / countOf(asDrawn.cells, isFilled);
  asDrawn.isSound = faults < BORDER_FAULTS;
  let best = [asDrawn];
  if (!asDrawn.isSound && faultRate > SLIGHT_FAULT_RATE) {
    if (faultRate > UNRULED_FAULT_RATE && !isRuledGrid(drawing, boxOfDraft(drawn)) && !isGridOfTexts(drawn)) return [];
    let toBeat = Math.min(faults - BORDER_FAULTS, BORDER_SHARE * faults);
    const laidOut = fromText(page, drawn, drawing);
    for (const reading of [laidOut && [laidOut], aroundInnerTable(page, drawn, drawing)].filter(
      (each) => each !== undefined,
    )) {
      const own = reading.reduce(
        (sum, { cells, headerRows }) => sum + countFaults(page, cells, headerRows),
        countContradictions(
          page,
          asDrawn.cells,
          reading.flatMap(({ cells }) => cells),
        ),
      );
      if (own <= toBeat) [best, toBeat] = [reading, own];
    }
  }
  return best.flatMap((draft) => {
    const second = findSecondTable(page, draft, drawing);
    return second ? cutBefore(draft, second).flatMap((part) => bestReading(page, part, drawing)) : [draft];
  });
}
