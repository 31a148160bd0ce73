// Excel 2003's XML workbooks, which web applications export under the name .xls.

import {
  type Attributes,
  childOf,
  childrenOf,
  descendantsOf,
  localName,
  prefixedAttribute,
  streamXml,
  subtrees,
  textOf,
  type XmlElement,
} from '../container/xml.js';
import { colorOf } from '../flow/colors.js';
import type { Reader } from '../reader.js';
import { NumberFormats, serialOfIso } from './number-format.js';
import { type CellFormat, LOWEST_ROW_POINTS, numberOrText, Sheet, type Value, WHOLE_SHEET } from './sheet.js';
import { effectsOf, type Look, styleMaker } from './style.js';
import { documentOf } from './workbook.js';

/** The built-in formats that go by name here. */
const NAMED_FORMATS = new Map(
  Object.entries({
    'General Number': 0,
    Fixed: 2,
    Standard: 4,
    Currency: 8,
    'Euro Currency': 4,
    Percent: 10,
    Scientific: 11,
    'Short Date': 14,
    'Medium Date': 15,
    'Long Date': 14,
    'Medium Time': 18,
    'Long Time': 19,
    'Short Time': 20,
    'General Date': 22,
    'Yes/No': 0,
    'True/False': 0,
    'On/Off': 0,
  }),
);
const SHORT_DATE = 14;
const WHOLE_ELEMENTS = new Set(['Style', 'Column', 'Row', 'WorksheetOptions', 'ConditionalFormatting']);

const attributeIn = (attributes: Attributes | undefined, name: string): string | undefined =>
  attributes?.[name] ?? prefixedAttribute(attributes, name);
const attribute = (element: XmlElement | undefined, name: string): string | undefined =>
  attributeIn(element?.attributes, name);
const countIn = (element: XmlElement, name: string): number =>
  Math.max(0, Number.parseInt(attribute(element, name) ?? '', 10) || 0);
/** Rows, columns and cells follow one another unless they give an index. */
const indexOf = (element: XmlElement, next: number): number => (countIn(element, 'Index') || next + 1) - 1;

function lookOf(style: XmlElement, parent: Look | undefined): Look {
  const look = { ...parent };
  const font = childOf(style, 'Font');
  if (font)
    Object.assign(look, { bold: attribute(font, 'Bold') === '1', size: Number(attribute(font, 'Size') ?? look.size) });
  if (font)
    Object.assign(look, { strike: attribute(font, 'StrikeThrough') === '1', color: colorOf(attribute(font, 'Color')) });
  look.isPatterned ||= !/^(?:Solid|None)$/.test(attribute(childOf(style, 'Interior'), 'Pattern') ?? 'None');
  look.fill = colorOf(attribute(childOf(style, 'Interior'), 'Color')) ?? look.fill;
  look.align = attribute(childOf(style, 'Alignment'), 'Horizontal') ?? look.align;
  for (const border of descendantsOf(style, 'Border')) {
    const side = attribute(border, 'Position')?.toLowerCase();
    if (side === 'top' || side === 'bottom' || side === 'left' || side === 'right')
      look[side] = attribute(border, 'LineStyle') !== 'None';
  }
  return look;
}

class WorkbookReader {
  readonly sheets: Sheet[] = [];
  private readonly styles = new Map<string | undefined, { look: Look; pattern?: string; format: CellFormat }>();
  private readonly styleOf = styleMaker();
  private nextRow = 0;
  private nextColumn = 0;

  constructor(private readonly numbers: NumberFormats) {}

  beginSheet(attributes: Attributes): void {
    this.sheets.push(new Sheet(attributeIn(attributes, 'Name') ?? `Sheet${this.sheets.length + 1}`));
    this.nextRow = 0;
    this.nextColumn = 0;
  }

  read(element: XmlElement): void {
    const sheet = this.sheets.at(-1);
    if (element.local === 'Style') this.readStyle(element);
    else if (sheet && element.local === 'Column') this.readColumn(element, sheet);
    else if (sheet && element.local === 'Row') this.readRow(element, sheet);
    else if (sheet && element.local === 'ConditionalFormatting') sheet.recolored.push(WHOLE_SHEET);
    else if (sheet) readOptions(element, sheet);
  }

