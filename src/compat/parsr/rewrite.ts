import type { Block, Run } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import type { Line } from '../../model/page.js';

/** The capabilities that make text out of a page's words, and would undo a change made before them. */
export const TEXT_MAKERS = [
  'lines',
  'tables',
  'loose-tables',
  'paragraphs',
  'headings',
  'lists',
  'contents',
  'captions',
  'footnotes',
  'code',
  'formulas',
  'whole-paragraphs',
  'whole-tables',
];

/**
 * Changes the text of every run, cell and line but code and formulas. A page's words stay as they were read, so `change`
 * must keep the number of characters that are not spaces.
 */
export function rewriteText(document: Document, change: (text: string) => string): void {
  const inText = ({ runs = [], lines = [] }: { runs?: Run[]; lines?: Line[] }): void => {
    for (const run of runs) if (!run.code && !run.math) run.text = change(run.text);
    for (const line of lines) line.text = change(line.text);
  };
  const inBlock = (block: Block): void => {
    if (block.type === 'list') block.items.forEach(inText);
    else if (block.type === 'table') {
      for (const cell of block.rows.flatMap((row) => row.cells)) {
        cell.text = change(cell.text);
        inText(cell);
        cell.blocks?.forEach(inBlock);
      }
    } else if (block.type !== 'code' && block.type !== 'formula') inText(block);
  };
  document.blocks.forEach(inBlock);
  if (document.blocks.length > 0) return;
  // No module has made blocks, so these will become them.
  for (const { content } of document.pages) {
    inText({ lines: content?.lines });
    content?.tables.forEach(inBlock);
  }
}
