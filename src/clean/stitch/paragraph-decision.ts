// Whether the text after a column or page break goes on with the text before it.

import { defineDecision, type Verdict } from '../../model/decision.js';
import { overlapX, widthOf } from '../../model/geometry.js';
import type { Line } from '../../model/page.js';
import { endsUnspaced } from '../../model/text.js';
import { isUnitNote } from '../../text/captions.js';
import { opensWithLabel } from '../../text/labels.js';
import { endsClause, endsOpen, endsSentence, goesOnInLowerCase, startsLowerCase } from '../../text/sentences.js';
import { sameSize } from '../body-style.js';
import type { Habits } from '../habits.js';
import { columnOf, firstWordRoom, insetOf, isCentred, markerOf, textStart, widestGap } from '../line-shape.js';
import weights from './weights.json' with { type: 'json' };

// In font sizes.
const SAME_EDGE = 0.3;
const LEAST_INDENT = 0.6;
const WIDEST_BOX = 16;
const PICTURE_WIDTH = 5;
const TAB_GAP = 3;
/** Ragged text may leave this much of a line unused. */
const RAGGED_ROOM = 3;
const LONGEST_LABEL = 9;
/** A page whose text ends above this share of its height was ended on purpose. */
const EARLY_END = 0.6;

/** As a share of the leading. */
const NEXT_LINE = 1.2;
const MOST_LINES_IN_BOX = 3;

interface TextBreak {
  habits: Habits;
  before: Line[];
  after: Line[];
  last: Line;
  first: Line;
  /**
   * The room, in font sizes, that the last line would still have with the next word on it; -1 if it
   * reaches the edge.
   */
  room: number;
  /** How far the first line begins from where the paragraph's lines would, in font sizes. */
  offMargin: number;
  /** Whether a new paragraph would have begun at another place than one that goes on. */
  marginTells: boolean;
  isFinished: boolean;
  /** Whether tables, figures or notes take up the rest of the column. */
  isCrowdedOut: boolean;
  /** Whether the first line stands right under the last, in another region. */
  isNextLine: boolean;
}

const hasTab = ({ pages }: Habits, line: Line): boolean =>
  widestGap(pages.of(line), line) > TAB_GAP && !markerOf(pages.of(line), line);

/** Whether a few words in a narrow box are followed, on the same page, by text that begins with a capital. */
const areTwoBoxes = ({ before, last, first }: TextBreak): boolean =>
  last.page === first.page &&
  before.length <= MOST_LINES_IN_BOX &&
  before.every((line) => widthOf(line) < WIDEST_BOX * line.size) &&
  /^\p{Lu}\p{Ll}/u.test(first.text) &&
  !endsOpen(last.text);

/** Whether a float parts two lone lines that neither break off nor end as a sentence does, like the titles of tables. */
const areTwoTitles = ({ before, after, last, first, isCrowdedOut }: TextBreak): boolean =>
  isCrowdedOut &&
  before.length === 1 &&
  after.length === 1 &&
  !endsOpen(last.text) &&
  !endsSentence(first.text) &&
  !endsClause(first.text);

export const paragraphJoin = defineDecision({
  id: 'paragraph-join',
  ...weights.paragraphJoin,
  locate: ({ last, first }: TextBreak) => ({ page: first.page, box: first, text: `${last.text} / ${first.text}` }),
  rejectIf: {
    anotherSize: (b) => !sameSize(b.last.size, b.first.size),
    twoBoxes: areTwoBoxes,
    twoTitles: areTwoTitles,
    unitNote: (b) => b.before.length === 1 && isUnitNote(b.last.text),
    sameLineAgain: (b) => b.before.length === 1 && b.last.text === b.first.text,
  },
  features: {
    lastLineIsFull: (b) => b.room <= 0,
    roomForNextWord: (b) => b.room > 0,
    roomToSpare: (b) => b.room > (b.habits.justified ? SAME_EDGE : RAGGED_ROOM),
    // Chinese may be broken after any character, so none of it wraps early.
    chineseEndsShort: (b) =>
      b.room > RAGGED_ROOM && !b.isNextLine && endsUnspaced(b.last.text) && !endsOpen(b.last.text),
    mostlyEmptyLine: (b) =>
      b.room > 0 && columnOf(b.last).x1 - b.last.x1 > 0.5 * (columnOf(b.last).x1 - columnOf(b.last).x0),
    justifiedToEdge: (b) => b.habits.justified && b.room === -1 && !b.habits.isUnspaced,
    sentenceIsUnfinished: (b) => !b.isFinished,
    sentenceIsFinished: (b) => endsSentence(b.last.text),
    clauseIsFinished: (b) => endsClause(b.last.text),
    endsInMidPhrase: (b) => endsOpen(b.last.text),
    goesOnInLowerCase: (b) => !b.isFinished && startsLowerCase(b.first.text),
    lacksUsualIndent: (b) => b.marginTells && Math.abs(b.offMargin) < LEAST_INDENT,
    beginsOffMargin: (b) => Math.abs(b.offMargin) >= LEAST_INDENT,
    anotherWeight: (b) => b.last.bold !== b.first.bold,
    opensWithMarker: (b) => b.isFinished && markerOf(b.habits.pages.of(b.first), b.first) !== undefined,
    opensWithLabel: (b) => b.room > 0 && opensWithLabel(b.first.text),
    opensWithHangingLine: (b) => b.offMargin <= -LEAST_INDENT,
    centred: (b) => isCentred(b.last) && b.room > 0,
    tabbedRow: (b) => hasTab(b.habits, b.last) || hasTab(b.habits, b.first),
    labelNotProse: (b) => b.before.length === 1 && widthOf(b.last) < LONGEST_LABEL * b.last.size,
    pageEndsEarly: (b) =>
      b.last.page !== b.first.page && !b.isCrowdedOut && b.last.y1 < EARLY_END * b.habits.pages.of(b.last).height,
    nextLine: (b) => b.isNextLine && !b.isFinished && b.room <= 0,
  },
});

