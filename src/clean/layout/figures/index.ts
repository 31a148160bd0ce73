import * as z from 'zod';
import type { Figure } from '../../../model/blocks.js';
import { areaOf, type Box, holdsMiddleOf, sharedArea, union } from '../../../model/geometry.js';
import { defineModule } from '../../../model/module.js';
import type { DrawnPage } from '../../../model/page.js';
import { boxOfItem } from '../../../model/sources.js';
import { drawingBoxes, isBackground, pictureBoxes } from './drawings.js';
import { labelsOf, type Stack, stacksOnPage } from './labels.js';
import { figureRuns } from './text.js';

/** Two boxes that share this much of the smaller one are one thing. */
const SAME_PLACE = 0.3;
/** As a share of a drawing's area. */
const SMALL_TABLE = 0.05;

const overlaps = (a: Box, b: Box): boolean => sharedArea(a, b) > SAME_PLACE * Math.min(areaOf(a), areaOf(b));

/** Whether a table takes so much of a drawing that this is only its panel. A diagram may hold a small table. */
const isTakenByTable = (drawn: Box, table: Box): boolean =>
  overlaps(drawn, table) && areaOf(table) > SMALL_TABLE * areaOf(drawn);

/** Makes figures of the boxes, the largest first, and moves their labels into them from the page's lines. */
function addFigures(page: DrawnPage, boxes: Box[]): void {
  const { content } = page;
  let stacks: Stack[] | undefined;
  for (const drawn of boxes.sort((a, b) => areaOf(b) - areaOf(a))) {
    if (isBackground(page, drawn) || content.tables.some((table) => isTakenByTable(drawn, boxOfItem(table)))) continue;
    // A picture in or around a drawing is part of the same figure.
    const parts = content.figures.filter((figure) => overlaps(boxOfItem(figure), drawn));
    const box = union([drawn, ...parts.map(boxOfItem)]);
    stacks ??= stacksOnPage(page);
    const labels = labelsOf(page, box, stacks);
    if (!labels) continue;
    const lines = [...parts, ...labels].flatMap((holder) => holder.lines ?? []).sort((a, b) => a.words[0] - b.words[0]);
    const sources = [{ page: page.number, box: union([box, ...labels]) }];
    const figure: Figure = { type: 'figure', layer: 'body', sources, runs: figureRuns(page, lines, box) };
    const description = content.altTexts?.filter((alt) => holdsMiddleOf(box, alt)).map((alt) => alt.text);
    if (description?.length) figure.description = [...new Set(description)].join(' ');
    if (lines.length) figure.lines = lines;
    const taken = new Set(lines);
    content.lines = content.lines?.filter((line) => !taken.has(line));
    content.figures = [...content.figures.filter((other) => !parts.includes(other)), figure];
    stacks = stacks.filter((stack) => !taken.has(stack.lines[0]));
  }
}

export const imageDetection = defineModule({
  name: 'image-detection',
  description: 'Makes figures of the pictures on a page, with the labels that stand in them.',
  scope: 'page',
  needs: [],
  uses: ['lines', 'tables', 'loose-tables', 'furniture', 'drawings'],
  gives: ['figures'],
  options: z.object({}),
  run: (page) => addFigures(page, pictureBoxes(page)),
});

export const drawingDetection = defineModule({
  name: 'drawing-detection',
  description: 'Makes figures of charts and diagrams, with the labels that stand in them.',
  scope: 'page',
  needs: [],
  uses: ['lines', 'tables', 'loose-tables', 'furniture'],
  gives: ['figures', 'drawings'],
  options: z.object({}),
  run: (page) => addFigures(page, drawingBoxes(page)),
});
