import { childOf, childrenOf, descendantsOf, type XmlElement } from '../../container/xml.js';
import { schemeOf } from '../../drawing/colors.js';
import { colorOf } from '../../flow/colors.js';
import type { NumberFormats } from '../number-format.js';
import type { CellFormat } from '../sheet.js';
import { CENTER_ACROSS, effectsOf, type Look, STANDARD_PALETTE, styleMaker, symbolFont } from '../style.js';
import { hasProperty } from './strings.js';

/** The order in which cells number a theme's colours. */
const THEME_SLOTS = ['lt1', 'dk1', 'lt2', 'dk2', 'accent1', 'accent2', 'accent3', 'accent4', 'accent5', 'accent6'];

/** Moves each channel toward white or black, which is close to Excel's change of lightness. */
function tinted(color: number, tint: number): number {
  const moved = (channel: number): number => Math.round(channel + tint * (tint > 0 ? 255 - channel : channel)) & 255;
  return (moved(color >> 16) << 16) | (moved((color >> 8) & 255) << 8) | moved(color & 255);
}

/** Reads an element such as fgColor. Nothing if the colour is automatic or not known. */
type ColorReader = (color: XmlElement | undefined) => number | undefined;

function colorReader(styles: XmlElement, theme: XmlElement): ColorReader {
  const ownPalette = childrenOf(childOf(styles, 'colors', 'indexedColors')).map((one) => colorOf(one.attributes.rgb));
  const palette = ownPalette.length ? ownPalette : STANDARD_PALETTE;
  const scheme = schemeOf(theme);
  return (element) => {
    const { rgb, indexed, theme: slot, tint } = element?.attributes ?? {};
    const color = colorOf(rgb) ?? scheme(THEME_SLOTS[Number(slot)] ?? '') ?? palette[Number(indexed)];
    return color === undefined ? undefined : tinted(color, Number(tint ?? 0));
  };
}

function fillOf(fill: XmlElement, colorIn: ColorReader): Look {
  const pattern = childOf(fill, 'patternFill');
  const type = pattern ? (pattern.attributes.patternType ?? 'none') : childrenOf(fill).length ? 'gradient' : 'none';
  if (type !== 'solid' && type !== 'gradient') return { isPatterned: type !== 'none' };
  const color = colorIn(childOf(pattern, 'fgColor') ?? descendantsOf(fill, 'color')[0]);
  return { fill: color, isPatterned: type === 'gradient' || color === undefined };
}

/** What each conditional format changes of the text, by the index that rules give. */
export function readConditionalStyles(styles: XmlElement, numbers: NumberFormats): CellFormat[] {
  return childrenOf(childOf(styles, 'dxfs')).map((style) => {
    const { formatCode, numFmtId } = childOf(style, 'numFmt')?.attributes ?? {};
    const number = formatCode ? numbers.byPattern(formatCode) : numFmtId ? numbers.byId(Number(numFmtId)) : undefined;
    return { number, strike: hasProperty(childOf(style, 'font'), 'strike') };
  });
}

/** The workbook's cell formats, by the index that cells give. */
export function readStyles(styles: XmlElement, theme: XmlElement, numbers: NumberFormats): CellFormat[] {
  for (const { attributes } of childrenOf(childOf(styles, 'numFmts'))) {
    numbers.patterns.set(Number(attributes.numFmtId), attributes.formatCode ?? '');
  }
  const colorIn = colorReader(styles, theme);
  const fonts = descendantsOf(childOf(styles, 'fonts'), 'font');
  const fills = childrenOf(childOf(styles, 'fills')).map((fill) => fillOf(fill, colorIn));
  const borders = childrenOf(childOf(styles, 'borders'));
  const styleOf = styleMaker();
  return descendantsOf(childOf(styles, 'cellXfs'), 'xf').map((format) => {
    const { numFmtId = 0, fontId = 0, fillId = 0, borderId = 0 } = format.attributes;
    const font = fonts[Number(fontId)];
    const hasLine = (side: string): boolean =>
      (childOf(borders[Number(borderId)], side)?.attributes.style ?? 'none') !== 'none';
    const align = childOf(format, 'alignment')?.attributes.horizontal;
    const look: Look = {
      strike: hasProperty(font, 'strike'),
      color: colorIn(childOf(font, 'color')),
      bold: hasProperty(font, 'b'),
      size: Number(childOf(font, 'sz')?.attributes.val),
      ...fills[Number(fillId)],
      align,
      top: hasLine('top'),
      bottom: hasLine('bottom'),
      left: hasLine('left') || hasLine('start'),
      right: hasLine('right') || hasLine('end'),
    };
    return {
      style: styleOf(look),
      ...effectsOf(look),
      // A tick box is the only control that a cell's format can refer to.
      isTickBox: descendantsOf(format, 'xfComplement').length > 0,
      number: numbers.byId(Number(numFmtId)),
      centersAcross: align === CENTER_ACROSS,
      font: symbolFont(childOf(font, 'name')?.attributes.val),
    };
  });
}
