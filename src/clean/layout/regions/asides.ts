// Takes out of a column what stands beside its text and is no part of it: margin notes, side headings, dates, callouts.

import { overlapX, overlapY, union, widthOf } from '../../../model/geometry.js';
import { inOrder } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { byBaseline } from '../../lines.js';
import { stacksOf } from '../stacks.js';
import { bottomOf, topOf } from './gutters.js';
import { separate } from './separate.js';
import { sidesOf, wrapsOnto } from './sides.js';

export interface Aside {
  lines: Line[];
  /** The line of the column's own text that it is read before or after. */
  anchor: Line;
  isBefore: boolean;
}

interface Stack {
  lines: Line[];
  /** The width of all its text, in points. */
  length: number;
  aside?: Aside;
}

// In font sizes.
/** Lines nearer than this are pieces of one line. */
const LEAST_GAP = 0.7;
/** A single line must be this far from the text beside it. */
const LONE_LINE_GAP = 1.5;
const SIDE_BY_SIDE = 0.2;
/** A narrower stack than this share of its neighbour is a note on the line beside it, and not on the whole. */
const NOTE_WIDTH = 0.5;
/** How many lines before each, from the top, are searched for its neighbours. */
const REACH = 12;

/** The pairs of lines that share some height with a gap between them, each from the left. */
function neighboursOf(lines: readonly Line[]): [Line, Line][] {
  const pairs: [Line, Line][] = [];
  let bottom = Number.NEGATIVE_INFINITY;
  for (let k = 0; k < lines.length; k++) {
    const line = lines[k];
    // Most lines stand under all the earlier ones.
    for (let earlier = Math.max(0, k - REACH); earlier < k && topOf(line) < bottom; earlier++) {
      const other = lines[earlier];
      const size = Math.min(line.size, other.size);
      const shared = Math.min(bottomOf(line), bottomOf(other)) - Math.max(topOf(line), topOf(other));
      if (shared >= SIDE_BY_SIDE * size && overlapX(line, other) <= -LEAST_GAP * size)
        pairs.push(line.x0 < other.x0 ? [line, other] : [other, line]);
    }
    bottom = Math.max(bottom, bottomOf(line));
  }
  return pairs;
}

/** Whether the lesser stack, which stands beside a line of the main one, is read apart from it. */
function standsApart(page: DrawnPage, lesser: Stack, main: Stack, beside: Line): boolean {
  const box = union(lesser.lines);
  const near = main.lines.filter((line) => overlapY(line, box) > -line.size);
  const mainBox = union(near);
  const isLone = lesser.lines.length === 1;
  if (-overlapX(box, mainBox) < (isLone ? LONE_LINE_GAP : LEAST_GAP) * Math.min(beside.size, lesser.lines[0].size))
    return false;
  const isLeft = box.x0 < beside.x0;
  const score = separate.score(isLeft ? sidesOf(page, lesser.lines, near) : sidesOf(page, near, lesser.lines));
  const wouldBreakSentence = !isLeft && isLone && wrapsOnto(beside, near[near.indexOf(beside) + 1], mainBox.x1);
  return wouldBreakSentence ? score > -Infinity : score >= separate.threshold;
}

/** Anchors a narrow stack to the line beside it, and a wide one to the start or end of the main stack. */
function asideOf({ lines }: Stack, main: Stack, beside: Line): Aside {
  const isBefore = lines[0].x0 < beside.x0;
  const isNote = widthOf(union(lines)) < NOTE_WIDTH * widthOf(union(main.lines));
  return { lines, anchor: isNote ? beside : (main.lines.at(isBefore ? 0 : -1) as Line), isBefore };
}

/** The asides among the lines of a column. No anchor is in an aside itself. */
export function findAsides(page: DrawnPage, column: readonly Line[], marginLines: ReadonlySet<Line>): Aside[] {
  const lines = inOrder(column, byBaseline);
  const pairs = neighboursOf(lines);
  if (pairs.length === 0) return [];
  const stacks = new Map<Line, Stack>();
  for (const stacked of stacksOf(lines)) {
    const stack = { lines: stacked, length: stacked.reduce((sum, line) => sum + widthOf(line), 0) };
    for (const line of stacked) stacks.set(line, stack);
  }
  const judged = new Map<Stack, Set<Stack>>();
  for (const pair of pairs) {
    const [left, right] = pair.map((line) => stacks.get(line) as Stack);
    const [leftIsMargin, rightIsMargin] = pair.map((line) => marginLines.has(line));
    const hasMargin = leftIsMargin !== rightIsMargin;
    const [lesser, main] = (hasMargin ? leftIsMargin : left.length < right.length) ? [left, right] : [right, left];
    if (lesser === main || lesser.aside || main.aside || judged.get(lesser)?.has(main)) continue;
    judged.set(lesser, (judged.get(lesser) ?? new Set()).add(main));
    const beside = pair[main === left ? 0 : 1];
    if (hasMargin || standsApart(page, lesser, main, beside)) lesser.aside = asideOf(lesser, main, beside);
  }
  const asides = [...new Set(stacks.values())].flatMap(({ aside }) => aside ?? []);
  for (const aside of asides) {
    for (let host = stacks.get(aside.anchor)?.aside; host; host = stacks.get(aside.anchor)?.aside) {
      aside.anchor = host.anchor;
      aside.isBefore = host.isBefore;
    }
  }
  return asides.sort((a, b) => (overlapY(a.lines[0], b.lines[0]) > 0 ? a.lines[0].x0 - b.lines[0].x0 : 0));
}
