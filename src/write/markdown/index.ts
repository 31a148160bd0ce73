import type { Document } from '../../model/document.js';
import { flowOf, separated, shownFootnotes } from '../flow.js';
import { urlOfPath } from '../links.js';
import type { OutputFile, WriteOptions } from '../options.js';
import { type Pictures, picturesBeside } from '../pictures.js';
import { type MarkdownContext, markdownOfBlock } from './blocks.js';
import { Notes } from './notes.js';

export function markdownOf(
  document: Document,
  pictures: Pictures,
  options: WriteOptions,
  { htmlTables = false } = {},
): Iterable<string> {
  const context: MarkdownContext = {
    htmlTables,
    notes: new Notes(shownFootnotes(document, options)),
    sourceOf: (figure) => urlOfPath(pictures.pathOf(figure) ?? ''),
  };
  function* blocks(): Generator<Iterable<string>> {
    for (const item of flowOf(document, options)) {
      yield item.type === 'page-start' ? [`<!-- page ${item.page.number} -->`] : markdownOfBlock(item, context);
    }
  }
  return separated(blocks(), '\n\n');
}

export function writeMarkdown(document: Document, name: string, options: WriteOptions): OutputFile[] {
  const pictures = picturesBeside(document.blocks, name);
  return [{ path: `${name}.md`, content: markdownOf(document, pictures, options) }, ...pictures.files()];
}
