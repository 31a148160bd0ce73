// Groups lines that are set one under another in one size and alignment: a paragraph, a label, a text box.
import { middleX, overlapX } from '../../model/geometry.js';
import type { Line } from '../../model/page.js';

// In font sizes.
const LEAST_PITCH = 0.7;
const WIDEST_PITCH = 2;
const DEEPEST_INDENT = 3;
const ALIGNED = 0.3;
const SIZE_RATIO = 1.15;
/** How many lines before each, from the top, are searched for the one over it. */
const REACH = 24;

function isStackedOn(above: Line, below: Line): boolean {
  const size = Math.min(above.size, below.size);
  const pitch = (below.baseline - above.baseline) / size;
  if (pitch < LEAST_PITCH || pitch > WIDEST_PITCH || Math.max(above.size, below.size) > SIZE_RATIO * size) return false;
  if (above.turn !== 0 || below.turn !== 0 || overlapX(above, below) <= 0) return false;
  const offset = Math.min(Math.abs(above.x1 - below.x1), Math.abs(middleX(above) - middleX(below)));
  return Math.abs(above.x0 - below.x0) < DEEPEST_INDENT * size || offset < ALIGNED * size;
}

/** The stacks, each from the top. A turned line is a stack of its own. */
export function stacksOf(lines: readonly Line[]): Line[][] {
  const sorted = lines.toSorted((a, b) => a.baseline - b.baseline);
  const stacks: Line[][] = [];
  const stackAt: Line[][] = [];
  sorted.forEach((line, k) => {
    let above = k - 1;
    const goesOn = (): boolean => stackAt[above].at(-1) === sorted[above] && isStackedOn(sorted[above], line);
    while (above >= 0 && k - above <= REACH && !goesOn()) above--;
    if (above < 0 || k - above > REACH) stacks.push([]);
    stackAt[k] = above < 0 || k - above > REACH ? stacks[stacks.length - 1] : stackAt[above];
    stackAt[k].push(line);
  });
  return stacks;
}
