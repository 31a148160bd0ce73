import type { Block, Caption } from '../../model/blocks.js';
import type { Page } from '../../model/page.js';
import { textOfBlock } from '../../model/text.js';
import { escapeInline, pairingDelimiters } from '../../write/markdown/escape.js';
import type { Pictures } from '../../write/pictures.js';
import { boxOfBlock, discardedType, type Entry, type EntryPage, htmlOfTable } from './entries.js';

/** Boxes are in thousandths of the page. */
const SCALE = 1000;

function escaped(block: Block | undefined): string {
  const text = block ? textOfBlock(block) : '';
  return escapeInline(text, { delimiters: pairingDelimiters(text, false) }).replaceAll('\n', '  \n');
}

function fieldsOf({ fragment, whole, captions }: Entry, pictures: Pictures): object {
  const texts = (role: Caption['role']): string[] => captions.filter((caption) => caption.role === role).map(escaped);
  const block = whole ?? fragment;
  const text = whole ? textOfBlock(whole) : '';
  const discarded = discardedType(block);
  if (discarded) return { type: discarded, text: escaped(whole) };
  switch (block.type) {
    case 'table': {
      const table_body = whole && htmlOfTable(block, pictures);
      return { type: 'table', img_path: '', table_caption: texts('title'), table_footnote: texts('note'), table_body };
    }
    case 'figure': {
      const img_path = pictures.pathOf(block) ?? '';
      return {
        type: 'image',
        img_path,
        image_caption: texts('title'),
        image_footnote: texts('note'),
        content: text || undefined,
      };
    }
    case 'code':
      return { type: 'code', sub_type: 'code', code_body: text, code_caption: [], code_footnote: [] };
    case 'formula':
      if (!block.runs.every((run) => run.math)) return { type: 'text', text: escaped(whole) };
      return { type: 'equation', text: `$$\n${text}\n$$`, text_format: 'latex', img_path: '' };
    default:
      return { type: 'text', text: escaped(whole), text_level: block.type === 'heading' ? block.level : undefined };
  }
}

function scaledBox(block: Block, { width, height }: Page): number[] | undefined {
  const box = boxOfBlock(block);
  if (!box || !width || !height) return undefined;
  return [box.x0 / width, box.y0 / height, box.x1 / width, box.y1 / height].map((share) => Math.trunc(SCALE * share));
}

export function* contentList(pages: readonly EntryPage[], pictures: Pictures): Generator<object> {
  for (const { page, body, discarded } of pages) {
    for (const entry of [...body, ...discarded]) {
      yield { ...fieldsOf(entry, pictures), bbox: scaledBox(entry.fragment, page), page_idx: page.number - 1 };
    }
  }
}
