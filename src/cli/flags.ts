// The flags that every command that reads documents shares.

import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { checkReadOptions } from '../api/check-options.js';
import type { ConvertOptions } from '../api/convert.js';
import { readUserText } from '../api/input.js';
import { withoutTableMerge } from '../compat/mineru/table-merge.js';
import { type Encodings, parseEncodings } from '../jobs/inputs/encodings.js';
import { DEFAULT_MEMORY_MB, type Limits, STALL_SECONDS } from '../jobs/pool/limits.js';
import { environmentAllowsTableMerge } from './environment.js';

export interface OcrFlags {
  ocrEngine?: 'auto' | 'tesseract' | 'pp-ocr';
  ocrData?: string;
}

export interface ReadingFlags
  extends Pick<ConvertOptions, 'pages' | 'hidden' | 'ocr' | 'locale' | 'engine'>,
    Limits,
    OcrFlags {
  config?: string;
  encoding?: string[];
  lang?: string[];
  password?: string[];
  passwordFile?: string;
  tableMerge: boolean;
  force?: boolean;
  quiet?: boolean;
  stdinName?: string;
  redis?: string;
}

/** An option with a few values, in any letter case. */
export function oneOf(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, description).choices(values).argParser((text) => {
    if (values.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Choose from ${values.join(', ')}.`);
  });
}

/** Some of a few values, in any letter case, with commas between them. */
export function someOf(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, description).choices(values).argParser((text) => {
    const chosen = text
      .toLowerCase()
      .split(/[,，\s]+/)
      .filter(Boolean);
    if (chosen.length > 0 && chosen.every((each) => values.includes(each))) return [...new Set(chosen)];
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

export function seconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= 1e9) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds above 0, and at most 1000000000.');
}

export const repeatable = (text: string, all: string[] = []): string[] => [...all, text];

export function addLimitFlags(command: Command): Command {
  return command
    .optionsGroup('Running:')
    .option('--jobs <n>', 'threads, each reading a file or page (default: one for each core)', wholeNumber(1, 256))
    .option('--timeout <seconds>', `time limit for each file (default: ${STALL_SECONDS} s without progress)`, seconds)
    .option(
      '--memory <megabytes>',
      `memory limit for each thread (default: ${DEFAULT_MEMORY_MB})`,
      wholeNumber(64, 2 ** 20),
    );
}

/** For the commands that take their documents as arguments. */
export function addInputFlags(command: Command): Command {
  return addReadingFlags(command)
    .option('--stdin-name <name>', 'the file name of the input -, such as data.csv (default: stdin)')
    .option('-q, --quiet', 'print only errors');
}

export function addBatchFlags(command: Command): Command {
  return addInputFlags(command)
    .option('--force', 'also redo what an earlier run finished')
    .option('--redis <url>', 'spread the files over the workers of this Redis');
}

export function addOcrFlags(command: Command): Command {
  return command
    .addOption(oneOf('--ocr-engine <name>', 'OCR engine (default: auto)', ['auto', 'tesseract', 'pp-ocr']))
    .option('--ocr-data <dir>', "folder of Tesseract's languages, or of PP-OCR's models");
}

export const ocrOptions = ({ ocrEngine, ocrData }: OcrFlags): OcrFlags & ConvertOptions => ({
  ocrEngine,
  ocrData: ocrData && resolve(ocrData),
});

export function addReadingFlags(command: Command): Command {
  command
    .optionsGroup('Reading:')
    .option('--config <file>', 'modules and their options, in JSON or YAML')
    .option('--pages <range>', 'pages, sheets or slides to read, such as 1-5,9')
    .addOption(oneOf('--hidden <choice>', 'hidden text, rows and sheets (default: skip)', ['skip', 'include']))
    .option('--password <password>', 'try this password; may be repeated', repeatable)
    .option('--password-file <file>', 'try each line of this file as a password')
    .option(
      '--encoding <[files=]name>',
      'encoding of plain text, such as gbk or "old/*.csv=gbk"; may be repeated (default: utf-8)',
      repeatable,
    )
    .option('--locale <tag>', 'how a sheet shows short dates and the like, such as zh-CN (default: en-US)')
    .addOption(oneOf('--engine <name>', 'PDF engine (default: auto)', ['auto', 'pdfium']))
    .option('--no-table-merge', 'do not join tables across pages and columns')
    .addOption(
      oneOf('--ocr <choice>', 'OCR where there is no good text, on every page, or nowhere (default: auto)', [
        'auto',
        'on',
        'off',
      ]),
    )
    .option('--lang <codes>', 'OCR languages, such as de,ja or zh-TW (default: en,zh)', (text) =>
      text.split(/[,+，\s]+/).filter(Boolean),
    );
  return addLimitFlags(addOcrFlags(command));
}

const readPasswords = async (path: string): Promise<string[]> =>
  (await readUserText(path, 'usage')).split(/\r?\n/).filter(Boolean);

/** The library's options. Plain data, so that they can go to a worker. */
export async function readingOptions(flags: ReadingFlags): Promise<ConvertOptions & Encodings> {
  const { pages, hidden, ocr, locale, engine } = flags;
  await checkReadOptions({ pages, locale });
  const loaded = flags.config ? await (await import('./config.js')).checkedConfig(flags.config) : undefined;
  const config = flags.tableMerge && environmentAllowsTableMerge() ? loaded : withoutTableMerge(loaded);
  const passwords = [...(flags.password ?? []), ...(flags.passwordFile ? await readPasswords(flags.passwordFile) : [])];
  return {
    pages,
    hidden,
    ocr,
    ...(await parseEncodings(flags.encoding)),
    locale,
    engine,
    config,
    passwords,
    languages: flags.lang,
    ...ocrOptions(flags),
  };
}
