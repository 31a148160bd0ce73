// Writes sheets as an xlsx file, row by row. For 10,000 files' records, write-excel-file took 30 s and 1.2 GB.
import { Zip, ZipDeflate } from 'fflate';
import { columnLetters } from '../../model/sources.js';
import { escapeHtml } from '../html/inline.js';
import { type Amount, distinctNames, plainValue, type Sheet, type Value } from './sheet.js';
import { MAIN, type Style, Styles } from './styles.js';

// Excel's own limits.
const MOST_ROWS = 1_048_575;
export const LONGEST_TEXT = 32_767;
const LONGEST_SHEET_NAME = 31;
const MOST_LINKS = 65_530;
const LONGEST_TIP = 255;
const MOST_DECIMALS = 9;
/** Excel counts a 29 February 1900, so earlier days come out wrong. */
const FIRST_DATE = '1900-03';
const DAYS_FROM_1900_TO_1970 = 25_569;
const MILLISECONDS_A_DAY = 86_400_000;

const CUT_MARK = '… [cut]';
const ROWS_IN_A_PIECE = 500;
const WIDTH_IN_CHARACTERS = { least: 8, most: 50, padding: 4 };

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const CONTENT_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

const DATE_FORMATS = ['yyyy-mm', 'yyyy-mm-dd', 'yyyy-mm-dd hh:mm', 'yyyy-mm-dd hh:mm:ss'];

/** Where a link leads, by what the row there is about. */
type Targets = Map<object, { location: string; tip: string }>;

/** Excel spells what XML cannot hold as _x0001_, and so text of that shape must be spelled too. */
const SPELLED = /[^\P{Cc}\t\n]|[\ufffe\uffff]|_(?=x[\da-fA-F]{4}_)/gu;

const spelled = (text: string): string =>
  escapeHtml(text.replace(SPELLED, (character) => `_x${character.charCodeAt(0).toString(16).padStart(4, '0')}_`));

