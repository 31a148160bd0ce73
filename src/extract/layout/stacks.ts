// A label that was wrapped to fit a narrow column of a page.

import { type Clue, weigh } from '../../model/evidence.js';
import { extend, heightOf, middleX, middleY, widthOf } from '../../model/geometry.js';
import { HAN, withoutSpaces } from '../language/fold.js';
import { ENGLISH_MODIFIERS } from '../language/lexicon.js';
import { CLEAR_SHAPE } from '../language/shape.js';
import type { Vocabulary } from '../vocabulary.js';
import { linkNeighbours } from './neighbours.js';
import { isAlone, type Piece, piecesOf, type Row } from './piece.js';

/** In font sizes. */
const WIDEST_LEADING = 0.9;
const LEAST_SCORE = 3;

interface Stack {
  top: Piece;
  bottom: Piece;
  shapes: { top: number; bottom: number; whole: number };
}

const isNear = (piece: Piece): boolean => piece.right !== undefined && piece.right.x0 - piece.x1 < 12;
const isBetween = ({ top, bottom }: Stack, other: Piece | undefined): boolean =>
  other !== undefined && middleY(other) > middleY(top) + 0.25 && middleY(other) < middleY(bottom) - 0.25;

const isTranslation = (top: Piece, bottom: Piece): boolean =>
  HAN.test(top.text) !== HAN.test(bottom.text) && [top, bottom].every(({ text }) => /\p{L}{2}|\p{sc=Han}/u.test(text));
const isAside = ({ text }: Piece): boolean => /^[(（][^\d()（）]{2,}[)）]?$/.test(text);

const haveOwnValues = ({ top, bottom }: Stack): boolean => isNear(top) && isNear(bottom) && top.right !== bottom.right;
const isCentredOn = (stack: Stack): boolean =>
  isBetween(stack, stack.top.right) || isBetween(stack, stack.bottom.right);
const isChinese = ({ top, bottom }: Stack): boolean => HAN.test(top.text) && HAN.test(bottom.text);

