// What a page draws that can part cells: its rules, and the visible edges of its shading.

import { BLACK, isNearlyWhite } from '../../model/colors.js';
import { type Box, heightOf, middleY, overlapY, widthOf } from '../../model/geometry.js';
import { groupBy } from '../../model/numbers.js';
import { type DrawnPage, makeShape, type PageContent, type Rule, type Shape } from '../../model/page.js';
import type { Words } from '../../model/words.js';
import { collinear, coverage, joinPieces, ruledStrokes, type Stroke, type Strokes, strokesBetween } from './strokes.js';

/** Points within which fills of one colour show no seam. */
const HAIRLINE = 0.3;
/** Shading is drawn cell first and then line by line, so a fill's container is among the few before it. */
const RECENT_FILLS = 12;
/**
 * In points: the longest vertical rule that may be a cell's padding, and the width from which it may
 * outgrow its fill.
 */
const LONGEST_PADDING = 80;
const THICK = 1.6;
/** More bands of that height than a page has. */
const MOST_BANDS = 1024;
/** Of 255. A fill this near to white is no shading. */
const WHITE_TOLERANCE = 3;
const MOST_NEIGHBOURS = 200;
/** In font sizes. */
const HIGHLIGHT_HEIGHT = 1.6;
/** A side pane takes this share of the page's height, and reaches to within this share of its width from the edge. */
const PANE_HEIGHT = 0.6;
const PANE_MARGIN = 0.03;
/** Points from a box's side within which a rule is its frame. */
const FRAME = 6;

const covers = (outer: Box, inner: Box): boolean =>
  inner.x0 >= outer.x0 - HAIRLINE &&
  inner.x1 <= outer.x1 + HAIRLINE &&
  inner.y0 >= outer.y0 - HAIRLINE &&
  inner.y1 <= outer.y1 + HAIRLINE;

/** The fills under both whole numbers that are nearest to one of their edges. */
function byEdge(fills: readonly Shape[], edgeOf: (fill: Shape) => number): Map<number, Shape[]> {
  const near = new Map<number, Shape[]>();
  for (const fill of fills) {
    for (let x = Math.floor(edgeOf(fill)); x < edgeOf(fill) + 1; x++) {
      const others = near.get(x);
      if (!others) near.set(x, [fill]);
      else if (others.length < MOST_NEIGHBOURS) others.push(fill);
    }
  }
  return near;
}

/**
 * Drops the fills that highlight text: a line high, starting at a word, with no padding of their
 * colour beside them.
 */
function withoutHighlights(fills: Shape[], words: Words): Shape[] {
  if (fills.length === 0) return fills;
  const starts = byEdge(fills, (fill) => fill.x0);
  const hugs = (fill: Shape, i: number): boolean =>
    words.y1[i] > fill.y0 &&
    words.y0[i] < fill.y1 &&
    Math.abs(words.x0[i] - fill.x0) < HAIRLINE &&
    heightOf(fill) < HIGHLIGHT_HEIGHT * words.size[i];
  const hugging = new Set<Shape>();
  for (let i = 0; i < words.count; i++) {
    const near = starts.get(Math.round(words.x0[i]));
    for (let k = 0; near && k < near.length; k++) if (hugs(near[k], i)) hugging.add(near[k]);
  }
  if (hugging.size === 0) return fills;
  const ends = groupBy(fills, (fill) => Math.round(fill.x1));
  const isPadded = (fill: Shape): boolean =>
    [Math.floor(fill.x0), Math.ceil(fill.x0)].some((x) =>
      ends
        .get(x)
        ?.slice(0, MOST_NEIGHBOURS)
        .some((other) => other.color === fill.color && overlapY(other, fill) > HAIRLINE),
    );
  return fills.filter((fill) => !hugging.has(fill) || isPadded(fill));
}

/** Those of the filled rectangles that can be seen against the paper and against each other, in drawing order. */
function shadingOf(shapes: readonly Shape[], words: Words): Shape[] {
  const fills: Shape[] = [];
  for (let i = 0; i < shapes.length; i++) {
    const shape = shapes[i];
    if (isNearlyWhite(shape.color, WHITE_TOLERANCE)) continue;
    const oldest = Math.max(0, fills.length - RECENT_FILLS);
    let under = fills.length - 1;
    while (under >= oldest && !covers(fills[under], shape)) under--;
    if (under < oldest || fills[under].color !== shape.color) fills.push(shape);
  }
  return withoutHighlights(fills, words);
}

interface FillEdge extends Stroke {
  /** Whether the fill lies after the side, rather than before it. */
  opens: boolean;
}

const byEnd = (a: Stroke, b: Stroke): number => a.to - b.to;

