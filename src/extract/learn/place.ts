// What stands at a place that a user points at.
import type { Source } from '../../model/blocks.js';
import { type Box, heightOf, overlapX, overlapY } from '../../model/geometry.js';
import { datesIn } from './meaning.js';
import { tokensOf } from './tokens.js';
import { type Segment, sourceOf } from './view.js';

/** The share of the lesser height that a box must have in common with a line to be on it. */
const SAME_LINE = 0.5;

/** Whether two boxes meet on one line. One may have no size, as after a click. */
const touches = (a: Box, b: Box): boolean =>
  overlapX(a, b) >= 0 && overlapY(a, b) >= SAME_LINE * Math.min(heightOf(a), heightOf(b));

function isAt(own: Source, place: Source): boolean {
  if ('page' in place) return 'page' in own && own.page === place.page && touches(own.box, place.box);
  if ('paragraph' in place) return 'paragraph' in own && own.paragraph === place.paragraph;
  return 'sheet' in own && own.sheet === place.sheet && own.cell.split(':')[0] === place.cell.split(':')[0];
}

/** The indexes of the segments at a place. */
export const segmentsAt = (segments: readonly Segment[], place: Source): number[] =>
  segments.flatMap(({ lines }, index) => (lines.some(({ source }) => isAt(source, place)) ? index : []));

/** The words of a segment whose middles are in the box; all of it after a click, or if its words have no boxes. */
function textWithin(segment: Segment, place: Source): string {
  if (!('page' in place) || place.box.x0 === place.box.x1 || !segment.lines[0].isTight) return segment.text;
  const inside = tokensOf(segment, datesIn(segment.text)).filter(({ start, end }) => {
    const source = sourceOf(segment, start, end);
    const middle = 'box' in source ? (source.box.x0 + source.box.x1) / 2 : 0;
    return isAt(source, place) && middle >= place.box.x0 && middle <= place.box.x1;
  });
  return inside.length ? segment.text.slice(inside[0].start, inside[inside.length - 1].end) : '';
}

/** The text at a place. Where that holds a label and its value, it is the value. */
export function textAt(segments: readonly Segment[], place: Source): string {
  const all = segmentsAt(segments, place).map((index) => segments[index]);
  const values = all.filter(({ role }) => role !== 'label');
  return (values.length ? values : all)
    .map((segment) => textWithin(segment, place) + (segment.joint ?? '\n'))
    .filter((text) => text.trim())
    .join('')
    .trim();
}
