// Tick boxes that are drawn, not typed: a small square outline beside a label, perhaps with a cross or tick in it.

import { isNearlyWhite } from '../../../model/colors.js';
import {
  areaOf,
  type Box,
  grown,
  heightOf,
  middleY,
  overlapX,
  overlapY,
  sharedArea,
  widthOf,
} from '../../../model/geometry.js';
import type { PageContent, Shape } from '../../../model/page.js';
import type { RoundShape } from './drawing.js';
import { type DrawnWord, type PageGrids, type PlacedWord, staysIn } from './drawn-words.js';
import { findRoundBoxes } from './round-boxes.js';

const CROSSED = '☒';
const EMPTY = '☐';
// In points.
const LEAST_SIDE = 5;
const MOST_SIDE = 22;
/** How far the ends of two sides may be from meeting. */
const CORNER_SLACK = 1.3;
/** The share by which a box's width and height may differ. */
const MOST_SKEW = 0.25;
// In font sizes of the label.
const LEAST_RELATIVE_SIDE = 0.55;
const MOST_RELATIVE_SIDE = 2.2;
const MOST_LABEL_GAP = 2;
/** Share of a box's side that a drawn mark takes, each way. */
const LEAST_MARK = 0.35;
/** How far, in sides of its box, a tick may stick out. */
const MARK_OVERHANG = 0.6;
/** Of 255. A colour that is further from white is ink. */
const PAPER_TOLERANCE = 31;
/** In sides of a box. One that is filled with a colour, or this near to such a box, is a key in a chart's legend. */
const LEGEND_REACH = 1.5;
/** More short rules than this are a drawing. */
const MAX_SHORT_RULES = 4000;
const TYPED_MARK = /^[xX×✓✔✗✘✕✖√☑☒■●]$/;
const LABEL = /[\p{L}\p{N}]/u;

/** A square outline, with the rules or shapes that draw it. */
interface Outline extends Box {
  parts: Box[];
  /** Where its form alone tells. */
  isTicked?: boolean;
}

const isSquare = (box: Box): boolean => {
  const [width, height] = [widthOf(box), heightOf(box)];
  return (
    Math.min(width, height) >= LEAST_SIDE &&
    Math.max(width, height) <= MOST_SIDE &&
    Math.abs(width - height) <= MOST_SKEW * width
  );
};

/** The square that has this rule for its top, if four rules make one and no other rule meets it as in a grid. */
function outlineBelow(top: Box, grids: PageGrids): Outline | undefined {
  const side = widthOf(top);
  const below = { x0: top.x0, x1: top.x1, y0: top.y1 + side / 2, y1: top.y0 + side * (1 + MOST_SKEW) + CORNER_SLACK };
  const isLikeTop = (rule: Box): boolean =>
    Math.abs(rule.x0 - top.x0) < CORNER_SLACK && Math.abs(rule.x1 - top.x1) < CORNER_SLACK;
  const bottom = grids.rules.touching(below).find((rule) => isLikeTop(rule) && heightOf(rule) < side / 2);
  if (!bottom) return undefined;
  const box = { x0: top.x0, y0: top.y0, x1: top.x1, y1: bottom.y1 };
  const around = grown(box, 2 * CORNER_SLACK);
  const touching = grids.rules.touching(grown(box, CORNER_SLACK / 2));
  const parts = touching.filter((rule) => staysIn(rule, around));
  const hasSide = (x: number): boolean =>
    parts.some(
      (rule) => Math.abs((rule.x0 + rule.x1) / 2 - x) < 1.5 * CORNER_SLACK && overlapY(rule, box) > 0.6 * heightOf(box),
    );
  // A long rule may pass by, as the border of the cell that holds the box does.
  const isInGrid = touching.some(
    (rule) => !parts.includes(rule) && Math.max(widthOf(rule), heightOf(rule)) < 2 * MOST_SIDE,
  );
  return isSquare(box) && hasSide(box.x0) && hasSide(box.x1) && !isInGrid ? { ...box, parts } : undefined;
}

/** A frame that is filled, not stroked, comes as one square inside another. */
function framesOf(squares: Shape[]): Outline[] {
  return squares.flatMap((outer, k) => {
    const inner = squares[k + 1];
    const border = inner ? (widthOf(outer) - widthOf(inner)) / 2 : 0;
    const isFrame =
      border > 0 &&
      border < 0.2 * widthOf(outer) &&
      staysIn(inner, outer) &&
      !isNearlyWhite(outer.color, PAPER_TOLERANCE);
    const isHollow =
      isFrame &&
      outer.kind === 'fill' &&
      inner.kind === 'fill' &&
      (inner.color === outer.color || isNearlyWhite(inner.color, PAPER_TOLERANCE));
    return isHollow ? [{ ...outer, parts: [outer, inner] }] : [];
  });
}