const CLUES: Clue<Stack>[] = [
  {
    name: 'together a label',
    weight: 1.5,
    holds: (s) => s.shapes.whole >= CLEAR_SHAPE || (s.bottom.marked && !isChinese(s)),
  },
  { name: 'the top is no label alone', weight: 0.6, holds: ({ shapes }) => shapes.top < CLEAR_SHAPE },
  { name: 'a value is centred on both', weight: 1.5, holds: (stack) => isCentredOn(stack) && !haveOwnValues(stack) },
  {
    name: 'narrow Chinese',
    weight: 1,
    holds: (s) =>
      isChinese(s) &&
      withoutSpaces(s.top.text + s.bottom.text).length <= 10 &&
      widthOf(s.top) < 5.5 &&
      Math.min(s.shapes.top, s.shapes.bottom) < CLEAR_SHAPE + 2 * Number(isCentredOn(s)),
  },
  {
    name: 'a phrase goes on',
    weight: 1.5,
    holds: ({ top, bottom }) =>
      /^[a-z&]/.test(bottom.text) || ENGLISH_MODIFIERS.has(/[a-z]*$/.exec(top.text.toLowerCase())?.[0] ?? ''),
  },
  {
    name: 'only the last line has a value',
    weight: 0.6,
    holds: ({ top, bottom }) => !top.right && isNear(bottom) && bottom.x0 > top.x0 + 0.5,
  },
  {
    name: 'only the first line has a value',
    weight: 1,
    holds: ({ top, bottom, shapes }) =>
      isNear(top) && !isNear(bottom) && !bottom.marked && shapes.whole >= CLEAR_SHAPE && bottom.y0 - top.y1 < 0.4,
  },
  {
    name: 'a translation',
    weight: 3.5,
    holds: ({ top, bottom, shapes }) =>
      isTranslation(top, bottom) &&
      Math.max(shapes.top, shapes.bottom) >= 1 &&
      (shapes.bottom >= CLEAR_SHAPE || isNear(top) || isNear(bottom)),
  },
  {
    name: 'an aside',
    weight: 3,
    holds: ({ top, bottom, shapes }) =>
      isAside(bottom) && (top.marked || shapes.top >= CLEAR_SHAPE) && (top.right ?? bottom.right) !== undefined,
  },
  {
    name: 'the top ends in a delimiter',
    weight: -6,
    holds: ({ top, bottom }) => top.marked && !isAside(bottom) && !isTranslation(top, bottom),
  },
  {
    name: 'each has a value',
    weight: -2.5,
    holds: (s) =>
      haveOwnValues(s) &&
      !isTranslation(s.top, s.bottom) &&
      !(isChinese(s) && isCentredOn(s) && Math.min(s.shapes.top, s.shapes.bottom) < CLEAR_SHAPE),
  },
  {
    name: 'sizes differ',
    weight: -2,
    holds: ({ top, bottom }) => Math.max(top.size / bottom.size, bottom.size / top.size) > 1.6,
  },
  {
    name: 'the lines of a title',
    weight: -4,
    holds: ({ top, bottom }) =>
      [top, bottom].every((piece) => isAlone(piece) && piece.align === 'center' && !piece.right && !piece.marked),
  },
  {
    name: 'a heading over a label',
    weight: -1.5,
    holds: ({ top, shapes }) =>
      !top.left && !top.right && shapes.top >= CLEAR_SHAPE && shapes.bottom >= 2 * CLEAR_SHAPE,
  },
  {
    name: 'the top is a value',
    weight: -3,
    holds: ({ top, shapes }) =>
      (top.left?.marked === true && top.x0 - top.left.x1 < 12 && !top.marked) ||
      (shapes.top < -CLEAR_SHAPE && !top.marked),
  },
  {
    name: 'the bottom is a value',
    weight: -3,
    holds: ({ shapes, bottom }) => shapes.bottom < -CLEAR_SHAPE && !isAside(bottom),
  },
  {
    name: 'styles differ',
    weight: -3,
    holds: ({ top, bottom }) =>
      !isTranslation(top, bottom) &&
      !isAside(bottom) &&
      (top.bold !== bottom.bold || /[a-z]/.test(top.text) !== /[a-z]/.test(bottom.text)),
  },
];

/** Joins the lines of each wrapped label into one piece, in the row of the line that has the value beside it. */
export function joinStackedLabels(rows: Row[], vocabulary: Vocabulary): Row[] {
  const free = rows.filter((row) => row.panel.kind === 'page');
  linkNeighbours(free);
  const gone = new Set<Piece>();
  for (const top of piecesOf(free)) {
    const bottom = top.below;
    if (!bottom || gone.has(top) || gone.has(bottom) || bottom.y0 - top.y1 > WIDEST_LEADING) continue;
    const isAligned = Math.abs(top.x0 - bottom.x0) < 1.6 || Math.abs(middleX(top) - middleX(bottom)) < 1;
    if (!isAligned || top.row.part !== bottom.row.part || heightOf(top) > 4) continue;
    const text = HAN.test(top.text) && HAN.test(bottom.text) ? top.text + bottom.text : `${top.text} ${bottom.text}`;
    const [whole, ...own] = [text, top.text, bottom.text].map((each) => vocabulary.shape(each).total);
    if (weigh(CLUES, { top, bottom, shapes: { top: own[0], bottom: own[1], whole } }).total < LEAST_SCORE) continue;
    const [kept, dropped] = isNear(top) && !isNear(bottom) ? [top, bottom] : [bottom, top];
    extend(kept, dropped);
    Object.assign(kept, {
      text,
      marked: top.marked || bottom.marked,
      certainty: Math.min(top.certainty, bottom.certainty),
    });
    gone.add(dropped);
  }
  for (const row of free) row.pieces = row.pieces.filter((piece) => !gone.has(piece));
  return rows.filter((row) => row.pieces.length > 0);
}
