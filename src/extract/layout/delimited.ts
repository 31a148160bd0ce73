// Finds the labels of a line that end in a delimiter, and where each of them begins.

import { CLAUSE, UNIT } from '../../text/form-words.js';
import { HAN, LONGEST_LABEL } from '../../text/labels.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import type { Vocabulary } from '../profile/vocabulary.js';

export interface DelimitedLabel {
  start: number;
  end: number;
  /** Past the delimiter. */
  after: number;
}

/** Tabs, wide spaces, blanks and leaders. */
export const WIDE_GAP = /(?:[\t\u3000]|\s{2}|\s?[_＿]{2}|\s?\.{4}|\s?…{2})(?:[\s_＿]|(?<=\.)\.|(?<=…)…)*/g;

/** A label that opens its line and needs no delimiter. */
const BRACKETED = /^\s{0,8}【[\p{L} ]{2,12}】(?!\s?[:：])/u;

/** A text that is this unlike a label is none, though it ends in a delimiter. */
const LEAST_SHAPE = -3.4;
/** What a label needs that is parted from the value before it by no wide gap. */
const LEAST_INNER_SCORE = 2.2;
/** After this many that end no label, the rest of a line is taken for text. */
const MOST_IDLE_DELIMITERS = 1000;
export const LONGEST_INNER_LABEL = 40;

/** Times, ratios, years of standards, URLs and drive letters. */
function isWithinWord(text: string, at: number, from: number, vocabulary: Vocabulary): boolean {
  const [before, after] = [text.slice(Math.max(from, at - 12), at), text.slice(at + 1, at + 5)];
  if (/^(?:\/\/|\\|:)/.test(after) || /(?:mailto|:)$/.test(before)) return true;
  if (!/\d ?$/.test(before) || !/^ ?\d/.test(after)) return false;
  if (/^ /.test(after) && !/(?:^|[^\d])\d{1,2} ?$/.test(before)) return false;
  const isCountedLabel = /\p{L} ?\d$/u.test(before) && vocabulary.wording(before.trim()).total >= CLEAR_WORDING;
  return !isCountedLabel;
}

/** Whether the colon at `at` is within a sentence that begins at `from`, such as `Please note: copies are void.` */
function isWithinSentence(text: string, at: number, from: number, vocabulary: Vocabulary): boolean {
  if (!/^.(?: [a-z]|\p{sc=Han})/u.test(text.slice(at, at + 3)) || !/[。.!！；;]\s*$/.test(text.slice(-8))) return false;
  const opening =
    text
      .slice(Math.max(from, at - LONGEST_LABEL), at)
      .split(WIDE_GAP)
      .at(-1) ?? '';
  return CLAUSE.test(opening) && !vocabulary.isKnown(opening.trim());
}

const isLoneHan = (text: string, at: number): boolean =>
  HAN.test(text[at] ?? '') && !HAN.test(text[at + 1] ?? '') && !/[\p{L}\p{N}]/u.test(text[at - 1] ?? '');

/** Where a label such as 申　请　人 may begin, given where its last character is; nearest first. */
function spacedStarts(text: string, last: number, from: number): number[] {
  const starts = [last];
  for (let at = last; isLoneHan(text, at); ) {
    let previous = at - 1;
    while (previous >= from && /[^\S\t]/.test(text[previous])) previous--;
    if (previous < from || previous === at - 1 || !isLoneHan(text, previous)) break;
    if (/\d $/.test(text.slice(Math.max(0, previous - 2), previous)) && UNIT.test(text[previous])) break;
    starts.push(previous);
    at = previous;
  }
  return starts;
}

/** How well a label would begin at `at`, in the midst of text. */
function boundaryScore(text: string, at: number, styleBreaks: ReadonlySet<number>): number | undefined {
  if (/^\w\w/.test(text.slice(at - 1, at + 1)) && text[at] !== '_') return styleBreaks.has(at) ? 1.5 : undefined;
  const [before, first] = [text.slice(Math.max(0, at - 16), at), text[at]];
  if (/[\s\p{P}]/u.test(first)) return undefined;
  if (styleBreaks.has(at)) return 1.5;
  if (/[,，;；。|] ?$/.test(before)) return HAN.test(first) ? 0.7 : 0;
  if (!before.endsWith(' ')) return HAN.test(first) ? (HAN.test(before.slice(-1)) ? -1 : -0.1) : undefined;
  if (HAN.test(first)) return isLoneHan(text, at - 2) && isLoneHan(text, at) ? 0.5 : 2;
  if (/\p{sc=Han} $/u.test(before)) return 0;
  if (/\d\S* $/.test(before)) return /[A-Z]/.test(first) ? 2 : 0;
  return /[a-z]\S* $/.test(before) && /^[A-Z]{2}/.test(text.slice(at, at + 2)) ? 1.5 : -0.5;
}

function bestOf(starts: Iterable<number>, scoreOf: (start: number) => number): { start: number; score: number } {
  let best = { start: -1, score: Number.NEGATIVE_INFINITY };
  for (const start of starts) {
    const score = scoreOf(start);
    if (score >= best.score) best = { start, score };
  }
  return best;
}

