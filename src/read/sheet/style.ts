import type { CellStyle } from '../../model/blocks.js';
import { WHITE } from '../../model/colors.js';
import { isInvisibleOn, isTooSmall } from '../flow/colors.js';
import { isSymbolFont } from '../flow/symbols.js';
import type { CellFormat } from './sheet.js';

/** How a format describes a cell's look. */
export interface Look {
  bold?: boolean;
  strike?: boolean;
  /** Of the text; absent if automatic. */
  color?: number;
  /** Whether the cell has a pattern, a gradient or a fill whose colour is not known. */
  isPatterned?: boolean;
  /** In points. */
  size?: number;
  /** 0xRRGGBB. */
  fill?: number;
  align?: string;
  top?: boolean;
  bottom?: boolean;
  left?: boolean;
  right?: boolean;
}

export const CENTER_ACROSS = 'centerContinuous';

/** Horizontal alignments by their number in xls and xlsb. */
export const ALIGNMENTS = ['general', 'left', 'center', 'right', 'fill', 'justify', CENTER_ACROSS];

/** Excel's standard colours. The first eight are fixed; a workbook may replace the rest. */
export const STANDARD_PALETTE: readonly number[] = `
  000000 ffffff ff0000 00ff00 0000ff ffff00 ff00ff 00ffff 000000 ffffff ff0000 00ff00 0000ff ffff00 ff00ff 00ffff
  800000 008000 000080 808000 800080 008080 c0c0c0 808080 9999ff 993366 ffffcc ccffff 660066 ff8080 0066cc ccccff
  000080 ff00ff ffff00 00ffff 800080 800000 008080 0000ff 00ccff ccffff ccffcc ffff99 99ccff ff99cc cc99ff ffcc99
  3366ff 33cccc 99cc00 ffcc00 ff9900 ff6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333`
  .trim()
  .split(/\s+/)
  .map((hex) => Number.parseInt(hex, 16));

export const symbolFont = (name: string | undefined): string | undefined => (isSymbolFont(name) ? name : undefined);

/** Whether a look strikes its text through, or makes it impossible to see. */
export function effectsOf({
  strike,
  color,
  isPatterned,
  fill = WHITE,
  size,
}: Look): Pick<CellFormat, 'strike' | 'invisible'> {
  return { strike, invisible: isTooSmall(size || undefined) || isInvisibleOn(color, isPatterned ? 'unknown' : fill) };
}

/** Makes styles, with one shared object for those that are equal. */
export function styleMaker(): (look: Look) => CellStyle | undefined {
  const made = new Map<string, CellStyle>();
  return ({ bold, size, fill, align, top, bottom, left, right }) => {
    // A line on top alone belongs to whatever stands above.
    const border = left || right || (top && bottom);
    const style: CellStyle = {};
    if (bold) style.bold = true;
    if (fill !== undefined && fill !== WHITE) style.fill = fill;
    if (border) style.border = true;
    else if (bottom) style.underlined = true;
    if (size) style.size = size;
    if (/^center/i.test(align ?? '')) style.align = 'center';
    else if (/^(right|end)$/i.test(align ?? '')) style.align = 'right';
    const key = JSON.stringify(style);
    if (key !== '{}' && !made.has(key)) made.set(key, style);
    return made.get(key);
  };
}
