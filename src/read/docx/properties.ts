// Direct formatting, as w:rPr and w:pPr state it. Only what is stated is set, so that results can be laid over each other.

import { BLACK, WHITE } from '../../model/colors.js';
import { childOf, childrenOf, prefixedAttribute, type XmlElement } from '../container/xml.js';
import { type Color, colorOf, FAINTEST_OPACITY, type TextColor } from '../flow/colors.js';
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

/** What w:shd puts behind text; nothing if it is clear. */
export function shadingOf(properties: XmlElement | undefined): Color | undefined {
  const shading = childOf(properties, 'shd');
  const pattern = attributeOf(shading, 'val') ?? 'clear';
  if (pattern === 'solid') return colorOf(attributeOf(shading, 'color')) ?? 'unknown';
  if (pattern === 'nil') return undefined;
  return pattern !== 'clear'
    ? 'unknown'
    : (fillOf(properties) ?? (attributeOf(shading, 'themeFill') ? 'unknown' : undefined));
}

const HIGHLIGHTS: Record<string, number | undefined> = { black: BLACK, white: WHITE, yellow: 0xffff00, red: 0xff0000 };

/** Word 2010's text effects, which replace a run's colour or show its letters whatever their colour. */
function colorOfEffects(properties: XmlElement | undefined): TextColor | undefined {
  const isEffect = (child: XmlElement): boolean =>
    child.local === 'textOutline'
      ? !childOf(child, 'noFill')
      : /^(?:outline|shadow|emboss|imprint|glow)$/.test(child.local) && isOn(child);
  if (childrenOf(properties).some(isEffect)) return 'unknown';
  const fill = childOf(properties, 'textFill');
  const [solid] = childrenOf(childOf(fill, 'solidFill'));
  // Here, unlike in DrawingML, alpha is the transparency.
  if (childOf(fill, 'noFill') || (numberAt(solid, 'alpha') ?? 0) >= (1 - FAINTEST_OPACITY) * 100_000)
    return 'transparent';
  return fill && !solid ? 'unknown' : undefined;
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
    else if (child.local === 'color') format.color = colorOf(value);
    else if (child.local === 'shd') format.shading = shadingOf(properties);
    else if (child.local === 'highlight')
      format.highlight = value === 'none' ? undefined : (HIGHLIGHTS[value] ?? 'unknown');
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
  const effect = colorOfEffects(properties);
  if (effect) format.color = effect;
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
  const tabs = childrenOf(childOf(properties, 'tabs')).filter((tab) => attributeOf(tab, 'val') !== 'clear');
  if (tabs.length)
    format.hasLineTabs = tabs.every((tab) => /^(?:underscore|heavy)$/.test(attributeOf(tab, 'leader') ?? ''));
  if (childOf(properties, 'shd')) format.fill = shadingOf(properties);
  if (listId !== undefined) format.listId = listId;
  if (listLevel !== undefined) format.listLevel = listLevel;
  return format;
}
