// The cells of a lattice: slots with no border between them are one cell, unless their text keeps apart.

import { middleY, widthOf } from '../../../model/geometry.js';
import { flatMap, groupBy } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { endsUnspaced } from '../../../model/text.js';
import { DESCENT, type Words } from '../../../model/words.js';
import { isOneHanCharacter, isValue, startsMidSentence } from '../../../text/cell-values.js';
import { endsSentence } from '../../../text/sentences.js';
import { linesOfWords } from '../../lines.js';
import { type Draft, type DraftCell, draftOf, inRows } from '../draft.js';
import { NARROWEST_PROSE } from '../line-pairs.js';
import { slotAt } from '../strokes.js';
import type { Lattice } from './lattice.js';

/** Font sizes of clear space that part two cells where no border is drawn. */
const CELL_GAP = 0.7;
/** Font sizes from one baseline to the next beyond which two lines are not one wrapped text. */
const WIDEST_LEADING = 1.7;
const ONE_CHARACTER = 1.1;
const NO_CELL = -1;

/** Draws the borders that a row leaves out between texts which keep to their own columns. */
function addImpliedBorders({ xs, vertical }: Lattice, row: number, indexes: number[], words: Words): void {
  let open = 1;
  while (open < xs.length - 1 && vertical[open][row]) open++;
  if (open === xs.length - 1) return;
  const blocks: { x0: number; x1: number; first: number }[] = [];
  for (const i of indexes.sort((a, b) => words.x0[a] - words.x0[b])) {
    const block = blocks.at(-1);
    if (block && words.x0[i] - block.x1 < CELL_GAP * words.size[i]) block.x1 = Math.max(block.x1, words.x1[i]);
    else blocks.push({ x0: words.x0[i], x1: words.x1[i], first: i });
  }
  const isLoneCharacter = ({ x0, x1, first }: (typeof blocks)[number]): boolean =>
    x1 - x0 < ONE_CHARACTER * words.size[first] && isOneHanCharacter(words.text[first]);
  const crossed = new Uint8Array(xs.length);
  const parting = new Uint8Array(xs.length);
  for (const [b, block] of blocks.entries()) {
    const [first, last] = [slotAt(xs, block.x0 + 1), slotAt(xs, block.x1 - 1)];
    crossed.fill(1, first + 1, last + 1);
    // Chinese labels and justified lines are spread out to fill their cell.
    if (
      b === 0 ||
      /^\p{Ll}{2,}$/u.test(words.text[block.first]) ||
      (isLoneCharacter(block) && isLoneCharacter(blocks[b - 1]))
    )
      continue;
    const from = slotAt(xs, blocks[b - 1].x1 - 1) + 1;
    if (vertical.slice(from, first + 1).every((borders) => !borders[row])) parting.fill(1, from, first + 1);
  }
  for (let start = 1, end = 1; start < xs.length - 1; start = end + 1) {
    for (end = start; end < xs.length - 1 && !vertical[end][row]; ) end++;
    if (!parting.subarray(start, end).includes(1)) continue;
    for (let i = start; i < end; i++) vertical[i][row] = !crossed[i];
  }
}

/** Whether no border lies under a cell, and the slots there are bordered as it is. */
function isOpenBelow({ xs, vertical, horizontal }: Lattice, { bottom, left, right }: DraftCell): boolean {
  for (let c = left; c < right; c++) if (horizontal[bottom][c] || (c > left && vertical[c][bottom])) return false;
  return (left === 0 || vertical[left][bottom]) && (right === xs.length - 1 || vertical[right][bottom]);
}

/** Rectangles of slots, each as wide and then as tall as the borders allow; and row by row, which one has each slot. */
function rectanglesOf(lattice: Lattice): { cells: DraftCell[]; owners: number[] } {
  const width = lattice.xs.length - 1;
  const height = lattice.ys.length - 1;
  const owners = new Array<number>(width * height).fill(NO_CELL);
  const cells: DraftCell[] = [];
  for (let top = 0; top < height; top++) {
    for (let left = 0; left < width; left++) {
      if (owners[top * width + left] !== NO_CELL) continue;
      let right = left + 1;
      while (right < width && !lattice.vertical[right][top] && owners[top * width + right] === NO_CELL) right++;
      const cell: DraftCell = { top, bottom: top + 1, left, right, lines: [] };
      while (cell.bottom < height && isOpenBelow(lattice, cell)) cell.bottom++;
      for (let r = top; r < cell.bottom; r++) for (let c = left; c < right; c++) owners[r * width + c] = cells.length;
      cells.push(cell);
    }
  }
  return { cells, owners };
}

/** A cell of several rows, cut where its lines are entries of those rows and not one text. */
function cutTallCell(cell: DraftCell, ys: readonly number[]): DraftCell[] {
  if (cell.bottom - cell.top < 2 || cell.lines.length < 2) return [cell];
  const groups = [...groupBy(cell.lines, (line) => slotAt(ys, middleY(line)))];
  const straddles = (line: Line): boolean =>
    slotAt(ys, line.y0 + DESCENT * line.size) !== slotAt(ys, line.y1 - DESCENT * line.size);
  if (groups.length < 2 || cell.lines.some(straddles) || cell.lines.some((line) => line.turn !== 0)) return [cell];
  const isList =
    groups.length > 2 &&
    groups.length === cell.bottom - cell.top &&
    groups.every(([, [line]]) => /^[\p{Lu}\d]/u.test(line.text));
  const parts: DraftCell[] = [];
  for (const [row, lines] of groups) {
    const part = parts.at(-1);
    const above = part?.lines.at(-1);
    const isApart =
      above &&
      !startsMidSentence(lines[0].text) &&
      !(
        endsUnspaced(above.text) &&
        widthOf(above) > NARROWEST_PROSE * above.size &&
        above.bold === lines[0].bold &&
        !endsSentence(above.text)
      ) &&
      (isList ||
        (above.bold !== lines[0].bold && lines[0].words[0] > above.words[above.words.length - 1] + 1) ||
        (isValue(above.text) && isValue(lines[0].text)) ||
        (lines[0].baseline - above.baseline > WIDEST_LEADING * above.size && above.text.length > 1));
    if (part && !isApart) part.lines.push(...lines);
    else {
      if (part) part.bottom = row;
      parts.push(inRows(cell, part ? row : cell.top, cell.bottom, lines));
    }
  }
  return parts;
}

/** The lattice's cells, with the given words in them. */
export function cellsOfLattice(page: DrawnPage, lattice: Lattice, indexes: number[]): Draft {
  const { words } = page.content;
  const { xs, ys } = lattice;
  const rows = ys.slice(1).map((): number[] => []);
  for (let k = 0; k < indexes.length; k++) {
    const i = indexes[k];
    rows[slotAt(ys, (words.y0[i] + words.y1[i]) / 2)].push(i);
  }
  for (let r = 0; r < rows.length; r++) addImpliedBorders(lattice, r, rows[r], words);
  const { cells, owners } = rectanglesOf(lattice);
  const held = cells.map((): number[] => []);
  for (let r = 0; r < rows.length; r++) {
    for (let k = 0; k < rows[r].length; k++) {
      const i = rows[r][k];
      held[owners[r * (xs.length - 1) + slotAt(xs, (words.x0[i] + words.x1[i]) / 2)]].push(i);
    }
  }
  for (let c = 0; c < cells.length; c++) if (held[c].length > 0) cells[c].lines = linesOfWords(page, held[c]);
  return draftOf(
    xs,
    ys,
    flatMap(cells, (cell) => cutTallCell(cell, ys)),
    { ruling: 'grid' },
  );
}
