// Finds the boxes of a page's pictures, charts and diagrams.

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
import type { DrawnPage, Line, Shape } from '../../../model/page.js';
import { boxOfItem } from '../../../model/sources.js';
import { captionKind } from '../../../text/captions.js';
import { isAxis } from '../../tables/charts.js';
import { rankOf } from '../../tables/strokes.js';
import { linksBetweenBars } from './bars.js';
import { isNumeric, isShort } from './labels.js';

// In points.
const SMALLEST_SIDE = 24;
const TILE_GAP = 2;
const PART_GAP = 12;
/** Share of the page above which a picture is its background. */
const BACKGROUND_SHARE = 0.7;
/** In font sizes. */
const TICK_REACH = 2;
const CAPTION_REACH = 4;
/**
 * A drawing's axes and frame are at most this many times its size, and the outline of its chart this
 * many times its area.
 */
const FRAME_RATIO = 1.5;
const FRAME_AREA = 5;
const FEWEST_PARTS = 4;
/** Parts with no text on them, such as bars, curves and arrows. Without these, shapes are only panels behind text. */
const FEWEST_MARKS = 2;
const FEWEST_DIAGRAM_RULES = 10;
const FEWEST_TICKS = 3;
const MOST_CLUSTERS = 200;
const MOST_RULES = 5000;

interface Cluster extends Box {
  parts: Box[];
}

function merged(larger: Cluster, smaller: Cluster): Cluster {
  extend(larger, smaller);
  for (const part of smaller.parts) larger.parts.push(part);
  return larger;
}

/** Boxes that come within `gap` of one another, directly or through others. */
function clustersOf(boxes: readonly Box[], gap: number): Cluster[] {
  const clusters: Cluster[] = [];
  for (const box of boxes) {
    let cluster: Cluster = { x0: box.x0, y0: box.y0, x1: box.x1, y1: box.y1, parts: [box] };
    for (let k = clusters.length - 1; k >= 0; k--) {
      const other = clusters[k];
      if (overlapY(cluster, other) < -gap || overlapX(cluster, other) < -gap) continue;
      for (let later = k + 1; later < clusters.length; later++) clusters[later - 1] = clusters[later];
      clusters.pop();
      cluster = cluster.parts.length > other.parts.length ? merged(cluster, other) : merged(other, cluster);
      k = clusters.length;
    }
    if (clusters.length < MOST_CLUSTERS) clusters.push(cluster);
  }
  return clusters.filter((cluster) => Math.min(widthOf(cluster), heightOf(cluster)) >= SMALLEST_SIDE);
}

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

/** The outline or background that a chart stands in, if that holds no sentences; else the chart's own box. */
function framed(drawing: Box, frames: readonly Box[], sentences: readonly Line[]): Box {
  const around = frames.filter(
    (frame) =>
      sharedArea(grown(frame, TILE_GAP), drawing) >= areaOf(drawing) - 1 &&
      areaOf(frame) < FRAME_AREA * areaOf(drawing) &&
      !sentences.some((line) => holdsMiddleOf(frame, line)),
  );
  return union([drawing, ...around]);
}

/** The block diagrams: clusters of horizontal and vertical rules that stand just over a figure's caption. */
function captionedDiagrams({ content: { rules, lines = [] } }: DrawnPage): Box[] {
  if (rules.length < FEWEST_DIAGRAM_RULES || rules.length > MOST_RULES) return [];
  const captions = lines.filter((line) => captionKind(line.text) === 'figure');
  const isOver = (box: Box, line: Line): boolean =>
    overlapX(box, line) > 0 && line.y0 > box.y1 && line.y0 - box.y1 < CAPTION_REACH * line.size;
  return (captions.length ? clustersOf(rules, PART_GAP) : []).filter(
    (box) => box.parts.length >= FEWEST_DIAGRAM_RULES && captions.some((line) => isOver(box, line)),
  );
}

/** The boxes of the page's pictures. Tiles that touch are one picture. */
export function pictureBoxes(page: DrawnPage): Box[] {
  const { images, altTexts = [] } = page.content;
  if (images.length + altTexts.length === 0) return [];
  return clustersOf(
    [...images, ...altTexts].filter((box) => !isBackground(page, box)),
    TILE_GAP,
  );
}

/** Gives a search for the lines that may share some height with a box. A map has too many shapes to try every line. */
function linesByHeight(lines: readonly Line[]): (box: Box) => Line[] {
  const sorted = lines.toSorted((a, b) => a.y0 - b.y0);
  const reach = lines.reduce((most, line) => Math.max(most, heightOf(line)), 0) + 1;
  const rankAt = (y: number): number => rankOf(sorted, y, (line) => line.y0);
  return (box) => sorted.slice(rankAt(box.y0 - reach), rankAt(box.y1 + 1));
}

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
  const diagrams = captionedDiagrams(page);
  const drawn = shapes.filter((shape) => mayBeDrawn(page, shape));
  if (drawn.length + plots.length === 0) return diagrams;
  const sentences = lines.filter((line) => !isShort(line));
  const sentencesBeside = linesByHeight(sentences);
  const parts = drawn.filter(
    (shape) => !sentencesBeside(shape).some((line) => holdsMiddleOf(shape, line) || holdsMiddleOf(line, shape)),
  );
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
    const isAxisOrFrame = (rule: Box): boolean =>
      holdsMiddleOf(near, rule) &&
      widthOf(rule) < FRAME_RATIO * widthOf(near) &&
      heightOf(rule) < FRAME_RATIO * heightOf(near);
    for (const rule of rules.filter(isAxisOrFrame)) extend(drawing, rule);
  }
  const frames = [...outlines, ...shapes].filter(
    (frame) => !tables.some((table) => sharedArea(boxOfItem(table), frame) > 0),
  );
  const isChart = (box: Box): boolean => numbers.some((line) => holdsMiddleOf(grown(box, PART_GAP), line));
  const charts = [...drawings, ...plots].map((box) => (isChart(box) ? framed(box, frames, sentences) : box));
  return [...clustersOf(charts, 0), ...diagrams];
}
