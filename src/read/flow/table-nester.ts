import { checkNesting } from './grid.js';
import type { FlowCell, FlowItem, FlowRow } from './items.js';

/** A row's layout, which Word's binary format and RTF give apart from its content. */
export interface RowLayout {
  header?: boolean;
  /** In twips; one more than there are cells. */
  edges: number[];
  cells: Omit<FlowCell, 'items'>[];
}

interface Level {
  rows: FlowRow[];
  cells: FlowItem[][];
  items: FlowItem[];
}

const isBlank = (items: FlowItem[]): boolean =>
  items.every((item) => item.kind === 'paragraph' && item.runs.length === 0 && !item.anchored);

/** Builds tables from a flat stream in which each paragraph only says how deep in tables it stands. */
export class TableNester {
  private readonly levels: Level[] = [{ rows: [], cells: [], items: [] }];

  add(item: FlowItem, depth: number): void {
    this.at(depth).items.push(item);
  }

  endCell(depth: number): void {
    const level = this.at(Math.max(1, depth));
    level.cells.push(level.items.splice(0));
  }

  endRow(depth: number, layout?: RowLayout): void {
    const level = this.at(Math.max(1, depth));
    if (level.items.length) level.cells.push(level.items.splice(0));
    // Some programs end a cell twice after a nested table.
    const stated = layout?.cells.length || level.cells.length;
    const cells = level.cells
      .splice(0)
      .filter((items, index) => index < stated || !isBlank(items))
      .map((items, index) => ({ ...layout?.cells[index], items }));
    const edges = layout && layout.edges.length > cells.length ? layout.edges.slice(0, cells.length + 1) : undefined;
    if (cells.length) level.rows.push({ cells, header: layout?.header, edges });
  }

  /** For a row whose end is a tracked deletion. */
  dropRowIfEmpty(depth: number): void {
    const { cells } = this.at(Math.max(1, depth));
    if (cells.every(isBlank)) cells.length = 0;
  }

  finish(): FlowItem[] {
    return this.at(0).items;
  }

  /** Closes the tables that are deeper, and opens those that are missing. */
  private at(depth: number): Level {
    checkNesting(depth);
    const { levels } = this;
    while (levels.length - 1 > Math.max(0, depth)) {
      this.endRow(levels.length - 1);
      const [{ rows }] = levels.splice(-1);
      levels[levels.length - 1].items.push({ kind: 'table', rows });
    }
    while (levels.length <= depth) levels.push({ rows: [], cells: [], items: [] });
    return levels[levels.length - 1];
  }
}
