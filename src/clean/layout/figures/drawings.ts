// Finds the boxes of a page's pictures, charts and diagrams.

import type { Table } from '../../../model/blocks.js';
import { WHITE } from '../../../model/colors.js';
import {
  areaOf,
  type Box,
  extend,
  grown,
  heightOf,
  holdsMiddleOf,
  overlapX,
  overlapY,
  sharedArea,
  union,
  widthOf,
} from '../../../model/geometry.js';
import { HeightIndex } from '../../../model/height-index.js';
import { countOf } from '../../../model/numbers.js';
import type { DrawnPage, Line, Shape } from '../../../model/page.js';
import { boxOfItem } from '../../../model/sources.js';
import { isAxis } from '../../tables/charts.js';
import { linksBetweenBars } from './bars.js';
import { type Cluster, clustersOf, MOST_RULES, PART_GAP, SMALLEST_SIDE, TILE_GAP } from './clusters.js';
import { isNumeric, isShort } from './labels.js';
import { ruledDiagrams } from './ruled-diagrams.js';

/** Share of the page above which a picture is its background. */
const BACKGROUND_SHARE = 0.7;
/** In font sizes. */
const TICK_REACH = 2;
/**
 * A drawing's axes and frame are at most this many times its size, and the outline of its chart this
 * many times its area.
 */
const FRAME_RATIO = 1.5;
const FRAME_AREA = 5;
const FEWEST_PARTS = 4;
/** Parts with no text on them, such as bars, curves and arrows. Without these, shapes are only panels behind text. */
const FEWEST_MARKS = 2;
const FEWEST_TICKS = 3;
const FEWEST_CROSSED_LINES = 3;
/** On a page with more pictures, no watermark is looked for among them. */
const MOST_PICTURES = 200;

export const isBackground = (page: DrawnPage, box: Box): boolean =>
  page.content.words.count > 0 && areaOf(box) > BACKGROUND_SHARE * page.width * page.height;

/** The numbers up the left side of a box, from the top. */
function ticksOf(box: Box, numbers: Line[]): Line[] {
  return numbers.filter(
    (line) =>
      line.x1 <= box.x0 && box.x0 - line.x1 < TICK_REACH * line.size && overlapY(line, box) > -TICK_REACH * line.size,
  );
}

/** Whether a shape is the shading behind one line of a listing or a note. */
const shadesLine = (page: DrawnPage, shape: Shape): boolean =>
  shape.kind === 'fill' && widthOf(shape) > page.width / 2 && heightOf(shape) < SMALLEST_SIDE;

/** Whether enough of a cluster's parts have no words on them. */
function hasMarks({ parts }: Cluster, lines: readonly Line[]): boolean {
  let marks = 0;
  return parts.some(
    (part) => !lines.some((line) => holdsMiddleOf(part, line) && !isNumeric(line)) && ++marks >= FEWEST_MARKS,
  );
}

/** The outline or background that a chart stands in, if that holds no sentences or tables; else the chart's own box. */
function framed(drawing: Box, frames: readonly Box[], sentences: readonly Line[], tables: readonly Table[]): Box {
  const around = frames.filter(
    (frame) =>
      sharedArea(grown(frame, TILE_GAP), drawing) >= areaOf(drawing) - 1 &&
      areaOf(frame) < FRAME_AREA * areaOf(drawing) &&
      !sentences.some((line) => holdsMiddleOf(frame, line)) &&
      !tables.some((table) => sharedArea(boxOfItem(table), frame) > 0),
  );
  return union([drawing, ...around]);
}

/** Whether a picture lies across both running text and part of another picture, as a watermark or stamp does. */
function liesAcross(picture: Box, pictures: readonly Box[], sentences: readonly Line[]): boolean {
  const overlaps = (other: Box): boolean =>
    other !== picture && Math.min(overlapX(picture, other), overlapY(picture, other)) > TILE_GAP;
  return countOf(sentences, (line) => holdsMiddleOf(picture, line)) >= FEWEST_CROSSED_LINES && pictures.some(overlaps);
}

