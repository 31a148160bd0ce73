// A document saved as one XML file is cut into the parts of a package, which the reader of that package then takes.
import { zipSync } from 'fflate';
import { parseXml, textOf, type XmlElement } from '../container/xml.js';
import type { ReadContext } from '../reader.js';

export type Parts = Map<string, XmlElement | Uint8Array>;

export const rootOf = (bytes: Uint8Array, { warn }: ReadContext): XmlElement =>
  parseXml(bytes, () => warn('damaged-content', 'the file is cut short; its end is lost'));

export const bytesIn = (base64: XmlElement): Buffer => Buffer.from(textOf(base64), 'base64');

const escaped = (text: string): string => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

function xmlOf(node: XmlElement | string): string {
  if (typeof node === 'string') return escaped(node);
  const attributes = Object.entries(node.attributes).map(([name, value]) =>
    value === undefined ? '' : ` ${name}="${escaped(value)}"`,
  );
  return `<${node.name}${attributes.join('')}>${node.children.map(xmlOf).join('')}</${node.name}>`;
}

export function zipOf(parts: Parts): Uint8Array {
  const files = [...parts].map(([name, part]) => [name, 'children' in part ? Buffer.from(xmlOf(part)) : part]);
  return zipSync(Object.fromEntries(files), { level: 0 });
}
