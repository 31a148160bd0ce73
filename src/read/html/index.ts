import { createDocument } from '../../model/document.js';
import { buildBlocks } from '../flow/build.js';
import { isWebArchive } from '../identify.js';
import type { ReadContext, Reader } from '../reader.js';
import { pageOfArchive } from './archive.js';
import { textOfPage } from './encoding.js';
import { withoutLayoutTables } from './layout.js';
import { Page } from './page.js';
import { parseInto } from './parse.js';

export const readHtml: Reader = async (bytes, context) => {
  const { items, furniture, title, hasHeadings } = pageOf(bytes, context);
  const blocks = buildBlocks({
    body: [{ kind: 'section', furniture }, ...withoutLayoutTables(items)],
    guessHeadings: !hasHeadings,
  });
  return createDocument({ format: context.format, ...(title && { title }) }, { blocks });
};

/** Of an HTML file or a web archive. */
export function pageOf(bytes: Uint8Array, context: ReadContext): Page {
  if (isWebArchive(bytes)) return pageOfArchive(bytes, context);
  const page = new Page(context);
  parseInto(page, textOfPage(bytes, context));
  return page;
}
