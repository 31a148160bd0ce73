import type { Block, Cell, CellStyle, Row, Run, Source, Table } from '../../model/blocks.js';
import { WHITE } from '../../model/colors.js';
import { appendRun, textOfBlock, textOfRuns } from '../../model/text.js';
import { type PlacedCell, placeCells } from './grid.js';
import { isBold } from './headings.js';
import type { FlowItem, FlowTable } from './items.js';

/** What a table needs of the builder that holds it. */
export interface CellContext {
  blocksOfCell(items: FlowItem[]): Block[];
  /** That of the paragraph built last. */
  latestSource(): Source;
  /** Equal styles are one object. */
  styles: Map<string, CellStyle>;
}

/** The text of any blocks as runs, with a line for each paragraph, item or row. */
export function runsOfBlocks(blocks: readonly Block[]): Run[] {
  const runs: Run[] = [];
  let anyShown = false;
  const addLine = (line: readonly Run[], hidden: boolean): void => {
    if (runs.length && line.length)
      appendRun(runs, hidden || !anyShown ? { text: '\n', hidden: true } : { text: '\n' });
    for (const run of line) appendRun(runs, hidden ? { ...run, hidden } : run);
    anyShown ||= !hidden && line.length > 0;
  };
  for (const block of blocks) {
    const hidden = block.layer === 'hidden';
    if (block.type === 'table') addLine([{ text: textOfBlock(block) }], hidden);
    else if (block.type !== 'list') addLine(block.runs, hidden);
    else for (const item of block.items) addLine([{ text: `${item.marker} `.trimStart() }, ...item.runs], hidden);
  }
  return runs;
}

const isBareFigure = (block: Block): boolean =>
  block.type === 'figure' && !block.description && !block.image && block.runs.length === 0;

/** A lone numbered paragraph, as in a column of serial numbers, is no list worth keeping. */
const isPlainText = (block: Block): boolean =>
  block.type === 'paragraph' ||
  block.type === 'formula' ||
  isBareFigure(block) ||
  (block.type === 'list' && block.items.length === 1);

const holdsObject = (item: FlowItem): boolean =>
  item.kind === 'figure'
    ? item.object !== undefined
    : item.kind === 'paragraph' && item.anchored?.some(holdsObject) === true;

function styleOf(
  fill: number | undefined,
  blocks: Block[],
  runs: Run[],
  styles: Map<string, CellStyle>,
): CellStyle | undefined {
  const style: CellStyle = {};
  const first = blocks.find((block) => block.type === 'paragraph');
  if (textOfRuns(runs).trim() && isBold({ runs })) style.bold = true;
  if (fill !== undefined && fill !== WHITE) style.fill = fill;
  if (first?.size) style.size = first.size;
  if (first?.align) style.align = first.align;
  const key = JSON.stringify(style);
  if (key === '{}') return undefined;
  if (!styles.has(key)) styles.set(key, style);
  return styles.get(key);
}

function buildCell(placed: PlacedCell, context: CellContext): Cell {
  const blocks = context.blocksOfCell(placed.items);
  const runs = runsOfBlocks(blocks);
  const cell: Cell = { column: placed.column, text: textOfRuns(runs) };
  if (placed.endRow - placed.row > 1) cell.rowSpan = placed.endRow - placed.row;
  if (placed.end - placed.column > 1) cell.columnSpan = placed.end - placed.column;
  const style = styleOf(placed.fill, blocks, runs, context.styles);
  if (style) cell.style = style;
  const saysMore = (run: Run): boolean => Object.keys(run).length > (style?.bold && run.bold ? 2 : 1);
  if (!blocks.every(isPlainText) || placed.items.some(holdsObject)) cell.blocks = blocks;
  else if (runs.some(saysMore)) cell.runs = runs;
  if (blocks.some(({ type }) => type === 'figure')) cell.hasFigure = true;
  const [first] = placed.items;
  cell.sources = [
    blocks[0]?.sources[0] ??
      (first?.kind === 'paragraph' && first.number ? { paragraph: first.number } : context.latestSource()),
  ];
  return cell;
}

/** A first row that stands out from the next, by weight or fill, heads the table. */
function standsOut([first, second]: Row[]): boolean {
  if (!second) return false;
  const filled = (row: Row): Cell[] => row.cells.filter((cell) => cell.text.trim());
  const all = (row: Row, key: 'bold' | 'fill'): boolean => filled(row).every((cell) => cell.style?.[key] !== undefined);
  return filled(first).length > 1 && (['bold', 'fill'] as const).some((key) => all(first, key) && !all(second, key));
}

function markHeader(rows: Row[], declared: number): void {
  // Some authors mark every row to repeat, which says nothing.
  let count = declared > 0 && declared < rows.length ? declared : Number(standsOut(rows));
  for (let index = 0; index < count; index++) {
    for (const cell of rows[index].cells) count = Math.max(count, index + (cell.rowSpan ?? 1));
  }
  if (count < rows.length) for (const row of rows.slice(0, count)) row.header = true;
}

/** A row that shows none of its text, and that no span ties to another. */
function isHidden({ cells }: Row, columnCount: number): boolean {
  const isWhole = cells.reduce((sum, cell) => sum + (cell.columnSpan ?? 1), 0) === columnCount;
  return (
    isWhole &&
    cells.every((cell) => !cell.text && !cell.rowSpan && !cell.blocks) &&
    cells.some((cell) => cell.runs?.length)
  );
}

export function buildTable(table: FlowTable, context: CellContext): Table | undefined {
  const { placed, columnCount } = placeCells(table.rows);
  if (columnCount === 0) return undefined;
  const rows = placed.map((line): Row => {
    const cells = line.map((cell) => buildCell(cell, context));
    return { cells, sources: cells[0]?.sources ?? [context.latestSource()] };
  });
  for (const row of rows) if (isHidden(row, columnCount)) row.layer = 'hidden';
  const firstOfBody = table.rows.findIndex((row) => !row.header);
  markHeader(rows, firstOfBody);
  return { type: 'table', layer: 'body', sources: rows[0].sources ?? [], columnCount, rows };
}
