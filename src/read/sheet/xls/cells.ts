// The records of one sheet that give its cells, rows and columns.

import { TWIPS_PER_POINT } from '../../drawing/lengths.js';
import { type CellFormat, LOWEST_ROW_POINTS, type Place, type Sheet, type Value, WHOLE_SHEET } from '../sheet.js';
import type { Globals } from './globals.js';
import { type BiffRecord, RECORD } from './records.js';
import { errorText, packedNumber } from './values.js';

const ROW_FLAGS = { hidden: 0x20, ownHeight: 0x40 };
/** What a formula's result is, when its last two bytes say that it is no number. */
const RESULT = { string: 0, boolean: 1, error: 2 };
const URL_MONIKER = Buffer.from('e0c9ea79f9bace118c8200aa004ba90b', 'hex');

export class CellReader {
  /** A formula whose result, a string, is in a record still to come. */
  private awaiting: (Place & { format: CellFormat }) | undefined;

  constructor(
    private readonly sheet: Sheet,
    private readonly globals: Globals,
  ) {}

  read(record: BiffRecord): void {
    const { type, data } = record;
    const { sheet, globals } = this;
    const isBiff2 = type < RECORD.formula || (type === RECORD.formula && globals.version === 2);
    const value = this.valueIn(record, isBiff2 ? 7 : 6);
    if (value === undefined) {
      this.readOther(record);
      return;
    }
    const format =
      isBiff2 && globals.version === 2
        ? globals.inlineFormat(data)
        : globals.format(isBiff2 ? data[4] & 63 : data.readUInt16LE(4));
    const [row, column] = [data.readUInt16LE(0), data.readUInt16LE(2)];
    if (value === null) this.awaiting = { row, column, format };
    else sheet.put(row, column, value, format);
  }

  /** Undefined for a record that is not one cell; null if the value follows. */
  private valueIn(record: BiffRecord, at: number): Value | null | undefined {
    const { data } = record;
    switch (record.type) {
      case RECORD.sharedLabel: {
        const text = this.globals.strings[data.readUInt32LE(at)];
        if (text === undefined) throw new RangeError('a string is missing');
        return text;
      }
      case RECORD.packedNumber:
        return packedNumber(data, at);
      case RECORD.number:
      case RECORD.number2:
        return data.readDoubleLE(at);
      case RECORD.integer2:
        return data.readUInt16LE(at);
      case RECORD.label:
      case RECORD.richLabel:
        return this.globals.text(record, at, 2);
      case RECORD.label2:
        return this.globals.text(record, at, 1);
      case RECORD.blank:
      case RECORD.blank2:
        return '';
      case RECORD.booleanOrError:
      case RECORD.booleanOrError2:
        return data[at + 1] ? errorText(data[at]) : data[at] !== 0;
      case RECORD.formula:
      case RECORD.formula3:
      case RECORD.formula4:
        return resultOf(data.subarray(at, at + 8));
      default:
        return undefined;
    }
  }

  private readOther(record: BiffRecord): void {
    const { type, data } = record;
    const { sheet, globals, awaiting } = this;
    const word = (at: number): number => data.readUInt16LE(at);
    switch (type) {
      case RECORD.packedNumbers:
      case RECORD.blanks: {
        const size = type === RECORD.blanks ? 2 : 6;
        for (let at = 4, column = word(2); at + size + 2 <= data.length; at += size, column++) {
          sheet.put(
            word(0),
            column,
            type === RECORD.blanks ? '' : packedNumber(data, at + 2),
            globals.format(word(at)),
          );
        }
        break;
      }
      case RECORD.string:
      case RECORD.string2:
        if (awaiting)
          sheet.put(
            awaiting.row,
            awaiting.column,
            globals.text(record, 0, type === RECORD.string ? 2 : 1),
            awaiting.format,
          );
        this.awaiting = undefined;
        break;
      case RECORD.row:
      case RECORD.row2: {
        const flags = type === RECORD.row ? data[12] : ROW_FLAGS.ownHeight;
        const isLow = word(6) < LOWEST_ROW_POINTS * TWIPS_PER_POINT && (word(6) > 0 || flags & ROW_FLAGS.ownHeight);
        if (isLow || flags & ROW_FLAGS.hidden) sheet.hiddenRows.add(word(0));
        break;
      }
      case RECORD.columns:
        if (word(8) & 1 || word(4) === 0) sheet.hiddenColumns.add(word(0), word(2));
        break;
      case RECORD.merges:
        for (let at = 2; at + 8 <= data.length; at += 8) {
          sheet.merges.push({ row: word(at), lastRow: word(at + 2), column: word(at + 4), lastColumn: word(at + 6) });
        }
        break;
      case RECORD.conditionalFormatting:
        sheet.recolored.push({ row: word(4), lastRow: word(6), column: word(8), lastColumn: word(10) });
        break;
      case RECORD.laterConditionalFormatting:
      case RECORD.table:
      case RECORD.pivotTable:
      case RECORD.backgroundPicture:
        sheet.recolored.push(WHOLE_SHEET);
        break;
      case RECORD.header:
      case RECORD.footer: {
        const layer = type === RECORD.header ? 'header' : 'footer';
        if (data.length > 1)
          sheet.margins.push({ layer, code: globals.text(record, 0, globals.version === 8 ? 2 : 1) });
        break;
      }
      case RECORD.link: {
        const moniker = data.indexOf(URL_MONIKER);
        const [url] = data.toString('utf16le', moniker + URL_MONIKER.length + 4).split('\0');
        if (moniker >= 0) sheet.links.push({ row: word(0), column: word(4), url });
        break;
      }
    }
  }
}

function resultOf(result: Buffer): Value | null {
  if (result.readUInt16LE(6) !== 0xffff) return result.readDoubleLE(0);
  if (result[0] === RESULT.string) return null;
  if (result[0] === RESULT.boolean) return result[2] !== 0;
  return result[0] === RESULT.error ? errorText(result[2]) : '';
}
