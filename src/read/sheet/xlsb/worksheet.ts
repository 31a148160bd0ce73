import type { Relationships } from '../../container/package.js';
import { TWIPS_PER_POINT } from '../../drawing/lengths.js';
import { LOWEST_ROW_POINTS, type Place, type Range, type Sheet, type Value } from '../sheet.js';
import { errorText, packedNumber } from '../xls/values.js';
import type { Shared } from '../xlsx/package.js';
import { RECORD, stringAt, stringsAt } from './records.js';

type ValueReader = (data: Buffer, at: number, shared: Shared) => Value;

const blank: ValueReader = () => '';
const error: ValueReader = (data, at) => errorText(data[at]);
const boolean: ValueReader = (data, at) => data[at] !== 0;
const number: ValueReader = (data, at) => data.readDoubleLE(at);
const sharedString: ValueReader = (data, at, shared) => shared.strings[data.readUInt32LE(at)] ?? shared.stringIsLost();
const richString: ValueReader = (data, at) => stringAt(data, at + 1);

const CONSTANTS = [blank, packedNumber, error, boolean, number, stringAt, sharedString];
/** From record type 1: constants, the results of formulas, and constants that leave out their column. */
const CELL_VALUES: (ValueReader | undefined)[] = [...CONSTANTS, stringAt, number, boolean, error, ...CONSTANTS];
const FIRST_SHORT_CELL = 12;
const HIDDEN_ROW_FLAG = 0x10;

function rangeAt(data: Buffer, at: number): Range {
  const [row, lastRow, column, lastColumn] = [0, 4, 8, 12].map((offset) => data.readUInt32LE(at + offset));
  return { row, lastRow, column, lastColumn };
}

/** Reads the records of a sheet's part, and of its comments' part. */
export function sheetReader(
  sheet: Sheet,
  shared: Shared,
  relationships: Relationships,
): (type: number, data: Buffer) => void {
  let row = 0;
  let column = -1;
  let commented: Place = { row: 0, column: 0 };
  return (type, data) => {
    const readValue = type === RECORD.richCell ? richString : CELL_VALUES[type - 1];
    if (readValue) {
      const at = type >= FIRST_SHORT_CELL && type !== RECORD.richCell ? 0 : 4;
      column = at === 0 ? column + 1 : data.readUInt32LE(0);
      sheet.put(
        row,
        column,
        readValue(data, at + 4, shared),
        shared.formats[data.readUIntLE(at, 3)] ?? shared.formats[0],
      );
    } else if (type === RECORD.row) {
      row = data.readUInt32LE(0);
      column = -1;
      if (data[11] & HIDDEN_ROW_FLAG || data.readUInt16LE(8) < LOWEST_ROW_POINTS * TWIPS_PER_POINT)
        sheet.hiddenRows.add(row);
    } else if (type === RECORD.columns) {
      if (data[16] & 1 || data.readUInt32LE(8) === 0)
        sheet.hiddenColumns.add(data.readUInt32LE(0), data.readUInt32LE(4));
    } else if (type === RECORD.merge) {
      sheet.merges.push(rangeAt(data, 0));
    } else if (type === RECORD.conditionalFormatting) {
      for (let at = 12; at + 16 <= data.length; at += 16) sheet.recolored.push(rangeAt(data, at));
    } else if (type === RECORD.link) {
      const link = relationships.get(stringAt(data, 16));
      if (link?.external) sheet.links.push({ ...rangeAt(data, 0), url: link.target });
    } else if (type === RECORD.margins) {
      const [header, footer] = stringsAt(data, 2, 2);
      sheet.margins.push({ layer: 'header', code: header }, { layer: 'footer', code: footer });
    } else if (type === RECORD.beginComment) {
      commented = rangeAt(data, 4);
    } else if (type === RECORD.commentText) {
      sheet.comments.push({ ...commented, text: stringAt(data, 1) });
    }
  };
}
