// Groups lines that are set one under another in one size and alignment: a paragraph, a label, a text box.

import { middleX, overlapX } from '../../model/geometry.js';
import { inOrder } from '../../model/numbers.js';
import type { Line } from '../../model/page.js';
import { byBaseline } from '../lines.js';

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
  const sorted = inOrder(lines, byBaseline);
  const stacks: Line[][] = [];
  const stackAt: Line[][] = [];
  for (let k = 0; k < sorted.length; k++) {
    let stack: Line[] | undefined;
    for (let above = k - 1; !stack && above >= 0 && k - above <= REACH; above--) {
      const open = stackAt[above];
      if (open[open.length - 1] === sorted[above] && isStackedOn(sorted[above], sorted[k])) stack = open;
    }
    if (!stack) {
      stack = [];
      stacks.push(stack);
    }
    stack.push(sorted[k]);
    stackAt.push(stack);
  }
  return stacks;
}
