// What speaks for and against a new paragraph between two lines.

import { defineDecision } from '../../model/decision.js';
import { overlapX, union, widthOf } from '../../model/geometry.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { endsUnspaced } from '../../model/text.js';
import { WordFlag } from '../../model/words.js';
import { isCaptionStart, isNoteStart } from '../../text/captions.js';
import { opensWithLabel } from '../../text/labels.js';
import { endsWithLeader } from '../../text/leaders.js';
import { countsOn, isBullet, isSureBullet, type Marker } from '../../text/markers.js';
import { endsClause, endsOpen, goesOnInLowerCase, startsLowerCase } from '../../text/sentences.js';
import { sameSize } from '../body-style.js';
import { isDisplayed, isFormulaBroken } from '../formula-shape.js';
import { hasTab, pageNumberAtEnd, tabStops, tagAt } from '../line-shape.js';
import { isSlide } from '../page-style.js';
import { scriptOf } from '../runs.js';
import weights from './weights.json' with { type: 'json' };

// In font sizes.
export const ALIGNED = 0.4;
export const LEAST_INDENT = 0.6;
const SAME_STOP = 0.1;
const PROSE_WIDTH = 15;
const DEEPEST_INDENT = 3;
const WIDEST_SLIDE_LEADING = 1.9;
/** Ragged text may leave this much of a line unused to even out the next. */
const SPARE_ROOM = 2.5;
/** Extra space, as a share of the leading, that is a little wider, and that is plainly wider. */
export const SLIGHT_SPACE = 0.1;
const CLEAR_SPACE = 0.6;
/** A tall formula or loose spacing may add this much within a paragraph. */
const WIDEST_SPACE = 1.6;

/** The place between two lines. Distances are in font sizes. */
export interface LineGap {
  page: DrawnPage;
  above: Line;
  below: Line;
  /** Space beyond the usual leading, as a share of it. */
  extraSpace: number;
  tolerance: number;
  /**
   * The room that the upper line would still have with the lower one's first word on it; negative if
   * that would not fit.
   */
  room: number;
  isNearlyEmpty: boolean;
  justified: boolean;
  /** How far right of the upper line's text the lower one begins. */
  shift: number;
  /** How far the lower line begins from where the paragraph's lines are expected to. */
  offMargin: number;
  /** Whether the upper line ends a sentence, and is the first of an entry among others whose later lines hang. */
  opensHangingEntry: boolean;
  /** Whether the line after the lower one goes back to the left, as after an indented first line. */
  returnsLeft: boolean;
  /** In a document that indents its paragraphs: whether the lower line has that indent, and whether it has none. */
  isAtIndent: boolean;
  lacksIndent: boolean;
  bothCentred: boolean;
  isLarge: boolean;
  endsSentence: boolean;
  marker?: Marker;
  /** Whether the line after the lower one begins under the text that follows its marker. */
  hangs: boolean;
  /** Whether the paragraph so far has a marker, and the lower line begins under the text after it. */
  isUnderItemText: boolean;
  /** The marker of the paragraph so far, and the last one seen of the lower line's kind. */
  openMarker?: Marker;
  earlierMarker?: Marker;
}

/** Whether a tagged PDF has the two lines in one element; undefined if either has no tag. */
function tagsOf({ page, above, below }: LineGap): 'same' | 'different' | undefined {
  const [first, second] = [tagAt(page, above, -1), tagAt(page, below, 0)];
  return first < 0 || second < 0 ? undefined : first === second ? 'same' : 'different';
}

/** Whether the upper line is all in one weight and the lower begins in the other. */
function weightChanges({ page, above, below }: LineGap): boolean {
  if (above.bold === below.bold) return false;
  const { words, fonts } = page.content;
  const isBold = (i: number | undefined): boolean => fonts[words.font[i as number]]?.bold;
  return above.bold ? !isBold(below.words[0]) : !isBold(above.words.at(-1));
}

/** Whether the font size changes. It does not where inline code wraps, or if both lines have words in both. */
function sizeChanges({ page, above, below, room }: LineGap): boolean {
  if (sameSize(above.size, below.size)) return false;
  const { size, text } = page.content.words;
  const last = above.words[above.words.length - 1];
  if (room <= 0 && page.content.fonts[below.font]?.monospace && page.content.words.font[last] === below.font)
    return false;
  const has = (line: Line, other: Line): boolean =>
    line.words.some((i) => sameSize(size[i], other.size) && /\p{L}{2}/u.test(text[i]));
  return !(has(above, below) && has(below, above));
}

