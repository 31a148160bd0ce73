// Writes sheets as an xlsx file, row by row. For 10,000 files' records, write-excel-file took 30 s and 1.2 GB.
import { Zip, ZipDeflate } from 'fflate';
import { columnLetters } from '../../model/sources.js';
import { escapeHtml } from '../html/inline.js';
import { distinctNames, plainValue, type Sheet, type Value } from './sheet.js';

// Excel's own limits.
const MOST_ROWS = 1_048_575;
const LONGEST_TEXT = 32_767;
const LONGEST_SHEET_NAME = 31;
/** Excel counts a 29 February 1900, so earlier days come out wrong. */
const FIRST_DATE = '1900-03';
const DAYS_FROM_1900_TO_1970 = 25_569;
const MILLISECONDS_A_DAY = 86_400_000;

const CUT_MARK = '… [cut]';
const ROWS_IN_A_PIECE = 500;
const WIDTH_IN_CHARACTERS = { least: 8, most: 50, padding: 4 };

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const CONTENT_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

const DATE_FORMATS = ['yyyy-mm', 'yyyy-mm-dd', 'yyyy-mm-dd hh:mm', 'yyyy-mm-dd hh:mm:ss'];
const DECIMAL_FORMATS = Array.from({ length: 9 }, (_, i) => `0.${'0'.repeat(i + 1)}`);
/** The styles are the plain one, the header's, and then one for each of these. */
const FORMATS = [...DATE_FORMATS, ...DECIMAL_FORMATS];
const HEADER_STYLE = 1;
const FIRST_OWN_FORMAT_ID = 164;

const STYLES = `<styleSheet ${MAIN}>
<numFmts>${FORMATS.map((code, i) => `<numFmt numFmtId="${FIRST_OWN_FORMAT_ID + i}" formatCode="${code}"/>`).join('')}</numFmts>
<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFE8EEF4"/></patternFill></fill></fills>
<borders><border/></borders>
<cellStyleXfs><xf/></cellStyleXfs>
<cellXfs><xf/><xf fontId="1" fillId="2" applyFont="1" applyFill="1"/>
${FORMATS.map((_, i) => `<xf numFmtId="${FIRST_OWN_FORMAT_ID + i}" applyNumberFormat="1"/>`).join('')}</cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

/** Excel spells what XML cannot hold as _x0001_, and so text of that shape must be spelled too. */
const SPELLED = /[^\P{Cc}\t\n]|[\ufffe\uffff]|_(?=x[\da-fA-F]{4}_)/gu;

function textCell(address: string, text: string, style = ''): string {
  const kept = text.length > LONGEST_TEXT ? text.slice(0, LONGEST_TEXT - CUT_MARK.length) + CUT_MARK : text;
  const spelled = kept.replace(SPELLED, (character) => `_x${character.charCodeAt(0).toString(16).padStart(4, '0')}_`);
  const space = /^\s|\s$|\n/.test(text) ? ' xml:space="preserve"' : '';
  return `<c r="${address}"${style} t="inlineStr"><is><t${space}>${escapeHtml(spelled)}</t></is></c>`;
}

function numberCell(address: string, number: number, format?: string): string {
  const style = format ? ` s="${HEADER_STYLE + 1 + FORMATS.indexOf(format)}"` : '';
  return `<c r="${address}"${style}><v>${number}</v></c>`;
}

function cellOf(address: string, value: Value): string {
  if (value === null || value === '') return '';
  if (typeof value === 'string') return textCell(address, value);
  if (typeof value === 'number') return numberCell(address, value);
  if ('number' in value) return numberCell(address, value.number, DECIMAL_FORMATS[value.decimals - 1]);
  const { date } = value;
  const days = Date.parse(date.includes('T') ? `${date}Z` : date) / MILLISECONDS_A_DAY + DAYS_FROM_1900_TO_1970;
  const format = DATE_FORMATS.find((code) => code.length === date.length);
  return format && date >= FIRST_DATE && days > 0 ? numberCell(address, days, format) : textCell(address, date);
}

function widthsOf({ columns, rows }: Sheet): number[] {
  const { least, most, padding } = WIDTH_IN_CHARACTERS;
  const sample = [columns, ...rows.slice(0, ROWS_IN_A_PIECE)];
  const widthOf = (value: Value): number => String(plainValue(value) ?? '').replace(/[\u2e80-\uffdf]/g, '..').length;
  return columns.map((_, x) => Math.min(most, Math.max(least, ...sample.map((row) => widthOf(row[x]) + padding))));
}

function* worksheet(sheet: Sheet): Generator<string> {
  const letters = sheet.columns.map((_, x) => columnLetters(x + 1));
  const widths = widthsOf(sheet).map(
    (width, x) => `<col min="${x + 1}" max="${x + 1}" width="${width}" customWidth="1"/>`,
  );
  const header = sheet.columns.map((name, x) => textCell(`${letters[x]}1`, name, ` s="${HEADER_STYLE}"`));
  const range = `A1:${letters.at(-1)}${sheet.rows.length + 1}`;
  yield `<worksheet ${MAIN}><dimension ref="${range}"/><sheetViews><sheetView workbookViewId="0">`;
  yield '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';
  yield `<cols>${widths.join('')}</cols><sheetData><row r="1">${header.join('')}</row>`;
  for (let start = 0; start < sheet.rows.length; start += ROWS_IN_A_PIECE) {
    const rows = sheet.rows.slice(start, start + ROWS_IN_A_PIECE).map((row, y) => {
      const number = start + y + 2;
      return `<row r="${number}">${row.map((value, x) => cellOf(letters[x] + number, value)).join('')}</row>`;
    });
    yield rows.join('');
  }
  yield `</sheetData><autoFilter ref="${range}"/></worksheet>`;
}

function relationships(targets: readonly (readonly [type: string, target: string])[]): string {
  const entries = targets.map(
    ([type, target], i) => `<Relationship Id="rId${i + 1}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${entries.join('')}</Relationships>`;
}

