// On the path of every PDF, so it only decides; recognition is loaded when a page first needs it.
import { areaOf } from '../../model/geometry.js';
import type { DrawnPage } from '../../model/page.js';
import { type Warning, warnInto } from '../../model/warnings.js';
import { isVisible } from '../../model/words.js';
import type { PagedFile, ReadContext } from '../reader.js';
import { findGarbledWords } from './garbled.js';

/** Share of the page that a scan covers, and of its height in which headers, footers and page numbers are stamped. */
const SCAN_SHARE = 0.6;
const MARGIN_SHARE = 0.12;
/** So many drawn shapes with no text among them may be letters. */
const FEWEST_OUTLINES = 60;
/** A text layer with more characters than this in the body is the page's text. */
const MOST_STAMPED_CHARACTERS = 12;

function hasBodyText({ height, content: { words } }: DrawnPage): boolean {
  let characters = 0;
  for (let i = 0; i < words.count && characters <= MOST_STAMPED_CHARACTERS; i++) {
    const inBody = words.y1[i] > MARGIN_SHARE * height && words.y0[i] < (1 - MARGIN_SHARE) * height;
    if (inBody && words.turn[i] === 0 && isVisible(words, i)) characters += words.text[i].length;
  }
  return characters > MOST_STAMPED_CHARACTERS;
}

/** Why the page's own text will not do, if it won't. */
function lackOf(page: DrawnPage): string | undefined {
  const { words, images, shapes } = page.content;
  if (words.count === 0) return images.length + shapes.length > 0 ? 'has no text layer' : undefined;
  if (hasBodyText(page)) return undefined;
  const scanned = images.reduce((sum, image) => sum + areaOf(image), 0) >= SCAN_SHARE * page.width * page.height;
  const outlined = shapes.filter(({ kind }) => kind === 'path').length >= FEWEST_OUTLINES;
  return scanned || outlined ? 'has text only in its margins or stamps' : undefined;
}

/** The same file, with the pages that need it recognised. */
export function withOcr(file: PagedFile, context: ReadContext): PagedFile {
  const { ocr = 'auto' } = context.options;
  return {
    ...file,
    async readPage(number, warn) {
      const own: Warning[] = [];
      const page = await file.readPage(number, warnInto(own));
      const lack = lackOf(page);
      const garbled = findGarbledWords(page.content);
      let read: DrawnPage | undefined;
      if (ocr === 'on' || (ocr === 'auto' && (lack || garbled.length > 0))) {
        context.beforeHeavyWork?.();
        const { recognizePage, recognizeWords } = await import('./recognize.js');
        read =
          ocr === 'on' || lack
            ? await recognizePage(file, page, ocr === 'on' ? undefined : garbled, context, warn)
            : await recognizeWords(file, page, garbled, context, warn);
      }
      for (const { code, message, page: where } of own)
        if (!(read && code === 'garbled-text')) warn(code, message, where);
      if (lack && ocr === 'off') warn('no-text', `page ${number} ${lack}, and OCR is off`, number);
      else if (ocr === 'off' && 2 * garbled.length > page.content.words.count)
        warn('no-text', `page ${number} has a text layer that is garbage, and OCR is off`, number);
      else if (!read && page.content.words.count === 0) warn('no-text', `no text was found on page ${number}`, number);
      return read ?? page;
    },
  };
}