function fontChanges({ page, above, below }: LineGap): boolean {
  const { words } = page.content;
  if (above.font === below.font) return false;
  return (
    !above.words.some((i) => words.font[i] === below.font) && !below.words.some((i) => words.font[i] === above.font)
  );
}

/** Whether the upper line is only a number such as 3.1 and the lower is its term, as in a standard's definitions. */
const isTermNumber = ({ openMarker, above, below, marker, extraSpace }: LineGap): boolean =>
  openMarker?.text === above.text &&
  openMarker.kind.startsWith('1.1') &&
  !marker &&
  extraSpace < CLEAR_SPACE &&
  /^\p{L}{2}/u.test(below.text);

/** Whether two lines of a slide are further apart than wrapped ones are, and nothing in their wording joins them. */
export const arePointsOfSlide = (page: DrawnPage, above: Line, below: Line): boolean =>
  below.baseline - above.baseline > WIDEST_SLIDE_LEADING * below.size &&
  /^["“]?[\p{Lu}\p{sc=Han}]/u.test(below.text) &&
  !endsOpen(above.text) &&
  !endsUnspaced(above.text) &&
  isSlide(page);

export const isContentsEntry = (page: DrawnPage, line: Line): boolean =>
  endsWithLeader(line.text) || pageNumberAtEnd(page, line) !== undefined;

/** Whether both lines go on at one place after a tab, as the rows of a form do. */
function shareTabStop({ page, above, below, openMarker }: LineGap): boolean {
  if (openMarker || !hasTab(page, above) || Math.abs(above.x0 - below.x0) > ALIGNED * below.size) return false;
  const stops = tabStops(page, below);
  return tabStops(page, above).some((x) => stops.some((stop) => Math.abs(stop - x) < SAME_STOP * below.size));
}

/** Whether both lines open with a label. A full line of several labels and their values may wrap before another. */
const isLabelUnderLabel = ({ above, below, shift, room }: LineGap): boolean =>
  Math.abs(shift) < ALIGNED &&
  opensWithLabel(below.text) &&
  opensWithLabel(above.text) &&
  (room > 0 || !/[:：].*[;；].*[:：]|:.*;$/.test(above.text));

const isEnumerated = (g: LineGap): boolean => g.marker !== undefined && !isSureBullet(g.marker);
const isFinished = (g: LineGap): boolean => g.endsSentence || endsClause(g.above.text);

/**
 * Whether a full line of prose breaks off in mid-sentence and the next goes on from the margin,
 * however it is spaced.
 */
function sentenceRunsOn(g: LineGap): boolean {
  const { page, above, below } = g;
  if (g.room > (endsUnspaced(above.text) ? SPARE_ROOM : 0) || g.extraSpace > WIDEST_SPACE || g.marker || isFinished(g))
    return false;
  if (widthOf(above) < PROSE_WIDTH * above.size || g.shift > ALIGNED || g.shift < -DEEPEST_INDENT) return false;
  const goesOn = endsUnspaced(above.text)
    ? /[，。；]/.test(above.text) && /[，。；]/.test(below.text) && !/[）)】》]$/.test(above.text)
    : startsLowerCase(below.text) && endsOpen(above.text);
  return (
    goesOn &&
    sameSize(above.size, below.size) &&
    !weightChanges(g) &&
    !fontChanges(g) &&
    !g.returnsLeft &&
    !hasTab(page, above) &&
    !isCaptionStart(below.text) &&
    !isNoteStart(below.text)
  );
}