function labelStart(
  text: string,
  [from, end]: [number, number],
  followsLabel: boolean,
  styleBreaks: ReadonlySet<number>,
  vocabulary: Vocabulary,
): number | undefined {
  const shapeFrom = (start: number): number => vocabulary.wording(text.slice(start, end)).total;
  const floor = Math.max(from, end - 2 * LONGEST_LABEL);
  const gaps = [...text.slice(floor, end).matchAll(WIDE_GAP)];
  const gap = gaps.at(-1);
  // A label of the profile may have wide gaps of its own.
  const earlier = gap ? [floor, ...gaps.slice(-4, -1).map(({ index, 0: space }) => floor + index + space.length)] : [];
  const known = earlier.find(
    (start) =>
      /\S/.test(text[start]) && !HAN.test(text.slice(start, end)) && vocabulary.isKnown(text.slice(start, end)),
  );
  if (known !== undefined && /\p{L}/u.test(text[known])) return known;
  let afterGap = gap ? floor + gap.index + gap[0].length : from;
  while (text[afterGap] === ' ') afterGap++;
  // A lone character after a label is that label's value sooner than the start of the next.
  const opensValue = (start: number): boolean => followsLabel && text.slice(from, start).trim() === '';
  const spaced = spacedStarts(text, afterGap, from);
  const whole = bestOf(spaced, (start) => shapeFrom(start) - (start === from && followsLabel ? 1.1 : 0));
  const isTight = opensValue(whole.start) && whole.start - from < 2 && text[from] !== '\t';
  if (whole.score >= LEAST_SHAPE && !opensValue(whole.start) && !/\d/.test(text.slice(whole.start, end)))
    return whole.start;

  if (!followsLabel && whole.start === 0 && whole.score > -CLEAR_WORDING && !HAN.test(text.slice(0, end))) return 0;

  const inner: number[] = [];
  for (let at = end - 1; at > Math.max(whole.start, end - LONGEST_INNER_LABEL); at--) inner.push(at);
  const part = bestOf(inner, (start) => {
    const boundary = boundaryScore(text, start, styleBreaks);
    return boundary === undefined ? Number.NEGATIVE_INFINITY : boundary + shapeFrom(start);
  });
  const isProse = !opensValue(whole.start) && whole.score < LEAST_SHAPE && !/\d/.test(text.slice(whole.start, end));
  const needed = Math.max(LEAST_INNER_SCORE + (isProse ? 1.5 : 0), whole.score + (isTight ? 0 : 0.6));
  if (part.score > needed) return part.start;
  return whole.score >= (isTight ? CLEAR_WORDING : LEAST_SHAPE) ? whole.start : undefined;
}

/** `styleBreaks` are the offsets at which bold or underlining begins or ends. */
export function delimitedLabels(
  text: string,
  styleBreaks: ReadonlySet<number>,
  vocabulary: Vocabulary,
): DelimitedLabel[] {
  let from = BRACKETED.exec(text)?.[0].length ?? 0;
  const labels: DelimitedLabel[] = from > 0 ? [{ start: text.indexOf('【'), end: from, after: from }] : [];
  let sinceLabel = 0;
  let bracket = { depth: 0, scanned: 0 };
  for (const { index, 0: mark } of text.matchAll(vocabulary.delimiters)) {
    if (++sinceLabel > MOST_IDLE_DELIMITERS) break;
    bracket = { depth: depthAfter(text.slice(bracket.scanned, index), bracket.depth), scanned: index };
    const isAside =
      bracket.depth > 0 && (from > 0 || /^[^(（]*[a-z] \([^)]*$/.test(text.slice(0, Math.min(index, 200))));
    if (isAside || (/[:：∶]/.test(mark) && isWithinWord(text, index, from, vocabulary))) continue;
    if (isWithinSentence(text, index, from, vocabulary)) continue;
    let end = index;
    while (end > from && /[\s.]/.test(text[end - 1]) && !/\p{L}\.$/u.test(text.slice(end - 2, end))) end--;
    const start = end > from ? labelStart(text, [from, end], from > 0, styleBreaks, vocabulary) : undefined;
    if (start === undefined || start >= end) continue;
    // The star of a required field may follow the delimiter.
    from =
      index +
      mark.length +
      (/^ ?\*(?=\s{2}|\t|$)/.exec(text.slice(index + mark.length, index + mark.length + 4))?.[0].length ?? 0);
    labels.push({ start, end, after: from });
    sinceLabel = 0;
  }
  return labels;
}

/** How many brackets are open at the end of `text`. A wide gap closes them all. */
function depthAfter(text: string, depth: number): number {
  let open = depth;
  for (const [mark] of text.matchAll(/[(（)）\t]| {2}/g)) {
    if ('(（'.includes(mark)) open++;
    else open = ')）'.includes(mark) ? Math.max(0, open - 1) : 0;
  }
  return open;
}
