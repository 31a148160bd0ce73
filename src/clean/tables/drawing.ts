// What a page draws that can part cells: its rules, and the visible edges of its shading.

import { BLACK } from '../../model/colors.js';
import { type Box, heightOf, middleY, overlapY, widthOf } from '../../model/geometry.js';
import { groupBy } from '../../model/numbers.js';
import type { DrawnPage, PageContent, Rule, Shape } from '../../model/page.js';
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
const NEARLY_WHITE = 0xfc;
const MOST_NEIGHBOURS = 200;
/** In font sizes. */
const HIGHLIGHT_HEIGHT = 1.6;
/** A side pane takes this share of the page's height, and reaches to within this share of its width from the edge. */
const PANE_HEIGHT = 0.6;
const PANE_MARGIN = 0.03;
/** Points from a box's side within which a rule is its frame. */
const FRAME = 6;

const isWhite = (color: number): boolean => Math.min(color >> 16, (color >> 8) & 0xff, color & 0xff) >= NEARLY_WHITE;

const covers = (outer: Box, inner: Box): boolean =>
  inner.x0 >= outer.x0 - HAIRLINE &&
  inner.x1 <= outer.x1 + HAIRLINE &&
  inner.y0 >= outer.y0 - HAIRLINE &&
  inner.y1 <= outer.y1 + HAIRLINE;

/**
 * Drops the fills that highlight text: a line high, starting at a word, with no padding of their
 * colour beside them.
 */
function withoutHighlights(fills: Shape[], words: Words): Shape[] {
  if (fills.length === 0) return fills;
  const lefts = new Set(fills.flatMap((fill) => [Math.floor(fill.x0), Math.ceil(fill.x0)]));
  const starts = groupBy(
    [...words.text.keys()].filter((i) => lefts.has(Math.round(words.x0[i]))),
    (i) => Math.round(words.x0[i]),
  );
  const ends = groupBy(fills, (fill) => Math.round(fill.x1));
  const near = <Item>(items: Map<number, Item[]>, x: number): Item[] =>
    [Math.floor(x), Math.ceil(x)].flatMap((key) => items.get(key)?.slice(0, MOST_NEIGHBOURS) ?? []);
  const hugs = (fill: Shape, i: number): boolean =>
    Math.abs(words.x0[i] - fill.x0) < HAIRLINE &&
    words.y1[i] > fill.y0 &&
    words.y0[i] < fill.y1 &&
    heightOf(fill) < HIGHLIGHT_HEIGHT * words.size[i];
  const isPadded = (fill: Shape): boolean =>
    near(ends, fill.x0).some((other) => other.color === fill.color && overlapY(other, fill) > HAIRLINE);
  return fills.filter((fill) => !near(starts, fill.x0).some((i) => hugs(fill, i)) || isPadded(fill));
}

/** The filled rectangles that can be seen against the paper and against each other, in drawing order. */
function shadingOf(shapes: readonly Shape[], words: Words): Shape[] {
  const fills: Shape[] = [];
  for (const shape of shapes) {
    if (shape.kind !== 'fill' || isWhite(shape.color)) continue;
    const under = fills.slice(-RECENT_FILLS).findLast((fill) => covers(fill, shape));
    if (under?.color !== shape.color) fills.push(shape);
  }
  return withoutHighlights(fills, words);
}

interface FillEdge extends Stroke {
  /** Whether the fill lies after the side, rather than before it. */
  opens: boolean;
}

/** The outline of the union of same-coloured rectangles, along one axis. */
function outlineOf(sides: FillEdge[]): Stroke[] {
  const edges: Stroke[] = [];
  for (const group of collinear(sides, HAIRLINE)) {
    const events = group.flatMap(({ from, to, opens }) => [
      { position: from, opens, step: 1 },
      { position: to, opens, step: -1 },
    ]);
    const depth = [0, 0];
    let from = 0;
    for (const { position, opens, step } of events.sort((a, b) => a.position - b.position)) {
      if (depth[0] > 0 !== depth[1] > 0 && position - from > HAIRLINE)
        edges.push({ at: group[0].at, from, to: position });
      depth[Number(opens)] += step;
      from = position;
    }
  }
  return edges;
}

/** Where the colour of the background changes. */
function shadedStrokes(fills: readonly Shape[]): Strokes {
  const colours = [...groupBy(fills, (fill) => fill.color).values()];
  const edges = (sidesOf: (fill: Box) => FillEdge[]): Stroke[] =>
    joinPieces(colours.flatMap((same) => outlineOf(same.flatMap(sidesOf))));
  return {
    horizontal: edges(({ x0, y0, x1, y1 }) => [
      { at: y0, from: x0, to: x1, opens: true },
      { at: y1, from: x0, to: x1, opens: false },
    ]),
    vertical: edges(({ x0, y0, x1, y1 }) => [
      { at: x0, from: y0, to: y1, opens: true },
      { at: x1, from: y0, to: y1, opens: false },
    ]),
  };
}

/**
 * The short vertical rules that only widen a fill of their colour: the padding of a shaded cell, or a
 * narrow spacer.
 */
function paddingAmong(rules: readonly Rule[], shapes: readonly Shape[]): Set<Rule> {
  const fills = shapes.filter(({ kind, color }) => kind === 'fill' && color !== BLACK);
  const colours = new Set<number | undefined>(fills.map((fill) => fill.color));
  if (!rules.some((rule) => colours.has(rule.color))) return new Set();
  const keyOf = (color: number | undefined, x: number, y: number): string =>
    `${color} ${Math.round(x)} ${Math.floor(y / LONGEST_PADDING)}`;
  const sides = groupBy(
    fills.flatMap((fill) => [fill.x0, fill.x1].map((x) => ({ fill, x }))),
    ({ fill, x }) => keyOf(fill.color, x, middleY(fill)),
  );
  const isPadding = (rule: Rule): boolean =>
    colours.has(rule.color) &&
    heightOf(rule) > widthOf(rule) &&
    heightOf(rule) < LONGEST_PADDING &&
    [rule.x0, rule.x1].some((x) =>
      [rule.y0, rule.y1].some((y) =>
        sides
          .get(keyOf(rule.color, x, y))
          ?.some(
            ({ fill }) =>
              overlapY(fill, rule) > HAIRLINE &&
              (widthOf(rule) > THICK || heightOf(rule) < heightOf(fill) + 2 * HAIRLINE),
          ),
      ),
    );
  return new Set(rules.filter(isPadding));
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
  const padding = paddingAmong(rules, shapes);
  const ruled = ruledStrokes(padding.size ? rules.filter((rule) => !padding.has(rule)) : rules);
  const padded = [...padding].map((rule): Shape => ({ ...rule, kind: 'fill', color: rule.color ?? BLACK }));
  const isSidePane = (fill: Box): boolean =>
    heightOf(fill) > PANE_HEIGHT * page.height &&
    (fill.x0 < PANE_MARGIN * page.width || fill.x1 > (1 - PANE_MARGIN) * page.width);
  const fills = shadingOf([...shapes, ...padded], page.content.words).filter(
    (fill) => widthOf(fill) > HAIRLINE && heightOf(fill) > HAIRLINE && !isSidePane(fill),
  );
  if (fills.length === 0) return { horizontal: ruled.horizontal, vertical: ruled.vertical, ruled, fills };
  const shaded = shadedStrokes(fills);
  return {
    horizontal: joinPieces([...ruled.horizontal, ...shaded.horizontal]),
    vertical: joinPieces([...ruled.vertical, ...shaded.vertical]),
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
