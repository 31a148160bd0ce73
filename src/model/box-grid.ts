import { type Box, holdsMiddleOf, overlapX, overlapY } from './geometry.js';

/** In points. */
const CELL = 24;
/** A box is listed in at most this many cells each way, which is more than a usual page has. */
const MAX_CELLS = 128;
/** A cell lists no more: a place with so much in it is part of a picture. */
const MAX_CELL_ITEMS = 200;

const cellAt = (value: number): number => Math.min(Math.max(value / CELL, 0), MAX_CELLS - 1) | 0;

/** Finds the items whose boxes touch an area. */
export class BoxGrid<Item extends Box> {
  private readonly cells = new Map<number, Item[]>();

  constructor(items: readonly Item[]) {
    for (const item of items) {
      this.eachCell(item, (key) => {
        const cell = this.cells.get(key);
        if (!cell) this.cells.set(key, [item]);
        else if (cell.length < MAX_CELL_ITEMS) cell.push(item);
      });
    }
  }

  touching(area: Box): Item[] {
    const found = new Set<Item>();
    this.eachCell(area, (key) => {
      for (const item of this.cells.get(key) ?? [])
        if (overlapX(item, area) >= 0 && overlapY(item, area) >= 0) found.add(item);
    });
    return [...found];
  }

  within(area: Box): Item[] {
    return this.touching(area).filter((item) => holdsMiddleOf(area, item));
  }

  private eachCell({ x0, y0, x1, y1 }: Box, visit: (key: number) => void): void {
    for (let row = cellAt(y0); row <= cellAt(y1); row++)
      for (let column = cellAt(x0); column <= cellAt(x1); column++) visit(row * MAX_CELLS + column);
  }
}
