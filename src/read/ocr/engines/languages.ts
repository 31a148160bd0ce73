// Where Tesseract's language files are. Nothing is ever downloaded.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { DocstitchError } from '../../../model/errors.js';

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

function findLanguage(code: string, folder: string | undefined): Language {
  if (!/^\w+$/.test(code)) {
    throw new DocstitchError('usage', `"${code}" is not a Tesseract language code, such as eng or chi_sim`);
  }
  const path = [...(folder ? [folder] : []), ...packageFolders(code)]
    .flatMap((place) => [join(place, `${code}.traineddata`), join(place, `${code}.traineddata.gz`)])
    .find(existsSync);
  if (path) return { code, path };
  throw new DocstitchError(
    'ocr-unavailable',
    `the OCR language "${code}" is not installed: run "npm install @tesseract.js-data/${code}", ` +
      `or put ${code}.traineddata in ${folder ?? 'a folder and name it with --ocr-data'}`,
  );
}

export function findLanguages(codes: readonly string[] | undefined, folder: string | undefined): Language[] {
  if (folder && !existsSync(folder))
    throw new DocstitchError('ocr-unavailable', `the OCR folder ${folder} does not exist`);
  // Tesseract's own spelling is eng+deu.
  const wanted = (codes?.length ? codes : DEFAULT_LANGUAGES).flatMap((code) => code.split('+'));
  return [...new Set(wanted.map((code) => code.trim()))].map((code) => findLanguage(code, folder));
}
