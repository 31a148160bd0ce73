// Finds where a label begins, given the delimiter that ends it.
import { defineDecision } from '../../model/decision.js';
import { HAN, LONGEST_LABEL } from '../../text/labels.js';
import { isUnit } from '../../text/units.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import weights from '../weights.json' with { type: 'json' };
import { WIDE_GAP } from './styled.js';

/** A line, and the stretch of it from the last label's delimiter, or from its start, to the end of this label. */
export interface LabelContext {
  text: string;
  from: number;
  end: number;
  /** The offsets at which the style changes, or a wider space ends. */
  styleChanges: ReadonlySet<number>;
  vocabulary: Vocabulary;
}

/** The kinds of place, in the midst of text, where a label may begin. A `neutral` one says nothing. */
type Boundary = Exclude<keyof typeof weights.labelStart.weights, 'wording'> | 'neutral';

interface InnerStart {
  label: string;
  wording: number;
  boundary: Boundary;
}

/** In characters: a label that no wide gap parts from the value before it. */
export const LONGEST_INNER_LABEL = 40;
/** A text whose wording scores less is no label, though it ends in a delimiter. */
const LEAST_WORDING = -3.4;
/** A spaced label loses this if it would take the whole value of the label before. */
const TAKES_VALUE_COST = 1.1;
/** And this if it would leave characters over that are no value. */
const STRAY_COST = 1.5;
/** An inner label must beat the threshold by this in prose, and the whole stretch by this after a gap. */
const MARGIN = { prose: 1.5, whole: 0.6 };
/** How many wide gaps a label of the profile may have within it. */
const MOST_GAPS_IN_LABEL = 4;

/** How many characters before a possible start are examined. */
const CONTEXT = 16;

const isLoneHan = (text: string, at: number): boolean =>
  HAN.test(text[at] ?? '') && !HAN.test(text[at + 1] ?? '') && !/[\p{L}\p{N}]/u.test(text[at - 1] ?? '');

/** The kind of boundary before the character at `at`; undefined within a word, and at a space or punctuation. */
function boundaryAt({ text, styleChanges }: LabelContext, at: number): Boundary | undefined {
  const [before, first] = [text.slice(Math.max(0, at - CONTEXT), at), text[at]];
  if (/[\s\p{P}]/u.test(first)) return undefined;
  if (styleChanges.has(at)) return 'styleChange';
  const followsPunctuation = /[,，;；。|] ?$/.test(before);
  if (HAN.test(first)) {
    if (followsPunctuation) return 'chineseAfterPunctuation';
    if (!before.endsWith(' ')) return HAN.test(before.slice(-1)) ? 'withinChinese' : 'neutral';
    return isLoneHan(text, at - 2) && isLoneHan(text, at) ? 'withinSpacedChinese' : 'chineseAfterSpace';
  }
  if (followsPunctuation || /\p{sc=Han} $/u.test(before)) return 'neutral';
  if (!before.endsWith(' ')) return undefined;
  if (/\d\S* $/.test(before)) return /[A-Z]/.test(first) ? 'capitalAfterNumber' : 'neutral';
  return /[a-z]\S* $/.test(before) && /^[A-Z]{2}/.test(text.slice(at, at + 2))
    ? 'capitalsAfterLowerCase'
    : 'plainSpace';
}

const at = (kind: Boundary) => (start: InnerStart) => start.boundary === kind;

const LABEL_START = defineDecision({
  id: 'label-start',
  ...weights.labelStart,
  locate: ({ label }: InnerStart) => ({ text: label }),
  features: {
    wording: ({ wording }) => wording,
    styleChange: at('styleChange'),
    chineseAfterPunctuation: at('chineseAfterPunctuation'),
    withinChinese: at('withinChinese'),
    chineseAfterSpace: at('chineseAfterSpace'),
    withinSpacedChinese: at('withinSpacedChinese'),
    capitalAfterNumber: at('capitalAfterNumber'),
    capitalsAfterLowerCase: at('capitalsAfterLowerCase'),
    plainSpace: at('plainSpace'),
  },
});

interface Scored {
  start: number;
  score: number;
}

