// The text of a figure, one label to a line. A value shares a line with a label only if the drawing ties them together:
// by a bar, or by setting them as one label.

import type { Run } from '../../../model/blocks.js';
import { type Box, holdsMiddleOf, middleX, union, widthOf } from '../../../model/geometry.js';
import { flatMap } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { appendRun } from '../../../model/text.js';
import { gapBetween, makeLine } from '../../lines.js';
import { appendAcross, runsOfLines } from '../../runs.js';
import { stacksOf } from '../stacks.js';
import { barSeries, quarterTurned } from './bars.js';
import { isNumeric } from './labels.js';

// In font sizes.
const LABEL_GAP = 0.7;
/** How far a category's name may stand from the foot of its bar. */
const NAME_REACH = 2.5;
/** A taller stack is a scale or a legend, and no single label. */
const MOST_LINES_IN_LABEL = 4;
const FEWEST_NAMES = 2;
/** Above this many shapes or labels, bars are not looked for. */
const MOST_PARTS = 400;

/** The next name must be this many times as far from a bar as its own. */
const RIVAL_RATIO = 1.5;

/** A line cut at the gaps between labels. */
function piecesOf(page: DrawnPage, line: Line): Line[] {
  const pieces: number[][] = [];
  line.words.forEach((i, k) => {
    if (k === 0 || gapBetween(page.content.words, line.words[k - 1], i) > LABEL_GAP * line.size) pieces.push([]);
    pieces[pieces.length - 1].push(i);
  });
  return pieces.length === 1 ? [line] : pieces.map((words) => makeLine(page, words));
}

/** Each category's name with the values on and over its bars. `view` shows a box with the bars growing upward. */
function valuesByName(shapes: Box[], pieces: Line[], view: (box: Box) => Box): Map<Line, Line[]> {
  const bars = barSeries(shapes.map(view))
    .flat()
    .sort((a, b) => a.x0 - b.x0);
  const found = new Map<Line, Line[]>();
  const taken = new Set<Line>();
  for (const bar of bars) {
    const offset = (piece: Line): number => Math.abs(middleX(view(piece)) - middleX(bar));
    const names = pieces.filter(
      (piece) => view(piece).y0 > bar.y1 - 1 && view(piece).y0 < bar.y1 + NAME_REACH * piece.size,
    );
    const [name, rival] = names.sort((a, b) => offset(a) - offset(b));
    // Skips a bar that has no name near it, or two that are about as near.
    if (
      !name ||
      offset(name) > 2 * widthOf(bar) + name.size ||
      (rival && offset(rival) < RIVAL_RATIO * offset(name) + 1)
    )
      continue;
    const values = pieces.filter(
      (piece) =>
        !taken.has(piece) && isNumeric(piece) && offset(piece) < widthOf(bar) / 2 && view(piece).y1 < bar.y1 + 1,
    );
    for (const value of values) taken.add(value);
    if (values.length) found.set(name, [...(found.get(name) ?? []), ...values]);
  }
  for (const name of found.keys()) if (taken.has(name)) return new Map();
  return found.size >= FEWEST_NAMES ? found : new Map();
}

function barValues(page: DrawnPage, box: Box, pieces: Line[]): Map<Line, Line[]> {
  const shapes = page.content.shapes.filter((shape) => holdsMiddleOf(box, shape));
  if (shapes.length > MOST_PARTS || pieces.length > MOST_PARTS || !pieces.some(isNumeric)) return new Map();
  const [columns, rows] = [valuesByName(shapes, pieces, (each) => each), valuesByName(shapes, pieces, quarterTurned)];
  return columns.size >= rows.size ? columns : rows;
}

/** The runs of a figure's lines, with a line feed between its labels, which are in drawing order. */
export function figureRuns(page: DrawnPage, lines: readonly Line[], drawing: Box): Run[] {
  if (lines.length === 0) return [];
  const pieces = flatMap(lines, (line) => piecesOf(page, line));
  const values = barValues(page, union([drawing, ...lines]), pieces);
  const paired = new Set([...values.values()].flat());
  const labels = flatMap(stacksOf(pieces.filter((piece) => !paired.has(piece))), (stack) => {
    if (stack.length % 2 === 0 && stack.every((line, k) => isNumeric(line) === (k % 2 === 1)))
      return stack.flatMap((line, k) => (k % 2 ? [[stack[k - 1], line]] : []));
    const isList =
      stack.length > MOST_LINES_IN_LABEL || stack.filter((line) => values.has(line) || isNumeric(line)).length > 1;
    return isList ? stack.map((line) => [line]) : [stack];
  });
  const runs: Run[] = [];
  const isBareNumber = (label: Line[]): boolean => label.every((line) => isNumeric(line) && !values.has(line));
  for (const [k, label] of labels.sort((a, b) => a[0].words[0] - b[0].words[0]).entries()) {
    // The ticks of an axis take one line.
    if (k > 0) appendRun(runs, { text: isBareNumber(label) && isBareNumber(labels[k - 1]) ? ' ' : '\n' });
    appendAcross(runs, runsOfLines(page, label, {}), 'none');
    for (const value of label.flatMap((line) => values.get(line) ?? []))
      appendAcross(runs, runsOfLines(page, [value], {}), 'space');
  }
  return runs;
}