export const paragraphBreak = defineDecision({
  id: 'paragraph-break',
  ...weights.paragraphBreak,
  locate: ({ above, below }: LineGap) => ({
    page: below.page,
    box: union([above, below]),
    text: `${above.text.slice(-30)} / ${below.text.slice(0, 30)}`,
  }),
  rejectIf: { numberAboveItsTerm: isTermNumber, sentenceRunsOn },
  acceptIf: {
    contentsEntry: (g) => isContentsEntry(g.page, g.above),
    sameTabStop: shareTabStop,
    captionUnderCaption: (g) => isCaptionStart(g.below.text) && isCaptionStart(g.above.text),
  },
  features: {
    slightSpace: (g) => g.extraSpace > SLIGHT_SPACE,
    extraSpace: (g) => g.extraSpace > g.tolerance,
    wideSpace: (g) => g.extraSpace > g.tolerance + CLEAR_SPACE,
    anotherSize: sizeChanges,
    anotherWeight: weightChanges,
    anotherFont: fontChanges,
    notAligned: (g) => overlapX(g.above, g.below) < 0 && g.room > 0,
    fullLine: (g) => g.room <= 0,
    roomForNextWord: (g) => g.room > 0 && !g.bothCentred,
    roomToSpare: (g) => g.room > (g.justified ? 0 : SPARE_ROOM),
    mostlyEmptyLine: (g) => g.isNearlyEmpty && g.room > 0,
    endsSentence: isFinished,
    endsInMidPhrase: (g) => endsOpen(g.above.text) && !g.above.text.endsWith(' -'),
    goesOnInLowerCase: (g) => !g.marker && goesOnInLowerCase(g.below.text) && !endsUnspaced(g.above.text),
    leavesMargin: (g) => Math.abs(g.offMargin) > (isFinished(g) ? ALIGNED : LEAST_INDENT) && !g.bothCentred,
    indentedFirstLine: (g) => g.offMargin > LEAST_INDENT && g.returnsLeft && !g.bothCentred,
    atUsualIndent: (g) => g.isAtIndent && g.returnsLeft && isFinished(g),
    lacksUsualIndent: (g) => g.lacksIndent && g.room < SPARE_ROOM,
    hangsLikeOtherEntries: (g) => g.opensHangingEntry && g.shift > LEAST_INDENT && g.room < SPARE_ROOM,
    flushAmongHangingEntries: (g) => g.opensHangingEntry && Math.abs(g.shift) < ALIGNED,
    bullet: (g) => g.marker !== undefined && isSureBullet(g.marker),
    numberOrDash: isEnumerated,
    numberAfterStop: (g) => isEnumerated(g) && isFinished(g),
    textHangsBesideMarker: (g) => isEnumerated(g) && g.hangs,
    opensSequence: (g) => g.marker?.ordinal === 1,
    countsOn: (g) => isEnumerated(g) && countsOnFromEarlier(g),
    linesOfOneTitle: (g) =>
      ((g.isLarge && g.bothCentred) || (g.above.bold && g.below.bold && startsLowerCase(g.below.text))) &&
      !g.marker &&
      g.above.font === g.below.font &&
      g.above.size === g.below.size,
    hangsUnderItem: (g) => g.isUnderItemText && !(g.isNearlyEmpty && g.above.bold) && !g.marker && !isFinished(g),
    pointsOfSlide: (g) => arePointsOfSlide(g.page, g.above, g.below),
    bracketOnSlide: (g) => !g.marker && /^[(（]/.test(g.below.text) && isSlide(g.page),
    tabbedRow: (g) => !g.openMarker && hasTab(g.page, g.above) && hasTab(g.page, g.below),
    labelUnderLabel: isLabelUnderLabel,
    formField: (g) => g.above.words.some((i) => g.page.content.words.flags[i] & WordFlag.field),
    captionOrNote: (g) => isCaptionStart(g.below.text) || isNoteStart(g.below.text),
    raisedMark: (g) => scriptOf(g.page, g.below, g.below.words[0]) === 'super',
    formulaGoesOn: (g) => isFormulaBroken(g.page, g.above, g.below),
    displayedFormula: (g) => isDisplayed(g.page, g.above) !== isDisplayed(g.page, g.below),
    anotherTag: (g) => tagsOf(g) === 'different',
    sameTag: (g) => tagsOf(g) === 'same',
  },
});

function countsOnFromEarlier({ marker, openMarker, earlierMarker }: LineGap): boolean {
  if (!marker) return false;
  if (openMarker && countsOn(openMarker, marker)) return true;
  return earlierMarker !== undefined && !isBullet(marker) && countsOn(earlierMarker, marker);
}
