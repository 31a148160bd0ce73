// Cuts a line or a cell into the spans that become pieces.
import type { Run } from '../../model/blocks.js';
import { HAN, languagesOf } from '../language/fold.js';
import { CLEAR_SHAPE } from '../language/shape.js';
import { hasTickBoxes } from '../values/choice.js';
import type { Vocabulary } from '../vocabulary.js';
import { markedLabels, WIDE_GAP } from './delimiters.js';

export interface Span {
  start: number;
  end: number;
  marked: boolean;
}

const BOLD = 1;
const UNDERLINED = 2;
const LONGEST_SPACED_LABEL = 8;
const MOST_WORDS_OF_PREFIX = 5;
/** Two characters of a text such as 重 量 证 书. */
const SPACED_OUT = /(?:^| )\p{sc=Han} \p{sc=Han} ?$/u;

/** Text with the style of each character. */
export class StyledText {
  readonly text: string;
  /** The offsets of the words at which the style changes. */
  readonly breaks = new Set<number>();
  private readonly styles: Uint8Array;

  constructor(runs: readonly Run[]) {
    const shown = runs.filter((run) => !run.hidden && !run.note);
    this.text = shown
      .map((run) => run.text)
      .join('')
      .replace(/[\u00a0\u2002-\u200a]/g, ' ');
    this.styles = new Uint8Array(this.text.length);
    let at = 0;
    let previous: number | undefined;
    for (const run of shown) {
      const style = (run.bold ? BOLD : 0) | (run.underline && !run.link ? UNDERLINED : 0);
      this.styles.fill(style, at, at + run.text.length);
      const first = run.text.search(/\S/);
      if (first >= 0 && previous !== undefined && style !== previous) this.breaks.add(at + first);
      if (first >= 0) previous = style;
      at += run.text.length;
    }
  }

  isBold({ start, end }: Span): boolean {
    return (this.styles[start] & this.styles[(start + end) >> 1] & this.styles[end - 1] & BOLD) !== 0;
  }

  isOnBlank({ start, end }: Span): boolean {
    if (this.styles[start] & UNDERLINED) return true;
    const [before, after] = [this.text.slice(Math.max(0, start - 2), start), this.text.slice(end, end + 2)];
    return /[_＿]$/.test(before) || (/[_＿] $/.test(before) && /^ ?[_＿]/.test(after));
  }

  isBeforeBlank({ start, end }: Span): boolean {
    const { length } = /^[\s:：]{0,3}/.exec(this.text.slice(end, end + 3))?.[0] ?? '';
    const underlined = (this.styles[end + length] | this.styles[end + length - 1]) & ~this.styles[start] & UNDERLINED;
    return underlined !== 0 || /[_＿]/.test(this.text[end + length] ?? '');
  }
}

function trimmed(text: string, from: number, to: number): Span[] {
  let [start, end] = [from, to];
  while (start < end && /[\s_＿]/.test(text[start])) start++;
  while (end > start && /[\s_＿]/.test(text[end - 1])) end--;
  return start < end ? [{ start, end, marked: false }] : [];
}

/** The labels with delimiters in the given lines, and whatever `between` makes of the text around them. */
function aroundLabels(
  styled: StyledText,
  lines: [number, number][],
  vocabulary: Vocabulary,
  between: (from: number, to: number, followsLabel: boolean) => Span[],
): Span[] {
  const spans: Span[][] = [];
  let from = lines[0][0];
  for (const [offset, end] of lines) {
    const line = styled.text.slice(offset, end);
    const breaks = new Set<number>();
    for (let at = 0; styled.breaks.size > 0 && at < line.length; at++)
      if (styled.breaks.has(offset + at)) breaks.add(at);
    for (const label of markedLabels(line, breaks, vocabulary)) {
      spans.push(between(from, offset + label.start, spans.length > 0));
      spans.push([{ start: offset + label.start, end: offset + label.end, marked: true }]);
      from = offset + label.after;
    }
  }
  spans.push(between(from, lines[lines.length - 1][1], spans.length > 0));
  return spans.flat();
}

/** Where each line of a text begins and ends. */
export function linesIn(text: string): [number, number][] {
  let start = 0;
  return text.split('\n').map((line) => {
    start += line.length + 1;
    return [start - line.length - 1, start - 1];
  });
}

/** A line of free text is cut at its labels and at every wide gap. */
export function cutLine(styled: StyledText, line: [number, number], vocabulary: Vocabulary): Span[] {
  const { text } = styled;
  return aroundLabels(styled, [line], vocabulary, (from, to, followsLabel) => {
    const segments: Span[] = [];
    let start = from;
    for (const gap of text.slice(from, to).matchAll(WIDE_GAP)) {
      segments.push(...trimmed(text, start, from + gap.index));
      start = from + gap.index + gap[0].length;
    }
    segments.push(...trimmed(text, start, to));
    return joinOptions(text, joinSpaced(text, segments, vocabulary)).flatMap((span, i) =>
      followsLabel && i === 0 ? span : partLeadingLabel(styled, span, vocabulary),
    );
  });
}

