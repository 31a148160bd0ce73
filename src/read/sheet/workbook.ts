// Lays sheets out as a document.

import type { Block, Footnote, Run } from '../../model/blocks.js';
import { createDocument, type Document, type Metadata } from '../../model/document.js';
import { throwIfAborted } from '../../model/errors.js';
import { textOfRuns } from '../../model/text.js';
import { isWrittenDescription } from '../flow/pictures.js';
import type { ReadContext, ReadOptions } from '../reader.js';
import { cellAt, gridOf, putInOrder } from './layout/grid.js';
import { levelHeadings, lineOf, usualSizeOf } from './layout/lines.js';
import { marginBlocks } from './layout/margins.js';
import { regionsOf } from './layout/regions.js';
import { tableOf, wholeTableOf } from './layout/table.js';
import { addressOf, type Drawing, type Place, type Sheet } from './sheet.js';

function changeRuns(sheet: Sheet, { row, column }: Place, change: (runs: Run[]) => Run[]): void {
  const cell = cellAt(sheet, row, column);
  if (cell?.text) cell.runs = change(cell.runs ?? [{ text: cell.text }]);
}

/** Makes each comment a footnote, marked in its cell. `count` is how many earlier sheets had. */
function commentsOf(sheet: Sheet, count: number): Footnote[] {
  const comments = sheet.comments
    .filter(({ text }) => text.trim())
    .sort((a, b) => a.row - b.row || a.column - b.column);
  return comments.map((comment, i) => {
    const marker = String(count + i + 1);
    const id = `comment-${marker}`;
    changeRuns(sheet, comment, (runs) => [...runs, { text: marker, note: id }]);
    return {
      type: 'footnote',
      layer: sheet.hiddenRows.has(comment.row) || sheet.hiddenColumns.has(comment.column) ? 'hidden' : 'body',
      sources: [{ sheet: sheet.name, cell: addressOf(comment) }],
      id,
      marker,
      runs: [{ text: comment.text.trim() }],
    };
  });
}

function drawingBlocks(drawing: Drawing, sheet: Sheet): Block[] {
  const layer = drawing.hidden ? 'hidden' : 'body';
  const sources = [{ sheet: sheet.name, cell: addressOf(drawing) }];
  if (drawing.figure) {
    const { text, description, ...picture } = drawing.figure;
    const described = isWrittenDescription(description) ? { description } : {};
    return [{ type: 'figure', layer, sources, runs: text ? [{ text }] : [], ...described, ...picture }];
  }
  const paragraphs = (drawing.paragraphs ?? []).filter((runs) => textOfRuns(runs).trim());
  return paragraphs.map((runs) => ({ type: 'paragraph', layer, sources, runs }));
}

/** The sheet's regions, with each drawing before the first that begins below it. */
function bodyOf(sheet: Sheet, layout: ReadOptions['sheetLayout']): Block[] {
  const { strips, covered } = gridOf(sheet);
  const usualSize = usualSizeOf(strips);
  const drawings = sheet.drawings.toSorted((a, b) => a.row - b.row || a.column - b.column);
  const blocks: Block[] = [];
  let next = 0;
  const addDrawingsAbove = (row: number): void => {
    for (; next < drawings.length && drawings[next].row < row; next++) {
      for (const block of drawingBlocks(drawings[next], sheet)) blocks.push(block);
    }
  };
  if (layout === 'grid' && strips.length > 0) blocks.push(wholeTableOf(strips, sheet.name));
  // All regions are found first, since making a table renumbers its cells.
  for (const region of layout === 'grid' ? [] : [...regionsOf(strips, sheet)]) {
    addDrawingsAbove('line' in region ? region.line.row : region.table[0].row);
    blocks.push('line' in region ? lineOf(region.line, sheet.name, usualSize) : tableOf(region.table, sheet.name));
  }
  addDrawingsAbove(Number.POSITIVE_INFINITY);
  levelHeadings(blocks);
  return blocks.concat(covered.map((strip) => lineOf(strip, sheet.name, usualSize)));
}

export async function documentOf(
  metadata: Metadata,
  sheets: AsyncIterable<Sheet> | Iterable<Sheet>,
  { options, warn, signal }: ReadContext,
): Promise<Document> {
  const document = createDocument(metadata);
  let commentCount = 0;
  for await (const sheet of sheets) {
    throwIfAborted(signal);
    const number = document.pages.length + 1;
    document.pages.push({ number, kind: 'sheet', name: sheet.name, width: 0, height: 0 });
    // Regions and spans depend on which rows and columns show, so this cannot wait until the blocks are made.
    if (options.hidden === 'include') for (const hidden of [sheet.hiddenRows, sheet.hiddenColumns]) hidden.clear();
    sheet.hideInvisibleCells();
    putInOrder(sheet);
    for (const link of sheet.links) changeRuns(sheet, link, (runs) => runs.map((run) => ({ ...run, link: link.url })));
    const comments = commentsOf(sheet, commentCount);
    commentCount += comments.length;
    const body = [...bodyOf(sheet, options.sheetLayout), ...comments];
    // An empty sheet is not printed, so neither are its header and footer.
    for (const block of body.length
      ? [...marginBlocks(sheet, 'header'), ...body, ...marginBlocks(sheet, 'footer')]
      : []) {
      const isMargin = block.layer === 'header' || block.layer === 'footer';
      if (sheet.hidden && !(isMargin && options.hidden === 'include')) block.layer = 'hidden';
      document.blocks.push(block);
    }
    const { length } = sheet.uncalculated;
    if (length === 0) continue;
    const cells = `${addressOf(sheet.uncalculated[0])}${length > 1 ? ` and ${length - 1} more` : ''}`;
    warn('formulas-uncalculated', { sheet: sheet.name, cells, page: number });
  }
  return document;
}
