// The candidates that begin in one segment: runs of its tokens, and runs that go on to the right or below.
import { fold, withoutSpaces } from '../../text/labels.js';
import { hasTickBoxes, tickedBoxes } from '../../text/tick-boxes.js';
import { endsOfRange } from '../parse/range.js';
import type { Facts } from './facts.js';
import { datesIn } from './meaning.js';
import { spaceBetween } from './passages.js';
import { type Token, tokensOf, withoutNoteMark } from './tokens.js';

export interface Span {
  /** Only if it is no run of the segment's tokens. */
  text?: string;
  /** Indexes of its first and last token in the segment. */
  first: number;
  last: number;
  /** How it reaches past the segment, or is derived from it; nothing for a run of tokens. */
  extent?: string;
  /** The segment in which it ends, if that is another. */
  endSegment?: number;
}

/** A run inside a segment has this many tokens at most, unless both its ends are at punctuation, a gap or an edge. */
const MOST_TOKENS = 24;
/** A run with both ends inside words has this many at most. */
const MOST_TOKENS_INSIDE_WORDS = 5;
/** How many segments below, and to the right, a value may go on over; and at how many of them it may end. */
const MOST_SEGMENTS = { below: 40, right: 3 };
const MOST_ENDS = 8;
const MOST_STARTS = 4;
const NEVER_FIRST = /^[,;:)\]，。；：、）】》”|/_%]$/;
const NEVER_LAST = /^[,;:([，；：、（【《“|/_<>$-]$/;
/** A lone tick or cross can be a value, but no other sign. */
export const CONTENT = /[\p{L}\p{N}√✓✔×]/u;
const CLEAR = new Set(['edge', 'gap', 'line break', 'punctuation']);
const MAY_BE_SHORT_RANGE = /\d.*(?:[-~–—至到]|\bto\b).*\d/;
const LONGEST_RANGE = 40;

const depthChange = ({ text }: Token): number =>
  Number('([（【《“'.includes(text)) - Number(')]）】》”'.includes(text));

function runsOf(tokens: Token[]): Span[] {
  const depthChanges = tokens.map(depthChange);
  const spans: Span[] = [];
  tokens.forEach(({ boundary, text: opening }, first) => {
    if (first > 0 && NEVER_FIRST.test(opening)) return;
    let [depth, hasContent] = [0, false];
    for (let last = first; last < tokens.length; last++) {
      depth += depthChanges[last];
      hasContent ||= CONTENT.test(tokens[last].text);
      const closing = tokens[last + 1]?.boundary ?? 'edge';
      const isWhole = first === 0 && closing === 'edge';
      const isInside = boundary.startsWith('inside') && closing.startsWith('inside');
      const most = isInside ? MOST_TOKENS_INSIDE_WORDS : MOST_TOKENS;
      if (last - first >= most && !(CLEAR.has(boundary) && CLEAR.has(closing))) continue;
      if (!isWhole && (depth !== 0 || NEVER_LAST.test(tokens[last].text))) continue;
      if (hasContent) spans.push({ first, last });
    }
  });
  return spans;
}

/** The texts that follow a segment in one direction, each longer than the one before. */
export function* continuationsOf(
  facts: Facts,
  index: number,
  direction: 'below' | 'right',
): Generator<{ text: string; endSegment: number; lines: number }> {
  let [text, lines, ends] = ['', 1, 0];
  const { segments } = facts;
  let from = index;
  for (let step = 0; step < MOST_SEGMENTS[direction] && ends < MOST_ENDS; step++) {
    const previous = segments[from];
    const at = previous[direction];
    if (at === undefined || (direction === 'below' && previous.delimited)) return;
    const next = segments[at];
    const lineBreak = facts.hasSubtitle(from) ? spaceBetween(previous.text, next.text) : '\n';
    const joint = direction === 'right' ? (previous.delimited ? ': ' : ' ') : (previous.joint ?? lineBreak);
    if (direction === 'right' || joint === '\n') lines++;
    text += joint + withoutNoteMark(next.text);
    from = at;
    if (next.delimited || (step > 1 && next.joint !== undefined && next.text.endsWith('，'))) continue;
    ends++;
    yield { text: text.replace(/[，；]$/, ''), endSegment: at, lines };
  }
}

function longerSpansOf(facts: Facts, index: number, tokens: Token[]): Span[] {
  const { text } = facts.segments[index];
  const last = tokens.length - 1;
  const starts = tokens
    .flatMap((token, i) => (i === 0 || (CLEAR.has(token.boundary) && !NEVER_FIRST.test(token.text)) ? i : []))
    .slice(0, MOST_STARTS);
  return (['below', 'right'] as const).flatMap((direction) =>
    [...continuationsOf(facts, index, direction)].flatMap(({ text: rest, endSegment, lines }) =>
      starts.map((first): Span => {
        const own = text.slice(tokens[first].start, tokens[last].end) + rest;
        const inOneLine = facts.hasSubtitle(index) ? 'with its subtitle' : 'clauses';
        const extent = direction === 'right' ? `${lines} cells` : lines > 1 ? `${Math.min(lines, 4)} lines` : inOneLine;
        return { text: own, first, last, extent, endSegment };
      }),
    ),
  );
}

/** Values that the segment gives without spelling them out: its pair's value, ticked options, the ends of 3–7 May 2024. */
export function derivedValuesOf({ segments }: Facts, index: number): { text: string; extent: string }[] {
  const { text, pairValue } = segments[index];
  const derived = pairValue ? [{ text: pairValue, extent: 'pair' }] : [];
  if (hasTickBoxes(text)) {
    const ticked = tickedBoxes(text).map(({ option }) => option);
    derived.push({ text: ticked.join(', '), extent: 'ticked options' });
  }
  const mayBeShort = text.length <= LONGEST_RANGE && MAY_BE_SHORT_RANGE.test(text) && datesIn(text).length === 1;
  for (const [i, end] of ((mayBeShort && endsOfRange(text)) || []).entries())
    derived.push({ text: end, extent: i ? 'end of a range' : 'start of a range' });
  return derived.filter((each) => fold(each.text));
}

export function spansOf(facts: Facts, index: number): { tokens: Token[]; spans: Span[] } {
  const segment = facts.segments[index];
  const tokens = tokensOf(segment, datesIn(segment.text, facts.dayOrder));
  const spans = [...runsOf(tokens), ...longerSpansOf(facts, index, tokens)];
  for (const { text, extent } of derivedValuesOf(facts, index)) {
    const bare = withoutSpaces(text);
    const isSpelled = ({ first, last, text: own }: Span): boolean =>
      first === 0 && withoutSpaces(own ?? segment.text.slice(0, tokens[last].end)) === bare;
    if (extent === 'pair' && spans.some(isSpelled)) continue;
    spans.push({ text, first: 0, last: tokens.length - 1, extent });
  }
  return { tokens, spans };
}
