// Cuts a line or a cell into the spans that become pieces.
import { languagesOf } from '../../text/labels.js';
import { hasTickBoxes } from '../../text/tick-boxes.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import { delimitedLabels } from './delimited.js';
import { joinSpaced } from './spaced-labels.js';
import { type Span, type StyledText, trimmed, WIDE_GAP } from './styled.js';
import { cutUndelimited } from './undelimited.js';

/** A cell's first line is the label of its other lines from this wording score; bold over plain text counts as much. */
const CELL_CAPTION = 3;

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
    const boundaries = new Set<number>();
    for (let at = 0; at < line.length; at++)
      if (styled.styleChanges.has(offset + at) || styled.widerSpaces.has(offset + at)) boundaries.add(at);
    for (const label of delimitedLabels(line, boundaries, vocabulary)) {
      spans.push(between(from, offset + label.start, spans.length > 0));
      const space = /\S/.test(line[label.after] ?? '') ? '' : ' ';
      const delimiter = (line.slice(label.end, label.after) + space).replace(/\s+/g, ' ');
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

/** Cuts a line of free text at its labels and at every wide gap. */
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
    return cutUndelimited(styled, joinOptions(text, joinSpaced(text, segments, vocabulary)), followsLabel, vocabulary);
  });
}

/**
 * A cell stays whole unless it holds labels of its own; a value in it runs over its lines. `captioned` says that the
 * table's cells begin with a line that is their label.
 */
export function cutCell(styled: StyledText, captioned: boolean, vocabulary: Vocabulary): Span[] {
  const { text } = styled;
  // Most cells have nothing to be cut at.
  if (!/[\n\t_＿【(（]/.test(text) && text.search(vocabulary.delimiters) < 0) return trimmed(text, 0, text.length);
  const lines = linesIn(text);
  const spans = aroundLabels(styled, lines, vocabulary, (from, to) => trimmed(text, from, to));
  if (spans.length !== 1 || spans[0].delimited) return joinTranslation(text, spans);
  if (lines.length === 1) return /[_＿]{2}|\S\t+\S/.test(text) ? cutLine(styled, lines[0], vocabulary) : spans;
  const filled = lines.filter(([start, end]) => /\S/.test(text.slice(start, end)));
  const opensWithLabel = ([start, end]: [number, number]): boolean =>
    vocabulary.wording(/^\s*(\S[^\t]*?)\s*\t+\s*\S[^\t]*$/.exec(text.slice(start, end))?.[1] ?? '') > 0;
  if (filled.length > 1 && filled.every(opensWithLabel)) return filled.flatMap((line) => cutAtTab(text, line));
  const [first] = trimmed(text, spans[0].start, lines.find(([, end]) => end > spans[0].start)?.[1] ?? 0);
  const [rest] = trimmed(text, first.end, text.length);
  const isKnownCaption = vocabulary.isKnown(text.slice(first.start, first.end)) && !vocabulary.isKnown(text);
  if (rest && (captioned || isKnownCaption)) return [{ ...first, delimited: true }, rest];
  if (!rest || vocabulary.wording(text) >= CLEAR_WORDING) return spans;
  const [top, others] = [first, rest].map((span) => vocabulary.wording(text.slice(span.start, span.end)));
  const isHeaded = styled.isBold(first) && !styled.isBold(rest) && languagesOf(text).length === 0;
  return top + (isHeaded ? CELL_CAPTION : 0) >= CELL_CAPTION && others < (isHeaded ? CLEAR_WORDING : -CLEAR_WORDING)
    ? [first, rest]
    : spans;
}

/** Cuts a line of a cell into a label and a value at its first tab, which counts as the label's delimiter. */
function cutAtTab(text: string, [start, end]: [number, number]): Span[] {
  const [line] = trimmed(text, start, end);
  const tab = text.indexOf('\t', line.start);
  if (tab < 0 || tab > line.end) return [line];
  const labels = trimmed(text, line.start, tab).map((label) => ({ ...label, delimited: true, delimiter: ' ' }));
  return [...labels, ...trimmed(text, tab, line.end)];
}

/** Joins a label's first line to its second, delimited one, if they are the same in two languages. */
function joinTranslation(text: string, spans: Span[]): Span[] {
  const [first, second, ...rest] = spans;
  if (!second?.delimited || first.delimited || !/^\s*\n\s*$/.test(text.slice(first.end, second.start))) return spans;
  return languagesOf(text.slice(first.start, second.end)).length ? [{ ...second, start: first.start }, ...rest] : spans;
}

/** Moves a currency sign that is printed after the label to the sum that was filled in after it. */
function moveCurrencySigns(text: string, segments: Span[]): void {
  segments.forEach((segment, i) => {
    const next = segments[i + 1];
    if (!next || !/^\S \p{Sc}$/u.test(text.slice(segment.end - 3, segment.end)) || !/\d/.test(text[next.start])) return;
    next.start = segment.end - 1;
    segment.end -= 2;
  });
}

/** Joins the options of one choice into one span, however far apart they are. */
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
