// Brackets, large operators, arrows and radical signs that are drawn as paths, as PowerPoint, Word for Mac and browsers draw those that they stretch.
import type { BoxGrid } from '../../model/box-grid.js';
import {
  type Box,
  boxOf,
  grown,
  heightOf,
  holdsMiddleOf,
  middleY,
  overlapX,
  overlapY,
  widthOf,
} from '../../model/geometry.js';
import { signOf } from '../../text/math-signs.js';
import type { Atom } from './atom.js';
import { drawnSign, isMathLike } from './drawn-signs.js';
import type { Field } from './field.js';

// Distances are in font sizes.
const SHORTEST = 0.55;
const WIDEST = 0.9;
const NARROWEST = 0.1;
const SHORTEST_OPERATOR = 1.2;
const WIDEST_OPERATOR = 1.8;
const REACH = 0.8;
/** The room that a glyph would have on each side. */
const BEARING = 0.08;
const THICKEST_ARROW = 0.32;
const THICKEST_BAR = 0.1;
/** A polygon with more points is taken to be curved. */
const MOST_CORNERS = 12;
const MOST_RADICAL_POINTS = 40;

function boundsOf(points: number[]): Box {
  const box = { x0: points[0], y0: points[1], x1: points[0], y1: points[1] };
  for (let i = 2; i < points.length; i += 2) {
    box.x0 = Math.min(box.x0, points[i]);
    box.y0 = Math.min(box.y0, points[i + 1]);
    box.x1 = Math.max(box.x1, points[i]);
    box.y1 = Math.max(box.y1, points[i + 1]);
  }
  return box;
}

/** Where a polygon's edges cross a line, as shares of its box. The line is horizontal, or vertical for `axis` 1. */
function crossings(points: number[], box: Box, share: number, axis: 0 | 1): { least: number; most: number } {
  const [start, length, from, height] = axis
    ? [box.y0, heightOf(box), box.x0, widthOf(box)]
    : [box.x0, widthOf(box), box.y0, heightOf(box)];
  const level = from + share * height;
  const found: number[] = [];
  for (let i = 0; i < points.length; i += 2) {
    const next = (i + 2) % points.length;
    const [u0, v0, u1, v1] = [points[i + axis], points[i + 1 - axis], points[next + axis], points[next + 1 - axis]];
    if (v0 < level !== v1 < level) found.push((u0 + ((u1 - u0) * (level - v0)) / (v1 - v0) - start) / length);
  }
  return { least: Math.min(...found), most: Math.max(...found) };
}

/** Which bracket a tall polygon is, by how far it bulges at its end, a quarter of the way down, and in its middle. */
function bracketOf(points: number[], box: Box): string | undefined {
  if (points.length === 6)
    return Math.abs(points[0] - points[4]) > 0.1 * widthOf(box) ? undefined : points[2] < points[0] ? '⟨' : '⟩';
  const [top, quarter, middle, bottom] = [0.01, 0.25, 0.5, 0.99].map((share) => crossings(points, box, share, 0));
  const opens = middle.least < 1 - middle.most;
  const depth = ({ least, most }: typeof top): number => (opens ? least : 1 - most);
  if (depth(middle) > 0.2 || quarter.most - quarter.least > 0.65 || Math.abs(depth(top) - depth(bottom)) > 0.2)
    return undefined;
  if (depth(top) < 0.15) return top.most - top.least > 0.7 ? '[]'[opens ? 0 : 1] : undefined;
  // A brace leaves its cusp faster than it goes on from there.
  const nearMiddle = depth(crossings(points, box, 0.38, 0));
  const isBrace = depth(quarter) > 0.15 && nearMiddle - depth(middle) > 2 * (depth(quarter) - nearMiddle);
  return (isBrace ? '{}' : depth(quarter) > 0.38 ? '⟨⟩' : '()')[opens ? 0 : 1];
}

/** Which large operator a polygon is, by where it stands at its top, in its middle and at its bottom. */
function operatorOf(points: number[], box: Box): string | undefined {
  const [top, quarter, middle, bottom] = [0.01, 0.25, 0.47, 0.99].map((share) => crossings(points, box, share, 0));
  const isWide = ({ least, most }: typeof top): boolean => most - least > 0.8;
  if (!isWide(top) || !isWide(bottom)) {
    const isSlender = heightOf(box) > 2.2 * widthOf(box) && middle.least > 0.3 && middle.most < 0.7;
    return isSlender && points.length > 2 * MOST_CORNERS && top.least > 0.5 && bottom.most < 0.5 ? '∫' : undefined;
  }
  if (middle.least > 0.35 && middle.most < 0.75 && quarter.least < middle.least - 0.1) return '∑';
  return middle.least < 0.25 && middle.most > 0.75 && crossings(points, box, 0.5, 1).most < 0.15 ? '∏' : undefined;
}

