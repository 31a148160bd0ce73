// EPUB 2 and 3: a zip of XHTML pages, read in the order of its spine.
import { posix } from 'node:path';
import { createDocument } from '../../model/document.js';
import { DocstitchError, throwIfAborted } from '../../model/errors.js';
import type { Package } from '../container/package.js';
import { childOf, childrenOf, descendantsOf, textOf } from '../container/xml.js';
import { buildBlocks } from '../flow/build.js';
import { type FlowItem, pushAll } from '../flow/items.js';
import { pictureNamed } from '../flow/pictures.js';
import type { PackageReader, ReadContext } from '../reader.js';
import { textOfPage } from './encoding.js';
import { withoutLayoutTables } from './layout.js';
import { Page } from './page.js';
import { parseInto } from './parse.js';

const VOID_TAGS = new Set('area base br col embed hr img input link meta param source track wbr'.split(' '));

/** The part that an address in the part `from` refers to. */
function partAt(from: string, address: string): string {
  const path = address
    .split(/[#?]/)[0]
    .replace(/(?:%[\da-f]{2})+/gi, (hex) => Buffer.from(hex.replaceAll('%', ''), 'hex').toString());
  return posix.resolve('/', posix.dirname(from), path).slice(1);
}

/** Many books are not well-formed XML, so they are parsed as HTML, which knows no <a/>, CDATA or prefixed MathML. */
const asHtml = (xhtml: string): string =>
  xhtml
    .replace(/<(\/?)(?:m|mml|math|svg):/g, '<$1')
    .replace(/<([\w:-]+)(\s[^<>]*)?\/>/g, (tag, name, attributes = '') =>
      VOID_TAGS.has(name) ? tag : `<${name}${attributes}></${name}>`,
    )
    .replace(/<!\[CDATA\[(.*?)(?:\]\]>|$)/gs, (_, text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;'));

function chapterOf(name: string, bytes: Buffer, parts: Package, context: ReadContext): Page {
  const html = asHtml(textOfPage(bytes, context));
  const page = new Page(context, (address) => pictureNamed(address, parts.read(partAt(name, address))));
  page.leadsOut = (address) => /^\s*[a-z][\w+.-]*:/i.test(address);
  for (const [link] of html.matchAll(/<link\s[^<>]*>/g)) {
    const attribute = (key: string): string | undefined => new RegExp(`\\s${key}=["']([^"']*)`).exec(link)?.[1];
    if (attribute('rel')?.toLowerCase() !== 'stylesheet') continue;
    const css = parts.read(partAt(name, attribute('href') ?? ''));
    if (css) page.sheet.add(css.toString(), attribute('media'));
    else page.sheet.isIncomplete = true;
  }
  parseInto(page, html);
  return page;
}

/** Fonts are often obfuscated in the same way, which does not bar reading. */
function refuseIfLocked(parts: Package, chapters: string[]): void {
  const references = descendantsOf(parts.parse('META-INF/encryption.xml'), 'CipherReference');
  const locked = new Set(references.map(({ attributes }) => partAt('', attributes.URI ?? '')));
  if (chapters.some((name) => locked.has(name))) {
    throw new DocstitchError('unsupported-encryption', 'the book is locked by rights management (DRM)');
  }
}

export const readEpub: PackageReader = async (parts, context) => {
  const [rootFile] = descendantsOf(parts.parse('META-INF/container.xml'), 'rootfile');
  const root = partAt('', rootFile?.attributes['full-path'] ?? '');
  const book = parts.parse(root);
  const manifest = new Map(childrenOf(childOf(book, 'manifest')).map(({ attributes }) => [attributes.id, attributes]));
  const spine = childrenOf(childOf(book, 'spine'), 'itemref').map(({ attributes: { idref = '' } }) => {
    const item = manifest.get(idref);
    return [item?.href ? partAt(root, item.href) : idref, item?.['media-type'] ?? ''] as const;
  });
  const chapters = new Map(spine);
  if (![...chapters.keys()].some((name) => parts.has(name))) {
    throw new DocstitchError('damaged-file', 'the book has lost its chapters, or their list');
  }
  refuseIfLocked(parts, [...chapters.keys()]);
  const body: FlowItem[] = [];
  let hasHeadings = false;
  for (const [name, type] of chapters) {
    throwIfAborted(context.signal);
    const bytes = parts.read(name);
    if (bytes && /ml|^$/.test(type)) {
      const page = chapterOf(name, bytes, parts, context);
      hasHeadings ||= page.hasHeadings;
      pushAll(body, withoutLayoutTables(page.items));
    } else if (bytes && type.startsWith('image/')) {
      body.push({ kind: 'figure', image: context.options.images ? pictureNamed(name, bytes) : undefined });
    } else context.warn('chapter-skipped', { part: name });
  }
  const [title, author] = ['title', 'creator'].map((key) =>
    textOf(descendantsOf(childOf(book, 'metadata'), key)[0]).trim(),
  );
  return createDocument(
    { format: context.format, ...(title && { title }), ...(author && { author }) },
    { blocks: buildBlocks({ body, guessHeadings: !hasHeadings }) },
  );
};
