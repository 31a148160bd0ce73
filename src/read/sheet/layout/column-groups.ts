// Cuts a group of rows at the empty columns that part tables standing side by side, but not at a table's own spacer columns.
import { defineDecision } from '../../../model/decision.js';
import { firstNot } from '../search.js';
import { addressOf, type Sheet } from '../sheet.js';
import { isNumeric, lastColumnOf, type Strip } from './grid.js';
import weights from './weights.json' with { type: 'json' };

const WIDE_GAP = 2;

/** Neighbouring columns with no empty one among them. */
interface ColumnGroup {
  first: number;
  last: number;
  top: number;
  bottom: number;
  /** How many of its columns have cells that begin there. */
  width: number;
  /** Whether its first column holds more words than numbers, as a table's row labels do. */
  hasLabels: boolean;
  boxed: boolean;
}

interface Gap {
  columns: number;
  left: ColumnGroup;
  right: ColumnGroup;
}

/** Whether empty columns separate two tables, rather than space out the columns of one. */
const SIDE_BY_SIDE = defineDecision({
  id: 'sheet-tables-side-by-side',
  ...weights.sheetTablesSideBySide,
  locate: ({ right }: Gap) => ({ text: addressOf({ row: right.top, column: right.first }) }),
  features: {
    otherTop: ({ left, right }) => left.top !== right.top,
    otherBottom: ({ left, right }) => left.bottom !== right.bottom,
    ownRowLabels: ({ right }) => right.hasLabels && right.width > 1,
    ownBorders: ({ left, right }) => left.boxed && right.boxed,
    wideGap: ({ columns }) => columns >= WIDE_GAP,
    besideABox: ({ left, right }) => left.boxed && left.width > 1 && !right.boxed,
    onlyLabelsOnTheLeft: ({ left }) => left.width === 1,
    oneColumnOnTheRight: ({ right }) => right.width === 1,
    oneLine: ({ left, right }) => left.top === left.bottom && right.top === right.bottom,
  },
});

/** How many of a column's cells are looked at to tell whether it holds labels. */
const SAMPLE_SIZE = 20;

function columnsOf(rowGroup: Strip[]): ColumnGroup[] {
  const columns = new Map<number, ColumnGroup & { seen: number; words: number }>();
  for (const { row, cells } of rowGroup) {
    for (const cell of cells) {
      const first = cell.column;
      let column = columns.get(first);
      if (!column) {
        column = {
          first,
          last: first,
          top: row,
          bottom: row,
          width: 1,
          hasLabels: false,
          boxed: true,
          seen: 0,
          words: 0,
        };
        columns.set(first, column);
      }
      column.last = Math.max(column.last, lastColumnOf(cell));
      column.bottom = row;
      if (column.seen === SAMPLE_SIZE) continue;
      column.seen++;
      if (cell.text && !isNumeric(cell)) column.words++;
      column.hasLabels = column.words * 2 > column.seen;
      column.boxed &&= cell.style?.border === true;
    }
  }
  return [...columns.values()].sort((a, b) => a.first - b.first);
}

/** Joins each group to the one before it unless `areApart`. */
function joined(groups: ColumnGroup[], areApart: (left: ColumnGroup, right: ColumnGroup) => boolean): ColumnGroup[] {
  const result: ColumnGroup[] = [];
  for (const right of groups) {
    const left = result.at(-1);
    if (!left || areApart(left, right)) {
      result.push(right);
      continue;
    }
    left.last = Math.max(left.last, right.last);
    left.top = Math.min(left.top, right.top);
    left.bottom = Math.max(left.bottom, right.bottom);
    left.width += right.width;
    left.boxed &&= right.boxed;
  }
  return result;
}

export function columnGroupsOf(rowGroup: Strip[], sheet: Sheet): Strip[][] {
  const gap = (left: ColumnGroup, right: ColumnGroup): number =>
    sheet.hiddenColumns.shownBetween(left.last, right.first, WIDE_GAP);
  const touching = joined(columnsOf(rowGroup), (left, right) => gap(left, right) > 0);
  const groups = joined(touching, (left, right) => SIDE_BY_SIDE.accepts({ columns: gap(left, right), left, right }));
  if (groups.length === 1) return [rowGroup];
  const parts: Strip[][] = groups.map(() => []);
  for (const strip of rowGroup) {
    for (const cell of strip.cells) {
      const part = parts[firstNot(groups, (group) => group.last < cell.column)];
      if (part.at(-1)?.row !== strip.row) part.push({ ...strip, cells: [] });
      part[part.length - 1].cells.push(cell);
    }
  }
  return parts;
}
