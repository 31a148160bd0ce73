// What is measured once over a whole report, for the cues of its segments and spans.
import { addTo, groupBy, median } from '../../model/numbers.js';
import { type DayOrder, datesIn, dayOrderOf, numbersIn, plainMeaning, undatedMeanings } from './meaning.js';
import { LARGE, SHORTEST_TITLE } from './titles.js';
import type { ReportView, Segment } from './view.js';
import { type Wording, wordingOf } from './wording.js';

/** A title stands among this many segments at a report's start. */
const TITLE_REACH = 40;
const SUBTITLE = /^[—―−–－─]/;
/** How many of the largest sizes, and amounts, are told apart. */
const RANKED_SIZES = 3;
const RANKED_AMOUNTS = 3;
/** A number with decimals or thousands marks, which is no code. */
const AMOUNT = /^(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+\.\d+|\d{1,3}(?:\.\d{3})*,\d\d)$/;

export class Facts {
  readonly segments: Segment[];
  readonly wordings: Wording[];
  /** Each segment's letters and digits. */
  readonly plain: string[];
  readonly dayOrder?: DayOrder;
  readonly bodySize: number;
  /** The largest sizes in which more than a word is set, largest first. */
  readonly largeSizes: number[];
  /** The segments of the first text that is set in the largest size of the report's opening. */
  readonly title?: { first: number; last: number };
  /** How often each text stands as a whole segment, or as a date or number in one. */
  readonly counts = new Map<string, number>();
  /** The meanings that are the first or last of their kind: "latest date", "largest amount"… */
  readonly extremes = new Map<string, string>();
  /** The profile's keys that found each text. */
  readonly keysByText: Map<string, { key: string }[]>;

  constructor({ segments, keyed }: ReportView) {
    this.segments = segments;
    this.wordings = segments.map(({ text }) => wordingOf(text));
    this.plain = segments.map(({ text }) => plainMeaning(text));
    this.dayOrder = dayOrderOf(segments.map(({ text }) => text));
    this.bodySize = median(segments.flatMap(({ size }) => size || [])) || 0;
    const sizes = new Set(segments.flatMap(({ size }, i) => (this.plain[i].length >= SHORTEST_TITLE ? size : [])));
    this.largeSizes = [...sizes].sort((a, b) => b - a).slice(0, RANKED_SIZES);
    this.title = this.findTitle();
    this.keysByText = groupBy(keyed, ({ value }) => plainMeaning(value));
    const [days, amounts] = [new Set<string>(), new Set<string>()];
    segments.forEach(({ text }, i) => {
      const [dates, sums] = [this.datesOf(i), this.amountsOf(i)];
      for (const date of dates) days.add(date);
      for (const sum of sums) amounts.add(sum);
      for (const meaning of new Set([undatedMeanings(text)[0], ...dates, ...sums])) addTo(this.counts, meaning);
    });
    const sortedDays = [...days].sort();
    if (days.size > 1) this.extremes.set(sortedDays[0], 'earliest date').set(sortedDays[days.size - 1], 'latest date');
    const largest = [...amounts].sort((a, b) => Number(b.slice(1)) - Number(a.slice(1))).slice(0, RANKED_AMOUNTS);
    for (const [rank, amount] of largest.entries()) this.extremes.set(amount, `largest amount ${rank + 1}`);
  }

  private findTitle(): Facts['title'] {
    const sizes = this.segments
      .slice(0, TITLE_REACH)
      .map(({ size }, i) => (this.plain[i].length >= SHORTEST_TITLE ? size : 0));
    const first = sizes.indexOf(Math.max(...sizes));
    if (!(sizes[first] > this.bodySize)) return undefined;
    return { first, last: this.hasSubtitle(first) ? (this.segments[first].below as number) : first };
  }

  isLarge(index: number): boolean {
    return this.segments[index].size > LARGE * this.bodySize;
  }

  /** Whether the segment is large, and has a subtitle below it that opens with a dash. */
  hasSubtitle(index: number): boolean {
    const { below } = this.segments[index];
    const next = below === undefined ? undefined : this.segments[below];
    return next !== undefined && this.isLarge(index) && next.size > this.bodySize && SUBTITLE.test(next.text);
  }

  datesOf(index: number): string[] {
    return datesIn(this.segments[index].text, this.dayOrder).map(({ meanings }) => meanings[0]);
  }

  /** The offsets of the dates and amounts in a sentence. Text with a cell to its right may be that cell's label, and has none. */
  datumStartsOf(index: number): number[] {
    const { text, right } = this.segments[index];
    if (right !== undefined) return [];
    const amounts = numbersIn(text).filter(({ start, end }) => AMOUNT.test(text.slice(start, end)));
    return [...new Set([...datesIn(text, this.dayOrder), ...amounts].map(({ start }) => start))];
  }

  amountsOf(index: number): string[] {
    const { text } = this.segments[index];
    return numbersIn(text).flatMap(({ start, end, meanings }) =>
      meanings.length && AMOUNT.test(text.slice(start, end)) ? meanings[0] : [],
    );
  }
}