/** The boxes of the page's pictures. Tiles that touch are one picture, but a watermark joins none. */
export function pictureBoxes(page: DrawnPage): Box[] {
  const { images, altTexts = [], lines = [] } = page.content;
  const pictures = [...images, ...altTexts].filter((box) => !isBackground(page, box));
  if (pictures.length < 2 || pictures.length > MOST_PICTURES) return clustersOf(pictures, TILE_GAP);
  const sentences = lines.filter((line) => !isShort(line));
  const across = pictures.filter((picture) => liesAcross(picture, pictures, sentences));
  const others = pictures.filter((picture) => !across.includes(picture));
  return [...clustersOf(across, TILE_GAP), ...clustersOf(others, TILE_GAP)];
}

/** Whether a line lies on a box, or the box in a line. */
const touchesLine = (box: Box, lines: HeightIndex<Line>): boolean =>
  lines.some(box, 0, (line) => holdsMiddleOf(box, line) || holdsMiddleOf(line, box));

/** Whether a shape may be part of a drawing, whatever text stands near it. */
const mayBeDrawn = (page: DrawnPage, shape: Shape): boolean =>
  shape.color !== WHITE &&
  !shadesLine(page, shape) &&
  !isBackground(page, shape) &&
  !page.content.tables.some((table) => holdsMiddleOf(boxOfItem(table), shape));

/** The boxes of the page's charts and diagrams, with their axes and frames. */
export function drawingBoxes(page: DrawnPage): Box[] {
  const { shapes, tables, rules, lines = [] } = page.content;
  if (shapes.length + rules.length === 0) return [];
  const numbers = lines.filter((line) => line.layer === 'body' && isNumeric(line)).sort((a, b) => a.y0 - b.y0);
  // Steps, bars in outline and error bars are nothing but rules, beside an axis of even numbers.
  const mayHaveAxis = numbers.length >= FEWEST_TICKS;
  const isSearched =
    rules.length <= MOST_RULES && (mayHaveAxis || (numbers.length > 0 && shapes.length >= FEWEST_PARTS));
  const outlines = isSearched ? clustersOf(rules, TILE_GAP) : [];
  const plots = outlines.filter((box) => isAxis(ticksOf(box, numbers).map((line) => line.text)));
  const diagrams = ruledDiagrams(page);
  const drawn = shapes.filter((shape) => mayBeDrawn(page, shape));
  if (drawn.length + plots.length === 0) return diagrams;
  const sentences = lines.filter((line) => !isShort(line));
  // A map has too many shapes to try every line.
  const sentencesByHeight = new HeightIndex(sentences);
  const parts = drawn.filter((shape) => !touchesLine(shape, sentencesByHeight));
  // The bars of one chart may stand far apart.
  const links = linksBetweenBars(parts);
  // A line chart may be a single path, but has numbers up its side.
  const drawings = clustersOf([...parts, ...links], PART_GAP).filter(
    (cluster) =>
      (cluster.parts.length >= FEWEST_PARTS && hasMarks(cluster, lines)) ||
      ticksOf(cluster, numbers).length >= FEWEST_TICKS,
  );
  if (drawings.length + plots.length === 0) return diagrams;
  for (const drawing of drawings) {
    const near = grown(drawing, PART_GAP);
    const widest = FRAME_RATIO * widthOf(near);
    const tallest = FRAME_RATIO * heightOf(near);
    // Its axes and frame.
    for (const rule of rules)
      if (holdsMiddleOf(near, rule) && widthOf(rule) < widest && heightOf(rule) < tallest) extend(drawing, rule);
  }
  const frames = [...outlines, ...shapes];
  const isChart = (box: Box): boolean => numbers.some((line) => holdsMiddleOf(grown(box, PART_GAP), line));
  const charts = [...drawings, ...plots].map((box) => (isChart(box) ? framed(box, frames, sentences, tables) : box));
  return [...clustersOf(charts, 0), ...diagrams];
}
