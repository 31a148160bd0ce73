import { type Attributes, childOf, childrenOf, type XmlElement } from '../container/xml.js';
import { type Color, colorOf, FAINTEST_OPACITY } from '../flow/colors.js';
import type { CharacterFormat, ParagraphFormat } from '../flow/items.js';
import { LONGEST_STYLE_CHAIN, meaningOfStyle } from '../flow/style-names.js';

/** A style with all that it inherits. */
export interface Style {
  character: CharacterFormat;
  paragraph: ParagraphFormat;
  /** The nearest name that the author chose, where the style itself is an automatic one. */
  name?: string;
  list?: string;
  masterPage?: string;
  fill?: number;
  /** What a cell, table, section or shape puts behind its text. */
  background?: Color;
  /** Of a shape: whether it lies behind the text. */
  isBehindText?: boolean;
  /** Of a shape: its graphic properties. */
  graphic?: Attributes;
}

const DEFAULT_SIZE = 12;
const NO_STYLE: Style = { character: {}, paragraph: {} };

const isHeavy = (weight: string): boolean => weight === 'bold' || Number(weight) >= 600;

function sizeOf(stated: string, inherited = DEFAULT_SIZE): number {
  const value = Number.parseFloat(stated);
  return (stated.endsWith('%') ? (inherited * value) / 100 : value) || inherited;
}

/** A second font of one family is named with a digit after it. */
export const fontOf = (name: string): string => name.replace(/(?<=[^\s\d])\d$|(?<= \d)\d$/, '').replaceAll("'", '');

function textFormat(properties: XmlElement | undefined, inherited: CharacterFormat): CharacterFormat {
  const format = { ...inherited };
  for (const [name, value = ''] of Object.entries(properties?.attributes ?? {})) {
    if (name === 'fo:font-weight') format.bold = isHeavy(value);
    else if (name === 'style:font-weight-asian') format.asianBold = isHeavy(value);
    else if (name === 'fo:font-style') format.italic = value !== 'normal';
    else if (name === 'fo:font-size') format.size = sizeOf(value, inherited.size);
    else if (name === 'style:font-size-asian') format.asianSize = sizeOf(value, inherited.asianSize);
    else if (name === 'style:text-underline-style') format.underline = value !== 'none';
    else if (name === 'style:text-line-through-style') format.strike = value !== 'none';
    else if (name === 'fo:color') format.color = colorOf(value);
    else if (name === 'fo:background-color') format.shading = colorOf(value);
    else if (name === 'text:display') format.hidden = value === 'none';
    else if (name === 'style:font-name') format.font = fontOf(value);
    else if (name === 'style:font-name-asian') format.asianFont = fontOf(value);
    else if (name === 'style:text-position')
      format.script = /^(?:super|[1-9])/.test(value) ? 'super' : /^(?:sub|-)/.test(value) ? 'sub' : undefined;
  }
  const {
    'style:use-window-font-color': isAutomatic,
    'loext:opacity': opacity = '',
    'style:text-outline': isOutlined,
    'fo:text-shadow': shadow = 'none',
  } = properties?.attributes ?? {};
  if (isAutomatic === 'true') format.color = undefined;
  // LibreOffice gives the automatic colour no opacity.
  else if (Number.parseFloat(opacity) <= 100 * FAINTEST_OPACITY) format.color = 'transparent';
  if (isOutlined === 'true' || shadow !== 'none') format.color = 'unknown';
  return format;
}

/** What a style's or page layout's properties, other than those of text, put behind the text. */
export function backgroundOf(style: XmlElement | undefined, inherited?: Color): Color | undefined {
  let background = inherited;
  for (const properties of childrenOf(style).filter(({ local }) => local !== 'text-properties')) {
    const { 'draw:fill': kind, 'draw:fill-color': color, 'fo:background-color': plain } = properties.attributes;
    const image = childOf(properties, 'background-image');
    if (image?.attributes['xlink:href'] || childOf(image, 'binary-data')) return 'unknown';
    if (plain) background = colorOf(plain);
    else if (kind === 'none') background = undefined;
    else if (kind || (color && background !== undefined))
      background = ((kind ?? 'solid') === 'solid' ? colorOf(color) : undefined) ?? 'unknown';
  }
  return background;
}

const isTranslucent = (graphic: Attributes): boolean =>
  Number.parseFloat(graphic['draw:opacity'] ?? '') < 100 ||
  Number.parseFloat(graphic['style:background-transparency'] ?? '') > 0 ||
  Boolean(graphic['draw:opacity-name']);

function paragraphFormat(definition: XmlElement, inherited: ParagraphFormat, name: string): ParagraphFormat {
  const format = { ...inherited };
  const align = childOf(definition, 'paragraph-properties')?.attributes['fo:text-align'];
  const level = definition.attributes['style:default-outline-level'];
  if (align) format.align = align === 'center' ? align : align === 'end' || align === 'right' ? 'right' : undefined;
  const tabs = childrenOf(childOf(definition, 'paragraph-properties', 'tab-stops'));
  if (tabs.length) format.hasLineTabs = tabs.every(({ attributes }) => attributes['style:leader-text'] === '_');
  format.fill = backgroundOf(definition, inherited.fill);
  if (level !== undefined) format.level = Number(level) || undefined;
  return { ...format, ...meaningOfStyle(name) };
}

/** The styles that one part can use. The content and the headers each have automatic styles of their own. */
export class Styles {
  /** List styles by name; that of numbered headings has the name ''. */
  readonly lists = new Map<string | undefined, XmlElement>();
  private readonly definitions = new Map<string, XmlElement>();
  private readonly resolved = new Map<string, Style>();
  private defaults = NO_STYLE;

  add(container: XmlElement | undefined): this {
    for (const style of childrenOf(container)) {
      const { 'style:name': name, 'style:family': family } = style.attributes;
      if (style.local === 'style') this.definitions.set(`${family} ${name}`, style);
      else if (style.local === 'list-style') this.lists.set(name, style);
      else if (style.local === 'outline-style') this.lists.set('', style);
      else if (style.local === 'default-style' && family === 'paragraph') {
        this.defaults = { character: textFormat(childOf(style, 'text-properties'), {}), paragraph: {} };
      }
    }
    return this;
  }

  get(family: string, name: string | undefined, depth = 0): Style {
    const key = `${family} ${name}`;
    const known = this.resolved.get(key);
    if (known) return known;
    const definition = this.definitions.get(key);
    if (!name || !definition || depth > LONGEST_STYLE_CHAIN) return family === 'paragraph' ? this.defaults : NO_STYLE;
    const { attributes } = definition;
    const parent = this.get(family, attributes['style:parent-style-name'], depth + 1);
    const fill = childOf(definition, 'table-cell-properties')?.attributes['fo:background-color'];
    const graphic = { ...parent.graphic, ...childOf(definition, 'graphic-properties')?.attributes };
    const background = backgroundOf(definition, parent.background);
    const style: Style = {
      character: textFormat(childOf(definition, 'text-properties'), parent.character),
      paragraph: paragraphFormat(definition, parent.paragraph, name),
      name: /^P\d+$/.test(name) ? parent.name : name,
      list: attributes['style:list-style-name'] ?? parent.list,
      background: background !== undefined && isTranslucent(graphic) ? 'unknown' : background,
      isBehindText: graphic['style:run-through'] === 'background',
      graphic,
      masterPage: attributes['style:master-page-name'],
      fill: fill?.startsWith('#') ? Number.parseInt(fill.slice(1), 16) : undefined,
    };
    this.resolved.set(key, style);
    return style;
  }
}
