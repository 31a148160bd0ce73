// A workbook stream is a list of records ([MS-XLS]; earlier versions as OpenOffice.org's notes describe them).

export const RECORD = {
  blank2: 0x01,
  integer2: 0x02,
  number2: 0x03,
  label2: 0x04,
  booleanOrError2: 0x05,
  formula: 0x06,
  string2: 0x07,
  row2: 0x08,
  end: 0x0a,
  header: 0x14,
  footer: 0x15,
  note: 0x1c,
  format2: 0x1e,
  dateMode: 0x22,
  filePass: 0x2f,
  font: 0x31,
  continuation: 0x3c,
  codePage: 0x42,
  object: 0x5d,
  columns: 0x7d,
  sheetEntry: 0x85,
  palette: 0x92,
  pivotTable: 0xb0,
  packedNumbers: 0xbd,
  blanks: 0xbe,
  richLabel: 0xd6,
  cellFormat: 0xe0,
  merges: 0xe5,
  backgroundPicture: 0xe9,
  drawingGroup: 0xeb,
  drawing: 0xec,
  sharedStrings: 0xfc,
  sharedLabel: 0xfd,
  conditionalFormatting: 0x1b0,
  objectText: 0x1b6,
  link: 0x1b8,
  blank: 0x201,
  number: 0x203,
  label: 0x204,
  booleanOrError: 0x205,
  formula3: 0x206,
  string: 0x207,
  row: 0x208,
  font3: 0x231,
  cellFormat3: 0x243,
  packedNumber: 0x27e,
  formula4: 0x406,
  format: 0x41e,
  cellFormat4: 0x443,
  table: 0x871,
  laterConditionalFormatting: 0x879,
  chartText: 0x100d,
} as const;

export interface BiffRecord {
  type: number;
  /** In the stream. */
  offset: number;
  data: Buffer;
  /** The continuation records that follow it. */
  more: Buffer[];
}

export function* recordsOf(stream: Buffer): Iterable<BiffRecord> {
  let record: BiffRecord | undefined;
  for (let offset = 0; offset + 4 <= stream.length; ) {
    const type = stream.readUInt16LE(offset);
    const end = offset + 4 + stream.readUInt16LE(offset + 2);
    const data = stream.subarray(offset + 4, end);
    if (record && type === RECORD.continuation) {
      record.more.push(data);
    } else {
      if (record) yield record;
      record = { type, offset, data, more: [] };
    }
    offset = end;
  }
  if (record) yield record;
}

const STRING_FLAGS = { wide: 1, phonetic: 4, rich: 8 };

/** Where a font takes over in a string. */
export interface FontChange {
  start: number;
  font: number;
}

/** Reads on from a record into its continuations. It throws a RangeError past the last. */
export class Cursor {
  private readonly parts: Buffer[];
  private part = 0;
  private at: number;

  constructor({ data, more }: Pick<BiffRecord, 'data' | 'more'>, at: number) {
    this.parts = [data, ...more];
    this.at = at;
  }

  get isAtEnd(): boolean {
    return this.part === this.parts.length - 1 && this.at >= this.parts[this.part].length;
  }

  private advance(): void {
    while (this.at >= this.parts[this.part].length) {
      if (this.part + 1 === this.parts.length) throw new RangeError('a record is cut short');
      this.at -= this.parts[this.part++].length;
    }
  }

  /** An unsigned number of so many bytes. */
  number(size: number): number {
    let value = 0;
    for (let i = 0; i < size; i++) {
      this.advance();
      value += this.parts[this.part][this.at++] * 256 ** i;
    }
    return value;
  }

  /** BIFF8 characters. Each continuation says anew whether they take one byte or two. */
  characters(count: number, flags: number): string {
    let text = '';
    for (let isWide = flags & STRING_FLAGS.wide; ; isWide = this.number(1) & STRING_FLAGS.wide) {
      const part = this.parts[this.part];
      const end = Math.min(part.length, this.at + (count - text.length) * (isWide ? 2 : 1));
      text += part.toString(isWide ? 'utf16le' : 'latin1', this.at, end);
      this.at = end;
      if (text.length >= count || this.isAtEnd) return text;
    }
  }

  /** A BIFF8 string, whose length takes `lengthSize` bytes. */
  string(lengthSize: number): { text: string; changes: FontChange[] } {
    const length = this.number(lengthSize);
    const flags = length === 0 && this.isAtEnd ? 0 : this.number(1);
    const changeCount = flags & STRING_FLAGS.rich ? this.number(2) : 0;
    const phoneticSize = flags & STRING_FLAGS.phonetic ? this.number(4) : 0;
    const text = this.characters(length, flags);
    const changes: FontChange[] = [];
    for (let i = 0; i < changeCount; i++) changes.push({ start: this.number(2), font: this.number(2) });
    this.at += phoneticSize;
    return { text, changes };
  }
}
