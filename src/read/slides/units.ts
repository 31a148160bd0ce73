// Shapes that are placed as one and read one after the other: a heading with its text, and a label with its text.
import { type Box, middleX, middleY, overlapX, union, widthOf } from '../../model/geometry.js';
import { widthOfText } from '../flow/headings.js';
import type { PlacedShape } from '../flow/items.js';
import { areInRow, hasLetters, isNumber, type TextBox, textBoxesOf } from './text-boxes.js';

/** In Latin characters. */
export const LONGEST_LABEL = 14;
const LONGEST_HEADING = 50;
/** Points between a label and its text, between a number and its text, and under a heading. */
const WIDEST_GAP = { label: 50, number: 150, heading: 24 };
/** Points by which the edges or middles of aligned boxes may differ. */
const ALIGNMENT_TOLERANCE = 12;
/** Times a heading's length. Over a shorter text, only its type tells a heading. */
const MUCH_LONGER = 2.5;

export interface Unit {
  /** In reading order. */
  shapes: PlacedShape[];
  box: Box;
  /** The first of its text boxes. */
  head?: TextBox;
}

type TextUnit = Required<Unit>;

export const hasText = (unit: Unit): unit is TextUnit => unit.head !== undefined;

export const unitOf = (parts: Unit[]): Unit => ({
  shapes: parts.flatMap(({ shapes }) => shapes),
  box: union(parts.map(({ box }) => box)),
  head: parts.find(hasText)?.head,
});

const areNear = (a: number, b: number): boolean => Math.abs(a - b) <= ALIGNMENT_TOLERANCE;

export const areInColumn = (a: Box, b: Box): boolean =>
  areNear(a.x0, b.x0) || areNear(middleX(a), middleX(b)) || areNear(a.x1, b.x1);

function standsOutFrom(heading: TextBox, body: TextBox): boolean {
  if (heading.size !== body.size) return heading.size > body.size;
  if (heading.bold !== body.bold) return heading.bold;
  return widthOfText(body.text) > MUCH_LONGER * widthOfText(heading.text) && !heading.lines[0].label;
}

const looksAlike = (a: TextBox, b: TextBox): boolean => a.size === b.size && a.bold === b.bold;

/** The one text that stands close under another and in line with it. A line over several belongs to none. */
function textUnder({ head, box }: TextUnit, units: TextUnit[]): TextUnit | undefined {
  const [nearest, ...others] = units
    .filter((other) => other.box.y0 > box.y0 + head.size / 2 && other.box.y0 - box.y1 <= WIDEST_GAP.heading)
    .filter((other) => overlapX(box, other.box) > Math.min(widthOf(box), widthOf(other.box)) / 2)
    .sort((a, b) => a.box.y0 - b.box.y0);
  if (!nearest || others.some((other) => areInRow(other.box, nearest.box))) return undefined;
  return areInColumn(box, nearest.box) ? nearest : undefined;
}

/** A heading over several texts that look alike has none of its own: it heads a list, or a column of a grid. */
function textOfHeading(heading: TextUnit, units: TextUnit[]): TextUnit | undefined {
  const text = widthOfText(heading.head.text) <= LONGEST_HEADING ? textUnder(heading, units) : undefined;
  if (!text || !standsOutFrom(heading.head, text.head)) return undefined;
  const next = textUnder(text, units);
  return next && looksAlike(next.head, text.head) && !looksAlike(heading.head, text.head) ? undefined : text;
}

/** The text that a number stands nearest beside, or that a short label stands before. */
function textBeside(label: TextUnit, units: TextUnit[]): TextUnit | undefined {
  const { head, box, shapes } = label;
  if (shapes.length > 1 || widthOfText(head.text) > LONGEST_LABEL) return undefined;
  const gapTo = (other: Unit): number => -overlapX(box, other.box);
  const isLevel = (other: Box): boolean =>
    areInRow(box, other) || (other.y0 < middleY(box) && middleY(box) < other.y1 && other.y0 > box.y0 - head.size);
  const [nearest] = units
    .filter((other) => other !== label && isLevel(other.box) && gapTo(other) > -widthOf(box) / 2)
    .filter((other) => isNumber(head) || other.box.x0 > box.x0)
    .sort((a, b) => gapTo(a) - gapTo(b));
  if (!nearest || !hasLetters(nearest.head)) return undefined;
  if (isNumber(head)) return gapTo(nearest) <= WIDEST_GAP.number ? nearest : undefined;
  const isWider = widthOf(nearest.box) > 2 * widthOf(box);
  return !looksAlike(head, nearest.head) && isWider && gapTo(nearest) <= WIDEST_GAP.label ? nearest : undefined;
}

/** Each unit with the one that `follower` finds for it. No unit follows two. */
function pairsOf(units: Unit[], follower: typeof textUnder): Map<TextUnit, TextUnit> {
  const texts = units.filter(hasText);
  const leaders = new Map<TextUnit, TextUnit>();
  for (const unit of texts.toSorted((a, b) => b.box.y0 - a.box.y0)) {
    const next = follower(unit, texts);
    if (next && !leaders.has(next)) leaders.set(next, unit);
  }
  return new Map([...leaders].map(([next, unit]) => [unit, next]));
}

/** Only labels of which two or more are set alike: one pair alone may be chance. */
function labelPairsOf(units: Unit[]): Map<Unit, Unit> {
  const pairs = pairsOf(units, textBeside);
  const labels = [...pairs.keys()];
  const isRepeated = (label: TextUnit): boolean =>
    labels.some((other) => other !== label && other.head.size === label.head.size && !areInRow(other.box, label.box));
  return new Map([...pairs].filter(([label, text]) => isRepeated(label) && !pairs.has(text)));
}

function joined(units: Unit[], pairs: Map<Unit, Unit>): Unit[] {
  const followers = new Set(pairs.values());
  const chainFrom = (unit: Unit | undefined): Unit[] => (unit ? [unit, ...chainFrom(pairs.get(unit))] : []);
  return units.filter((unit) => !followers.has(unit)).map((unit) => unitOf(chainFrom(unit)));
}

export function unitsOf(shapes: readonly PlacedShape[]): Unit[] {
  const texts = new Map(textBoxesOf(shapes).map((text) => [text.shape, text]));
  const single = shapes.map((shape) => ({ shapes: [shape], box: shape.box, head: texts.get(shape) }));
  const headed = joined(single, pairsOf(single, textOfHeading));
  return joined(headed, labelPairsOf(headed));
}
