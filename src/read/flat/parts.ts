// A document saved as one XML file is cut into the parts of a package, which the reader of that package then takes.
import { parseXml, textOf, type XmlElement } from '../container/xml.js';
import type { ReadContext } from '../reader.js';

export const rootOf = (bytes: Uint8Array, { warn }: ReadContext): XmlElement =>
  parseXml(bytes, () => warn('cut-short'));

export const bytesIn = (base64: XmlElement): Buffer => Buffer.from(textOf(base64), 'base64');
