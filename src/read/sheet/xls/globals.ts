// What a workbook's sheets share: its encoding, fonts, formats and strings.
import type { TextDecoder } from 'node:util';
import type { Picture, Run } from '../../../model/blocks.js';
import { decoderFor, decoderForCodePage } from '../../container/encoding.js';
import { TWIPS_PER_POINT } from '../../drawing/lengths.js';
import { type PictureStore, pictureStoreOf } from '../../drawing/picture-store.js';
import { shapesOf } from '../../flow/symbols.js';
import type { ReadOptions } from '../../reader.js';
import { NumberFormats } from '../number-format.js';
import type { CellFormat } from '../sheet.js';
import { ALIGNMENTS, CENTER_ACROSS, effectsOf, type Look, STANDARD_PALETTE, styleMaker, symbolFont } from '../style.js';
import { type BiffRecord, Cursor, type FontChange, RECORD } from './records.js';
import { BOLD_WEIGHT, SOLID_PATTERN } from './values.js';

interface Font {
  name: string;
  size: number;
  /** Its index in the palette, which has no entry for the automatic colour. */
  color: number;
  style: Omit<Run, 'text'>;
}

/** A cell format as it is stored, with indexes. A side's number is that of its line style. */
interface StoredFormat {
  font: number;
  number: number;
  align: number;
  sides: [top: number, bottom: number, left: number, right: number];
  pattern?: number;
  color?: number;
}

const FONT_FLAGS = { bold: 1, italic: 2, strike: 8 };
/** No font has this index. */
const SKIPPED_FONT = 4;
const FIRST_OWN_COLOR = 8;
const UTF_16_CODE_PAGE = 1200;

const bits = (value: number, first: number, count: number): number => (value >>> first) & (2 ** count - 1);

function fontOf(data: Buffer, version: number, name: string): Font {
  const flags = data.readUInt16LE(2);
  const style: Font['style'] = {};
  if (version >= 5 ? data.readUInt16LE(6) >= BOLD_WEIGHT : flags & FONT_FLAGS.bold) style.bold = true;
  if (flags & FONT_FLAGS.italic) style.italic = true;
  if (flags & FONT_FLAGS.strike) style.strike = true;
  if (version >= 5 && data[8]) style.script = data[8] === 1 ? 'super' : 'sub';
  return { name, size: data.readUInt16LE(0) / TWIPS_PER_POINT, color: version >= 5 ? data.readUInt16LE(4) : -1, style };
}

function storedFormatOf(data: Buffer, version: number): StoredFormat {
  if (version < 5) {
    const sides: StoredFormat['sides'] = [data[8] & 7, data[10] & 7, data[9] & 7, data[11] & 7];
    const area = data.readUInt16LE(6);
    return { font: data[0], number: data[1], align: data[4] & 7, sides, pattern: area & 63, color: bits(area, 6, 5) };
  }
  const common = { font: data.readUInt16LE(0), number: data.readUInt16LE(2), align: data[6] & 7 };
  if (version === 5) {
    const [area, lines] = [data.readUInt32LE(8), data.readUInt32LE(12)];
    const sides: StoredFormat['sides'] = [lines & 7, bits(area, 22, 3), bits(lines, 3, 3), bits(lines, 6, 3)];
    return { ...common, sides, pattern: bits(area, 16, 6), color: area & 127 };
  }
  const sides: StoredFormat['sides'] = [data[11] & 15, data[11] >> 4, data[10] & 15, data[10] >> 4];
  return { ...common, sides, pattern: data[17] >> 2, color: data[18] & 127 };
}

export class Globals {
  /** Of BIFF: 2, 3, 4, 5 or 8. */
  readonly version: number;
  readonly strings: (string | Run[])[] = [];
  readonly sheets: { offset: number; name: string; hidden: boolean }[] = [];
  decoder: TextDecoder;
  private readonly numbers: NumberFormats;
  private readonly fonts: Font[] = [];
  private readonly stored: StoredFormat[] = [];
  private readonly formats = new Map<number, CellFormat>();
  private readonly palette = [...STANDARD_PALETTE];
  private readonly styleOf = styleMaker();
  /** The pieces of the store of pictures, if those were asked for. */
  private readonly pictureStore: Buffer[] | undefined;
  private pictures: PictureStore | undefined;

  constructor(version: number, options: ReadOptions) {
    this.version = version;
    this.pictureStore = options.images ? [] : undefined;
    this.decoder = options.encoding ? decoderFor(options.encoding) : decoderForCodePage();
    this.numbers = new NumberFormats(options.locale);
  }

