// A label that was wrapped to fit a narrow column of a page.

import { defineDecision } from '../../model/decision.js';
import { extend, heightOf, middleX, middleY, widthOf } from '../../model/geometry.js';
import { ENGLISH_MODIFIERS } from '../../text/form-words.js';
import { HAN, withoutSpaces } from '../../text/labels.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import weights from '../weights.json' with { type: 'json' };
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

const CLUES = defineDecision({
  id: 'stacks',
  ...weights.stacks,
  locate: (_subject: Stack) => ({}),
  features: {
    togetherALabel: (s) => s.shapes.whole >= CLEAR_WORDING || (s.bottom.delimited && !isChinese(s)),
    theTopIsNoLabelAlone: ({ shapes }) => shapes.top < CLEAR_WORDING,
    aValueIsCentredOnBoth: (stack) => isCentredOn(stack) && !haveOwnValues(stack),
    narrowChinese: (s) =>
      isChinese(s) &&
      withoutSpaces(s.top.text + s.bottom.text).length <= 10 &&
      widthOf(s.top) < 5.5 &&
      Math.min(s.shapes.top, s.shapes.bottom) < CLEAR_WORDING + 2 * Number(isCentredOn(s)),
    aPhraseGoesOn: ({ top, bottom }) =>
      /^[a-z&]/.test(bottom.text) || ENGLISH_MODIFIERS.has(/[a-z]*$/.exec(top.text.toLowerCase())?.[0] ?? ''),
    onlyTheLastLineHasAValue: ({ top, bottom }) => !top.right && isNear(bottom) && bottom.x0 > top.x0 + 0.5,
    onlyTheFirstLineHasAValue: ({ top, bottom, shapes }) =>
      isNear(top) && !isNear(bottom) && !bottom.delimited && shapes.whole >= CLEAR_WORDING && bottom.y0 - top.y1 < 0.4,
    aTranslation: ({ top, bottom, shapes }) =>
      isTranslation(top, bottom) &&
      Math.max(shapes.top, shapes.bottom) >= 1 &&
      (shapes.bottom >= CLEAR_WORDING || isNear(top) || isNear(bottom)),
    anAside: ({ top, bottom, shapes }) =>
      isAside(bottom) && (top.delimited || shapes.top >= CLEAR_WORDING) && (top.right ?? bottom.right) !== undefined,
    theTopEndsInADelimiter: ({ top, bottom }) => top.delimited && !isAside(bottom) && !isTranslation(top, bottom),
    eachHasAValue: (s) =>
      haveOwnValues(s) &&
      !isTranslation(s.top, s.bottom) &&
      !(isChinese(s) && isCentredOn(s) && Math.min(s.shapes.top, s.shapes.bottom) < CLEAR_WORDING),
    sizesDiffer: ({ top, bottom }) => Math.max(top.size / bottom.size, bottom.size / top.size) > 1.6,
    theLinesOfATitle: ({ top, bottom }) =>
      [top, bottom].every((piece) => isAlone(piece) && piece.align === 'center' && !piece.right && !piece.delimited),
    aHeadingOverALabel: ({ top, shapes }) =>
      !top.left && !top.right && shapes.top >= CLEAR_WORDING && shapes.bottom >= 2 * CLEAR_WORDING,
    theTopIsAValue: ({ top, shapes }) =>
      (top.left?.delimited === true && top.x0 - top.left.x1 < 12 && !top.delimited) ||
      (shapes.top < -CLEAR_WORDING && !top.delimited),
    theBottomIsAValue: ({ shapes, bottom }) => shapes.bottom < -CLEAR_WORDING && !isAside(bottom),
    stylesDiffer: ({ top, bottom }) =>
      !isTranslation(top, bottom) &&
      !isAside(bottom) &&
      (top.bold !== bottom.bold || /[a-z]/.test(top.text) !== /[a-z]/.test(bottom.text)),
  },
});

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
    const [whole, ...own] = [text, top.text, bottom.text].map((each) => vocabulary.wording(each).total);
    if (CLUES.weigh({ top, bottom, shapes: { top: own[0], bottom: own[1], whole } }).total < LEAST_SCORE) continue;
    const [kept, dropped] = isNear(top) && !isNear(bottom) ? [top, bottom] : [bottom, top];
    extend(kept, dropped);
    Object.assign(kept, {
      text,
      delimited: top.delimited || bottom.delimited,
      certainty: Math.min(top.certainty, bottom.certainty),
    });
    gone.add(dropped);
  }
  for (const row of free) row.pieces = row.pieces.filter((piece) => !gone.has(piece));
  return rows.filter((row) => row.pieces.length > 0);
}
