// CSV and tab-separated text. Values stay as they were typed.
import { CsvError, type Options, parse } from 'csv-parse/sync';
import { decodeText } from '../container/encoding.js';
import type { ReadContext, Reader } from '../reader.js';
import { Sheet } from './sheet.js';
import { documentOf } from './workbook.js';

/** In order of preference: a comma is the likeliest to be part of a value, such as 1,5. */
const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_LENGTH = 64 * 1024;
/** Excel obeys this first line. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*(\r\n?|\n)/i;
const LENIENT: Options = { relax_column_count: true, relax_quotes: true, record_delimiter: ['\r\n', '\n', '\r'] };

/** How many lines the separator cuts into the same number of fields, two or more. */
function evenLines(lines: string[], separator: string): number {
  const counts = new Map<number, number>();
  for (const line of lines) {
    const { length } = line.split(separator);
    if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  }
  return Math.max(0, ...counts.values());
}

function separatorOf(text: string, usual: string): string {
  const lines = text
    .slice(0, SAMPLE_LENGTH)
    .replace(/"[^"]*"/g, '')
    .split(/[\r\n]+/)
    .filter((line) => line.trim());
  const scores = SEPARATORS.map((separator) => evenLines(lines, separator));
  const best = Math.max(...scores);
  // A mark in a few lines of a single column is part of their text.
  return best * 2 >= lines.length ? SEPARATORS[scores.indexOf(best)] : usual;
}

function rowsOf(text: string, delimiter: string, { warn }: ReadContext): string[][] {
  const options = { ...LENIENT, delimiter, ltrim: delimiter !== '\t' };
  try {
    return parse(text, options);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    warn('damaged-content', 'a quotation mark is never closed, so all of them were read as text');
    return parse(text, { ...options, quote: false });
  }
}

export const readDelimited: Reader = async (bytes, context) => {
  const whole = decodeText(bytes, context.warn, context.options.encoding);
  const [statement = '', stated] = SEPARATOR_LINE.exec(whole) ?? [];
  const text = whole.slice(statement.length);
  const separator = stated ?? separatorOf(text, context.format === 'tsv' ? '\t' : ',');
  const sheet = new Sheet('Sheet1');
  for (const [row, fields] of rowsOf(text, separator, context).entries()) {
    // ="007" is how exports keep Excel from dropping the zeros.
    for (const [column, field] of fields.entries()) sheet.put(row, column, field.replace(/^="(.*)"$/, '$1'));
  }
  return documentOf({ format: context.format }, [sheet], context);
};
