// "Flat OPC": the parts of a docx or pptx, one after another in one XML file.
import { MemoryPackage, type Parts } from '../container/memory-package.js';
import { childOf, childrenOf, prefixedAttribute } from '../container/xml.js';
import { formatOfPackage } from '../identify-container.js';
import { PACKAGE_READERS } from '../package-readers.js';
import type { Reader } from '../reader.js';
import { bytesIn, rootOf } from './parts.js';

export const readFlatOpc: Reader = async (bytes, context) => {
  const parts: Parts = new Map();
  for (const part of childrenOf(rootOf(bytes, context), 'part')) {
    const [root] = childrenOf(childOf(part, 'xmlData'));
    parts.set(prefixedAttribute(part.attributes, 'name') ?? '', root ?? bytesIn(part));
  }
  const held = new MemoryPackage(parts);
  const read = await PACKAGE_READERS[formatOfPackage(held)]();
  return read(held, context);
};
