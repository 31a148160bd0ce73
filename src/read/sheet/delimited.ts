// CSV and tab-separated text. Values stay as they were typed.
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { CsvError, type Options, parse } from 'csv-parse';
import { throwIfAborted } from '../../model/errors.js';
import { decodeText } from '../container/encoding.js';
import type { ReadContext, Reader } from '../reader.js';
import { Sheet } from './sheet.js';
import { documentOf } from './workbook.js';

/** In order of preference: a comma is the likeliest to be part of a value, such as 1,5. */
const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_LENGTH = 64 * 1024;
/** Parsed between two looks at the abort signal. */
const SLICE_BYTES = 256 * 1024;
/** Excel obeys this first line. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*(\r\n?|\n)/i;
const LENIENT: Options = { relax_column_count: true, relax_quotes: true, record_delimiter: ['\r\n', '\n', '\r'] };

/** The number of fields, two or more, into which the separator cuts the most lines, and how many lines those are. */
function usualCut(lines: string[], separator: string): { fields: number; lines: number } {
  const counts = new Map<number, number>();
  let usual = { fields: 1, lines: 0 };
  for (const line of lines) {
    const fields = line.split(separator).length;
    const count = (counts.get(fields) ?? 0) + 1;
    counts.set(fields, count);
    if (fields > 1 && count > usual.lines) usual = { fields, lines: count };
  }
  return usual;
}

/** The first lines, without what is quoted in them. */
const sampleOf = (text: string): string[] =>
  text
    .slice(0, SAMPLE_LENGTH)
    .replace(/"[^"]*"/g, '')
    .split(/[\r\n]+/)
    .filter((line) => line.trim());

function separatorOf(lines: string[], usual: string): string {
  const scores = SEPARATORS.map((separator) => usualCut(lines, separator).lines);
  const best = Math.max(...scores);
  // A mark in a few lines of a single column is part of their text.
  return best * 2 >= lines.length ? SEPARATORS[scores.indexOf(best)] : usual;
}

async function sheetOf(bytes: Buffer, options: Options, signal?: AbortSignal): Promise<Sheet> {
  const sheet = new Sheet('Sheet1');
  let row = 0;
  const addRow = (fields: string[]): null => {
    // ="007" is how exports keep Excel from dropping the zeros.
    for (const [column, field] of fields.entries()) sheet.put(row, column, field.replace(/^="(.*)"$/, '$1'));
    row++;
    return null;
  };
  async function* slices(): AsyncIterable<Buffer> {
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
      if (signal) await setImmediate();
      throwIfAborted(signal);
      yield bytes.subarray(at, at + SLICE_BYTES);
    }
  }
  await pipeline(slices(), parse({ ...options, on_record: addRow }).resume());
  return sheet;
}

async function parsed(text: string, delimiter: string, { warn, signal }: ReadContext): Promise<Sheet> {
  const options = { ...LENIENT, delimiter, ltrim: delimiter !== '\t', from: 2 };
  // csv-parse is ten times slower on a row of another length than the first, which may be a title. So a usual one leads.
  const sample = sampleOf(text);
  const { fields, lines } = usualCut(sample, delimiter);
  const led = Buffer.from(`${new Array(lines * 2 >= sample.length ? fields : 1).fill('0').join(delimiter)}\n${text}`);
  try {
    return await sheetOf(led, options, signal);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    warn('unclosed-quotation');
    return sheetOf(led, { ...options, quote: false }, signal);
  }
}

export const readDelimited: Reader = async (bytes, context) => {
  const whole = stripVTControlCharacters(decodeText(bytes, context.warn, context.options.encoding));
  const [statement = '', stated] = SEPARATOR_LINE.exec(whole) ?? [];
  const text = whole.slice(statement.length);
  const separator = stated ?? separatorOf(sampleOf(text), context.format === 'tsv' ? '\t' : ',');
  return documentOf({ format: context.format }, [await parsed(text, separator, context)], context);
};
