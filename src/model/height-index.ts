import { type Box, fromTop, heightOf } from './geometry.js';
import { inOrder, rankOf } from './numbers.js';

const topOf = (box: Box): number => box.y0;

/** Searches the items at some height of a page. Unlike a `BoxGrid` it costs next to nothing to make, and drops none. */
export class HeightIndex<Item extends Box> {
  private readonly sorted: readonly Item[];
  private readonly tallest: number;

  constructor(items: readonly Item[]) {
    this.sorted = inOrder(items, fromTop);
    this.tallest = items.reduce((most, item) => Math.max(most, heightOf(item)), 0);
  }

  /** Whether an item passes a test, which must fail for all that lie more than `reach` above or below `box`. */
  some(box: Box, reach: number, test: (item: Item) => boolean): boolean {
    const { sorted } = this;
    const first = rankOf(sorted, box.y0 - reach - this.tallest, topOf);
    for (let k = first; k < sorted.length && sorted[k].y0 <= box.y1 + reach; k++) if (test(sorted[k])) return true;
    return false;
  }
}