function partsOf(sheets: readonly Sheet[]): [path: string, pieces: Iterable<string>][] {
  const allowed = sheets.map(({ name }) => name.replace(/[\\/?*[\]:'\p{Cc}]|^$/gu, '_').replace(/^history$/i, '$&_'));
  const entries = distinctNames(allowed, LONGEST_SHEET_NAME).map(
    (name, i) => `<sheet name="${escapeHtml(name)}" sheetId="${i + 1}" r:id="rId${i + 1}"/>`,
  );
  const targets = [
    ...sheets.map((_, i) => ['worksheet', `worksheets/sheet${i + 1}.xml`] as const),
    ['styles', 'styles.xml'] as const,
  ];
  const types = [['sheet.main', 'workbook.xml'], ...targets].map(
    ([type, path]) => `<Override PartName="/xl/${path}" ContentType="${CONTENT_TYPE}.${type}+xml"/>`,
  );
  types.unshift('<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>');
  return [
    ['[Content_Types].xml', [`<Types xmlns="${SCHEMAS}/package/2006/content-types">${types.join('')}</Types>`]],
    ['_rels/.rels', [relationships([['officeDocument', 'xl/workbook.xml']])]],
    [
      'xl/workbook.xml',
      [
        `<workbook ${MAIN} xmlns:r="${RELATIONSHIPS}"><bookViews><workbookView/></bookViews><sheets>${entries.join('')}</sheets></workbook>`,
      ],
    ],
    ['xl/_rels/workbook.xml.rels', [relationships(targets)]],
    ['xl/styles.xml', [STYLES]],
    ...sheets.map((sheet, i): [string, Iterable<string>] => [`xl/${targets[i][1]}`, worksheet(sheet)]),
  ];
}

/** Rows past the last that Excel has go on in another sheet. */
const withinRowLimit = (sheet: Sheet): Sheet[] =>
  Array.from({ length: Math.ceil(sheet.rows.length / MOST_ROWS) || 1 }, (_, part) => ({
    ...sheet,
    rows: sheet.rows.slice(part * MOST_ROWS, (part + 1) * MOST_ROWS),
  }));

/** Each sheet has a frozen header with filters. Text is never a formula, whatever it begins with. */
export function* xlsxOf(sheets: readonly Sheet[]): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  for (const [path, pieces] of partsOf(sheets.flatMap(withinRowLimit))) {
    const entry = new ZipDeflate(path, { level: 2 });
    // A fixed time, so that the same records give the same bytes.
    entry.mtime = new Date(2000, 0, 1);
    zip.add(entry);
    entry.push(Buffer.from('<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'));
    for (const piece of pieces) {
      entry.push(Buffer.from(piece));
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}
