import { firstNot } from './search.js';

/** A sheet's hidden rows, or its hidden columns. They are kept as stretches, since a million may be hidden at once. */
export class HiddenLines {
  private stretches: { first: number; last: number }[] = [];
  private isOrdered = true;

  add(first: number, last = first): void {
    if (last >= first) this.stretches.push({ first, last });
    this.isOrdered = false;
  }

  clear(): void {
    this.stretches = [];
  }

  has(line: number): boolean {
    return this.firstShownFrom(line) !== line;
  }

  firstShownFrom(line: number): number {
    if (this.stretches.length === 0) return line;
    if (!this.isOrdered) this.order();
    const stretch = this.stretches[firstNot(this.stretches, ({ last }) => last < line)];
    return stretch && stretch.first <= line ? stretch.last + 1 : line;
  }

  /** How many of the lines between two are shown, counting no further than `most`. */
  shownBetween(before: number, after: number, most: number): number {
    let count = 0;
    for (let line = this.firstShownFrom(before + 1); line < after && count < most; count++)
      line = this.firstShownFrom(line + 1);
    return count;
  }

  /** Sorts the stretches, and joins those that touch. */
  private order(): void {
    const joined: typeof this.stretches = [];
    for (const stretch of this.stretches.sort((a, b) => a.first - b.first)) {
      const previous = joined.at(-1);
      if (previous && stretch.first <= previous.last + 1) previous.last = Math.max(previous.last, stretch.last);
      else joined.push(stretch);
    }
    this.stretches = joined;
    this.isOrdered = true;
  }
}
