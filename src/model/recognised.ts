import type { Page } from './page.js';

/** The numbers of the pages that OCR read. */
export interface RecognisedPages {
  whole: number[];
  inPart: number[];
}

const isRecognisedInPart = ({ engine = '' }: Page): boolean => /^(native|pdfium|ofd)\+/.test(engine);

/** Empty if OCR read none. */
export function recognisedIn(pages: readonly Page[]): { recognised?: RecognisedPages } {
  const read = pages.filter(({ content }) => content?.words.confidence);
  const numbers = (inPart: boolean): number[] =>
    read.filter((page) => isRecognisedInPart(page) === inPart).map(({ number }) => number);
  return read.length > 0 ? { recognised: { whole: numbers(false), inPart: numbers(true) } } : {};
}
