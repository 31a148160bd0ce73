// What xlsx and xlsb have in common: a package with a part for each sheet.

import type { Run } from '../../../model/blocks.js';
import type { Package } from '../../container/package.js';
import { type Relationships, relationshipsOf, targetsOf } from '../../container/package.js';
import type { FigureContent } from '../../drawing/picture.js';
import type { ReadContext } from '../../reader.js';
import type { NumberFormats } from '../number-format.js';
import { type CellFormat, rangeOf, Sheet, WHOLE_SHEET } from '../sheet.js';
import { readDrawings } from './overlays.js';

/** What a workbook's sheets share. */
export interface Shared {
  strings: (string | Run[])[];
  formats: CellFormat[];
  numbers: NumberFormats;
  conditionalStyles: CellFormat[];
  /** By a cell's `vm` less one. */
  cellPictures: (FigureContent | undefined)[];
  /** Called for a cell whose shared string is not there. */
  stringIsLost(): string;
}

export interface SheetEntry {
  name: string;
  hidden: boolean;
  /** Of the workbook's relationship to the sheet's part. */
  id?: string;
}

/** A part that the workbook refers to, or where it usually is, if a damaged file has lost the reference. */
export const partOf = (related: Relationships, type: string, extension: string): string =>
  targetsOf(related, type)[0] ?? `xl/${type}.${extension}`;

export function lostString({ warn }: ReadContext): string {
  warn('strings-lost');
  return '';
}

/** Tables, pivot tables and a background picture put colours behind cells that have no fill of their own. */
function noteRecoloredRanges(sheet: Sheet, parts: Package, related: Relationships): void {
  for (const { type, target } of related.values()) {
    const cells = type === 'table' && target.endsWith('.xml') ? parts.parse(target).attributes.ref : undefined;
    if (['table', 'pivotTable', 'image'].includes(type)) sheet.recolored.push(cells ? rangeOf(cells) : WHOLE_SHEET);
  }
}

export async function* sheetsOf(
  parts: Package,
  listed: SheetEntry[],
  related: Relationships,
  context: ReadContext,
  readCells: (sheet: Sheet, part: string, relationships: Relationships) => Promise<void> | void,
): AsyncIterable<Sheet> {
  const usualPart = (i: number): string => `xl/worksheets/sheet${i + 1}.${context.format === 'xlsb' ? 'bin' : 'xml'}`;
  const entries = [...listed];
  if (listed.length === 0) {
    while (parts.has(usualPart(entries.length))) entries.push({ name: `Sheet${entries.length + 1}`, hidden: false });
    if (entries.length === 0) throw new Error('the workbook is damaged: it has no sheets');
    context.warn('sheet-list-lost');
  }
  for (const [i, { name, hidden, id }] of entries.entries()) {
    const sheet = new Sheet(name, hidden);
    const part = related.size ? related.get(id ?? '')?.target : usualPart(i);
    if (part && parts.has(part)) {
      const relationships = relationshipsOf(parts, part);
      await readCells(sheet, part, relationships);
      noteRecoloredRanges(sheet, parts, relationships);
      readDrawings(sheet, parts, relationships, context);
    } else if (id) {
      context.warn('sheet-missing', { sheet: name, page: i + 1 });
    }
    yield sheet;
  }
}
