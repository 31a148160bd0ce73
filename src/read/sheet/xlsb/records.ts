// The parts of a binary workbook are lists of records ([MS-XLSB]).

export const RECORD = {
  row: 0,
  sharedString: 19,
  font: 43,
  numberFormat: 44,
  fill: 45,
  border: 46,
  cellFormat: 47,
  columns: 60,
  richCell: 62,
  workbookProperties: 153,
  sheetEntry: 156,
  merge: 176,
  conditionalFormatting: 461,
  margins: 479,
  link: 494,
  beginCellFormats: 617,
  beginComment: 635,
  commentText: 637,
} as const;

const NO_STRING = 0xffffffff;

/** Calls `read` for each record, and `damaged` for each that is too short for what it should hold. */
export function readRecords(
  part: Buffer | undefined,
  read: (type: number, data: Buffer) => void,
  damaged: () => void,
): void {
  if (!part) return;
  let at = 0;
  const variableNumber = (mostBytes: number): number => {
    let value = 0;
    for (let i = 0; i < mostBytes; i++) {
      value |= (part[at] & 127) << (7 * i);
      if (!(part[at++] & 128)) break;
    }
    return value;
  };
  while (at < part.length) {
    const type = variableNumber(2);
    const size = variableNumber(4);
    try {
      read(type, part.subarray(at, at + size));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      damaged();
    }
    at += size;
  }
}

/** So many strings, one after another from `start`. */
export function stringsAt(data: Buffer, start: number, count: number): string[] {
  let at = start;
  return Array.from({ length: count }, () => {
    const length = data.readUInt32LE(at);
    const first = at + 4;
    at = first + (length === NO_STRING ? 0 : 2 * length);
    return data.toString('utf16le', first, at);
  });
}

export const stringAt = (data: Buffer, at: number): string => stringsAt(data, at, 1)[0];
