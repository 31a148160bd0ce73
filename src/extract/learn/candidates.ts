// The spans of one segment with their cues. A clause has hundreds, so they are ranked by their two ends first, and only
// the best get the cues of their whole text.
import { cached } from '../../model/memo.js';
import { type Bundle, type Cues, scoreOf, type Weights } from './cues.js';
import type { Facts } from './facts.js';
import { datesIn, meaningsOf, undatedMeanings } from './meaning.js';
import settings from './settings.json' with { type: 'json' };
import { closingOf, laterClosingOf, openingOf, ownOf } from './span-cues.js';
import { type Span, spansOf } from './spans.js';
import type { Token } from './tokens.js';

/** Spans that begin or end at the same token share that bundle. */
export interface Candidate {
  text: string;
  /** What it can mean, the likeliest first. Candidates with the same first meaning are one answer. */
  meanings: string[];
  segment: number;
  /** Offsets in the segment's text. */
  start: number;
  end: number;
  opening: Bundle;
  closing: Bundle;
  own: Bundle;
}

export class Candidates {
  private readonly tokens: Token[];
  private readonly spans: Span[];
  private readonly made = new Map<Span, Candidate>();
  private readonly openingAt = cached((first: number) =>
    openingOf(this.cues, this.facts, this.index, this.tokens, first),
  );
  private readonly closingAt = cached((last: number) =>
    closingOf(this.cues, this.facts, this.index, this.tokens, last),
  );
  private readonly closingIn = cached((segment: number) => laterClosingOf(this.cues, this.facts, segment));

  constructor(
    private readonly facts: Facts,
    private readonly cues: Cues,
    private readonly index: number,
  ) {
    ({ tokens: this.tokens, spans: this.spans } = spansOf(facts, index));
  }

  /** The candidates whose ends score best, and every number: what it is may count for more than its ends. */
  best(weights: Weights): Candidate[] {
    const { beam } = settings.shortlist;
    const score = cached((bundle: Bundle) => scoreOf(bundle, weights));
    const scores = this.spans.map((span) => score(this.openingAt(span.first)) + score(this.closingOf(span)));
    const least = Float64Array.from(scores).sort().at(-beam) ?? Number.NEGATIVE_INFINITY;
    return this.spans
      .filter((span, i) => scores[i] >= least || this.isNumber(span))
      .map((span) => this.candidateOf(span));
  }

  /** The candidates whose texts pass a test. */
  matching(test: (text: string, meanings: () => string[]) => boolean): Candidate[] {
    return this.spans
      .filter((span) => test(this.textOf(span), () => this.meaningsOf(span)))
      .map((span) => this.candidateOf(span));
  }

  private get text(): string {
    return this.facts.segments[this.index].text;
  }

  private isNumber({ text, first, last }: Span): boolean {
    const { boundary, text: own } = this.tokens[first];
    return text === undefined && first === last && !boundary.startsWith('inside') && /^\d/.test(own);
  }

  private textOf({ text, first, last }: Span): string {
    return text ?? this.text.slice(this.tokens[first].start, this.tokens[last].end);
  }

  private closingOf({ last, endSegment }: Span): Bundle {
    return endSegment === undefined ? this.closingAt(last) : this.closingIn(endSegment);
  }

  private meaningsOf(span: Span): string[] {
    const { dayOrder } = this.facts;
    if (span.text !== undefined) return meaningsOf(span.text, dayOrder);
    const [{ start }, { end }] = [this.tokens[span.first], this.tokens[span.last]];
    const date = datesIn(this.text, dayOrder).find((each) => each.start === start && each.end === end);
    return [...(date?.meanings ?? []), ...undatedMeanings(this.textOf(span))];
  }

  private candidateOf(span: Span): Candidate {
    const known = this.made.get(span);
    if (known) return known;
    const { first, last, extent } = span;
    const [text, meanings] = [this.textOf(span), this.meaningsOf(span)];
    const isWhole = first === 0 && last === this.tokens.length - 1;
    const whole = {
      text,
      meaning: meanings[0],
      start: this.tokens[first].start,
      extent: extent ?? (isWhole ? 'whole' : 'part'),
    };
    const candidate = {
      text,
      meanings,
      segment: this.index,
      start: this.tokens[first].start,
      end: this.tokens[last].end,
      opening: this.openingAt(first),
      closing: this.closingOf(span),
      own: ownOf(this.cues, this.facts, this.index, span.endSegment ?? this.index, whole),
    };
    this.made.set(span, candidate);
    return candidate;
  }
}
