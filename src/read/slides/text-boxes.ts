// A slide's text boxes, and the characters of a word that is spread over several of them.
import { type Box, heightOf, middleY, overlapX, union } from '../../model/geometry.js';
import { textOfRuns } from '../../model/text.js';
import { isOneHanCharacter } from '../../text/cell-values.js';
import { isBold } from '../flow/headings.js';
import type { FlowParagraph, PlacedShape } from '../flow/items.js';

/** Points, of text that states no size. */
export const DEFAULT_SIZE = 18;
/** Points. Smaller characters in a row are the cells of a drawn table, or the labels of a diagram. */
const SMALLEST_SPREAD_SIZE = 36;
/** A slide with more shapes is a drawing, and comparing them all would be slow. */
export const MOST_SHAPES = 300;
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

export const isNumber = ({ text }: TextBox): boolean => /^\d{1,2}[.、]?$/.test(text);

export const hasLetters = ({ text }: TextBox): boolean => /\p{L}/u.test(text);

export const areInRow = (a: Box, b: Box): boolean =>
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
