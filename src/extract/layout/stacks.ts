// A label that was wrapped to fit a narrow column of a page.

import { type Clue, weigh } from '../../model/evidence.js';
import { extend, heightOf, middleX, middleY, widthOf } from '../../model/geometry.js';
import { HAN, withoutSpaces } from '../language/fold.js';
import { CLEAR_SHAPE } from '../language/shape.js';
import type { Vocabulary } from '../vocabulary.js';
import { linkNeighbours } from './neighbours.js';
import { type Piece, piecesOf, type Row } from './piece.js';

/** In font sizes. */
const WIDEST_LEADING = 0.9;
const LEAST_SCORE = 2.5;

interface Stack {
  top: Piece;
  bottom: Piece;
  shapes: { top: number; bottom: number; whole: number };
}

const isNear = (piece: Piece): boolean => piece.right !== undefined && piece.right.x0 - piece.x1 < 12;
const isBetween = ({ top, bottom }: Stack, other: Piece | undefined): boolean =>
  other !== undefined && middleY(other) > middleY(top) + 0.25 && middleY(other) < middleY(bottom) - 0.25;

const CLUES: Clue<Stack>[] = [
  { name: 'together a label', weight: 1.5, holds: ({ shapes }) => shapes.whole >= CLEAR_SHAPE },
  { name: 'the top is no label alone', weight: 0.6, holds: ({ shapes }) => shapes.top < CLEAR_SHAPE },
  {
    name: 'a value is centred on both',
    weight: 2,
    holds: (s) => isBetween(s, s.top.right) || isBetween(s, s.bottom.right),
  },
  {
    name: 'narrow Chinese',
    weight: 1,
    holds: ({ top, bottom }) =>
      HAN.test(top.text) && withoutSpaces(top.text + bottom.text).length <= 9 && widthOf(top) < 5.5,
  },
  {
    name: 'the top has a value',
    weight: -2.5,
    holds: (s) =>
      isNear(s.top) &&
      s.top.right !== s.bottom.right &&
      !isBetween(s, s.top.right) &&
      !isBetween(s, s.bottom.right) &&
      isNear(s.bottom),
  },
  { name: 'ends in a delimiter', weight: 0.8, holds: ({ bottom }) => bottom.marked },
  {
    name: 'the top is a value',
    weight: -3,
    holds: ({ top, shapes }) => top.left?.marked === true || shapes.top < -CLEAR_SHAPE,
  },
  { name: 'the bottom is a value', weight: -3, holds: ({ shapes }) => shapes.bottom < -CLEAR_SHAPE },
  {
    name: 'styles differ',
    weight: -3,
    holds: ({ top, bottom }) => top.bold !== bottom.bold || /[a-z]/.test(top.text) !== /[a-z]/.test(bottom.text),
  },
  {
    name: 'a line of its own',
    weight: -1,
    holds: ({ top, bottom }) => !top.right && !top.left && !/^[a-z]/.test(bottom.text) && bottom.marked,
  },
];

/** Joins the lines of each wrapped label into one piece, in the row of the line that has the value beside it. */
export function joinStackedLabels(rows: Row[], vocabulary: Vocabulary): Row[] {
  const free = rows.filter((row) => row.panel.kind === 'page');
  linkNeighbours(free);
  const gone = new Set<Piece>();
  for (const top of piecesOf(free)) {
    const bottom = top.below;
    if (!bottom || top.marked || gone.has(top) || gone.has(bottom) || bottom.y0 - top.y1 > WIDEST_LEADING) continue;
    const isAligned = Math.abs(top.x0 - bottom.x0) < 1.6 || Math.abs(middleX(top) - middleX(bottom)) < 1;
    if (!isAligned || top.row.part !== bottom.row.part || heightOf(top) > 4) continue;
    const text = HAN.test(top.text) && HAN.test(bottom.text) ? top.text + bottom.text : `${top.text} ${bottom.text}`;
    const [whole, ...own] = [text, top.text, bottom.text].map((each) => vocabulary.shape(each).total);
    if (weigh(CLUES, { top, bottom, shapes: { top: own[0], bottom: own[1], whole } }).total < LEAST_SCORE) continue;
    const [kept, dropped] = isNear(top) && !isNear(bottom) ? [top, bottom] : [bottom, top];
    extend(kept, dropped);
    Object.assign(kept, { text, marked: bottom.marked, certainty: Math.min(top.certainty, bottom.certainty) });
    gone.add(dropped);
  }
  for (const row of free) row.pieces = row.pieces.filter((piece) => !gone.has(piece));
  return rows.filter((row) => row.pieces.length > 0);
}
