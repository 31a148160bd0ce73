// What the lists of properties say about characters, paragraphs and table rows.

import { i16, slice, u8, u16, u32 } from '../container/bytes.js';
import type { CharacterFormat, ParagraphFormat } from '../flow/items.js';
import type { RowLayout } from '../flow/table-nester.js';
import { propertiesOf } from './binary.js';
import { BASIC_COLORS, colorAt, oldShadingAt, shadingAt } from './colors.js';

export interface Font {
  name: string;
  /** Only in Word 6. */
  codePage?: number;
}

export interface CharacterProperties extends CharacterFormat {
  codePage?: number;
  /** A character from a symbol font, which the text only holds a place for. */
  symbol?: { text: string; font?: string };
  /** In the data stream: a picture, or a form field's state. */
  dataOffset?: number;
  isFormData?: boolean;
  isObject?: boolean;
}

export interface ParagraphProperties extends ParagraphFormat {
  listId?: number;
  listLevel?: number;
  inTable?: boolean;
  depth?: number;
  endsCell?: boolean;
  endsRow?: boolean;
}

const SWITCHES: Record<number, 'bold' | 'italic' | 'strike' | 'hidden' | 'deleted' | 'isFormData' | 'isObject'> = {
  2048: 'deleted',
  2054: 'isFormData',
  2058: 'isObject',
  2101: 'bold',
  2102: 'italic',
  2103: 'strike',
  2108: 'hidden',
};
const AS_STYLE = 0x80;
const AGAINST_STYLE = 0x81;
const CHARACTER = {
  shadow: 0x0839,
  outline: 0x0838,
  highlight: 0x2a0c,
  oldColor: 0x2a42,
  oldShading: 0x4866,
  color: 0x6870,
  shading: 0xca71,
  underline: 0x2a3e,
  script: 0x2a48,
  doubleStrike: 0x2a53,
  style: 0x4a30,
  size: 0x4a43,
  font: 0x4a4f,
  asianFont: 0x4a50,
  data: 0x6a03,
  symbol: 0x6a09,
};
const PARAGRAPH = {
  oldAlign: 0x2403,
  inTable: 0x2416,
  endsRow: 0x2417,
  endsInnerCell: 0x244b,
  endsInnerRow: 0x244c,
  align: 0x2461,
  listLevel: 0x260a,
  outline: 0x2640,
  list: 0x460b,
  depth: 0x6649,
  oldShading: 0x442d,
  tabs: 0xc60d,
  shading: 0xc64d,
};
const ROW = { header: 0x3404, cells: 0xd608, oldShading: 0xd609, shading: 0xd612, verticalMerge: 0xd62b };
/** Shading of a whole table, of a range of cells, or of the cells after the 22nd. */
const OTHER_ROW_SHADING = [0xd660, 0xd62d, 0xd62e, 0x7627, 0x7628, 0xd616, 0xd60c];
const NO_OUTLINE = 9;

export function characterProperties(
  list: Buffer,
  base: CharacterFormat,
  fonts: readonly Font[],
  withStyle?: (id: number) => CharacterFormat,
): CharacterProperties {
  const format: CharacterProperties = { ...base };
  let styled: CharacterProperties = base;
  let hasEffect = false;
  for (const [code, operand] of propertiesOf(list)) {
    const value = u16(operand, 0);
    const key = SWITCHES[code];
    if (key) format[key] = value === AS_STYLE ? styled[key] : value === AGAINST_STYLE ? !styled[key] : value !== 0;
    else if (code === CHARACTER.underline) format.underline = value !== 0;
    else if (code === CHARACTER.oldColor) format.color = BASIC_COLORS[value];
    else if (code === CHARACTER.color) format.color = colorAt(operand, 0);
    else if (code === CHARACTER.highlight) format.highlight = BASIC_COLORS[value];
    else if (code === CHARACTER.oldShading) format.shading = oldShadingAt(operand, 0);
    else if (code === CHARACTER.shading) format.shading = shadingAt(operand, 0);
    else if (code === CHARACTER.shadow || code === CHARACTER.outline) hasEffect ||= value !== 0;
    else if (code === CHARACTER.script) format.script = ([undefined, 'super', 'sub'] as const)[value];
    else if (code === CHARACTER.doubleStrike) format.strike ||= value === 1;
    else if (code === CHARACTER.size) format.size = value / 2;
    else if (code === CHARACTER.font)
      Object.assign(format, { font: fonts[value]?.name, codePage: fonts[value]?.codePage });
    else if (code === CHARACTER.asianFont) format.asianFont = fonts[value]?.name;
    else if (code === CHARACTER.data) format.dataOffset = u32(operand, 0);
    else if (code === CHARACTER.symbol)
      format.symbol = { text: String.fromCharCode(u16(operand, 2)), font: fonts[value]?.name };
    else if (code === CHARACTER.style && withStyle) {
      styled = withStyle(value);
      Object.assign(format, styled);
    }
  }
  if (hasEffect) format.color = 'unknown';
  return format;
}

