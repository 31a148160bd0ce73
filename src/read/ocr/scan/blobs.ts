// Connected pieces of ink, held as runs of pixels.
import { type Box, boxOf, heightOf, widthOf } from '../../../model/geometry.js';
import { groupBy } from '../../../model/numbers.js';
import { type GrayImage, WHITE } from '../../image/raster.js';

export interface Blob extends Box {
  /** Its number of pixels. */
  area: number;
  /** Three numbers a run, from the top down: y, first x, and x past the end. */
  runs: number[];
}

export const longSideOf = (box: Box): number => Math.max(widthOf(box), heightOf(box));

/** Sets of the numbers below a count, which can be joined. */
class DisjointSets {
  readonly #parents: Int32Array;

  constructor(count: number) {
    this.#parents = new Int32Array(count).map((_, i) => i);
  }

  /** The least member of the set. */
  find(member: number): number {
    const parents = this.#parents;
    let at = member;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  join(a: number, b: number): void {
    const first = this.find(a);
    const second = this.find(b);
    this.#parents[Math.max(first, second)] = Math.min(first, second);
  }
}

function darkRuns({ width, height, data }: GrayImage, threshold: number, shortest: number): number[] {
  const runs: number[] = [];
  // A run of the least length cannot hide between two pixels that are so far apart.
  const stride = Math.max(1, Math.floor(shortest));
  for (let y = 0; y < height; y++) {
    const row = y * width;
    for (let x = 0; x < width; x += stride) {
      if (data[row + x] >= threshold) continue;
      let start = x;
      while (start > 0 && data[row + start - 1] < threshold) start--;
      while (x < width && data[row + x] < threshold) x++;
      if (x - start >= shortest) runs.push(y, start, x);
    }
  }
  return runs;
}

/** The pieces darker than `threshold`, from the top down. Runs of fewer than `shortestRun` pixels do not count. */
export function findBlobs(image: GrayImage, threshold: number, shortestRun = 1): Blob[] {
  const runs = darkRuns(image, threshold, shortestRun);
  const sets = new DisjointSets(runs.length / 3);
  for (let i = 0, above = 0; i < runs.length; i += 3) {
    const y = runs[i];
    while (runs[above] < y - 1 || (runs[above] === y - 1 && runs[above + 2] < runs[i + 1])) above += 3;
    for (let k = above; runs[k] === y - 1 && runs[k + 1] <= runs[i + 2]; k += 3) sets.join(i / 3, k / 3);
  }
  const blobs: Blob[] = [];
  const places = new Int32Array(runs.length / 3);
  for (let i = 0; i < runs.length; i += 3) {
    const y = runs[i];
    const x0 = runs[i + 1];
    const x1 = runs[i + 2];
    const root = sets.find(i / 3);
    if (root === i / 3) places[root] = blobs.push({ x0, y0: y, x1, y1: y + 1, area: 0, runs: [] }) - 1;
    const blob = blobs[places[root]];
    blob.x0 = Math.min(blob.x0, x0);
    blob.x1 = Math.max(blob.x1, x1);
    blob.y1 = y + 1;
    blob.area += x1 - x0;
    blob.runs.push(y, x0, x1);
  }
  return blobs;
}

/** Whitens the blob, and `margin` pixels around it. */
export function eraseBlob({ width, height, data }: GrayImage, { runs }: Blob, margin: number): void {
  for (let i = 0; i < runs.length; i += 3) {
    const [x0, x1] = [Math.max(0, runs[i + 1] - margin), Math.min(width, runs[i + 2] + margin)];
    for (let y = Math.max(0, runs[i] - margin); y <= Math.min(height - 1, runs[i] + margin); y++)
      data.fill(WHITE, y * width + x0, y * width + x1);
  }
}

/** The glyph size: the usual height of a letter or character, in pixels. Tall pieces count for more, so that specks do not decide. */
export function glyphSizeOf(blobs: readonly Blob[], largest: number): number | undefined {
  const sides = blobs
    .filter((blob) => longSideOf(blob) >= 4 && longSideOf(blob) <= largest && heightOf(blob) >= 4)
    .map(heightOf)
    .sort((a, b) => a - b);
  let half = sides.reduce((sum, side) => sum + side, 0) * 0.6;
  return sides.find((side) => {
    half -= side;
    return half <= 0;
  });
}

const NO_INDEXES: number[] = [];

/** Files boxes in a grid of `cell` pixels. The function it gives finds the indexes of those that meet an area. */
export function indexBoxes(boxes: readonly Box[], cell: number): (area: Box) => number[] {
  const cells = new Map<number, number[]>();
  const forCells = (box: Box, act: (key: number) => void): void => {
    for (let row = Math.floor(box.y0 / cell); row <= box.y1 / cell; row++) {
      for (let column = Math.floor(box.x0 / cell); column <= box.x1 / cell; column++) act(row * 0x8000 + column);
    }
  };
  boxes.forEach((box, i) => {
    forCells(box, (key) => cells.get(key)?.push(i) ?? cells.set(key, [i]));
  });
  // Copies, so that the search sees one hidden class whatever the boxes are part of.
  const bounds = boxes.map(boxOf);
  const lastSeenBy = new Int32Array(boxes.length);
  let search = 0;
  return (area) => {
    const found: number[] = [];
    const { x0, y0, x1, y1 } = area;
    search++;
    forCells(area, (key) => {
      for (const i of cells.get(key) ?? NO_INDEXES) {
        if (lastSeenBy[i] === search) continue;
        lastSeenBy[i] = search;
        const box = bounds[i];
        if (box.x0 <= x1 && box.x1 >= x0 && box.y0 <= y1 && box.y1 >= y0) found.push(i);
      }
    });
    return found;
  };
}

/** Groups items that are `linked`, directly or through others. Only those within each other's `reach` are asked. */
export function cluster<Item extends Box>(
  items: readonly Item[],
  cell: number,
  reach: (item: Item) => Box,
  linked: (a: Item, b: Item) => boolean,
): Item[][] {
  const sets = new DisjointSets(items.length);
  const near = indexBoxes(items, cell);
  items.forEach((item, a) => {
    for (const b of near(reach(item))) if (a !== b && linked(item, items[b])) sets.join(a, b);
  });
  return [...groupBy(items.keys(), (i) => sets.find(i)).values()].map((members) => members.map((i) => items[i]));
}

export const widened = (box: Box, margin: number): Box => ({
  x0: box.x0 - margin,
  y0: box.y0,
  x1: box.x1 + margin,
  y1: box.y1,
});