/** A cell stays whole unless it holds labels of its own; a value in it runs over its lines. */
export function cutCell(styled: StyledText, vocabulary: Vocabulary): Span[] {
  const { text } = styled;
  const lines = linesIn(text);
  const spans = aroundLabels(styled, lines, vocabulary, (from, to) => trimmed(text, from, to));
  if (spans.length !== 1 || spans[0].marked) return spans;
  if (lines.length === 1) return /[_＿]{2}|\S\t+\S/.test(text) ? cutLine(styled, lines[0], vocabulary) : spans;
  const [first] = trimmed(text, spans[0].start, lines.find(([, end]) => end > spans[0].start)?.[1] ?? 0);
  const [rest] = trimmed(text, first.end, text.length);
  if (!rest || vocabulary.shape(text).total >= CLEAR_SHAPE) return spans;
  const [top, others] = [first, rest].map((span) => vocabulary.shape(text.slice(span.start, span.end)).total);
  const isHeaded = styled.isBold(first) && !styled.isBold(rest) && languagesOf(text).length === 0;
  return top + (isHeaded ? 3 : 0) >= 3 && others < (isHeaded ? CLEAR_SHAPE : -CLEAR_SHAPE) ? [first, rest] : spans;
}

/** Rejoins characters that were spaced out to fill a width: 姓　　名. */
function joinSpaced(text: string, segments: Span[], vocabulary: Vocabulary): Span[] {
  const isLone = (span: Span | undefined): boolean =>
    span !== undefined && /^\p{sc=Han}(?: \p{sc=Han})*(?: ?[(（/].*)?$/u.test(text.slice(span.start, span.end));
  const joined: Span[] = [];
  for (let i = 0; i < segments.length; ) {
    const { start } = segments[i];
    let last = i;
    while (last - i < LONGEST_SPACED_LABEL && isLone(segments[last]) && isLone(segments[last + 1])) {
      if (/[_＿]/.test(text.slice(segments[last].end, segments[last + 1].start))) break;
      last++;
    }
    const shape = (first: number, end: number): number =>
      vocabulary.shape(text.slice(segments[first].start, segments[end].end)).total;
    const isAnswer = (at: number): boolean => shape(at, at) < -2 * CLEAR_SHAPE;
    let best = i;
    for (let end = i + 1; end <= last; end++) if (shape(i, end) >= Math.max(CLEAR_SHAPE, shape(i, best))) best = end;
    // With no word to go by, characters belong together up to the next that begins a label.
    if (best === i && !isAnswer(i)) {
      const opensLabel = (at: number): boolean => at < last && shape(at, at + 1) >= 2 * CLEAR_SHAPE;
      const isTabbed = (at: number): boolean => text.slice(segments[at - 1].end, segments[at].start).includes('\t');
      while (best < last && !opensLabel(best + 1) && !isAnswer(best + 1) && !isTabbed(best + 1)) best++;
    }
    joined.push({ start, end: segments[best].end, marked: false });
    i = best + 1;
  }
  return joined;
}

/** The options of one choice are one piece, however far apart. */
function joinOptions(text: string, segments: Span[]): Span[] {
  const joined: Span[] = [];
  let previous = '';
  for (const segment of segments) {
    const own = text.slice(segment.start, segment.end);
    const isBox = (part: string): boolean => hasTickBoxes(`${part} []`) || hasTickBoxes(part);
    const goesOn = previous !== '' && isBox(previous) && (isBox(own) || !/[\p{L}\p{N}]{2}|\p{sc=Han}/u.test(previous));
    if (goesOn) joined[joined.length - 1].end = segment.end;
    else joined.push(segment);
    previous = own;
  }
  return joined;
}

/** Parts a label with no delimiter from a value that follows it closely: by a change of style, or by its wording. */
function partLeadingLabel(styled: StyledText, span: Span, vocabulary: Vocabulary): Span[] {
  const { text } = styled;
  const whole = vocabulary.shape(text.slice(span.start, span.end)).total;
  if (whole >= 2 * CLEAR_SHAPE) return [span];
  let best: { parts: Span[]; score: number } = { parts: [span], score: 3.2 };
  let words = 0;
  for (let at = span.start + 2; at < Math.min(span.end, span.start + 50) && words < MOST_WORDS_OF_PREFIX; at++) {
    const restyled = styled.breaks.has(at);
    const opensOptions = /[☑☒□☐]/.test(text[at]);
    if (text[at] === ' ' || !(restyled || opensOptions || text[at - 1] === ' ')) continue;
    words++;
    const parts = [...trimmed(text, span.start, at), ...trimmed(text, at, span.end)];
    if (parts.length < 2 || (!restyled && SPACED_OUT.test(text.slice(Math.max(0, at - 3), at + 2)))) continue;
    const [label, value] = parts.map((part) => text.slice(part.start, part.end));
    const [labelShape, valueShape] = [label, value].map((part) => vocabulary.shape(part).total);
    const changesCase = !/[a-z]/.test(label) && /^[A-Z]\S*[a-z]|^[A-Z]\. /.test(value) && !HAN.test(label);
    const score =
      labelShape +
      (restyled && (styled.isBold(parts[0]) || styled.isOnBlank(parts[1])) ? 3 : 0) +
      (opensOptions ? 3 : 0) +
      (changesCase || /^[\d$£€¥#]/.test(value) || HAN.test(label.slice(-1)) ? 1 : -1) +
      (/^[a-z]/.test(value) || /^\d+, |^\d+ of \d/.test(value) ? -3 : 0) +
      (valueShape >= CLEAR_SHAPE && whole >= CLEAR_SHAPE ? -3 : 0);
    if (score >= best.score) best = { parts, score };
  }
  const [label, rest] = best.parts;
  return rest ? [label, rest] : [span];
}
