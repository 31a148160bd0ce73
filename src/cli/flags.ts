// The flags that every command that reads documents shares.
import { readFile } from 'node:fs/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ConvertOptions } from '../api/convert.js';
import { asDocstitchError } from '../model/errors.js';
import { parsePageRange } from '../read/page-range.js';

export interface ReadingFlags
  extends Pick<ConvertOptions, 'pages' | 'hidden' | 'ocr' | 'encoding' | 'locale' | 'engine'> {
  config?: string;
  lang?: string[];
  password?: string[];
  passwordFile?: string;
  jobs?: number;
  timeout: number;
  force?: boolean;
}

const DEFAULT_TIMEOUT_SECONDS = 600;

/** An option with a few values, in any letter case. */
export function oneOf(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, description).choices(values).argParser((text) => {
    if (values.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Choose from ${values.join(', ')}.`);
  });
}

export const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    const number = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (number >= least && number <= most) return number;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

function seconds(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds above 0.');
}

export function addReadingFlags(command: Command): Command {
  return command
    .option('--config <file>', 'modules and their options, in JSON or YAML')
    .option('--pages <range>', 'pages, sheets or slides to read, such as 1-5,9')
    .addOption(oneOf('--hidden <choice>', 'hidden text, rows and sheets (default: skip)', ['skip', 'include']))
    .addOption(oneOf('--ocr <choice>', 'when to recognise pages (default: auto)', ['auto', 'on', 'off']))
    .option('--lang <codes>', 'OCR languages (default: eng,chi_sim)', (text) => text.split(/[,+，\s]+/).filter(Boolean))
    .option('--password <password>', 'try this password; may be repeated', (text, all: string[] = []) => [...all, text])
    .option('--password-file <file>', 'try each line of this file as a password')
    .option('--encoding <name>', 'encoding of plain text, such as gb18030 (default: utf-8)')
    .option('--locale <tag>', "for a sheet's formats that depend on the reader (default: en-US)")
    .addOption(oneOf('--engine <name>', 'PDF engine (default: auto)', ['auto', 'pdfium']))
    .option('--jobs <n>', 'files or page ranges read at once (default: the cores)', wholeNumber(1, 256))
    .option('--timeout <seconds>', 'time limit for each file', seconds, DEFAULT_TIMEOUT_SECONDS)
    .option('--force', 'also redo what an earlier run finished');
}

async function readPasswords(path: string): Promise<string[]> {
  try {
    return new TextDecoder()
      .decode(await readFile(path))
      .split(/\r?\n/)
      .filter(Boolean);
  } catch (error) {
    throw asDocstitchError(error, 'usage', path);
  }
}

/** The library's options. Plain data, so that they can go to a worker. */
export async function readingOptions(flags: ReadingFlags): Promise<ConvertOptions> {
  const { pages, hidden, ocr, encoding, locale, engine } = flags;
  parsePageRange(pages);
  const config = flags.config ? await (await import('../api/config-file.js')).loadConfig(flags.config) : undefined;
  const passwords = [...(flags.password ?? []), ...(flags.passwordFile ? await readPasswords(flags.passwordFile) : [])];
  return { pages, hidden, ocr, encoding, locale, engine, config, passwords, languages: flags.lang };
}
