// The cell styles of a workbook, numbered as they are first used.
import { escapeHtml } from '../html/inline.js';

const FILLS = { header: 'E8EEF4', doubtful: 'FFE699', missing: 'F8D7DA' };

export interface Style {
  /** A number format. */
  format?: string;
  fill?: keyof typeof FILLS;
  bold?: boolean;
  wraps?: boolean;
  /** Right-aligned, with room before the next column's text. */
  isNumber?: boolean;
}

export const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const FIRST_OWN_FORMAT_ID = 164;
/** Excel reserves the first two fills. */
const FIRST_OWN_FILL_ID = 2;
/** Excel holds about 200 number formats, some of which are kept for dates and plain numbers. */
const MOST_FORMATS_WITH_UNITS = 160;

export class Styles {
  private readonly formats = new Map<string, number>();
  private readonly numbers = new Map<string, number>();
  /** No cell has the first, which LibreOffice would replace by its own default. */
  private readonly entries = ['<xf/>'];

  hasRoomFor(format: string): boolean {
    return this.formats.has(format) || this.formats.size < MOST_FORMATS_WITH_UNITS;
  }

  numberOf({ format = '', fill, bold = false, wraps = false, isNumber = false }: Style): number {
    const identity = `${fill} ${bold} ${wraps} ${isNumber} ${format}`;
    const known = this.numbers.get(identity);
    if (known !== undefined) return known;
    if (format && !this.formats.has(format)) this.formats.set(format, FIRST_OWN_FORMAT_ID + this.formats.size);
    const fillId = fill ? FIRST_OWN_FILL_ID + Object.keys(FILLS).indexOf(fill) : 0;
    const ids = `numFmtId="${this.formats.get(format) ?? 0}" fontId="${Number(bold)}" fillId="${fillId}"`;
    const applied = 'applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1"';
    this.numbers.set(identity, this.entries.length);
    const alignment = `vertical="top" wrapText="${Number(wraps)}"${isNumber ? ' horizontal="right" indent="1"' : ''}`;
    return this.entries.push(`<xf ${ids} ${applied}><alignment ${alignment}/></xf>`) - 1;
  }

  /** It is read once the sheets are written. */
  *part(): Generator<string> {
    const formats = [...this.formats].map(
      ([code, id]) => `<numFmt numFmtId="${id}" formatCode="${escapeHtml(code)}"/>`,
    );
    const fills = Object.values(FILLS).map(
      (colour) => `<fill><patternFill patternType="solid"><fgColor rgb="FF${colour}"/></patternFill></fill>`,
    );
    yield `<styleSheet ${MAIN}>${formats.length ? `<numFmts>${formats.join('')}</numFmts>` : ''}
<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>${fills.join('')}</fills>
<borders><border/></borders>
<cellStyleXfs><xf/></cellStyleXfs>
<cellXfs>${this.entries.join('')}</cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;
  }
}