const LINE_LEADERS = [3, 4];

/** The operand lists the tab stops that are removed, the places of those added, and a byte for each of those. */
function addsOnlyLineTabs(operand: Buffer): boolean {
  const addedAt = 1 + 2 * u8(operand, 0);
  const count = u8(operand, addedAt);
  return (
    count > 0 && slice(operand, addedAt + 1 + 2 * count, count).every((tab) => LINE_LEADERS.includes((tab >> 3) & 7))
  );
}

export function paragraphProperties(list: Buffer, base: ParagraphProperties): ParagraphProperties {
  const format = { ...base };
  for (const [code, operand] of propertiesOf(list)) {
    const value = u16(operand, 0);
    if (code === PARAGRAPH.align || code === PARAGRAPH.oldAlign)
      format.align = ([undefined, 'center', 'right'] as const)[value];
    else if (code === PARAGRAPH.inTable) format.inTable = value !== 0;
    else if (code === PARAGRAPH.oldShading) format.fill = oldShadingAt(operand, 0);
    else if (code === PARAGRAPH.shading) format.fill = shadingAt(operand, 0);
    else if (code === PARAGRAPH.tabs) format.hasLineTabs = addsOnlyLineTabs(operand);
    else if (code === PARAGRAPH.depth) format.depth = value;
    else if (code === PARAGRAPH.endsInnerCell) format.endsCell = value !== 0;
    else if (code === PARAGRAPH.endsRow || code === PARAGRAPH.endsInnerRow) format.endsRow = value !== 0;
    else if (code === PARAGRAPH.list) format.listId = Math.abs(i16(operand, 0));
    else if (code === PARAGRAPH.listLevel) format.listLevel = value;
    else if (code === PARAGRAPH.outline && format.role !== 'contents')
      format.level = value < NO_OUTLINE ? value + 1 : undefined;
  }
  return format;
}

export const CELL_SIZE = 20;
const SHADING_SIZE = 10;
const MERGES = { leftMask: 0x3, left: 0x2, aboveMask: 0x60, above: 0x20 };

export function rowLayout(list: Buffer): RowLayout {
  const layout: RowLayout = { edges: [], cells: [] };
  for (const [code, operand] of propertiesOf(list)) {
    if (code === ROW.header) layout.header = u8(operand, 0) !== 0;
    else if (code === ROW.cells) {
      const count = u8(operand, 0);
      layout.edges = Array.from({ length: count + 1 }, (_, index) => i16(operand, 1 + 2 * index));
      layout.cells = Array.from({ length: count }, (_, index) => {
        const flags = u16(operand, 3 + 2 * count + CELL_SIZE * index);
        if ((flags & MERGES.leftMask) === MERGES.left) return { continues: 'left' };
        return (flags & MERGES.aboveMask) === MERGES.above ? { continues: 'above' } : {};
      });
    } else if (code === ROW.verticalMerge && layout.cells[u8(operand, 0)]) {
      layout.cells[u8(operand, 0)].continues = u8(operand, 1) === 1 ? 'above' : undefined;
    } else if (code === ROW.shading) {
      layout.cells.forEach((cell, index) => {
        if (SHADING_SIZE * index >= operand.length) return;
        cell.fill = colorAt(operand, SHADING_SIZE * index + 4);
        cell.background = shadingAt(operand, SHADING_SIZE * index) ?? cell.background;
      });
    } else if (code === ROW.oldShading) {
      for (const [index, cell] of layout.cells.entries()) cell.background ??= oldShadingAt(operand, 2 * index);
    } else if (OTHER_ROW_SHADING.includes(code)) {
      for (const cell of layout.cells) cell.background ??= 'unknown';
    }
  }
  return layout;
}