function isArrow(points: number[], box: Box): boolean {
  const spread = (x: number): number => crossings(points, box, x, 1).most - crossings(points, box, x, 1).least;
  const head = 1 - (0.6 * heightOf(box)) / widthOf(box);
  return spread(0.15) < 0.4 && Math.max(spread(head), spread((head + 1) / 2)) > 0.55;
}

/** The narrow path that a piece is the middle of, or else the piece. */
function wholeOf(piece: Box, strokes: BoxGrid<Box>[], size: number): Box {
  const isWhole = (path: Box): boolean =>
    heightOf(path) > heightOf(piece) &&
    widthOf(path) < WIDEST * size &&
    Math.abs(middleY(path) - middleY(piece)) < BEARING * size;
  return boxOf(strokes.flatMap((grid) => grid.touching(piece)).find(isWhole) ?? piece);
}

/** `strokes` are the page's rules and paths, among which each outline has its own. */
export function addDrawnBrackets(field: Field, outlines: readonly number[][], strokes: BoxGrid<Box>[]): void {
  for (const points of outlines) {
    if (points.length < 6) continue;
    let box = boundsOf(points);
    const near = field
      .within(grown(box, 2 * field.bodySize))
      .filter((atom) => atom.glyphs.length > 0 && atom.kind !== 'foreign');
    const size = near.reduce((most, atom) => Math.max(most, atom.size), 0);
    const beside = near.find((atom) => overlapX(atom, box) > -REACH * size);
    if (!beside || !near.some(isMathLike)) continue;
    // Some programs draw their text as paths too.
    const isText = (atom: Atom): boolean =>
      holdsMiddleOf(atom, box) && overlapX(atom, box) > 0.7 * widthOf(box) && heightOf(atom) > 0.6 * heightOf(box);
    if (field.within(grown(box, 8 * size)).some(isText)) continue;
    const [width, height] = [widthOf(box) / size, heightOf(box) / size];
    const bracket =
      height > Math.max(SHORTEST, 1.8 * width) && width > NARROWEST && width < WIDEST
        ? bracketOf(points, box)
        : undefined;
    const operator = height > SHORTEST_OPERATOR && width < WIDEST_OPERATOR ? operatorOf(points, box) : undefined;
    const text = operator ?? bracket;
    const isVector = height < THICKEST_ARROW && width > 1.5 * height && isArrow(points, box);
    if (!text && !isVector) continue;
    // A tall brace is one path of several pieces, of which this is the middle one.
    if (text === '{' || text === '}') box = wholeOf(box, strokes, size);
    const own = strokes
      .flatMap((grid) => grid.touching(box))
      .filter(
        (stroke) =>
          stroke.y0 > box.y0 - 1 &&
          stroke.y1 < box.y1 + 1 &&
          overlapX(stroke, box) > 0.3 * Math.min(widthOf(stroke), widthOf(box)),
      );
    const place = { ...box, x0: box.x0 - BEARING * size, x1: box.x1 + BEARING * size };
    const sign = text
      ? ({ kind: 'sign', role: signOf(text)?.role, text } as const)
      : ({ kind: 'accent', role: 'ordinary', text: '\u20d7' } as const);
    field.replace(
      [],
      drawnSign(beside, text ? place : box, own, {
        ...sign,
        size: Math.min(size, Math.max(heightOf(box), isVector ? size : 0)),
        isBroken: false,
      }),
    );
  }
}

/** The bars of radical signs that are drawn in one piece with them, where no rule stands for the bar. */
export function barsOfDrawnRadicals(outlines: readonly number[][], rules: readonly Box[], size: number): Box[] {
  const bars: Box[] = [];
  for (const points of outlines) {
    const box = boundsOf(points);
    if (heightOf(box) < SHORTEST * size || widthOf(box) < SHORTEST * size || points.length > 2 * MOST_RADICAL_POINTS)
      continue;
    const thickness = THICKEST_BAR * size;
    const x0 = Math.min(...points.filter((_, i) => i % 2 === 0 && points[i + 1] < box.y0 + thickness));
    const lowest = points[points.findIndex((y, i) => i % 2 === 1 && y === box.y1) - 1];
    const isFlat = crossings(points, box, 0.98, 1).most * heightOf(box) < thickness;
    const bar = { x0, y0: box.y0, x1: box.x1, y1: box.y0 + thickness / 2 };
    const isSame = (rule: Box): boolean =>
      overlapX(rule, bar) > widthOf(bar) / 2 && Math.abs(rule.y0 - bar.y0) < thickness;
    const isRadical = isFlat && lowest >= box.x0 && lowest < x0 - thickness && x0 - box.x0 < WIDEST * size;
    if (isRadical && !rules.some((rule) => isSame(rule) && overlapY(rule, bar) >= 0) && !bars.some(isSame))
      bars.push(bar);
  }
  return bars;
}
