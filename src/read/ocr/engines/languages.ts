// Where Tesseract's language files are. Nothing is ever downloaded.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { DocstitchError } from '../../../model/errors.js';
import { tesseractCodeOf } from './language-codes.js';

export interface Language {
  code: string;
  /** A .traineddata file, gzipped or not. */
  path: string;
}

const DEFAULT_LANGUAGES = ['eng', 'chi_sim'];
/** The folder of each package that holds the small model, without the legacy engine's data. */
const PACKAGE_FOLDER = '4.0.0_best_int';

/** Looks beside docstitch, and then in the project that runs it. */
function packageFolders(code: string): string[] {
  return [import.meta.url, join(process.cwd(), 'index.js')].flatMap((from) => {
    try {
      return [join(dirname(createRequire(from).resolve(`@tesseract.js-data/${code}/package.json`)), PACKAGE_FOLDER)];
    } catch {
      return [];
    }
  });
}

function pathOf(code: string, folder: string | undefined): string | undefined {
  if (!/^\w+$/.test(code)) return undefined;
  return [...(folder ? [folder] : []), ...packageFolders(code)]
    .flatMap((place) => [join(place, `${code}.traineddata`), join(place, `${code}.traineddata.gz`)])
    .find(existsSync);
}

/** A language file of the user's own may have any name. */
function codeOf(spelling: string, folder: string | undefined): string {
  const code = tesseractCodeOf(spelling);
  if ((folder || !code) && pathOf(spelling, folder)) return spelling;
  if (code) return code;
  throw new DocstitchError(
    'usage',
    `"${spelling}" is not an OCR language: give a code such as en, zh, zh-TW, de or ja, ` +
      'or the name of a .traineddata file in the folder that --ocr-data names',
  );
}

/** Tesseract's codes of the languages as the user spells them. */
export function languageCodesOf(spellings: readonly string[] | undefined, folder: string | undefined): string[] {
  if (folder && !existsSync(folder))
    throw new DocstitchError('ocr-unavailable', `the OCR folder ${folder} does not exist`);
  // Tesseract's own spelling is eng+deu.
  const wanted = (spellings?.length ? spellings : DEFAULT_LANGUAGES).flatMap((one) => one.split(/[+，、]/));
  return [...new Set(wanted.map((one) => codeOf(one.trim(), folder)))];
}

function findLanguage(code: string, folder: string | undefined): Language {
  const path = pathOf(code, folder);
  if (path) return { code, path };
  throw new DocstitchError(
    'ocr-unavailable',
    `the OCR language "${code}" is not installed: run "npm install @tesseract.js-data/${code}", ` +
      `or put ${code}.traineddata in ${folder ?? 'a folder and name it with --ocr-data'}`,
  );
}

export const findLanguages = (spellings: readonly string[] | undefined, folder: string | undefined): Language[] =>
  languageCodesOf(spellings, folder).map((code) => findLanguage(code, folder));
