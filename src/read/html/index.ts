import { isUtf8 } from 'node:buffer';
import { Parser } from 'htmlparser2';
import { createDocument } from '../../model/document.js';
import { DocstitchError } from '../../model/errors.js';
import { asBuffer } from '../container/bytes.js';
import { decodeText } from '../container/encoding.js';
import { subtrees } from '../container/xml.js';
import { buildBlocks } from '../flow/build.js';
import type { ReadContext, Reader } from '../reader.js';
import { withoutLayoutTables } from './layout.js';
import { Page } from './page.js';
import { SET_APART } from './tags.js';

/** Well above XML's limit, because old pages leave many tags unclosed. */
const DEEPEST_NESTING = 5000;
/** Within an element that is read as a tree, such as a formula. */
const DEEPEST_TREE = 500;
/** Bytes in which the page's declaration of its encoding is looked for. */
const HEAD_SIZE = 8192;

export const readHtml: Reader = async (bytes, context) => {
  const { items, title, hasHeadings } = pageOf(bytes, context);
  const blocks = buildBlocks({ body: withoutLayoutTables(items), guessHeadings: !hasHeadings });
  return createDocument({ format: context.format, ...(title && { title }) }, { blocks });
};

/** A page that was saved again as UTF-8 often keeps its old declaration. */
function encodingOf(bytes: Uint8Array, given: string | undefined): string | undefined {
  if (isUtf8(bytes) && !bytes.subarray(0, HEAD_SIZE).includes(0)) return 'utf-8';
  const head = asBuffer(bytes).toString('latin1', 0, HEAD_SIZE);
  return /<(?:meta[^<>]+charset|\?xml[^<>]+encoding)\s*=\s*["']?(?!utf|unicode)([\w-]+)/i.exec(head)?.[1] ?? given;
}

export function pageOf(bytes: Uint8Array, context: ReadContext): Page {
  const page = new Page(context);
  const handler = subtrees(
    (tag) => SET_APART.has(tag),
    (element) => page.take(element),
    page,
  );
  let depth = 0;
  let treeDepth = 0;
  const parser = new Parser({
    onopentag(tag, attributes) {
      if (treeDepth > 0 || SET_APART.has(tag)) treeDepth++;
      const limit = ++depth > DEEPEST_NESTING ? DEEPEST_NESTING : treeDepth > DEEPEST_TREE && DEEPEST_TREE;
      if (limit) throw new DocstitchError('limit-exceeded', `its tags are nested more than ${limit} deep`);
      handler.open(tag, attributes);
    },
    ontext: (text) => handler.text(text),
    onclosetag(tag) {
      depth--;
      if (treeDepth > 0) treeDepth--;
      handler.close(tag);
    },
  });
  parser.end(decodeText(bytes, encodingOf(bytes, context.options.encoding)));
  page.endParagraph();
  return page;
}
