import type { Run } from '../../../model/blocks.js';
import type { Package } from '../../container/package.js';
import { childOf, childrenOf, localName, subtrees, textOf, type XmlElement } from '../../container/xml.js';
import { shapesOf } from '../../flow/symbols.js';

const PLAIN_ITEM = /<si><t(?: xml:space="preserve")?>([^<&]*)<\/t><\/si>/g;

/** Characters that XML cannot hold are written as _x000D_. */
export function unescaped(text: string): string {
  if (!text.includes('_x') && !text.includes('\r')) return text;
  return text
    .replace(/_x([\dA-Fa-f]{4})_/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/\r\n?/g, '\n');
}

/** Whether a font has a property such as `b`, which is on unless its value says otherwise. */
export function hasProperty(font: XmlElement | undefined, local: string): boolean {
  const property = childOf(font, local);
  return property !== undefined && property.attributes.val !== '0' && property.attributes.val !== 'false';
}

function runOf(element: XmlElement): Run {
  const font = childOf(element, 'rPr');
  const position = childOf(font, 'vertAlign')?.attributes.val;
  const text = unescaped(textOf(element.local === 't' ? element : childOf(element, 't')));
  const run: Run = { text: shapesOf(text, childOf(font, 'rFont')?.attributes.val) };
  if (hasProperty(font, 'b')) run.bold = true;
  if (hasProperty(font, 'i')) run.italic = true;
  if (hasProperty(font, 'strike')) run.strike = true;
  if (position === 'superscript' || position === 'subscript') run.script = position === 'subscript' ? 'sub' : 'super';
  return run;
}

/** A string item, without its phonetic guide. */
export function stringOf(item: XmlElement | undefined): string | Run[] {
  if (!childOf(item, 'r')) return unescaped(textOf(childOf(item, 't')));
  return childrenOf(item)
    .filter(({ local }) => local === 'r' || local === 't')
    .map(runOf);
}

export async function readSharedStrings(parts: Package, part: string): Promise<(string | Run[])[]> {
  const strings: (string | Run[])[] = [];
  const isItem = (name: string): boolean => localName(name) === 'si';
  await parts.stream(
    part,
    subtrees(isItem, (item) => strings.push(stringOf(item))),
    { pattern: PLAIN_ITEM, take: (match) => strings.push(unescaped(match[1])) },
  );
  return strings;
}
