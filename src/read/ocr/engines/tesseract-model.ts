// One language of Tesseract, reading single lines on the calling thread. tesseract.js's own wrapper is not used: it
// starts a worker that keeps the process alive, caches files in the working folder, and downloads what it lacks.
import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import type { Core, TessBaseApi } from 'tesseract.js-core/*';
import { relaxedSimd } from 'wasm-feature-detect';
import { DocstitchError } from '../../../model/errors.js';
import type { OcrLine, OcrText } from '../options.js';
import { type Fit, fitLine } from './fit.js';
import type { Language } from './languages.js';

/** Gives a text for each character. */
export type LineReader = (line: OcrLine, fit: Fit) => OcrText[];

/** Values of Tesseract's own enumerations. */
const OEM_LSTM_ONLY = 1;
const PSM_RAW_LINE = 13;
const RIL_WORD = 3;
const RIL_SYMBOL = 4;

let loadedCore: Promise<Core> | undefined;
const readers = new Map<string, Promise<LineReader>>();

async function loadCore(): Promise<Core> {
  const { default: createCore } = (await relaxedSimd())
    ? await import('tesseract.js-core/tesseract-core-relaxedsimd-lstm.js')
    : await import('tesseract.js-core/tesseract-core-simd-lstm.js');
  return createCore({ print() {}, printErr() {} });
}

/** Tesseract reports 100 + 5 × the logarithm of a character's probability, less up to 1 for a word that it doesn't know. */
const probabilityOf = (confidence: number): number => Math.min(1, Math.exp((confidence - 99) / 11));

function readLine(core: Core, api: TessBaseApi, line: OcrLine, fit: Fit): OcrText[] {
  const { image, columnOf } = fitLine(line, fit);
  core.FS.writeFile('/input', Buffer.concat([Buffer.from(`P5 ${image.width} ${image.height} 255\n`), image.data]));
  if (api.SetImageFile(1, 0) !== 0 || api.Recognize(null) !== 0) return [];
  const cursor = api.GetIterator();
  if (!core.getPointer(cursor)) return [];
  const texts: OcrText[] = [];
  cursor.Begin();
  do {
    if (cursor.Empty(RIL_SYMBOL)) continue;
    const { x0, x1 } = cursor.getBoundingBox(RIL_SYMBOL);
    texts.push({
      text: cursor.GetUTF8Text(RIL_SYMBOL),
      x0: columnOf(x0),
      // The last character of a word may be given the whole rest of the line.
      x1: columnOf(Math.min(x1, x0 + fit.height)),
      confidence: probabilityOf(cursor.Confidence(RIL_SYMBOL)),
      joined: !cursor.IsAtBeginningOf(RIL_WORD),
    });
  } while (cursor.Next(RIL_SYMBOL));
  core.destroy(cursor);
  return texts.filter(({ text }) => text.trim());
}

async function loadReader({ path }: Language): Promise<LineReader> {
  loadedCore ??= loadCore();
  // Tesseract shares dictionaries by file name, so each model gets a name of its own.
  const name = `model${readers.size}`;
  const core = await loadedCore;
  const api = new core.TessBaseAPI();
  try {
    const bytes = await readFile(path);
    core.FS.writeFile(`/${name}.traineddata`, path.endsWith('.gz') ? gunzipSync(bytes) : bytes);
    if (api.Init('/', name, OEM_LSTM_ONLY) !== 0) throw new Error('Tesseract refused it');
    core.FS.unlink(`/${name}.traineddata`);
  } catch (cause) {
    throw new DocstitchError('ocr-unavailable', `${path} is not a language file for Tesseract 4 or later`, { cause });
  }
  api.SetPageSegMode(PSM_RAW_LINE);
  api.SetVariable('tessedit_do_invert', '0');
  api.SetVariable('user_defined_dpi', '300');
  return (line, fit) => readLine(core, api, line, fit);
}

/** Each model is loaded once a thread, when first needed. */
export function readerFor(language: Language): Promise<LineReader> {
  const reader = readers.get(language.path) ?? loadReader(language);
  readers.set(language.path, reader);
  return reader;
}
