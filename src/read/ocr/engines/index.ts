import { DocstitchError } from '../../../model/errors.js';
import { holdsModel } from '../models.js';
import type { OcrEngine, OcrOptions } from '../options.js';
import { findLanguages, languageCodesOf } from './languages.js';

/** The languages of the combined engine. */
const BUILT_IN = new Set(['eng', 'chi_sim']);

async function createDefault(options: OcrOptions): Promise<OcrEngine> {
  const { languages, ocrData } = options;
  const hasOwnModel = holdsModel(ocrData, 'recognition');
  // A folder without PP-OCR's models is one of Tesseract's languages.
  if (!languageCodesOf(languages, ocrData).every((code) => BUILT_IN.has(code)) || (ocrData && !hasOwnModel))
    return (await import('./tesseract.js')).createTesseract(options);
  const [english] = findLanguages(['eng'], ocrData);
  return (await import('./combined.js')).createCombined(english, ocrData);
}

const ENGINES = new Map<string, (options: OcrOptions) => Promise<OcrEngine>>([
  ['auto', createDefault],
  ['tesseract', async (options) => (await import('./tesseract.js')).createTesseract(options)],
  ['pp-ocr', async (options) => (await import('./pp-ocr.js')).createPpOcr(options.ocrData)],
]);

export async function engineFor(options: OcrOptions): Promise<OcrEngine> {
  const { ocrEngine = 'auto' } = options;
  if (typeof ocrEngine !== 'string') return ocrEngine;
  const create = ENGINES.get(ocrEngine);
  if (!create)
    throw new DocstitchError(
      'usage',
      `"${ocrEngine}" is not an OCR engine: use one of ${[...ENGINES.keys()].join(', ')}`,
    );
  return create(options);
}