  private readStyle(style: XmlElement): void {
    const parent = this.styles.get(attribute(style, 'Parent') ?? 'Default');
    const look = lookOf(style, parent?.look);
    const pattern = attribute(childOf(style, 'NumberFormat'), 'Format') ?? parent?.pattern;
    const id = pattern ? NAMED_FORMATS.get(pattern) : 0;
    const number = id === undefined ? this.numbers.byPattern(pattern ?? '') : this.numbers.byId(id);
    this.styles.set(attribute(style, 'ID'), {
      look,
      pattern,
      format: { style: this.styleOf(look), number, ...effectsOf(look) },
    });
  }

  private readColumn(element: XmlElement, sheet: Sheet): void {
    const first = indexOf(element, this.nextColumn);
    this.nextColumn = first + countIn(element, 'Span') + 1;
    if (attribute(element, 'Hidden') === '1') sheet.hiddenColumns.add(first, this.nextColumn - 1);
  }

  private readRow(element: XmlElement, sheet: Sheet): void {
    const row = indexOf(element, this.nextRow);
    this.nextRow = row + countIn(element, 'Span') + 1;
    const isLow = Number(attribute(element, 'Height')) < LOWEST_ROW_POINTS;
    if (isLow || attribute(element, 'Hidden') === '1') sheet.hiddenRows.add(row, this.nextRow - 1);
    let lastColumn = -1;
    for (const cell of childrenOf(element, 'Cell')) {
      const column = indexOf(cell, lastColumn + 1);
      const lastRow = row + countIn(cell, 'MergeDown');
      lastColumn = column + countIn(cell, 'MergeAcross');
      if (lastRow > row || lastColumn > column) sheet.merges.push({ row, column, lastRow, lastColumn });
      const data = childOf(cell, 'Data');
      const style = this.styles.get(attribute(cell, 'StyleID') ?? attribute(element, 'StyleID') ?? 'Default');
      const isBareDate = attribute(data, 'Type') === 'DateTime' && !style?.pattern;
      const number = isBareDate ? this.numbers.byId(SHORT_DATE) : (style?.format.number ?? this.numbers.byId(0));
      sheet.put(row, column, valueIn(data), { ...style?.format, number });
      const url = attribute(cell, 'HRef');
      if (url && !url.startsWith('#')) sheet.links.push({ row, column, url });
      if (childOf(cell, 'Comment')) sheet.comments.push({ row, column, text: textOf(childOf(cell, 'Comment')) });
      if (!data && attribute(cell, 'Formula')) sheet.uncalculated.push({ row, column });
    }
  }
}

function valueIn(data: XmlElement | undefined): Value {
  const text = textOf(data);
  const type = text.trim() && attribute(data, 'Type');
  if (type === 'Number') return numberOrText(text);
  if (type === 'DateTime') return serialOfIso(text) ?? text;
  return type === 'Boolean' ? text === '1' : text;
}

function readOptions(options: XmlElement, sheet: Sheet): void {
  sheet.hidden = textOf(childOf(options, 'Visible')).includes('Hidden');
  const codeOf = (local: string): string => attribute(childOf(options, 'PageSetup', local), 'Data') ?? '';
  sheet.margins.push({ layer: 'header', code: codeOf('Header') }, { layer: 'footer', code: codeOf('Footer') });
}

export const readSpreadsheetMl: Reader = async (bytes, context) => {
  const reader = new WorkbookReader(new NumberFormats(context.options.locale));
  const handler = subtrees(
    (name) => WHOLE_ELEMENTS.has(localName(name)),
    (element) => reader.read(element),
    { open: (name, attributes) => localName(name) === 'Worksheet' && reader.beginSheet(attributes) },
  );
  const isWhole = await streamXml([bytes], handler);
  if (reader.sheets.length === 0) throw new Error('the workbook is cut short or damaged: it has no sheets');
  if (!isWhole) context.warn('cut-short');
  return documentOf({ format: context.format }, reader.sheets, context);
};
