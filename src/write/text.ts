import type { Block, Figure, Table } from '../model/blocks.js';
import type { Document } from '../model/document.js';
import { textOfBlock, textOfRuns } from '../model/text.js';
import { descriptionOf, isIcon } from './figures.js';
import { flowOf, separated } from './flow.js';
import { fieldsOf, gridOf } from './grid.js';
import { nestingOf } from './markers.js';
import type { OutputFile, WriteOptions } from './options.js';

function* tableText(table: Table): Generator<string> {
  const grid = gridOf(table);
  for (const [y, row] of grid.rows.entries()) {
    yield (y > 0 ? '\n' : '') + fieldsOf(grid, row, (cell) => cell.text.replace(/[\t\r\n]+/g, ' ')).join('\t');
  }
}

function figureText(figure: Figure): string {
  const description = descriptionOf(figure);
  return isIcon(figure) ? '' : `[figure${description && `: ${description}`}]\n${textOfBlock(figure)}`.trimEnd();
}

function blockText(block: Block): Iterable<string> {
  if (block.type === 'table') return tableText(block);
  if (block.type === 'figure') return [figureText(block)];
  if (block.type !== 'list') return [textOfBlock(block).trimEnd()];
  const nesting = nestingOf(block.items);
  return block.items.map(
    ({ marker, runs }, i) =>
      `${i > 0 ? '\n' : ''}${'  '.repeat(nesting[i])}${marker && `${marker} `}${textOfRuns(runs)}`,
  );
}

export function writeText(document: Document, name: string, options: WriteOptions): OutputFile[] {
  function* blocks(): Generator<Iterable<string>> {
    for (const item of flowOf(document, options)) {
      yield item.type === 'page-start' ? [`[page ${item.page.number}]`] : blockText(item);
    }
  }
  return [{ path: `${name}.txt`, content: separated(blocks(), '\n\n') }];
}
