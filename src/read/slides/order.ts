// The reading order of a slide's shapes, and whether their places settle it.
import {
  areaOf,
  type Box,
  grown,
  heightOf,
  holdsMiddleOf,
  middleX,
  sharedArea,
  widthOf,
} from '../../model/geometry.js';
import { groupBy } from '../../model/numbers.js';
import { widthOfText } from '../flow/headings.js';
import type { PlacedShape } from '../flow/items.js';
import { areInRow, isNumber, MOST_SHAPES } from './text-boxes.js';
import { areInColumn, hasText, LONGEST_LABEL, type Unit, unitOf, unitsOf } from './units.js';

/** Text boxes are drawn with room to spare, so neighbours may overlap by these shares of their smaller side. */
const SLACKS = [0.15, 0.35];
const DEEPEST_CUT = 12;
/** Of a unit's area: how much of it lies in a panel that holds it. */
const LEAST_SHARE_IN_PANEL = 0.5;
const MOST_PANELS = 100;
/** So many texts that no cut parts, or that line up with no other, leave the order in doubt. */
const FEWEST_TANGLED = 3;
const FEWEST_SCATTERED = 4;
/** So many short texts of their own label a drawing, or are the cells of a drawn table. */
const FEWEST_LONE_LABELS = 12;
/** Of a timeline whose line has no year or number for each step. */
const FEWEST_UNMARKED_STEPS = 4;

export interface Order {
  shapes: PlacedShape[];
  isDoubtful: boolean;
}

/** Groups what overlaps along one axis, in order. */
function cut(units: Unit[], start: 'x0' | 'y0', end: 'x1' | 'y1', slack: number): Unit[][] {
  const cores = units.map((unit) => ({
    unit,
    core: grown(unit.box, -slack * Math.min(widthOf(unit.box), heightOf(unit.box))),
  }));
  const groups: Unit[][] = [];
  let reach = 0;
  for (const { unit, core } of cores.sort((a, b) => a.core[start] - b.core[start])) {
    if (groups.length === 0 || core[start] > reach) {
      groups.push([]);
      reach = core[end];
    }
    groups[groups.length - 1].push(unit);
    reach = Math.max(reach, core[end]);
  }
  return groups;
}

const columnsOf = (units: Unit[], slack = SLACKS[0]): Unit[][] => cut(units, 'x0', 'x1', slack);

const lookOf = ({ head, shapes }: Unit): string => (head ? `${head.size} ${head.bold}` : shapes[0].items[0].kind);

/** Whether rows are the parts of cards that stand side by side: icons, headings and texts each have a look of their own. */
function areCards(rows: readonly Unit[][]): boolean {
  return new Set(rows.map((row) => [...new Set(row.map(lookOf))].sort().join())).size === rows.length;
}

const holdsWholeCards = (row: Unit[]): boolean => row.every(({ shapes }) => shapes.length > 1);

/** Joins rows that have the same columns, so that each column's heading is read with the text under it. */
function stacked(rows: Unit[][]): Unit[][] {
  const stacks: Unit[][][] = [];
  for (const row of rows) {
    const [count, stack = []] = [columnsOf(row).length, stacks.at(-1)];
    const above = stack.flat();
    const linesUp = count > 1 && [above, [...above, ...row]].every((units) => columnsOf(units).length === count);
    const isPair = stack.length === 1 && !(holdsWholeCards(above) && holdsWholeCards(row));
    if (linesUp && (isPair || areCards([...stack, row]))) stack.push(row);
    else stacks.push([row]);
  }
  return stacks.map((stack) => stack.flat());
}

/** Whether steps that look alike stand above and below a line in turn. Cards in offset rows have no room between them. */
function areStaggered(rows: Unit[][]): boolean {
  const [above, below] = [rows[0], rows[rows.length - 1]];
  const markCount = rows.slice(1, -1).flat().filter(hasText).length;
  const steps = [...above, ...below].sort((a, b) => middleX(a.box) - middleX(b.box));
  const alternates = (step: Unit, i: number): boolean =>
    i === 0 || (above.includes(step) !== above.includes(steps[i - 1]) && !areInColumn(step.box, steps[i - 1].box));
  return (
    (markCount === 0 ? steps.length >= FEWEST_UNMARKED_STEPS : markCount === steps.length && markCount > 2) &&
    steps.every((step, i) => hasText(step) && lookOf(step) === lookOf(steps[0]) && alternates(step, i)) &&
    below[0].box.y0 - above[0].box.y1 > heightOf(above[0].box) / 2
  );
}

/** The rows with a staggered timeline among them cut into its steps, each led by what the line has at its place. */
function withTimelineCut(rows: Unit[][]): Unit[][] | undefined {
  for (const [top, above] of rows.entries()) {
    const bottom = [top + 1, top + 2].find((i) => i < rows.length && areStaggered(rows.slice(top, i + 1)));
    if (!bottom) continue;
    const steps = [...above, ...rows[bottom]].sort((a, b) => middleX(a.box) - middleX(b.box));
    const stepOf = (mark: Unit): Unit =>
      steps.toSorted(
        (a, b) => Math.abs(middleX(a.box) - middleX(mark.box)) - Math.abs(middleX(b.box) - middleX(mark.box)),
      )[0];
    const marks = groupBy(rows.slice(top + 1, bottom).flat(), stepOf);
    const parts = steps.flatMap((step) => [marks.get(step) ?? [], [step]]);
    return [...rows.slice(0, top), ...parts, ...rows.slice(bottom + 1)];
  }
  return undefined;
}