/** The last of the best. */
const bestOf = (starts: Scored[]): Scored =>
  starts.reduce((best, each) => (each.score >= best.score ? each : best), {
    start: -1,
    score: Number.NEGATIVE_INFINITY,
  });

/** The best start in the midst of the text after `floor`. */
function innerStart(stretch: LabelContext, floor: number): Scored {
  const { text, end, vocabulary } = stretch;
  const starts: Scored[] = [];
  for (let start = end - 1; start > Math.max(floor, end - LONGEST_INNER_LABEL); start--) {
    const [boundary, label] = [boundaryAt(stretch, start), text.slice(start, end)];
    if (boundary)
      starts.push({ start, score: LABEL_START.score({ label, wording: vocabulary.wording(label), boundary }) });
  }
  return bestOf(starts);
}

/** Where a label such as 申　请　人 may begin, given where its last character is; nearest first. */
function spacedStarts({ text, from }: LabelContext, last: number): number[] {
  const starts = [last];
  for (let start = last; isLoneHan(text, start); ) {
    let previous = start - 1;
    // One character is no label, so its other half may be as far as a tab away.
    while (previous >= from && (start === last ? /\s/ : /[^\S\t]/).test(text[previous])) previous--;
    if (previous < from || previous === start - 1 || !isLoneHan(text, previous)) break;
    if (/\d $/.test(text.slice(Math.max(0, previous - 2), previous)) && isUnit(text[previous])) break;
    starts.push(previous);
    start = previous;
  }
  return starts;
}

/** The start of the label; undefined if no part of the stretch is one. */
export function labelStart(stretch: LabelContext): number | undefined {
  const { text, from, end, vocabulary } = stretch;
  const followsLabel = from > 0;
  const floor = Math.max(from, end - 2 * LONGEST_LABEL);
  // A gap after 、 only spreads a label such as 地址、电话.
  const afterGaps = [...text.slice(floor, end).matchAll(WIDE_GAP)]
    .filter(({ index }) => text[floor + index - 1] !== '、' || /\d/.test(text[floor + index - 2]))
    .map(({ index, 0: gap }) => floor + index + gap.length);
  const isKnownFrom = (start: number): boolean =>
    /\p{L}/u.test(text[start]) && !HAN.test(text.slice(start, end)) && vocabulary.isKnown(text.slice(start, end));
  const known = afterGaps.length ? [floor, ...afterGaps.slice(-MOST_GAPS_IN_LABEL, -1)].find(isKnownFrom) : undefined;
  if (known !== undefined) return known;

  // The label is usually all that follows the last wide gap.
  let afterGap = afterGaps.at(-1) ?? from;
  while (text[afterGap] === ' ') afterGap++;
  const starts = spacedStarts(stretch, afterGap);
  // Lone characters before the label must be the value of the label before, or they are part of this one.
  const first = starts[starts.length - 1];
  const mayBeValue = followsLabel && text.slice(from, first).trim() === '';
  const whole = bestOf(
    starts.map((start) => {
      const cost = start === from && followsLabel ? TAKES_VALUE_COST : start !== first && !mayBeValue ? STRAY_COST : 0;
      return { start, score: vocabulary.wording(text.slice(start, end)) - cost };
    }),
  );
  const leavesNoValue = followsLabel && text.slice(from, whole.start).trim() === '';
  const isWords = !leavesNoValue && !/\d/.test(text.slice(whole.start, end));
  if (isWords && whole.score >= LEAST_WORDING) return whole.start;
  if (whole.start === 0 && whole.score > -CLEAR_WORDING && !HAN.test(text.slice(0, end))) return 0;

  // Otherwise it may be the end of a text that begins with the value of the label before.
  const touchesDelimiter = leavesNoValue && whole.start - from < 2 && text[from] !== '\t';
  const inner = innerStart(stretch, whole.start);
  const needed = Math.max(
    LABEL_START.threshold + (isWords ? MARGIN.prose : 0),
    whole.score + (touchesDelimiter ? 0 : MARGIN.whole),
  );
  if (inner.score > needed) return inner.start;
  return whole.score >= (touchesDelimiter ? CLEAR_WORDING : LEAST_WORDING) ? whole.start : undefined;
}
