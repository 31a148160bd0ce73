// Finds the labels of a line that end in a delimiter.
import { CLAUSE } from '../../text/form-words.js';
import { LONGEST_LABEL } from '../../text/labels.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import { labelStart } from './label-start.js';
import { WIDE_GAP } from './styled.js';

export interface DelimitedLabel {
  start: number;
  end: number;
  /** Past the delimiter. */
  after: number;
}

/** A label that opens its line and needs no delimiter. */
const BRACKETED = /^\s{0,8}【[\p{L} ]{2,12}】(?!\s?[:：])/u;
/** The labels of a sum in words and in figures, which need none either. */
const IN_FIGURES = /(?<=^|[\s整正元角分])[(（][大小]写[)）](?=\s*[^\s:：])/;
/** The star of a required field, which may follow the delimiter. */
const STAR = /^ ?\*(?=\s{2}|\t|$)/;
/** After this many that end no label, the rest of a line is taken for text. */
const MOST_IDLE_DELIMITERS = 1000;

/** How many characters are examined around a delimiter, and at the end of its line. */
const CONTEXT = { before: 12, after: 4, lineEnd: 8 };

/** Whether the colon at `at` is part of a time, a ratio, a standard's year, a URL or a drive letter. */
function isWithinWord(text: string, at: number, from: number, vocabulary: Vocabulary): boolean {
  const [before, after] = [
    text.slice(Math.max(from, at - CONTEXT.before), at),
    text.slice(at + 1, at + 1 + CONTEXT.after),
  ];
  if (/^(?:\/\/|\\|:)/.test(after) || /(?:mailto|:)$/.test(before)) return true;
  if (!/\d ?$/.test(before) || !/^ ?\d/.test(after)) return false;
  if (/^ /.test(after) && !/(?:^|[^\d])\d{1,2} ?$/.test(before)) return false;
  const isNumberedLabel = /\p{L} ?\d$/u.test(before) && vocabulary.wording(before.trim()) >= CLEAR_WORDING;
  return !isNumberedLabel;
}

/** Whether the colon at `at` is within a sentence that begins at `from`, such as `Please note: copies are void.` */
function isWithinSentence(text: string, at: number, from: number, vocabulary: Vocabulary): boolean {
  if (!/^.(?: [a-z]|\p{sc=Han})/u.test(text.slice(at, at + 3)) || !/[。.!！；;]\s*$/.test(text.slice(-CONTEXT.lineEnd)))
    return false;
  const stretches = text.slice(Math.max(from, at - LONGEST_LABEL), at).split(WIDE_GAP);
  const opening = stretches[stretches.length - 1];
  return CLAUSE.test(opening) && !vocabulary.isKnown(opening.trim());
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

/** The labels of a line, in order. `styleChanges` are the offsets at which bold or underlining begins or ends. */
export function delimitedLabels(
  text: string,
  styleChanges: ReadonlySet<number>,
  vocabulary: Vocabulary,
): DelimitedLabel[] {
  let from = BRACKETED.exec(text)?.[0].length ?? 0;
  const labels: DelimitedLabel[] = from > 0 ? [{ start: text.indexOf('【'), end: from, after: from }] : [];
  let sinceLabel = 0;
  let brackets = { depth: 0, scanned: 0 };
  for (const { index, 0: mark } of text.matchAll(vocabulary.delimiters)) {
    if (++sinceLabel > MOST_IDLE_DELIMITERS) break;
    brackets = { depth: depthAfter(text.slice(brackets.scanned, index), brackets.depth), scanned: index };
    const isInRemark =
      brackets.depth > 0 && (from > 0 || /^[^(（]*[a-z] \([^)]*$/.test(text.slice(0, Math.min(index, LONGEST_LABEL))));
    if (isInRemark || (/[:：∶]/.test(mark) && isWithinWord(text, index, from, vocabulary))) continue;
    if (isWithinSentence(text, index, from, vocabulary)) continue;
    // Spaces and leader dots before the delimiter are no part of the label, but an abbreviation's dot is.
    let end = index;
    while (end > from && /[\s.]/.test(text[end - 1]) && !/\p{L}\.$/u.test(text.slice(end - 2, end))) end--;
    const start = end > from ? labelStart({ text, from, end, styleChanges, vocabulary }) : undefined;
    if (start === undefined || start >= end) continue;
    from = index + mark.length;
    from += STAR.exec(text.slice(from, from + CONTEXT.after))?.[0].length ?? 0;
    labels.push({ start, end, after: from });
    sinceLabel = 0;
  }
  const inFigures = IN_FIGURES.exec(text);
  if (!inFigures) return labels;
  const [start, end] = [inFigures.index, inFigures.index + inFigures[0].length];
  const isFree = labels.every((label) => label.after <= start || label.start >= end);
  return isFree ? [...labels, { start, end, after: end }].sort((a, b) => a.start - b.start) : labels;
}