/** The right edge that the paragraph's own lines keep to, if they are justified; else its column's. */
function rightEdge(before: Line[]): number {
  const last = before[before.length - 1];
  const { x1 } = columnOf(last);
  const earlier = before.slice(-5, -1).filter((line) => line.column === last.column);
  const widest = Math.max(last.x1, ...earlier.map((line) => line.x1));
  return earlier.length >= 2 || (earlier.length === 1 && Math.abs(earlier[0].x1 - last.x1) < SAME_EDGE * last.size)
    ? Math.min(x1, widest)
    : x1;
}

/** The distances from its column's edge, in points, at which the paragraph's next line might begin. */
function expectedInsets(habits: Habits, before: Line[]): number[] {
  const last = before[before.length - 1];
  if (before.length > 1) return [insetOf(last)];
  const page = habits.pages.of(last);
  const marker = markerOf(page, last);
  const unindented = Math.max(0, insetOf(last) - habits.indent);
  return marker
    ? [textStart(page, last, marker) - columnOf(last).x0, unindented, 0]
    : [unindented, 0, ...(habits.indent ? [insetOf(last)] : [])];
}

/** Weighs whether the lines `after` a break go on with the paragraph whose lines are `before` it. */
export function judgeBreak(habits: Habits, before: Line[], after: Line[], isCrowdedOut: boolean): Verdict {
  const last = before[before.length - 1];
  const [first, second] = after;
  const { size } = last;
  // Chinese punctuation may hang out of the column by a character.
  const overhang = endsUnspaced(last.text) && /\p{L}$/u.test(last.text) ? size : 0;
  const unused = rightEdge(before) - overhang - last.x1;
  const expected = expectedInsets(habits, before);
  const inset = insetOf(first);
  const offsets = expected.map((each) => (inset - each) / size);
  let offMargin = offsets.reduce((a, b) => (Math.abs(b) < Math.abs(a) ? b : a));
  if (before.length > 1 && Math.abs(widthOf(first) - widthOf(last)) < SAME_EDGE * size) offMargin = 0;
  // The lines that follow tell the margin more surely than a column's edge does.
  if (second && Math.abs(second.x0 - first.x0) >= LEAST_INDENT * size) offMargin = (first.x0 - second.x0) / size;
  const pitch = first.page === last.page ? first.baseline - last.baseline : 0;
  const isNextLine = pitch > size / 2 && pitch < NEXT_LINE * habits.leading(size) && overlapX(first, last) > 0;
  // Text that is wrapped around a picture changes its margin in mid-paragraph.
  if (isNextLine && Math.abs(first.x0 - last.x0) > PICTURE_WIDTH * size) offMargin = 0;
  const leavesPicture =
    isNextLine && isCrowdedOut && goesOnInLowerCase(first.text) && widthOf(last) > WIDEST_BOX * size;
  const hangs = inset > LEAST_INDENT * size && Math.abs(inset - habits.indent) > SAME_EDGE * size;
  return paragraphJoin.weigh({
    habits,
    before,
    after,
    last,
    first,
    room:
      unused < SAME_EDGE * size || leavesPicture ? -1 : (unused - firstWordRoom(habits.pages.of(first), first)) / size,
    offMargin,
    marginTells: hangs || (habits.indent > 0 && (inset < LEAST_INDENT * size || second !== undefined)),
    isFinished: endsSentence(last.text) || endsClause(last.text),
    isCrowdedOut,
    isNextLine,
  });
}