/** Adds the outline of the union of same-coloured rectangles, along one axis: where just one side is filled. */
function addOutline(sides: FillEdge[], edges: Stroke[]): void {
  for (const starting of collinear(sides, HAIRLINE)) {
    const ending = starting.length > 1 ? starting.toSorted(byEnd) : starting;
    const depth = [0, 0];
    for (let s = 0, e = 0, from = 0; e < ending.length; ) {
      const starts = s < starting.length && starting[s].from < ending[e].to;
      const side = starts ? starting[s++] : ending[e++];
      const to = starts ? side.from : side.to;
      if (depth[0] > 0 !== depth[1] > 0 && to - from > HAIRLINE) edges.push({ at: starting[0].at, from, to });
      depth[side.opens ? 1 : 0] += starts ? 1 : -1;
      from = to;
    }
  }
}

/** Where the colour of the background changes. */
function shadedStrokes(fills: readonly Shape[]): Strokes {
  const horizontal: Stroke[] = [];
  const vertical: Stroke[] = [];
  for (const same of groupBy(fills, (fill) => fill.color).values()) {
    const topsAndBottoms: FillEdge[] = [];
    const leftsAndRights: FillEdge[] = [];
    for (const { x0, y0, x1, y1 } of same) {
      topsAndBottoms.push({ at: y0, from: x0, to: x1, opens: true }, { at: y1, from: x0, to: x1, opens: false });
      leftsAndRights.push({ at: x0, from: y0, to: y1, opens: true }, { at: x1, from: y0, to: y1, opens: false });
    }
    addOutline(topsAndBottoms, horizontal);
    addOutline(leftsAndRights, vertical);
  }
  return { horizontal: joinPieces(horizontal), vertical: joinPieces(vertical) };
}

/**
 * The short vertical rules that only widen a fill of their colour: the padding of a shaded cell, or a
 * narrow spacer.
 */
function paddingAmong(rules: readonly Rule[], fills: readonly Shape[]): Rule[] {
  const colours = new Set<number | undefined>(fills.map((fill) => fill.color));
  colours.delete(BLACK);
  if (colours.size === 0) return [];
  const short = rules.filter(
    (rule) => colours.has(rule.color) && heightOf(rule) > widthOf(rule) && heightOf(rule) < LONGEST_PADDING,
  );
  if (short.length === 0) return short;
  const keyOf = (x: number, y: number): number => Math.round(x) * MOST_BANDS + Math.floor(y / LONGEST_PADDING);
  const sides = [
    groupBy(fills, (fill) => keyOf(fill.x0, middleY(fill))),
    groupBy(fills, (fill) => keyOf(fill.x1, middleY(fill))),
  ];
  return short.filter((rule) => {
    const isWidened = (fill: Shape): boolean =>
      fill.color === rule.color &&
      overlapY(fill, rule) > HAIRLINE &&
      (widthOf(rule) > THICK || heightOf(rule) < heightOf(fill) + 2 * HAIRLINE);
    const { x0, y0, x1, y1 } = rule;
    const corners = [keyOf(x0, y0), keyOf(x0, y1), keyOf(x1, y0), keyOf(x1, y1)];
    return sides.some((side) => corners.some((key) => side.get(key)?.some(isWidened)));
  });
}

/** Everything that can part cells on a page. */
export interface Drawing extends Strokes {
  /** The rules alone, without the edges of shading. */
  ruled: Strokes;
  fills: Shape[];
}

export function drawingOf(
  page: DrawnPage,
  { rules, shapes }: Pick<PageContent, 'rules' | 'shapes'> = page.content,
): Drawing {
  const filled = shapes.filter(({ kind }) => kind === 'fill');
  const padding = new Set(paddingAmong(rules, filled));
  const ruled = ruledStrokes(padding.size ? rules.filter((rule) => !padding.has(rule)) : rules);
  for (const rule of padding) filled.push(makeShape(rule, 'fill', rule.color ?? BLACK));
  const isSidePane = (fill: Box): boolean =>
    heightOf(fill) > PANE_HEIGHT * page.height &&
    (fill.x0 < PANE_MARGIN * page.width || fill.x1 > (1 - PANE_MARGIN) * page.width);
  const fills = shadingOf(filled, page.content.words).filter(
    (fill) => widthOf(fill) > HAIRLINE && heightOf(fill) > HAIRLINE && !isSidePane(fill),
  );
  if (fills.length === 0) return { horizontal: ruled.horizontal, vertical: ruled.vertical, ruled, fills };
  const shaded = shadedStrokes(fills);
  return {
    horizontal: joinPieces(ruled.horizontal.concat(shaded.horizontal)),
    vertical: joinPieces(ruled.vertical.concat(shaded.vertical)),
    ruled,
    fills,
  };
}

/** Whether rules, and not just shading, draw the cells in a box: a vertical one inside, and a horizontal one across. */
export const isRuledGrid = ({ ruled }: Drawing, { x0, y0, x1, y1 }: Box): boolean =>
  coverage(strokesBetween(ruled.vertical, x0 + FRAME, x1 - FRAME), y0, y1) > 0 &&
  strokesBetween(ruled.horizontal, y0 - FRAME, y1 + FRAME).some(
    ({ at }) => coverage(strokesBetween(ruled.horizontal, at - 1, at + 1), x0, x1) > 0.5,
  );
