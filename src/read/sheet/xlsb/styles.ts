import { TWIPS_PER_POINT } from '../../drawing/lengths.js';
import type { NumberFormats } from '../number-format.js';
import type { CellFormat } from '../sheet.js';
import { ALIGNMENTS, CENTER_ACROSS, effectsOf, type Look, styleMaker } from '../style.js';
import { BOLD_WEIGHT, SOLID_PATTERN } from '../xls/values.js';
import { RECORD, stringAt } from './records.js';

const STRIKE_FLAG = 8;
/** In the first byte of a colour, whose other bits give its kind. */
const HAS_RGB_FLAG = 1;
const AUTOMATIC = 0;

/** Gathers the workbook's cell formats from the records of its styles part. */
export class StyleReader {
  /** By the index that cells give. */
  readonly formats: CellFormat[] = [];
  private readonly fonts: Look[] = [];
  private readonly fills: Look[] = [];
  private readonly borders: Look[] = [];
  private readonly styleOf = styleMaker();

  constructor(private readonly numbers: NumberFormats) {}

  read(type: number, data: Buffer): void {
    const word = (at: number): number => data.readUInt16LE(at);
    switch (type) {
      case RECORD.numberFormat:
        this.numbers.patterns.set(word(0), stringAt(data, 2));
        break;
      case RECORD.font:
        this.fonts.push({
          size: word(0) / TWIPS_PER_POINT,
          bold: word(4) >= BOLD_WEIGHT,
          strike: (word(2) & STRIKE_FLAG) !== 0,
          color: data[12] & HAS_RGB_FLAG && data[12] >> 1 !== AUTOMATIC ? data.readUIntBE(16, 3) : undefined,
        });
        break;
      case RECORD.fill:
        this.fills.push(
          word(0) === SOLID_PATTERN
            ? { fill: data.readUIntBE(8, 3), isPatterned: !(data[4] & HAS_RGB_FLAG) }
            : { isPatterned: word(0) !== 0 },
        );
        break;
      case RECORD.border:
        this.borders.push({ top: data[1] > 0, bottom: data[11] > 0, left: data[21] > 0, right: data[31] > 0 });
        break;
      case RECORD.beginCellFormats:
        // Those before it were named styles.
        this.formats.length = 0;
        break;
      case RECORD.cellFormat: {
        const look = {
          ...this.fonts[word(4)],
          ...this.fills[word(6)],
          ...this.borders[word(8)],
          align: ALIGNMENTS[data[12] & 7],
        };
        this.formats.push({
          style: this.styleOf(look),
          ...effectsOf(look),
          number: this.numbers.byId(word(2)),
          centersAcross: look.align === CENTER_ACROSS,
        });
        break;
      }
    }
  }
}