/** The number format that shows an amount as it was written. A currency's sign stands before it, any other unit after. */
function formatOf({ decimals, isGrouped, unit = '' }: Amount): string | undefined {
  if (decimals > MOST_DECIMALS || !(decimals || isGrouped || unit)) return undefined;
  const digits = (isGrouped ? '#,##0' : '0') + (decimals ? `.${'0'.repeat(decimals)}` : '');
  const literal = unit.replace(/["\p{Cc}]/gu, '″');
  if (/^[A-Z]{0,3}\p{Sc}$/u.test(unit)) return `"${literal}"${digits}`;
  return unit ? `${digits}"${/^[%‰℃\p{sc=Han}]/u.test(unit) ? '' : ' '}${literal}"` : digits;
}

function cellOf(address: string, value: Value, style: Style, styles: Styles): string {
  const open = (more?: Style): string => `<c r="${address}" s="${styles.numberOf({ ...style, ...more })}"`;
  const textCell = (text: string): string => {
    const kept = text.length > LONGEST_TEXT ? text.slice(0, LONGEST_TEXT - CUT_MARK.length) + CUT_MARK : text;
    const space = /^\s|\s$|\n/.test(text) ? ' xml:space="preserve"' : '';
    return `${open({ wraps: style.wraps && text.includes('\n') })} t="inlineStr"><is><t${space}>${spelled(kept)}</t></is></c>`;
  };
  const numberCell = (number: number, format?: string): string =>
    `${open({ format, wraps: false, isNumber: true })}><v>${number}</v></c>`;
  if (value === null || value === '') return style.fill ? `${open()}/>` : '';
  if (typeof value === 'string') return textCell(value);
  if (typeof value === 'number') return numberCell(value);
  if ('number' in value) {
    const format = formatOf(value);
    const losesUnit = value.unit && !(format && styles.hasRoomFor(format));
    return losesUnit ? textCell(`${value.number} ${value.unit}`) : numberCell(value.number, format);
  }
  const { date } = value;
  const days = Date.parse(date.includes('T') ? `${date}Z` : date) / MILLISECONDS_A_DAY + DAYS_FROM_1900_TO_1970;
  const format = DATE_FORMATS.find((code) => code.length === date.length);
  return format && date >= FIRST_DATE && days > 0 ? numberCell(days, format) : textCell(date);
}

/** Where there are more than a sheet can hold, the cells that need a look come first. */
function linksOf({ marks = [] }: Sheet, letters: string[], targets: Targets): string[] {
  const [urgent, others]: string[][] = [[], []];
  for (const [y, row] of marks.entries())
    for (const [x, mark] of row.entries()) {
      const [target, links] = [mark?.about && targets.get(mark.about), mark?.state ? urgent : others];
      if (!target || links.length >= MOST_LINKS) continue;
      const tip = spelled(target.tip.slice(0, LONGEST_TIP));
      links.push(`<hyperlink ref="${letters[x]}${y + 2}" location="${escapeHtml(target.location)}" tooltip="${tip}"/>`);
    }
  return urgent.concat(others).slice(0, MOST_LINKS);
}

function widthsOf({ columns, rows }: Sheet): number[] {
  const { least, most, padding } = WIDTH_IN_CHARACTERS;
  const sample = [columns, ...rows.slice(0, ROWS_IN_A_PIECE)];
  const shown = (value: Value): string =>
    value && typeof value === 'object' && 'number' in value
      ? `${value.number.toLocaleString('en', { minimumFractionDigits: Math.min(value.decimals, MOST_DECIMALS) })} ${value.unit ?? ''}`
      : String(plainValue(value) ?? '');
  const widthOf = (value: Value): number => shown(value).replace(/[\u2e80-\uffdf]/g, '..').length;
  return columns.map((_, x) => Math.min(most, Math.max(least, ...sample.map((row) => widthOf(row[x]) + padding))));
}

function* worksheet(sheet: Sheet, styles: Styles, targets: Targets): Generator<string> {
  const letters = sheet.columns.map((_, x) => columnLetters(x + 1));
  const widths = widthsOf(sheet).map(
    (width, x) => `<col min="${x + 1}" max="${x + 1}" width="${width}" customWidth="1"/>`,
  );
  const header = sheet.columns.map((name, x) => cellOf(`${letters[x]}1`, name, { fill: 'header', bold: true }, styles));
  const range = `A1:${letters.at(-1)}${sheet.rows.length + 1}`;
  yield `<worksheet ${MAIN}><dimension ref="${range}"/><sheetViews><sheetView workbookViewId="0">`;
  yield '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';
  yield `<cols>${widths.join('')}</cols><sheetData><row r="1">${header.join('')}</row>`;
  for (let start = 0; start < sheet.rows.length; start += ROWS_IN_A_PIECE) {
    const rows = sheet.rows.slice(start, start + ROWS_IN_A_PIECE).map((row, y) => {
      const number = start + y + 2;
      const marks = sheet.marks?.[start + y];
      const cells = row.map((value, x) =>
        cellOf(letters[x] + number, value, { fill: marks?.[x]?.state, wraps: marks?.[x] !== undefined }, styles),
      );
      return `<row r="${number}">${cells.join('')}</row>`;
    });
    yield rows.join('');
  }
  const links = linksOf(sheet, letters, targets).join('');
  yield `</sheetData><autoFilter ref="${range}"/>${links && `<hyperlinks>${links}</hyperlinks>`}</worksheet>`;
}

function relationships(targets: readonly (readonly [type: string, target: string])[]): string {
  const entries = targets.map(
    ([type, target], i) => `<Relationship Id="rId${i + 1}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${entries.join('')}</Relationships>`;
}

/** Only the rows that some cell links to. */
function targetsOf(sheets: readonly Sheet[], names: readonly string[]): Targets {
  const wanted = new Set(sheets.flatMap(({ marks = [] }) => marks.flatMap((row) => row.map((mark) => mark?.about))));
  const targets: Targets = new Map();
  for (const [i, { subjects = [], columns }] of sheets.entries())
    for (const [y, { about, tip }] of subjects.entries())
      if (wanted.has(about))
        targets.set(about, { location: `'${names[i]}'!A${y + 2}:${columnLetters(columns.length)}${y + 2}`, tip });
  return targets;
}

function partsOf(sheets: readonly Sheet[]): [path: string, pieces: Iterable<string>][] {
  const allowed = sheets.map(({ name }) => name.replace(/[\\/?*[\]:'\p{Cc}]|^$/gu, '_').replace(/^history$/i, '$&_'));
  const names = distinctNames(allowed, LONGEST_SHEET_NAME);
  const [styles, links] = [new Styles(), targetsOf(sheets, names)];
  const entries = names.map((name, i) => `<sheet name="${escapeHtml(name)}" sheetId="${i + 1}" r:id="rId${i + 1}"/>`);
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
    ...sheets.map((sheet, i): [string, Iterable<string>] => [`xl/${targets[i][1]}`, worksheet(sheet, styles, links)]),
    ['xl/styles.xml', styles.part()],
  ];
}

/** Rows past the last that Excel has go on in another sheet. */
const withinRowLimit = (sheet: Sheet): Sheet[] =>
  Array.from({ length: Math.ceil(sheet.rows.length / MOST_ROWS) || 1 }, (_, part) => {
    const [from, to] = [part * MOST_ROWS, (part + 1) * MOST_ROWS];
    const { rows, marks, subjects } = sheet;
    return { ...sheet, rows: rows.slice(from, to), marks: marks?.slice(from, to), subjects: subjects?.slice(from, to) };
  });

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
