// Text boxes that are read as one: the characters of a word that is spread over several, and a label with its text.
import { type Box, heightOf, middleY, overlapX, union, widthOf } from '../../model/geometry.js';
import { textOfRuns } from '../../model/text.js';
import { isOneHanCharacter } from '../../text/cell-values.js';
import { isBold, widthOfText } from '../flow/headings.js';
import type { FlowParagraph, PlacedShape } from '../flow/items.js';

/** Points, of text that states no size. */
const DEFAULT_SIZE = 18;
/** Points. Smaller characters in a row are the cells of a drawn table, or the labels of a diagram. */
const SMALLEST_SPREAD_SIZE = 36;
/** A slide with more shapes is a drawing, and comparing them all would be slow. */
const MOST_SHAPES = 300;
/** In Latin characters. */
const LONGEST_LABEL = 14;
/** Points between a label and its text, and between a number and its text. */
const WIDEST_GAP = { label: 50, number: 150 };
/** Of the taller box's height: how far apart the middles of two boxes in one row may be. */
const ROW_TOLERANCE = 0.3;

export interface TextBox {
  shape: PlacedShape;
  lines: FlowParagraph[];
  text: string;
  size: number;
  bold: boolean;
}

/** The shapes that show text; none on a slide that is too crowded to compare them. */
export function textBoxesOf(shapes: readonly PlacedShape[]): TextBox[] {
  if (shapes.length > MOST_SHAPES) return [];
  return shapes.flatMap((shape) => {
    const lines = shape.items.filter((item) => item.kind === 'paragraph').filter(({ runs }) => textOfRuns(runs).trim());
    const text = lines.map(({ runs }) => textOfRuns(runs).trim()).join(' ');
    return shape.hidden || !text
      ? []
      : { shape, lines, text, size: lines[0].size || DEFAULT_SIZE, bold: lines.every(isBold) };
  });
}

const areInRow = (a: Box, b: Box): boolean =>
  Math.abs(middleY(a) - middleY(b)) <= ROW_TOLERANCE * Math.max(heightOf(a), heightOf(b));

const gapOf = (a: TextBox, b: TextBox): number => -overlapX(a.shape.box, b.shape.box);

/** Joins Chinese characters that stand in a row, each in a box of its own, into the first box. */
export function withSpreadWordsJoined<Shape extends PlacedShape>(shapes: Shape[]): Shape[] {
  const characters = textBoxesOf(shapes)
    .filter(({ text, shape }) => isOneHanCharacter(text) && shape.items.every(({ kind }) => kind === 'paragraph'))
    .sort((a, b) => a.shape.box.x0 - b.shape.box.x0);
  const words: TextBox[] = [];
  const joined = new Set<PlacedShape>();
  for (const next of characters) {
    const word = words.find(
      (one) =>
        one.size === next.size &&
        one.size >= SMALLEST_SPREAD_SIZE &&
        areInRow(one.shape.box, next.shape.box) &&
        gapOf(one, next) < next.size,
    );
    if (word) {
      word.lines[0].runs.push(...next.lines[0].runs);
      word.shape.box = union([word.shape.box, next.shape.box]);
      joined.add(next.shape);
    } else words.push(next);
  }
  return shapes.filter((shape) => !joined.has(shape));
}

const isNumber = ({ text }: TextBox): boolean => /^\d{1,2}[.、]?$/.test(text);

/** The text that a number stands nearest beside, or that a short label stands before. */
function textOfLabel(label: TextBox, boxes: TextBox[]): TextBox | undefined {
  const { box } = label.shape;
  const [nearest] = boxes
    .filter((other) => other !== label && areInRow(box, other.shape.box) && gapOf(label, other) > -widthOf(box) / 2)
    .filter((other) => isNumber(label) || other.shape.box.x0 > box.x0)
    .sort((a, b) => gapOf(label, a) - gapOf(label, b));
  if (!nearest || !/\p{L}/u.test(nearest.text)) return undefined;
  if (isNumber(label)) return gapOf(label, nearest) <= WIDEST_GAP.number ? nearest : undefined;
  const looksAlike = label.size === nearest.size && label.bold === nearest.bold;
  const isWider = widthOf(nearest.shape.box) > 2 * widthOf(box);
  return !looksAlike && isWider && gapOf(label, nearest) <= WIDEST_GAP.label ? nearest : undefined;
}

/** Each text's label, where two or more are set alike. One pair alone may be chance. */
export function labelsOf(shapes: readonly PlacedShape[]): Map<PlacedShape, PlacedShape> {
  const boxes = textBoxesOf(shapes);
  const pairs = new Map<TextBox, TextBox>();
  for (const label of boxes) {
    const text = widthOfText(label.text) <= LONGEST_LABEL ? textOfLabel(label, boxes) : undefined;
    if (text && !pairs.has(text)) pairs.set(text, label);
  }
  const labels = [...pairs.values()];
  const isRepeated = (label: TextBox): boolean =>
    labels.some((other) => other !== label && other.size === label.size && !areInRow(other.shape.box, label.shape.box));
  return new Map(
    [...pairs]
      .filter(([text, label]) => isRepeated(label) && !labels.includes(text))
      .map(([text, label]) => [text.shape, label.shape]),
  );
}
