import type { Block, Caption, Run } from '../../model/blocks.js';
import type { Page } from '../../model/page.js';
import { textOfBlock, textOfRuns } from '../../model/text.js';
import { escapeInline, pairingDelimiters } from '../../write/markdown/escape.js';
import { inertLatex } from '../../write/markdown/inline.js';
import type { Pictures } from '../../write/pictures.js';
import { boxOfBlock, discardedType, type Entry, type EntryPage, htmlOfTable } from './entries.js';

/** Boxes are in thousandths of the page. */
const SCALE = 1000;

/** Text as Markdown has it, with each formula between dollar signs. */
function escapedRuns(runs: readonly Run[]): string {
  const shown = runs.filter((run) => !run.hidden);
  const delimiters = pairingDelimiters(textOfRuns(shown.filter((run) => !run.math)), false);
  if (!shown.some((run) => run.math)) return escapeInline(textOfRuns(shown), { delimiters });
  return shown
    .map(({ text, math }) => (math ? `$${inertLatex(text)}$` : escapeInline(text, { delimiters: `${delimiters}$` })))
    .join('');
}

function runsOf(block: Block): Run[] {
  const marked = (marker: string, runs: Run[]): Run[] => (marker ? [{ text: `${marker} ` }, ...runs] : runs);
  if (block.type === 'table') return [{ text: textOfBlock(block) }];
  if (block.type !== 'list') return marked('marker' in block ? block.marker : '', block.runs);
  return block.items.flatMap((item, i) => [{ text: i > 0 ? '\n' : '' }, ...marked(item.marker, item.runs)]);
}

const escaped = (block: Block | undefined): string =>
  block ? escapedRuns(runsOf(block)).replaceAll('\n', '  \n') : '';

function fieldsOf({ fragment, whole, captions }: Entry, pictures: Pictures): object {
  const texts = (role: Caption['role']): string[] => captions.filter((caption) => caption.role === role).map(escaped);
  const block = whole ?? fragment;
  const text = whole ? textOfBlock(whole) : '';
  const discarded = discardedType(block);
  if (discarded) return { type: discarded, text: escaped(whole) };
  switch (block.type) {
    case 'table': {
      const table_body = htmlOfTable(block, pictures);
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
      return {
        type: 'equation',
        text: `$$\n${text}\n$$`,
        text_format: 'latex',
        img_path: pictures.pathOf(block) ?? '',
      };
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
      // MinerU leaves an empty table where a join took one away. RAGFlow indexes each as "FAILED TO PARSE TABLE".
      if (!entry.whole && entry.fragment.type === 'table') continue;
      yield { ...fieldsOf(entry, pictures), bbox: scaledBox(entry.fragment, page), page_idx: page.number - 1 };
    }
  }
}