/** A title or picture that stands beside the middle of a list. */
function hasSidePiece(rows: Unit[][], columns: Unit[][]): boolean {
  const isSidePiece = (column: Unit[]): boolean => {
    const levels = rows.flatMap((row, i) => (row.some((unit) => column.includes(unit)) ? i : []));
    return levels[0] > 0 && levels[levels.length - 1] < Math.min(levels[0] + 2, rows.length - 1);
  };
  return columns.length === 2 && rows.length > 2 && columns.some(isSidePiece);
}

/** From top to bottom and, where shapes stand side by side, column by column. A grid is read across. */
function partsOf(units: Unit[], slack: number): Unit[][] {
  const [rows, columns] = [cut(units, 'y0', 'y1', slack), columnsOf(units, slack)];
  if (units.some(hasText) && hasSidePiece(rows, columns)) return columns;
  const timeline = withTimelineCut(rows);
  if (timeline) return timeline;
  const isGrid = rows.length > 2 && rows.every((row) => columnsOf(row).length > 1) && !areCards(rows);
  const stacks = isGrid ? rows : stacked(rows);
  return stacks.length > 1 ? stacks : columns;
}

/** A picture that other shapes lie on is read before them. */
function backdropOf(units: Unit[]): Unit | undefined {
  const pictures = units.filter(({ head, shapes }) => !head && shapes[0].items[0].kind === 'figure');
  return units.some(hasText) ? pictures.sort((a, b) => areaOf(b.box) - areaOf(a.box))[0] : undefined;
}

/** Adds to `tangles` each set of units that no cut parts. */
function ordered(units: Unit[], tangles: Unit[][], depth = 0): Unit[] {
  if (units.length < 2) return units;
  for (const slack of depth < DEEPEST_CUT ? SLACKS : []) {
    const parts = partsOf(units, slack);
    if (parts.length > 1) return parts.flatMap((part) => ordered(part, tangles, depth + 1));
    const backdrop = backdropOf(units);
    if (backdrop) return [backdrop, ...ordered(units.toSpliced(units.indexOf(backdrop), 1), tangles, depth)];
  }
  tangles.push(units);
  return units.toSorted((a, b) => a.box.y0 - b.box.y0 || a.box.x0 - b.box.x0);
}

/** Texts that follow each other and are numbered from 1 with no gap are read by their numbers, as around a circle. */
function byNumbers(units: Unit[]): Unit[] {
  const texts = units.filter(hasText);
  const steps = texts.filter(({ head, shapes }) => shapes.length > 1 && isNumber(head));
  const numberOf = ({ head }: Required<Unit>): number => Number.parseInt(head.text, 10);
  const sorted = steps.toSorted((a, b) => numberOf(a) - numberOf(b));
  const areTogether = texts.indexOf(steps[steps.length - 1]) - texts.indexOf(steps[0]) === steps.length - 1;
  if (!areTogether || sorted.some((step, i) => numberOf(step) !== i + 1)) return units;
  const moved = new Map<Unit, Unit>(steps.map((step, i) => [step, sorted[i]]));
  return units.map((unit) => moved.get(unit) ?? unit);
}

function isScattered(units: Unit[]): boolean {
  const texts = units.filter(hasText);
  const linesUp = (a: Unit, b: Unit): boolean => a !== b && (areInRow(a.box, b.box) || areInColumn(a.box, b.box));
  return texts.filter((unit) => !texts.some((other) => linesUp(unit, other))).length >= FEWEST_SCATTERED;
}

/** Whether numbers of steps come one after another, without the texts that they number. */
function hasLooseNumbers(units: Unit[]): boolean {
  const texts = units.filter(hasText).map(({ head, shapes }) => (shapes.length > 1 ? '-' : head.text));
  return / 0?1[.、]? 0?2[.、]? /.test(` ${texts.join(' ')} `);
}

const isLoneLabel = ({ head, shapes }: Unit): boolean =>
  head !== undefined && shapes.length === 1 && widthOfText(head.text) <= LONGEST_LABEL;

const holds = (panel: Box, { box }: Unit): boolean =>
  holdsMiddleOf(panel, box) && sharedArea(panel, box) >= LEAST_SHARE_IN_PANEL * areaOf(box);

/** `panels` are boxes whose contents belong together. */
export function inReadingOrder(shapes: PlacedShape[], panels: Box[] = []): Order {
  const tangles: Unit[][] = [];
  let isDoubtful = shapes.length > MOST_SHAPES;
  const read = (units: Unit[]): Unit[] => {
    const inOrder = byNumbers(ordered(units, tangles));
    isDoubtful ||= isScattered(units) || hasLooseNumbers(inOrder);
    return inOrder;
  };
  let units = unitsOf(shapes);
  isDoubtful ||= units.filter(isLoneLabel).length >= FEWEST_LONE_LABELS;
  for (const panel of panels.length > MOST_PANELS ? [] : panels.toSorted((a, b) => areaOf(a) - areaOf(b))) {
    const inside = units.filter((unit) => holds(panel, unit));
    if (inside.length > 1 && inside.some(hasText))
      units = [...units.filter((unit) => !inside.includes(unit)), unitOf(read(inside))];
  }
  const inOrder = read(units).flatMap((unit) => unit.shapes);
  isDoubtful ||= tangles.some((tangle) => tangle.filter(hasText).length >= FEWEST_TANGLED);
  return { shapes: inOrder, isDoubtful };
}
