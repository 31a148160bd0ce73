// Opaque floating shapes in a text document. A text box that lies wholly under one is hidden. Which words of the running text
// lie under one is not known without laying out the page, so they stay, with a warning.
import { areaOf, heightOf, sharedArea, widthOf } from '../../model/geometry.js';
import { groupBy } from '../../model/numbers.js';
import { textOfRuns } from '../../model/text.js';
import type { Warn } from '../../model/warnings.js';
import { hideCovered, MOST_COVERS, THICKEST_RULE } from './covers.js';
import type { FloatingDrawing, FloatingShape, FlowItem, FlowParagraph } from './items.js';

const MOST_PARAGRAPHS_NAMED = 12;
/** Of the smaller shape's area. Boxes that share less overlap only by their margins. */
const LEAST_COVERED_SHARE = 0.5;
/** Points before a line's first letter, from the edge of the page. */
const MARGIN_AND_INDENT = 100;
const USUAL_SIZE = 12;
/** In font sizes. Chinese characters take a whole one. */
const LETTER_WIDTH = 0.6;
const WIDE = /\p{Script=Han}/u;

const cellItemsOf = (item: FlowItem): FlowItem[][] =>
  item.kind === 'table' ? item.rows.flatMap(({ cells }) => cells.map(({ items }) => items)) : [];

const hasText = (item: FlowItem): boolean =>
  item.kind === 'paragraph'
    ? item.runs.some((run) => !run.hidden && /\S/.test(run.text))
    : cellItemsOf(item).some((items) => items.some(hasText));

function hide(item: FlowItem): void {
  if (item.kind === 'paragraph') for (const run of item.runs) run.hidden = true;
  for (const inner of item.kind === 'paragraph' ? (item.anchored ?? []) : cellItemsOf(item).flat()) hide(inner);
}

const isCover = ({ isSolid, hidden, box }: FloatingShape): boolean =>
  isSolid && !hidden && !(Math.min(widthOf(box), heightOf(box)) <= THICKEST_RULE);

/** Hides the text boxes that are wholly covered, and says whether any other is partly covered. `shapes` are in drawing order. */
function hideCoveredBoxes(shapes: FloatingShape[]): boolean {
  hideCovered(shapes);
  for (const { hidden, items } of shapes) if (hidden) items.forEach(hide);
  if (shapes.length > MOST_COVERS) return false;
  const liesOver = (cover: FloatingShape, { box }: FloatingShape): boolean =>
    isCover(cover) && sharedArea(cover.box, box) > LEAST_COVERED_SHARE * Math.min(areaOf(cover.box), areaOf(box));
  return shapes.some(
    (shape, i) => shape.items.some(hasText) && shapes.slice(i + 1).some((one) => liesOver(one, shape)),
  );
}

/** Roughly how far to the right an item's text reaches, in points. */
function rightEndOf(item: FlowItem): number {
  if (!hasText(item)) return Number.NEGATIVE_INFINITY;
  if (item.kind !== 'paragraph' || item.align) return Number.POSITIVE_INFINITY;
  const text = textOfRuns(item.runs);
  if (text.includes('\t')) return Number.POSITIVE_INFINITY;
  return MARGIN_AND_INDENT + text.length * (item.size ?? USUAL_SIZE) * (WIDE.test(text) ? 1 : LETTER_WIDTH);
}

/**
 * An empty box is there to cover something. A text box or a group often stands over empty lines or beside short ones, so it
 * counts only if the text `near` it reaches it.
 */
function mayCoverRunningText({ shapes, origin, isOverText }: FloatingDrawing, near: FlowItem[]): boolean {
  const isEmptyBox = shapes.length === 1 && !shapes[0].items.some(hasText);
  const isReached = ({ box }: FloatingShape): boolean => near.some((item) => rightEndOf(item) > (origin ? box.x0 : 0));
  return isOverText && shapes.some((shape) => isCover(shape) && (isEmptyBox || isReached(shape)));
}

/** Gives the paragraphs whose shapes may cover text that stays. */
function hideUnderShapes(items: readonly FlowItem[]): FlowParagraph[] {
  return items.flatMap((item, index) => {
    if (item.kind !== 'paragraph') return cellItemsOf(item).flatMap(hideUnderShapes);
    if (!item.drawings) return [];
    const drawings = item.drawings.toSorted((a, b) => a.order - b.order);
    const comparable = [...groupBy(drawings, (drawing) => drawing.origin ?? drawing).values()];
    const partlyCovered = comparable.filter((group) => hideCoveredBoxes(group.flatMap(({ shapes }) => shapes)));
    // A word processor anchors a shape to the paragraph at its top, or the one before.
    const near = items.slice(index, index + 2);
    return partlyCovered.length > 0 || drawings.some((one) => mayCoverRunningText(one, near)) ? item : [];
  });
}

/** The paragraphs must have their numbers. */
export function hideTextUnderShapes(body: readonly FlowItem[], warn: Warn): void {
  const numbers = hideUnderShapes(body).map(({ number }) => number);
  if (numbers.length === 0) return;
  const more = numbers.length > MOST_PARAGRAPHS_NAMED ? ', …' : '';
  warn('text-under-shape', { paragraphs: numbers.slice(0, MOST_PARAGRAPHS_NAMED).join(', ') + more });
}
