// Tells the rows of a ruled table that are rows of cells from those that only frame sections of free text.
import type { Cell, Table, Row as TableRow } from '../../model/blocks.js';
import { overlapY } from '../../model/geometry.js';
import { countOf } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { PLAIN_BOX } from '../../text/tick-boxes.js';

/** A cell that is alone in its row is a section from this many lines, and this many of them with labels. */
const SECTION = { lines: 6, labelled: 3 };
/** Any cell is one from this many lines that are in two columns. */
const LEAST_TWO_COLUMN_LINES = 3;
/** In font sizes. */
const COLUMN_GAP = 1;

/** Whether a wide gap parts a line of a cell, or it stands beside the line before. Spaced-out characters do not count. */
function isInColumns({ content: { words } }: DrawnPage, line: Line, previous: Line | undefined): boolean {
  if (previous && overlapY(line, previous) > line.size / 2) return line.text.length > 1 && previous.text.length > 1;
  return line.words.some((word, i) => {
    const before = line.words[i - 1];
    return (
      i > 0 &&
      words.x0[word] - words.x1[before] > COLUMN_GAP * line.size &&
      /\S\S/.test(words.text[word]) &&
      !/^\p{sc=Han}$/u.test(words.text[before])
    );
  });
}

function isSection(page: DrawnPage, { lines = [] }: Cell, isAlone: boolean): boolean {
  if (lines.length < LEAST_TWO_COLUMN_LINES) return false;
  const inColumns = countOf(lines, (line, i) => isInColumns(page, line, lines[i - 1]));
  const delimited = countOf(lines, (line) => /[:：]/.test(line.text));
  if (isAlone && lines.length >= SECTION.lines && inColumns + delimited >= SECTION.labelled) return true;
  return inColumns - delimited >= LEAST_TWO_COLUMN_LINES && !lines.some((line) => PLAIN_BOX.test(line.text));
}

/** Splits a table into its groups of true rows, and the lines of the rows that only frame free text. */
export function unframe(page: DrawnPage, table: Table): { rowGroups: TableRow[][]; lines: Line[] } {
  const rowGroups: TableRow[][] = [[]];
  const framed: Cell[] = [];
  let framedUntil = 0;
  for (const [at, row] of table.rows.filter(({ layer }) => !layer).entries()) {
    const filled = row.cells.filter((cell) => cell.text);
    const isFramed = at < framedUntil || filled.some((cell) => isSection(page, cell, filled.length === 1));
    if (!isFramed) rowGroups[rowGroups.length - 1].push(row);
    else {
      for (const cell of filled) framedUntil = Math.max(framedUntil, at + (cell.rowSpan ?? 1));
      framed.push(...filled);
      rowGroups.push([]);
    }
  }
  return { rowGroups: rowGroups.filter((rows) => rows.length > 0), lines: framed.flatMap((cell) => cell.lines ?? []) };
}
