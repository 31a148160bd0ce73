import { DocstitchError } from '../../../model/errors.js';
import type { OcrEngine, OcrOptions } from '../options.js';

const ENGINES = new Map<string, (options: OcrOptions) => Promise<OcrEngine>>([
  ['tesseract', async (options) => (await import('./tesseract.js')).createTesseract(options)],
  ['pp-ocr', async (options) => (await import('./pp-ocr.js')).createPpOcr(options.ocrData)],
]);

export async function engineFor(options: OcrOptions): Promise<OcrEngine> {
  const { ocrEngine = 'tesseract' } = options;
  if (typeof ocrEngine !== 'string') return ocrEngine;
  const create = ENGINES.get(ocrEngine);
  if (!create)
    throw new DocstitchError('usage', `"${ocrEngine}" is not an OCR engine: use ${[...ENGINES.keys()].join(' or ')}`);
  return create(options);
}
