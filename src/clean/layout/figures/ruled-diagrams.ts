// Finds the diagrams that are drawn with horizontal and vertical rules alone.
import { type Box, heightOf, overlapX, sharedArea, union, widthOf } from '../../../model/geometry.js';
import { countOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { boxOfItem } from '../../../model/sources.js';
import { captionKind } from '../../../text/captions.js';
import { clustersOf, MOST_RULES, PART_GAP, TILE_GAP } from './clusters.js';

// In font sizes.
const CAPTION_REACH = 4;
const SCALE_REACH = 1;
const TALLEST_FIELD = 4;
const FEWEST_DIAGRAM_RULES = 10;
/** The vertical rules of two fields. */
const FEWEST_FIELD_SIDES = 3;
/** In points. */
const LOWEST_FIELD = 8;
const BIT_NUMBERS = /^\d{1,3}(?: \d{1,3})*$/;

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

/**
 * The formats of registers and instructions: a row of fields, with the numbers of their bits from or to 0 over it.
 * A row with one number for each field, or one that table detection has taken, is none.
 */
function bitFieldDiagrams({ content: { rules, tables, lines = [] } }: DrawnPage): Box[] {
  if (rules.length < FEWEST_FIELD_SIDES || rules.length > MOST_RULES) return [];
  const numbers = lines.filter((line) => line.layer === 'body' && BIT_NUMBERS.test(line.text));
  if (!numbers.some(({ text }) => text.split(' ').includes('0'))) return [];
  return clustersOf(rules, TILE_GAP, LOWEST_FIELD).flatMap((row) => {
    const scale = numbers
      .filter(
        (line) =>
          overlapX(line, row) > -line.size &&
          Math.abs(row.y0 - line.y1) < SCALE_REACH * line.size &&
          line.baseline <= row.y0,
      )
      .sort((a, b) => a.x0 - b.x0);
    const bits = scale.flatMap(({ text }) => text.split(' '));
    const sides = countOf(row.parts, (rule) => heightOf(rule) > Math.max(widthOf(rule), heightOf(row) / 2));
    const isDiagram =
      sides >= FEWEST_FIELD_SIDES &&
      bits.length >= sides &&
      (bits[0] === '0') !== (bits.at(-1) === '0') &&
      heightOf(row) < TALLEST_FIELD * scale[0].size &&
      !tables.some((table) => sharedArea(boxOfItem(table), row) > 0);
    return isDiagram ? [union([row, ...scale])] : [];
  });
}

export const ruledDiagrams = (page: DrawnPage): Box[] => [...captionedDiagrams(page), ...bitFieldDiagrams(page)];
