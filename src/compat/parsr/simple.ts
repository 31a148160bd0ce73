// What Parsr's routes give besides its full JSON. Here a joined block stays whole, on the page where it begins.
import type { Block } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import { textOfBlock } from '../../model/text.js';
import { csvOfTable, shownTables } from '../../write/csv.js';
import { isShown } from '../../write/flow.js';
import { byPage, pagesOf } from '../../write/fragments.js';
import { fieldsOf, gridOf } from '../../write/grid.js';
import { isBullet } from '../../write/markers.js';
import type { WriteOptions } from '../../write/options.js';

interface SimpleElement {
  type: 'heading' | 'paragraph' | 'list' | 'table' | 'tableOfContent';
  level?: number;
  content: string | string[] | string[][];
  /** From 0. */
  page: number;
}

function simplified(block: Block): Omit<SimpleElement, 'page'> {
  switch (block.type) {
    case 'heading':
      return { type: 'heading', level: block.level, content: textOfBlock(block) };
    case 'contents-entry':
      return { type: 'tableOfContent', content: [textOfBlock(block)] };
    case 'list': {
      const items = block.items.map((item) => (isBullet(item.marker) ? { ...item, marker: '-' } : item));
      return { type: 'list', content: textOfBlock({ ...block, items }) };
    }
    case 'table': {
      const grid = gridOf(block);
      return { type: 'table', content: grid.rows.map((row) => fieldsOf(grid, row, (cell) => cell.text)) };
    }
    default:
      return { type: 'paragraph', content: textOfBlock(block) };
  }
}

export function parsrSimpleJson(document: Document, options: WriteOptions = {}): SimpleElement[] {
  const pages = pagesOf(document);
  const elements: SimpleElement[] = [];
  const shown = document.blocks.filter((block) => isShown(block, options));
  for (const [index, blocks] of byPage(document, shown, (block) => block)) {
    for (const element of blocks.map(simplified)) {
      const last = elements.at(-1);
      if (element.type === 'tableOfContent' && last?.type === element.type)
        (last.content as string[]).push(String(element.content));
      else if (element.content.length > 0) elements.push({ ...element, page: pages[index].number - 1 });
    }
  }
  return elements;
}

/** Each table with semicolons, by its page and its number on that page, both from 1. */
export function parsrTables(document: Document): { page: number; table: number; csv: string }[] {
  const pages = pagesOf(document);
  return [...byPage(document, shownTables(document, {}), (table) => table)].flatMap(([index, tables]) =>
    tables.map((table, i) => ({
      page: pages[index].number,
      table: i + 1,
      csv: Array.from(csvOfTable(table, { bom: false, delimiter: ';' })).join(''),
    })),
  );
}
