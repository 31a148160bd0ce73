/** Up to this many values are sorted by insertion, in a tenth of the time that making a typed array takes. */
const FEW = 24;
const fewSorted = new Float64Array(FEW);

/** The value below which `share` of the values lie; NaN if there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const { length } = values;
  if (length === 0) return Number.NaN;
  const rank = Math.min(length - 1, Math.floor(share * length));
  if (length > FEW) return new Float64Array(values).sort()[rank];
  for (let i = 0; i < length; i++) {
    const value = values[i];
    let at = i;
    for (; at > 0 && fewSorted[at - 1] > value; at--) fewSorted[at] = fewSorted[at - 1];
    fewSorted[at] = value;
  }
  return fewSorted[rank];
}

export const median = (values: ArrayLike<number>): number => quantile(values, 0.5);

export function addTo<Key>(weights: Map<Key, number>, key: Key, weight = 1): void {
  weights.set(key, (weights.get(key) ?? 0) + weight);
}

/** The key of the greatest weight; the first of equals. */
export function heaviest<Key>(weights: ReadonlyMap<Key, number>): Key | undefined {
  let best: Key | undefined;
  let most = Number.NEGATIVE_INFINITY;
  for (const [key, weight] of weights) {
    if (weight > most) {
      best = key;
      most = weight;
    }
  }
  return best;
}

export function countOf<Item>(items: readonly Item[], test: (item: Item, index: number) => boolean): number {
  let count = 0;
  for (let i = 0; i < items.length; i++) if (test(items[i], i)) count++;
  return count;
}

/** The share of items that pass; 0 if there are none. */
export const shareOf = <Item>(items: readonly Item[], test: (item: Item, index: number) => boolean): number =>
  items.length ? countOf(items, test) / items.length : 0;

/** How many places, for each item, `inOrder` moves items by insertion before it leaves them to `sort`. */
const MOST_MOVES = 4;

/**
 * The items in sorted order: a copy, or `items` itself if they are in order already. A page's lines and words are
 * nearly always in order or close to it, and for those this is several times faster than `toSorted`.
 */
export function inOrder<Items extends readonly unknown[]>(
  items: Items,
  compare: (a: Items[number], b: Items[number]) => number,
): Items | Items[number][] {
  let i = 1;
  while (i < items.length && !(compare(items[i - 1], items[i]) > 0)) i++;
  if (i >= items.length) return items;
  const sorted = items.slice();
  for (let moves = 0; i < sorted.length; i++) {
    const item = sorted[i];
    let at = i;
    for (; at > 0 && compare(sorted[at - 1], item) > 0; at--) sorted[at] = sorted[at - 1];
    sorted[at] = item;
    moves += i - at;
    if (moves > MOST_MOVES * sorted.length) return sorted.sort(compare);
  }
  return sorted;
}

/** How many of the sorted items have a key below `value`. */
export function rankOf<Item>(items: readonly Item[], value: number, keyOf: (item: Item) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keyOf(items[middle]) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** As `items.flatMap(partsOf)`, which is several times slower on Node 20. */
export function flatMap<Item, Part>(
  items: readonly Item[],
  partsOf: (item: Item, index: number) => readonly Part[],
): Part[] {
  const all: Part[] = [];
  for (let i = 0; i < items.length; i++) {
    const parts = partsOf(items[i], i);
    for (let k = 0; k < parts.length; k++) all.push(parts[k]);
  }
  return all;
}
