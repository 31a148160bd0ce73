// "Flat OPC": the parts of a docx or pptx, one after another in one XML file.
import { childOf, childrenOf, prefixedAttribute } from '../container/xml.js';
import { Zip } from '../container/zip.js';
import { FORMATS } from '../formats.js';
import { formatOfZip } from '../identify-container.js';
import type { Reader } from '../reader.js';
import { bytesIn, type Parts, rootOf, zipOf } from './parts.js';

export const readFlatOpc: Reader = async (bytes, context) => {
  const parts: Parts = new Map();
  for (const part of childrenOf(rootOf(bytes, context), 'part')) {
    const [root] = childrenOf(childOf(part, 'xmlData'));
    parts.set(prefixedAttribute(part.attributes, 'name') ?? '', root ?? bytesIn(part));
  }
  const zipped = zipOf(parts);
  const read = await FORMATS[formatOfZip(new Zip(zipped, context.warn))].load();
  return read(zipped, context);
};
