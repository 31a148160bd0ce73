import type { Block, List, ListItem } from '../../model/blocks.js';

const isNumbered = (marker: string): boolean => /[\p{L}\p{N}]/u.test(marker);

/** Adds items to the list that ends `blocks`, or begins a new one. */
export class ListGatherer {
  private list?: List;
  /** The author's levels of the latest item and its ancestors. Depths have no gaps, though levels may. */
  private levels: number[] = [];
  private numbered = false;

  constructor(private readonly blocks: Block[]) {}

  add(item: Omit<ListItem, 'depth'>, level: number): void {
    this.levels = this.levels.filter((above) => above < level);
    const otherKind = this.levels.length === 0 && isNumbered(item.marker) !== this.numbered;
    if (!this.list || this.blocks.at(-1) !== this.list || otherKind) {
      this.list = { type: 'list', layer: 'body', sources: item.sources, items: [] };
      this.blocks.push(this.list);
      this.levels = [];
      this.numbered = isNumbered(item.marker);
    }
    this.list.items.push({ ...item, depth: this.levels.length });
    this.levels.push(level);
  }
}
