// Cuts a line or a cell into the spans that become pieces.
import { languagesOf } from '../../text/labels.js';
import { hasTickBoxes } from '../../text/tick-boxes.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import { delimitedLabels, WIDE_GAP } from './delimited.js';
import { joinSpaced } from './spaced-labels.js';
import { type Span, type StyledText, trimmed } from './styled.js';
import { partLabels } from './undelimited.js';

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
    for (let at = 0; at < line.length; at++)
      if (styled.breaks.has(offset + at) || styled.pauses.has(offset + at)) breaks.add(at);
    for (const label of delimitedLabels(line, breaks, vocabulary)) {
      spans.push(between(from, offset + label.start, spans.length > 0));
      const delimiter = (
        line.slice(label.end, label.after) + (/^\S/.test(line.slice(label.after, label.after + 1)) ? '' : ' ')
      ).replace(/\s+/g, ' ');
      spans.push([{ start: offset + label.start, end: offset + label.end, delimited: true, delimiter }]);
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
    moveCurrencySigns(text, segments);
    return partLabels(styled, joinOptions(text, joinSpaced(text, segments, vocabulary)), followsLabel, vocabulary);
  });
}

/** A cell stays whole unless it holds labels of its own; a value in it runs over its lines. In a `captioned` table, cells begin with a line that is their label. */
export function cutCell(styled: StyledText, captioned: boolean, vocabulary: Vocabulary): Span[] {
  const { text } = styled;
  const lines = linesIn(text);
  const spans = aroundLabels(styled, lines, vocabulary, (from, to) => trimmed(text, from, to));
  if (spans.length !== 1 || spans[0].delimited) return joinTranslation(text, spans);
  if (lines.length === 1) return /[_＿]{2}|\S\t+\S/.test(text) ? cutLine(styled, lines[0], vocabulary) : spans;
  const [first] = trimmed(text, spans[0].start, lines.find(([, end]) => end > spans[0].start)?.[1] ?? 0);
  const [rest] = trimmed(text, first.end, text.length);
  if (rest && captioned) return [{ ...first, delimited: true }, rest];
  if (!rest || vocabulary.wording(text).total >= CLEAR_WORDING) return spans;
  const [top, others] = [first, rest].map((span) => vocabulary.wording(text.slice(span.start, span.end)).total);
  const isHeaded = styled.isBold(first) && !styled.isBold(rest) && languagesOf(text).length === 0;
  return top + (isHeaded ? 3 : 0) >= 3 && others < (isHeaded ? CLEAR_WORDING : -CLEAR_WORDING) ? [first, rest] : spans;
}

/** A label in two languages, one a line, has its delimiter after the second. */
function joinTranslation(text: string, spans: Span[]): Span[] {
  const [first, second, ...rest] = spans;
  if (!second?.delimited || first.delimited || !/^\s*\n\s*$/.test(text.slice(first.end, second.start))) return spans;
  return languagesOf(text.slice(first.start, second.end)).length ? [{ ...second, start: first.start }, ...rest] : spans;
}

/** Forms print the sign after the label, and leave a blank for the sum. */
function moveCurrencySigns(text: string, segments: Span[]): void {
  segments.forEach((segment, i) => {
    const next = segments[i + 1];
    if (!next || !/^\S \p{Sc}$/u.test(text.slice(segment.end - 3, segment.end)) || !/\d/.test(text[next.start])) return;
    next.start = segment.end - 1;
    segment.end -= 2;
  });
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
