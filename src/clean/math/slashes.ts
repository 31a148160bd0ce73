// The slashes that an equation editor draws as a line: between two operands, or in a bevelled fraction.
import type { BoxGrid } from '../../model/box-grid.js';
import { type Box, grown, heightOf, middleX, middleY, overlapX, widthOf } from '../../model/geometry.js';
import { type Atom, construct, isTall, largestSize, printedText, SCRIPT_SIZE } from './atom.js';
import { drawnSign, isMathLike } from './drawn-signs.js';
import { type Field, isTextWord } from './field.js';
import { latexOfLines } from './latex.js';
import { linesOf } from './rows.js';

// Distances are in font sizes.
const SHORTEST = 0.45;
const TALLEST = 4;
/** From a slash to its operands, and between the symbols of a bevelled fraction's part. */
const CLOSE = 0.35;
const LONGEST_PART = 8;
/** A slash's width for its height: one between operands is steeper than this, and that of a fraction less steep. */
const STEEP = 0.5;
const FLATTEST = 1.1;
/** In points: a path that ends this near to a line's foot is joined to it, as in a radical sign. */
const JOINT = 0.5;

/** The numerator (`side` -1) or denominator of a bevelled fraction: a chain of atoms in its half of the slash's height. */
function bevelledPart(field: Field, slash: Box, side: -1 | 1): Atom[] {
  const middle = middleX(slash);
  const far = middle + side * LONGEST_PART * field.bodySize;
  const start = (atom: Atom): number => (side < 0 ? middle - atom.reach : atom.x0 - middle);
  const inHalf = field
    .within({ x0: Math.min(middle, far), x1: Math.max(middle, far), y0: slash.y0, y1: slash.y1 })
    .filter((atom) => side * (atom.axis - middleY(slash)) > 0.1 * atom.size && !isTall(atom))
    .sort((a, b) => start(a) - start(b));
  const part: Atom[] = [];
  let edge = 0;
  for (const atom of inHalf) {
    if (start(atom) - edge > CLOSE * atom.size || atom.size > SCRIPT_SIZE * heightOf(slash)) break;
    part.push(atom);
    edge = Math.max(edge, start(atom) + widthOf(atom));
  }
  return part;
}

function readBevelledFraction(field: Field, slash: Box): void {
  const [over, under] = [bevelledPart(field, slash, -1), bevelledPart(field, slash, 1)];
  const parts = [...over, ...under];
  if (over.length === 0 || under.length === 0 || parts.some(isTextWord)) return;
  const [top, bottom] = [linesOf(over), linesOf(under)];
  const fraction = construct(
    parts,
    {
      latex: `\\frac{${latexOfLines(top)}}{${latexOfLines(bottom)}}`,
      text: `${printedText(top.flat())}/${printedText(bottom.flat())}`,
      axis: middleY(slash),
      size: largestSize(parts),
      isCentred: true,
      holdsMath: true,
    },
    [slash],
  );
  field.replace(parts, fraction);
}

function readSlash(field: Field, slash: Box): void {
  const near = field
    .within({ ...grown(slash, 2 * field.bodySize), y0: slash.y0, y1: slash.y1 })
    .filter((atom) => overlapX(atom, slash) > -CLOSE * atom.size && !isTextWord(atom));
  const before = near.find((atom) => atom.middle < middleX(slash));
  if (!before || !near.some((atom) => atom.middle > middleX(slash))) return;
  const size = Math.min(largestSize(near) / SCRIPT_SIZE, heightOf(slash));
  field.replace(
    [],
    drawnSign(before, slash, [slash], { kind: 'sign', role: 'ordinary', text: '/', size, isBroken: false }),
  );
}

export function addDrawnSlashes(field: Field, outlines: readonly number[][], paths: BoxGrid<Box>): void {
  const size = field.bodySize;
  for (const points of outlines.filter(({ length }) => length === 4)) {
    const [xa, ya, xb, yb] = points;
    const line = { x0: Math.min(xa, xb), y0: Math.min(ya, yb), x1: Math.max(xa, xb), y1: Math.max(ya, yb) };
    const slope = widthOf(line) / heightOf(line);
    const isRising = (xb - xa) * (yb - ya) < 0;
    if (!isRising || slope > FLATTEST || heightOf(line) < SHORTEST * size || heightOf(line) > TALLEST * size) continue;
    const [slash, ...joined] = paths
      .touching(grown({ ...line, x1: line.x0, y0: line.y1 }, JOINT))
      .filter((path) => widthOf(path) < widthOf(line) + size / 2);
    if (!slash || joined.length > 0 || !field.within(grown(slash, 3 * size)).some(isMathLike)) continue;
    if (slope < STEEP) readSlash(field, slash);
    else readBevelledFraction(field, slash);
  }
}
