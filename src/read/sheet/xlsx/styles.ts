import { childOf, childrenOf, descendantsOf, type XmlElement } from '../../container/xml.js';
import type { NumberFormats } from '../number-format.js';
import type { CellFormat } from '../sheet.js';
import { CENTER_ACROSS, colorOf, STANDARD_PALETTE, styleMaker, symbolFont } from '../style.js';
import { hasProperty } from './strings.js';

/** The order in which cells number a theme's colours. */
const THEME_SLOTS = ['lt1', 'dk1', 'lt2', 'dk2', 'accent1', 'accent2', 'accent3', 'accent4', 'accent5', 'accent6'];

/** Moves each channel toward white or black, which is close to Excel's change of lightness. */
function tinted(color: number, tint: number): number {
  const moved = (channel: number): number => Math.round(channel + tint * (tint > 0 ? 255 - channel : channel)) & 255;
  return (moved(color >> 16) << 16) | (moved((color >> 8) & 255) << 8) | moved(color & 255);
}

function fillOf(
  fill: XmlElement,
  themeColors: XmlElement | undefined,
  palette: readonly (number | undefined)[],
): number | undefined {
  const pattern = childOf(fill, 'patternFill');
  if (pattern && pattern.attributes.patternType !== 'solid') return undefined;
  const { rgb, indexed, theme, tint } =
    (childOf(pattern, 'fgColor') ?? descendantsOf(fill, 'color')[0])?.attributes ?? {};
  const themed = childrenOf(childOf(themeColors, THEME_SLOTS[Number(theme)] ?? ''))[0]?.attributes;
  const color = colorOf(rgb) ?? colorOf(themed?.lastClr ?? themed?.val) ?? palette[Number(indexed)];
  return color === undefined ? undefined : tinted(color, Number(tint ?? 0));
}

/** The workbook's cell formats, by the index that cells give. */
export function readStyles(styles: XmlElement, theme: XmlElement, numbers: NumberFormats): CellFormat[] {
  for (const { attributes } of childrenOf(childOf(styles, 'numFmts'))) {
    numbers.patterns.set(Number(attributes.numFmtId), attributes.formatCode ?? '');
  }
  const ownPalette = childrenOf(childOf(styles, 'colors', 'indexedColors')).map((one) => colorOf(one.attributes.rgb));
  const palette = ownPalette.length ? ownPalette : STANDARD_PALETTE;
  const themeColors = childOf(theme, 'themeElements', 'clrScheme');
  const fonts = descendantsOf(childOf(styles, 'fonts'), 'font');
  const fills = childrenOf(childOf(styles, 'fills')).map((fill) => fillOf(fill, themeColors, palette));
  const borders = childrenOf(childOf(styles, 'borders'));
  const styleOf = styleMaker();
  return descendantsOf(childOf(styles, 'cellXfs'), 'xf').map((format) => {
    const { numFmtId = 0, fontId = 0, fillId = 0, borderId = 0 } = format.attributes;
    const font = fonts[Number(fontId)];
    const hasLine = (side: string): boolean =>
      (childOf(borders[Number(borderId)], side)?.attributes.style ?? 'none') !== 'none';
    const align = childOf(format, 'alignment')?.attributes.horizontal;
    const style = styleOf({
      bold: hasProperty(font, 'b'),
      size: Number(childOf(font, 'sz')?.attributes.val),
      fill: fills[Number(fillId)],
      align,
      top: hasLine('top'),
      bottom: hasLine('bottom'),
      left: hasLine('left') || hasLine('start'),
      right: hasLine('right') || hasLine('end'),
    });
    return {
      style,
      number: numbers.byId(Number(numFmtId)),
      centersAcross: align === CENTER_ACROSS,
      font: symbolFont(childOf(font, 'name')?.attributes.val),
    };
  });
}