/** The word that follows the box in its line, or else the one before it. */
function labelOf(box: Box, grids: PageGrids): PlacedWord | undefined {
  const reach = (MOST_LABEL_GAP * heightOf(box)) / LEAST_RELATIVE_SIDE;
  const row = grids.words
    .touching({ x0: box.x0 - reach, x1: box.x1 + reach, y0: box.y0, y1: box.y1 })
    .filter((word) => {
      const side = heightOf(box) / word.size;
      const gap = -overlapX(word, box) / word.size;
      const isInLine = Math.abs(middleY(word) - middleY(box)) < 0.6 * word.size;
      return isInLine && gap > -0.2 && gap < MOST_LABEL_GAP && side > LEAST_RELATIVE_SIDE && side < MOST_RELATIVE_SIDE;
    });
  if (!row.some((word) => LABEL.test(word.text))) return undefined;
  row.sort((a, b) => a.x0 - b.x0);
  return row.find((word) => word.x0 > box.x0) ?? row.at(-1);
}

/** Gives the page's tick boxes as words, and takes their lines out of its rules and shapes. */
export function readTickBoxes(content: PageContent, grids: PageGrids, round: readonly RoundShape[]): DrawnWord[] {
  const tops = content.rules.filter(
    (rule) =>
      widthOf(rule) >= LEAST_SIDE - CORNER_SLACK && widthOf(rule) <= MOST_SIDE && heightOf(rule) < widthOf(rule) / 2,
  );
  const small = content.shapes.filter((shape) => Math.max(widthOf(shape), heightOf(shape)) < 2 * MOST_SIDE);
  if (tops.length + small.length > MAX_SHORT_RULES) return [];
  const outlines = tops.flatMap((top) => outlineBelow(top, grids) ?? []).concat(framesOf(small.filter(isSquare)));
  for (const { shape, isTicked } of findRoundBoxes(round, grids)) outlines.push({ ...shape, parts: [shape], isTicked });
  if (outlines.length === 0) return [];
  const frameParts = new Set(outlines.flatMap((outline) => outline.parts));
  const used = new Set<Box>();
  const boxes: DrawnWord[] = [];
  for (const box of outlines) {
    if (box.parts.some((part) => used.has(part))) continue;
    const side = widthOf(box);
    const label = labelOf(box, grids);
    const typed = grids.words
      .touching(box)
      .filter((word) => sharedArea(word, box) > 0.3 * Math.min(areaOf(word), areaOf(box)));
    if (!label || typed.length > 1 || typed.some((word) => !TYPED_MARK.test(word.text) && word.text !== EMPTY))
      continue;
    const inside = grids.shapes
      .within(box)
      .filter((shape) => staysIn(shape, grown(box, MARK_OVERHANG * side)) && !box.parts.includes(shape));
    const marks = inside.filter(
      (shape) =>
        !isNearlyWhite(shape.color, PAPER_TOLERANCE) && Math.min(widthOf(shape), heightOf(shape)) > LEAST_MARK * side,
    );
    const isKey = (shape: Shape): boolean =>
      shape.kind === 'fill' &&
      !isNearlyWhite(shape.color, PAPER_TOLERANCE) &&
      Math.abs(widthOf(shape) - side) < 2 * CORNER_SLACK &&
      isSquare(shape) &&
      !frameParts.has(shape);
    if (grids.shapes.touching(grown(box, LEGEND_REACH * side)).some(isKey)) continue;
    for (const part of [...box.parts, ...inside]) used.add(part);
    const isCrossed = (box.isTicked ?? marks.length > 0) || typed.some((word) => word.text !== EMPTY);
    // A form field's own box says more than the frame that is printed under it.
    const text = typed[0]?.text === '☑' ? '☑' : isCrossed ? CROSSED : EMPTY;
    boxes.push({ text, x0: box.x0, x1: box.x1, beside: label, replaces: typed[0]?.index });
  }
  content.rules = content.rules.filter((rule) => !used.has(rule));
  content.shapes = content.shapes.filter((shape) => !used.has(shape));
  return boxes;
}
