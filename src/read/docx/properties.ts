// Direct formatting, as w:rPr and w:pPr state it. Only what is stated is set, so that results can be laid over each other.
import { childOf, childrenOf, prefixedAttribute, type XmlElement } from '../container/xml.js';
import type { CharacterFormat, ParagraphFormat } from '../flow/items.js';

export interface ParagraphProperties extends ParagraphFormat {
  listId?: string;
  listLevel?: number;
}

export const attributeOf = (element: XmlElement | undefined, local: string): string | undefined =>
  element && (element.attributes[`w:${local}`] ?? prefixedAttribute(element.attributes, local));

export const valueAt = (parent: XmlElement | undefined, ...path: string[]): string | undefined =>
  attributeOf(childOf(parent, ...path), 'val');

export function numberAt(parent: XmlElement | undefined, ...path: string[]): number | undefined {
  const value = Number.parseInt(valueAt(parent, ...path) ?? '', 10);
  return Number.isNaN(value) ? undefined : value;
}

export const isOn = (element: XmlElement | undefined): boolean =>
  element !== undefined && !['0', 'false', 'off', 'none'].includes(attributeOf(element, 'val') ?? '');

export function fillOf(properties: XmlElement | undefined): number | undefined {
  const fill = attributeOf(childOf(properties, 'shd'), 'fill') ?? '';
  return /^[\da-f]{6}$/i.test(fill) ? Number.parseInt(fill, 16) : undefined;
}

const SWITCHES = new Map<string, 'bold' | 'italic' | 'underline' | 'strike' | 'hidden'>([
  ['b', 'bold'],
  ['i', 'italic'],
  ['u', 'underline'],
  ['strike', 'strike'],
  ['vanish', 'hidden'],
]);

export function characterProperties(properties: XmlElement | undefined): CharacterFormat {
  const format: CharacterFormat = {};
  for (const child of childrenOf(properties)) {
    const key = SWITCHES.get(child.local);
    const value = attributeOf(child, 'val') ?? '';
    if (key) format[key] = isOn(child);
    else if (child.local === 'dstrike' && isOn(child)) format.strike = true;
    else if (child.local === 'sz') format.size = Number.parseFloat(value) / (value.endsWith('pt') ? 1 : 2) || undefined;
    else if (child.local === 'vertAlign')
      format.script = value === 'superscript' ? 'super' : value === 'subscript' ? 'sub' : undefined;
    else if (child.local === 'rFonts') {
      const font = attributeOf(child, 'asciiTheme') ?? attributeOf(child, 'ascii');
      const asianFont = attributeOf(child, 'eastAsiaTheme') ?? attributeOf(child, 'eastAsia');
      Object.assign(format, font && { font }, asianFont && { asianFont });
    }
  }
  return format;
}

/** The outline level that means body text. */
const NO_OUTLINE = 9;

export function paragraphProperties(properties: XmlElement | undefined): ParagraphProperties {
  const format: ParagraphProperties = {};
  const align = valueAt(properties, 'jc');
  const outline = numberAt(properties, 'outlineLvl');
  const listId = valueAt(properties, 'numPr', 'numId');
  const listLevel = numberAt(properties, 'numPr', 'ilvl');
  if (align) format.align = align === 'center' ? align : align === 'right' || align === 'end' ? 'right' : undefined;
  if (outline !== undefined) format.level = outline >= 0 && outline < NO_OUTLINE ? outline + 1 : undefined;
  if (listId !== undefined) format.listId = listId;
  if (listLevel !== undefined) format.listLevel = listLevel;
  return format;
}
