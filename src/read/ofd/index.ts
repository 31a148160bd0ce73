// OFD (GB/T 33190-2016), China's format for official documents and invoices: a zip of XML pages with fixed positions.
import { posix } from 'node:path';
import type { OutlineEntry } from '../../model/document.js';
import { DocstitchError } from '../../model/errors.js';
import { groupBy } from '../../model/numbers.js';
import type { Warn } from '../../model/warnings.js';
import { NO_BYTES } from '../container/bytes.js';
import type { Package } from '../container/package.js';
import { childOf, childrenOf, descendantsOf, textOf, type XmlElement } from '../container/xml.js';
import { undecodedHeaderOf } from '../image/undecoded.js';
import { buildPage } from '../pdf/page/build.js';
import { oneLine } from '../pdf/page/characters.js';
import type { PackageReader, PagedFile, ReadContext } from '../reader.js';
import { drawingOf } from './draw.js';
import type { MarkedPage } from './marks.js';
import { marksOf, type OfdDocument, type PageEntry } from './page.js';
import { Resources } from './resources.js';
import { isTrue, partAt } from './values.js';

/** Where the standard for OFD's cryptography (GM/T 0099) describes an encrypted file. */
const ENCRYPTION_PART = 'Encryptions.xml';

function outlineOf(
  parent: XmlElement | undefined,
  numbers: Map<string | undefined, number>,
  level = 1,
): OutlineEntry[] {
  return childrenOf(parent, 'OutlineElem').flatMap((element) => {
    const page = numbers.get(descendantsOf(childOf(element, 'Actions'), 'Dest')[0]?.attributes.PageID);
    const title = oneLine(element.attributes.Title ?? '');
    return [{ title, level, ...(page && { page }) }, ...outlineOf(element, numbers, level + 1)];
  });
}

/** The ids of the pages that show the seal of a signature. `list` is the part that lists the signatures. */
function sealedPagesOf(list: string, parts: Package): Set<string | undefined> {
  const signatures = childrenOf(parts.parse(list), 'Signature').map(({ attributes }) =>
    parts.parse(partAt(posix.dirname(list), attributes.BaseLoc)),
  );
  return new Set(
    signatures.flatMap((one) => descendantsOf(one, 'StampAnnot')).map(({ attributes }) => attributes.PageRef),
  );
}

function warnOfSkipped({ document, hasSeal }: PageEntry, { marks }: MarkedPage, page: number, warn: Warn): void {
  if (hasSeal) warn('seal-skipped', { page });
  for (const part of new Set(marks.flatMap((mark) => (mark.kind === 'picture' ? mark.part : [])))) {
    const format = undecodedHeaderOf(document.parts.read(part) ?? NO_BYTES)?.format;
    if (format) warn('picture-format-skipped', { page, format });
  }
}

/** One of the file's documents, whose pages follow `before` others. */
function openDocument(
  part: string,
  sealed: Set<string | undefined>,
  before: number,
  parts: Package,
  { warn }: ReadContext,
): { pages: PageEntry[]; outline: OutlineEntry[] } {
  const root = parts.parse(part);
  const located = (place: string | undefined): string => partAt(posix.dirname(part), place);
  const common = childOf(root, 'CommonData');
  const resources = new Resources(parts, textOf(childOf(common, 'DefaultCS')).trim());
  for (const list of ['PublicRes', 'DocumentRes'].flatMap((local) => childrenOf(common, local))) {
    resources.add(located(textOf(list)));
  }
  const templates = childrenOf(common, 'TemplatePage').map(
    ({ attributes: { ID, BaseLoc, ZOrder } }) => [ID, { part: located(BaseLoc), order: ZOrder }] as const,
  );
  const document: OfdDocument = { parts, resources, area: childOf(common, 'PageArea'), templates: new Map(templates) };
  const annotationList = located(textOf(childOf(root, 'Annotations')));
  const annotations = groupBy(childrenOf(parts.parse(annotationList), 'Page'), ({ attributes }) => attributes.PageID);
  const attached = childrenOf(parts.parse(located(textOf(childOf(root, 'Attachments')))), 'Attachment');
  const names = attached.flatMap(({ attributes }) => (isTrue(attributes.Visible, true) ? (attributes.Name ?? []) : []));
  if (names.length > 0) warn('attachments-skipped', { names: names.join(', ') });
  const listed = childrenOf(childOf(root, 'Pages'), 'Page').map(({ attributes }) => attributes);
  if (listed.length === 0) warn('part-damaged', { part });
  return {
    pages: listed.map(({ ID, BaseLoc }) => ({
      document,
      part: located(BaseLoc),
      hasSeal: sealed.has(ID),
      annotationParts: (annotations.get(ID) ?? []).map((page) =>
        partAt(posix.dirname(annotationList), textOf(childOf(page, 'FileLoc'))),
      ),
    })),
    outline: outlineOf(childOf(root, 'Outlines'), new Map(listed.map(({ ID }, i) => [ID, before + i + 1]))),
  };
}

export const readOfd: PackageReader<PagedFile> = async (parts, context) => {
  if (parts.has(ENCRYPTION_PART)) throw new DocstitchError('unsupported-encryption', 'the OFD file is encrypted');
  const bodies = childrenOf(parts.parse('OFD.xml'), 'DocBody');
  let [pages, outline]: [PageEntry[], OutlineEntry[]] = [[], []];
  const partOf = (body: XmlElement, local: string): string => partAt('', textOf(childOf(body, local)));
  for (const [root, [body]] of groupBy(bodies, (one) => partOf(one, 'DocRoot'))) {
    const own = openDocument(root, sealedPagesOf(partOf(body, 'Signatures'), parts), pages.length, parts, context);
    [pages, outline] = [pages.concat(own.pages), outline.concat(own.outline)];
  }
  if (pages.length === 0) throw new DocstitchError('damaged-file', 'the OFD file has no pages');
  const [title, author] = ['Title', 'Author'].map((local) => oneLine(textOf(childOf(bodies[0], 'DocInfo', local))));
  return {
    metadata: { format: context.format, ...(title && { title }), ...(author && { author }) },
    outline,
    pageCount: pages.length,
    lacksFonts: true,
    async readPage(number, warn) {
      const marks = marksOf(pages[number - 1], (part) => warn('ofd-part-missing', { page: number, part }));
      warnOfSkipped(pages[number - 1], marks, number, warn);
      return buildPage(drawingOf(marks), number, 'ofd', warn);
    },
    async renderPage(number, scale) {
      const { renderMarks } = await import('./render.js');
      return renderMarks(
        marksOf(pages[number - 1], () => {}),
        parts,
        scale,
      );
    },
    close() {},
  };
};
