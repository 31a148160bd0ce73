import { z } from 'zod';
import type { Figure, Run } from '../../model/blocks.js';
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
} from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import { countOf } from '../../model/numbers.js';
import type { DrawnPage, Line, Shape } from '../../model/page.js';
import { boxOfItem } from '../../model/sources.js';
import { isCaptionStart, isNoteStart } from '../../text/captions.js';
import { styleOf } from '../page-style.js';
import { appendAcross, runsOfLines } from '../runs.js';
import { isAxis } from '../tables/charts.js';

// In points.
const SMALLEST_SIDE = 24;
const TILE_GAP = 2;
const PART_GAP = 12;
/** Share of the page above which a picture is its background. */
const BACKGROUND_SHARE = 0.7;
/** In font sizes: a longer line is a sentence, not a label. */
const LONGEST_LABEL = 16;
const LABEL_REACH = 1.5;
const LABEL_ROUNDS = 3;
/** As a share of the body's size. */
const TINY = 0.78;
const FEWEST_PARTS = 4;
const FEWEST_TICKS = 3;
const NUMBERS = /^[-−+\d.,/%\s]+$/;
const MOST_CLUSTERS = 200;
const MOST_RULES = 5000;
const WHITE = 0xffffff;

interface Cluster extends Box {
  parts: number;
}

/** Boxes that come within `gap` of one another, directly or through others. */
function clustersOf(boxes: readonly Box[], gap: number): Cluster[] {
  const clusters: Cluster[] = [];
  for (const box of boxes) {
    const cluster = { x0: box.x0, y0: box.y0, x1: box.x1, y1: box.y1, parts: 1 };
    for (let k = clusters.length - 1; k >= 0; k--) {
      if (overlapX(cluster, clusters[k]) < -gap || overlapY(cluster, clusters[k]) < -gap) continue;
      extend(cluster, clusters[k]);
      cluster.parts += clusters.splice(k, 1)[0].parts;
      k = clusters.length;
    }
    if (clusters.length < MOST_CLUSTERS) clusters.push(cluster);
  }
  return clusters.filter((cluster) => Math.min(widthOf(cluster), heightOf(cluster)) >= SMALLEST_SIDE);
}

const isLabel = (line: Line): boolean =>
  Math.max(widthOf(line), heightOf(line)) < LONGEST_LABEL * line.size &&
  !isCaptionStart(line.text) &&
  !isNoteStart(line.text);

/** Numbers, or words that are turned or much smaller than any caption. */
const isScaleText = (line: Line, bodySize: number): boolean =>
  isLabel(line) &&
  (line.turn !== 0 || line.size < TINY * bodySize || (line.size < 1.05 * bodySize && NUMBERS.test(line.text)));

/** The lines that belong to the picture, or nothing if it is only the backdrop of running text. */
function labelsOf(page: DrawnPage, box: Box, bodySize: number): Line[] | undefined {
  const lines = (page.content.lines ?? []).filter((line) => line.layer === 'body');
  const inside = lines.filter((line) => holdsMiddleOf(box, line));
  const sentences = countOf(inside, (line) => !isLabel(line));
  if (sentences > 1 && sentences > inside.length / 5) return undefined;
  if (inside.some((line) => line.size > 1.4 * bodySize && line.text.length > 3) && inside.length < 8) return undefined;
  // Axis numbers and legends stand just outside the drawing, and just outside each other.
  const labels = inside.filter(isLabel);
  let outside = lines.filter((line) => !holdsMiddleOf(box, line) && isScaleText(line, bodySize));
  for (let round = 0; round < LABEL_ROUNDS && outside.length; round++) {
    const around = grown(union([box, ...labels]), LABEL_REACH * bodySize);
    for (const line of outside) if (sharedArea(around, line) > 0) labels.push(line);
    outside = outside.filter((line) => sharedArea(around, line) === 0);
  }
  return labels;
}

