// Joins the lines of a label that was wrapped to fit a narrow column of a page.
import { defineDecision } from '../../model/decision.js';
import { extend, heightOf, middleX, middleY, widthOf } from '../../model/geometry.js';
import { ENGLISH_MODIFIERS } from '../../text/form-words.js';
import { HAN, withoutSpaces } from '../../text/labels.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import weights from '../weights.json' with { type: 'json' };
import { linkNeighbours } from './neighbours.js';
import { isAlone, type Piece, piecesOf, placeOf, type Row } from './piece.js';

/** Two pieces, one right under the other. */
interface TwoLines {
  top: Piece;
  bottom: Piece;
  /** The scores of their wording as labels, apart and together. */
  wording: { top: number; bottom: number; whole: number };
}

// In font sizes.
const LEADING = { widest: 0.9, tight: 0.4 };
const ALIGNED = { left: 1.6, middle: 1 };
const TALLEST_LABEL = 4;
const NARROW_COLUMN = 5.5;
const FARTHEST_VALUE = 12;
const OFF_LINE = 0.25;

const LONGEST_CHINESE_LABEL = 10;

const hasValue = (piece: Piece): boolean => piece.right !== undefined && piece.right.x0 - piece.x1 < FARTHEST_VALUE;
const haveOwnValues = ({ top, bottom }: TwoLines): boolean =>
  hasValue(top) && hasValue(bottom) && top.right !== bottom.right;
const isChinese = ({ top, bottom }: TwoLines): boolean => HAN.test(top.text) && HAN.test(bottom.text);
const isHint = ({ text }: Piece): boolean => /^[(（][^\d()（）]{2,}[)）]?$/.test(text);
const weakerWording = ({ wording }: TwoLines): number => Math.min(wording.top, wording.bottom);

const isTranslation = ({ top, bottom }: TwoLines): boolean =>
  HAN.test(top.text) !== HAN.test(bottom.text) && [top, bottom].every(({ text }) => /\p{L}{2}|\p{sc=Han}/u.test(text));

/** Whether the piece beside either line stands at a height between the two. */
const hasCentredValue = ({ top, bottom }: TwoLines): boolean =>
  [top.right, bottom.right].some(
    (value) => value && middleY(value) > middleY(top) + OFF_LINE && middleY(value) < middleY(bottom) - OFF_LINE,
  );

const WRAPPED_LABEL = defineDecision({
  id: 'wrapped-label',
  ...weights.wrappedLabel,
  locate: ({ top, bottom }: TwoLines) => placeOf(top, `${top.text} / ${bottom.text}`),
  rejectIf: {
    inBoxes: ({ top, bottom }) => top.caption !== undefined || top.drawnBox !== bottom.drawnBox,
    twoPairs: (s) => s.top.delimited && s.bottom.delimited && haveOwnValues(s),
    topIsDelimited: (s) => s.top.delimited && !isHint(s.bottom) && !isTranslation(s),
  },
  features: {
    labelTogether: (s) => s.wording.whole >= CLEAR_WORDING || (s.bottom.delimited && !isChinese(s)),
    topIsNoLabel: ({ wording }) => wording.top < CLEAR_WORDING,
    valueCentredOnBoth: (s) => hasCentredValue(s) && !haveOwnValues(s),
    narrowChinese: (s) =>
      isChinese(s) &&
      withoutSpaces(s.top.text + s.bottom.text).length <= LONGEST_CHINESE_LABEL &&
      widthOf(s.top) < NARROW_COLUMN &&
      weakerWording(s) < CLEAR_WORDING + 2 * Number(hasCentredValue(s)),
    phraseContinues: ({ top, bottom }) =>
      /^[a-z&]/.test(bottom.text) || ENGLISH_MODIFIERS.has(/[a-z]*$/.exec(top.text.toLowerCase())?.[0] ?? ''),
    onlyTopHasValue: ({ top, bottom, wording }) =>
      hasValue(top) &&
      !hasValue(bottom) &&
      !bottom.delimited &&
      wording.whole >= CLEAR_WORDING &&
      bottom.y0 - top.y1 < LEADING.tight,
    translation: (s) =>
      isTranslation(s) &&
      Math.max(s.wording.top, s.wording.bottom) >= 1 &&
      (s.wording.bottom >= CLEAR_WORDING || hasValue(s.top) || hasValue(s.bottom)),
    hintInBrackets: ({ top, bottom, wording }) =>
      isHint(bottom) && (top.delimited || wording.top >= CLEAR_WORDING) && (top.right ?? bottom.right) !== undefined,
    eachHasValue: (s) =>
      haveOwnValues(s) &&
      !isTranslation(s) &&
      !(isChinese(s) && hasCentredValue(s) && weakerWording(s) < CLEAR_WORDING),
    linesOfTitle: ({ top, bottom }) =>
      [top, bottom].every((piece) => isAlone(piece) && piece.align === 'center' && !piece.right && !piece.delimited),
    headingOverLabel: ({ top, wording }) =>
      !top.left && !top.right && wording.top >= CLEAR_WORDING && wording.bottom >= 2 * CLEAR_WORDING,
    topIsValue: ({ top, wording }) =>
      !top.delimited &&
      ((top.left?.delimited === true && top.x0 - top.left.x1 < FARTHEST_VALUE) || wording.top < -CLEAR_WORDING),
    bottomIsValue: ({ wording, bottom }) => wording.bottom < -CLEAR_WORDING && !isHint(bottom),
    stylesDiffer: (s) =>
      !isTranslation(s) &&
      !isHint(s.bottom) &&
      (s.top.bold !== s.bottom.bold || /[a-z]/.test(s.top.text) !== /[a-z]/.test(s.bottom.text)),
  },
});

function isStacked(top: Piece, bottom: Piece): boolean {
  const isAligned =
    Math.abs(top.x0 - bottom.x0) < ALIGNED.left || Math.abs(middleX(top) - middleX(bottom)) < ALIGNED.middle;
  return (
    isAligned &&
    top.row.part === bottom.row.part &&
    bottom.y0 - top.y1 <= LEADING.widest &&
    heightOf(top) <= TALLEST_LABEL
  );
}

/** Joins the lines of each wrapped label into one piece, in the row of the line that has the value beside it. */
export function joinWrappedLabels(rows: Row[], vocabulary: Vocabulary): Row[] {
  const free = rows.filter((row) => row.panel.kind === 'page');
  linkNeighbours(free);
  const gone = new Set<Piece>();
  for (const top of piecesOf(free)) {
    const bottom = top.below;
    if (!bottom || gone.has(top) || gone.has(bottom) || !isStacked(top, bottom)) continue;
    const text = HAN.test(top.text) && HAN.test(bottom.text) ? top.text + bottom.text : `${top.text} ${bottom.text}`;
    const [whole, upper, lower] = [text, top.text, bottom.text].map((each) => vocabulary.wording(each));
    if (!WRAPPED_LABEL.accepts({ top, bottom, wording: { top: upper, bottom: lower, whole } })) continue;
    const [kept, dropped] = hasValue(top) && !hasValue(bottom) ? [top, bottom] : [bottom, top];
    extend(kept, dropped);
    kept.text = text;
    kept.delimited ||= dropped.delimited;
    kept.certainty = Math.min(top.certainty, bottom.certainty);
    gone.add(dropped);
  }
  for (const row of free) row.pieces = row.pieces.filter((piece) => !gone.has(piece));
  return rows.filter((row) => row.pieces.length > 0);
}