  /** The string at `at`, whose length takes `lengthSize` bytes. */
  text(record: BiffRecord, at: number, lengthSize: number): string {
    if (this.version === 8) return new Cursor(record, at).string(lengthSize).text;
    const start = at + lengthSize;
    return this.decoder.decode(record.data.subarray(start, start + record.data.readUIntLE(at, lengthSize)));
  }

  picture(number: number): Picture | undefined {
    this.pictures ??= this.pictureStore && pictureStoreOf(Buffer.concat(this.pictureStore));
    return this.pictures?.(number);
  }

  format(index: number): CellFormat {
    return this.formatFrom(index, this.stored[index]);
  }

  /** In BIFF2, each cell carries its own format in three bytes. */
  inlineFormat(data: Buffer): CellFormat {
    const [, indexes, look] = data.subarray(4);
    const sides: StoredFormat['sides'] = [look & 32, look & 64, look & 8, look & 16];
    return this.formatFrom(indexes * 256 + look, { font: indexes >> 6, number: indexes & 63, align: look & 7, sides });
  }

  read(record: BiffRecord): void {
    const { data } = record;
    const { version, numbers } = this;
    switch (record.type) {
      case RECORD.codePage:
        if (data.readUInt16LE(0) !== UTF_16_CODE_PAGE) this.decoder = decoderForCodePage(data.readUInt16LE(0));
        break;
      case RECORD.drawingGroup:
        this.pictureStore?.push(Buffer.concat([data, ...record.more]));
        break;
      case RECORD.dateMode:
        numbers.from1904 = data[0] === 1;
        break;
      case RECORD.font:
      case RECORD.font3:
        if (this.fonts.length === SKIPPED_FONT) this.fonts.push(this.fonts[0]);
        this.fonts.push(fontOf(data, version, version >= 5 ? this.text(record, 14, 1) : ''));
        break;
      case RECORD.format2:
        numbers.patterns.set(numbers.patterns.size, this.text(record, 0, 1));
        break;
      case RECORD.format:
        numbers.patterns.set(
          version < 5 ? numbers.patterns.size : data.readUInt16LE(0),
          this.text(record, 2, version === 8 ? 2 : 1),
        );
        break;
      case RECORD.cellFormat:
      case RECORD.cellFormat3:
      case RECORD.cellFormat4:
        this.stored.push(storedFormatOf(data, version));
        break;
      case RECORD.palette:
        for (let at = 2; at + 4 <= data.length; at += 4)
          this.palette[FIRST_OWN_COLOR + (at >> 2)] = data.readUIntBE(at, 3);
        break;
      case RECORD.sheetEntry:
        if (version >= 5)
          this.sheets.push({
            offset: data.readUInt32LE(0),
            hidden: (data[4] & 3) !== 0,
            name: this.text(record, 6, 1),
          });
        break;
      case RECORD.sharedStrings:
        for (const cursor = new Cursor(record, 8); !cursor.isAtEnd && this.strings.length < data.readUInt32LE(4); ) {
          const { text, changes } = cursor.string(2);
          this.strings.push(changes.length ? this.runsOf(text, changes) : text);
        }
        break;
    }
  }

  private runsOf(text: string, changes: FontChange[]): Run[] {
    const runs: Run[] = [];
    let start = 0;
    let font: Font | undefined;
    for (const change of [...changes, { start: text.length, font: 0 }]) {
      if (change.start > start)
        runs.push({ text: shapesOf(text.slice(start, change.start), font?.name), ...font?.style });
      start = Math.max(start, change.start);
      font = this.fonts[change.font];
    }
    return runs;
  }

  private formatFrom(key: number, stored: StoredFormat | undefined): CellFormat {
    let format = this.formats.get(key);
    if (!format) {
      const look = stored && this.lookOf(stored);
      format = {
        style: look && this.styleOf(look),
        ...(look && effectsOf(look)),
        number: this.numbers.byId(stored?.number ?? 0),
        centersAcross: ALIGNMENTS[stored?.align ?? 0] === CENTER_ACROSS,
        font: symbolFont(this.fonts[stored?.font ?? 0]?.name),
      };
      this.formats.set(key, format);
    }
    return format;
  }

  private lookOf({ font, align, sides, pattern, color = 0 }: StoredFormat): Look {
    const [top, bottom, left, right] = sides.map(Boolean);
    const fill = pattern === SOLID_PATTERN ? this.palette[color] : undefined;
    return {
      bold: this.fonts[font]?.style.bold,
      size: this.fonts[font]?.size,
      strike: this.fonts[font]?.style.strike,
      color: this.palette[this.fonts[font]?.color],
      fill,
      isPatterned: Boolean(pattern) && fill === undefined,
      align: ALIGNMENTS[align],
      top,
      bottom,
      left,
      right,
    };
  }
}
