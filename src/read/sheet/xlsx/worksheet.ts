// Reads a worksheet part as a stream, so that only its cells are ever in memory.

import type { Package, Relationships } from '../../container/package.js';
import {
  type Attributes,
  childOf,
  localName,
  prefixedAttribute,
  subtrees,
  textOf,
  type XmlElement,
  type XmlHandler,
} from '../../container/xml.js';
import { isOn } from '../../drawing/text.js';
import { LOWEST_ROW_POINTS, numberOrText, placeOf, rangeOf, type Sheet, type Value } from '../sheet.js';
import type { Shared } from './package.js';
import { stringOf, unescaped } from './strings.js';

/** A cell's address, format, type, and value or inline text. */
const PLAIN_CELL =
  /<c r="(\w+)"(?: s="(\d+)")?(?: t="(\w+)")?(?:\/>|>(?:(?:<f[ >][^<]*(?:<\/f>)?)?<v>([^<&]+)<\/v>|<is><t>([^<&]*)<\/t><\/is>)<\/c>)/g;
const MARGIN_ELEMENT = /^(?:odd|even|first)(Header|Footer)$/;

function valueIn(type: string | undefined, text: string, shared: Shared): Value {
  if (text === '') return '';
  switch (type) {
    case 's':
      return shared.strings[Number(text)] ?? shared.stringIsLost();
    case 'b':
      return isOn(text);
    case 'd':
      return shared.numbers.serialOf(text) ?? text;
    case undefined:
    case 'n':
      return numberOrText(text);
    default:
      return unescaped(text);
  }
}

class WorksheetHandler implements XmlHandler {
  private row = -1;
  private column = -1;
  private cell: Attributes | undefined;
  private hasFormula = false;
  private isInText = false;
  private content = '';
  inlineString: Value | undefined;

  constructor(
    private readonly sheet: Sheet,
    private readonly shared: Shared,
    private readonly relationships: Relationships,
  ) {}

  open(name: string, attributes: Attributes): void {
    const local = localName(name);
    if (local === 'c') this.openCell(attributes);
    else if (local === 'v') this.isInText = true;
    else if (local === 'f') this.hasFormula = true;
    else if (local === 'row') this.openRow(attributes);
    else this.openOther(local, attributes);
  }

  text(text: string): void {
    if (this.isInText) this.content += text;
  }

  close(name: string): void {
    const local = localName(name);
    if (local === 'c') this.closeCell();
    else if (this.isInText && local !== 'v') {
      this.sheet.margins.push({ layer: local.endsWith('Header') ? 'header' : 'footer', code: unescaped(this.content) });
    }
    this.isInText = false;
  }

  readPlainCell(match: RegExpMatchArray): void {
    this.openCell({ r: match[1], s: match[2], t: match[3] });
    this.content = match[4] ?? match[5] ?? '';
    this.closeCell();
  }

  private openRow({ r, hidden, ht }: Attributes): void {
    this.row = Number(r) >= 1 ? Math.floor(Number(r)) - 1 : this.row + 1;
    this.column = -1;
    if (isOn(hidden) || (ht && Number(ht) < LOWEST_ROW_POINTS)) this.sheet.hiddenRows.add(this.row);
  }

  private openCell(attributes: Attributes): void {
    const { row, column } = placeOf(attributes.r ?? '');
    this.row = row >= 0 ? row : Math.max(this.row, 0);
    this.column = column >= 0 ? column : this.column + 1;
    this.cell = attributes;
    this.content = '';
    this.hasFormula = false;
    this.inlineString = undefined;
  }

  private closeCell(): void {
    if (!this.cell) return;
    const { row, column, sheet, shared } = this;
    const { t: type, s: format = 0, vm } = this.cell;
    // A cell that holds a picture saves #VALUE! for programs that cannot show it.
    const isPicture = vm !== undefined && type === 'e' && this.content === '#VALUE!';
    if (isPicture) sheet.drawings.push({ row, column, figure: { ...shared.cellPictures[Number(vm) - 1] } });
    const value = isPicture ? '' : (this.inlineString ?? valueIn(type, this.content, shared));
    if (this.hasFormula && this.content === '' && value === '' && type !== 'str')
      sheet.uncalculated.push({ row, column });
    sheet.put(row, column, value, shared.formats[Number(format)] ?? shared.formats[0]);
    this.cell = undefined;
  }

  private openOther(local: string, attributes: Attributes): void {
    const { sheet } = this;
    const { ref = '', min, max, hidden, width } = attributes;
    if (local === 'mergeCell') {
      sheet.merges.push(rangeOf(ref));
    } else if (local === 'col' && (isOn(hidden) || Number(width) === 0)) {
      sheet.hiddenColumns.add(Number(min) - 1, Number(max) - 1);
    } else if (local === 'hyperlink') {
      const link = this.relationships.get(prefixedAttribute(attributes, 'id') ?? '');
      const fragment = attributes.location ? `#${attributes.location}` : '';
      if (link?.external) sheet.links.push({ ...rangeOf(ref), url: link.target + fragment });
    } else if (MARGIN_ELEMENT.test(local)) {
      this.content = '';
      this.isInText = true;
    }
  }
}

/** Gives the sheet's conditionalFormatting elements, which can be applied only once all cells are read. */
export async function readWorksheet(
  parts: Package,
  part: string,
  sheet: Sheet,
  shared: Shared,
  relationships: Relationships,
): Promise<XmlElement[]> {
  const formattings: XmlElement[] = [];
  const cells = new WorksheetHandler(sheet, shared, relationships);
  const handler = subtrees(
    (name) => name === 'is' || name.endsWith(':is') || name.endsWith('conditionalFormatting'),
    (item) => {
      if (item.local === 'is') cells.inlineString = stringOf(item);
      // Excel 2010's extended rules give their cells in an element.
      else
        formattings.push({ ...item, attributes: { sqref: item.attributes.sqref ?? textOf(childOf(item, 'sqref')) } });
    },
    cells,
  );
  await parts.stream(part, handler, { pattern: PLAIN_CELL, take: (match) => cells.readPlainCell(match) });
  return formattings;
}
