import { createHash } from 'node:crypto';
import type { Document } from '../../model/document.js';
import { isDrawn } from '../../model/page.js';
import { contentsByPage } from '../../write/geometry.js';
import { arrayOf, objectEndingIn } from '../../write/json/pieces.js';
import { markdownOf } from '../../write/markdown/index.js';
import type { OutputFile, WriteOptions } from '../../write/options.js';
import { Pictures } from '../../write/pictures.js';
import { contentList } from './content-list.js';
import { entryPages } from './entries.js';
import { middlePage } from './middle.js';

/** The release of MinerU whose formats these are. */
const MINERU_VERSION = '3.4.4';

/** MinerU's folder: STEM/auto/ for pages, STEM/office/ for the rest. */
export function writeMineru(document: Document, name: string, options: WriteOptions): OutputFile[] {
  const stem = name.replace(/(?<=[^.])\.[^.]*$/, '');
  const drawn = document.pages.some(isDrawn);
  const pictures = new Pictures(
    document.blocks,
    (_, { data }) => `images/${createHash('sha256').update(data).digest('hex')}`,
  );
  const pages = entryPages(document);
  const contents = contentsByPage(document);
  const head = { _backend: drawn ? 'pipeline' : 'office', _version_name: MINERU_VERSION };
  const info = arrayOf(pages, (page) => [JSON.stringify(middlePage(page, pictures, contents))]);
  const files: OutputFile[] = [
    { path: `${stem}.md`, content: markdownOf(document, pictures, options, { htmlTables: true }) },
    {
      path: `${stem}_content_list.json`,
      content: arrayOf(contentList(pages, pictures), (entry) => [JSON.stringify(entry)]),
    },
    { path: `${stem}_middle.json`, content: objectEndingIn(head, 'pdf_info', info) },
    ...pictures.files(),
  ];
  return files.map(({ path, content }) => ({ path: `${stem}/${drawn ? 'auto' : 'office'}/${path}`, content }));
}