function addFigure(page: DrawnPage, box: Box, bodySize: number): void {
  const { content } = page;
  if (areaOf(box) > BACKGROUND_SHARE * page.width * page.height && content.words.count > 0) return;
  if (
    [...content.tables, ...content.figures].some(
      (other) => sharedArea(boxOfItem(other), box) > 0.3 * Math.min(areaOf(box), areaOf(boxOfItem(other))),
    )
  )
    return;
  const labels = labelsOf(page, box, bodySize);
  if (!labels) return;
  const runs: Run[] = [];
  labels.sort((a, b) => a.words[0] - b.words[0]);
  for (const line of labels) appendAcross(runs, runsOfLines(page, [line], {}), 'space');
  const figure: Figure = {
    type: 'figure',
    layer: 'body',
    sources: [{ page: page.number, box: union([box, ...labels]) }],
    runs,
  };
  if (labels.length) {
    const taken = new Set(labels);
    figure.lines = labels;
    content.lines = content.lines?.filter((line) => !taken.has(line));
  }
  content.figures.push(figure);
}

function addFigures(page: DrawnPage, boxes: Box[]): void {
  if (boxes.length === 0) return;
  const { bodySize } = styleOf(page);
  for (const box of boxes.sort((a, b) => areaOf(b) - areaOf(a))) addFigure(page, box, bodySize);
}

const isLeftOf = (box: Box, line: Line): boolean =>
  line.x1 <= box.x0 && box.x0 - line.x1 < 2 * line.size && overlapY(line, box) > -2 * line.size;

/** A line chart may be a single path, but has numbers up its side. */
const hasScale = (box: Box, lines: Line[]): boolean =>
  countOf(lines, (line) => isLeftOf(box, line) && NUMBERS.test(line.text)) >= FEWEST_TICKS;

/** Steps, bars in outline and error bars are nothing but rules, beside an axis of even numbers. */
function plotsOfRules({ content: { rules, lines = [] } }: DrawnPage): Box[] {
  if (rules.length < FEWEST_TICKS || rules.length > MOST_RULES) return [];
  const numbers = lines.filter((line) => line.layer === 'body' && NUMBERS.test(line.text)).sort((a, b) => a.y0 - b.y0);
  if (numbers.length < FEWEST_TICKS) return [];
  return clustersOf(rules, TILE_GAP).filter((box) =>
    isAxis(numbers.filter((line) => isLeftOf(box, line)).map((line) => line.text)),
  );
}

/** A listing or a note may be shaded line by line. */
const shadesLine = (page: DrawnPage, shape: Shape): boolean =>
  shape.kind === 'fill' && widthOf(shape) > page.width / 2 && heightOf(shape) < SMALLEST_SIDE;

const isBackdrop = (page: DrawnPage, box: Box): boolean => areaOf(box) > BACKGROUND_SHARE * page.width * page.height;

export const imageDetection = defineModule({
  name: 'image-detection',
  description: 'Makes figures of the pictures on a page, with the labels that stand in them.',
  scope: 'page',
  needs: [],
  uses: ['lines', 'tables', 'loose-tables', 'furniture', 'drawings'],
  gives: ['figures'],
  options: z.object({}),
  run(page) {
    const { images, words } = page.content;
    addFigures(page, clustersOf(words.count ? images.filter((image) => !isBackdrop(page, image)) : images, TILE_GAP));
  },
});

export const drawingDetection = defineModule({
  name: 'drawing-detection',
  description: 'Makes figures of charts and diagrams, with the labels that stand in them.',
  scope: 'page',
  needs: [],
  uses: ['lines', 'tables', 'loose-tables', 'furniture'],
  gives: ['figures', 'drawings'],
  options: z.object({}),
  run(page) {
    const { shapes, tables, rules, lines = [] } = page.content;
    const plots = plotsOfRules(page);
    if (shapes.length + plots.length === 0) return;
    const sentences = lines.filter((line) => !isLabel(line));
    const isPart = (box: Box): boolean =>
      !isBackdrop(page, box) &&
      !tables.some((table) => holdsMiddleOf(boxOfItem(table), box)) &&
      !sentences.some((line) => holdsMiddleOf(box, line) || holdsMiddleOf(line, box));
    const drawings = clustersOf(
      shapes.filter((shape) => shape.color !== WHITE && !shadesLine(page, shape) && isPart(shape)),
      PART_GAP,
    ).filter((cluster) => cluster.parts >= FEWEST_PARTS || hasScale(cluster, lines));
    for (const drawing of drawings) {
      // Its axes and frame.
      const near = grown(drawing, PART_GAP);
      for (const rule of rules)
        if (holdsMiddleOf(near, rule) && widthOf(rule) < 1.5 * widthOf(near) && heightOf(rule) < 1.5 * heightOf(near))
          extend(drawing, rule);
    }
    addFigures(page, clustersOf([...drawings, ...plots], 0));
  },
});
