const OVERLAP_REACH = 256;

/** Numbers mapped one by one or in ranges. Ranges are never expanded: one line of a file can claim millions. */
export class RangeMap<T> {
  private readonly singles = new Map<number, T>();
  private readonly ranges: { first: number; last: number; valueAt(offset: number): T | undefined }[] = [];
  private sorted = true;

  set(key: number, value: T): void {
    this.singles.set(key, value);
  }

  setRange(first: number, last: number, valueAt: (offset: number) => T | undefined): void {
    this.ranges.push({ first, last, valueAt });
    this.sorted = false;
  }

  /** Whether the test holds for any mapped key from `least` to `most`. */
  some(least: number, most: number, test: (value: T, key: number) => boolean): boolean {
    const holdsAt = (key: number): boolean => {
      const value = key >= least && key <= most ? this.get(key) : undefined;
      return value !== undefined && test(value, key);
    };
    let next = least;
    for (const { first, last } of this.ranges.toSorted((a, b) => a.first - b.first))
      for (next = Math.max(next, first); next <= Math.min(last, most); next++) if (holdsAt(next)) return true;
    return [...this.singles.keys()].some(holdsAt);
  }

  get(key: number): T | undefined {
    const single = this.singles.get(key);
    if (single !== undefined) return single;
    const { ranges } = this;
    if (!this.sorted) ranges.sort((a, b) => a.first - b.first);
    this.sorted = true;
    let low = 0;
    for (let high = ranges.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (ranges[middle].first <= key) low = middle + 1;
      else high = middle;
    }
    // A range may lie inside an earlier one.
    for (let i = low - 1; i >= Math.max(0, low - OVERLAP_REACH); i--) {
      if (key <= ranges[i].last) return ranges[i].valueAt(key - ranges[i].first);
    }
    return undefined;
  }
}
