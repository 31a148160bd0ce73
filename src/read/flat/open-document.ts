// Flat OpenDocument: fodt, fods and fodp.

import { DocstitchError } from '../../model/errors.js';
import { MemoryPackage } from '../container/memory-package.js';
import { childOf, childrenOf, elementNamed, type XmlElement } from '../container/xml.js';
import { OPEN_DOCUMENT_TYPES } from '../identify-container.js';
import { PACKAGE_READERS } from '../package-readers.js';
import type { Reader } from '../reader.js';
import { rootOf } from './parts.js';

export const readFlatOpenDocument: Reader = async (bytes, context) => {
  const root = rootOf(bytes, context);
  const [content] = childrenOf(childOf(root, 'body'));
  if (!content) throw new DocstitchError('damaged-file', 'the file is cut short or damaged: it has no body');
  const format = OPEN_DOCUMENT_TYPES[content.local];
  if (!format) {
    const reason = `the content is an OpenDocument ${content.local}, which docstitch does not read`;
    throw new DocstitchError('unsupported-format', reason);
  }
  const part = (name: string, ...held: string[]): [string, XmlElement] => {
    const children = held.map((local) =>
      elementNamed(
        `office:${local}`,
        {},
        childrenOf(root, local).flatMap((one) => childrenOf(one)),
      ),
    );
    return [`${name}.xml`, elementNamed(`office:document-${name}`, {}, children)];
  };
  const parts = new Map([
    part('meta', 'meta'),
    part('styles', 'styles', 'automatic-styles', 'master-styles'),
    part('content', 'automatic-styles', 'body'),
  ]);
  const read = await PACKAGE_READERS[format]();
  return read(new MemoryPackage(parts), context);
};
