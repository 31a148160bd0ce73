// On the path of every PDF, so it only decides; recognition is loaded when a page first needs it.
import { areaOf } from '../../model/geometry.js';
import type { DrawnPage } from '../../model/page.js';
import { type Warning, warnInto } from '../../model/warnings.js';
import { isVisible } from '../../model/words.js';
import type { PagedFile, ReadContext } from '../reader.js';

/** Share of the page that a scan covers, and of its height in which headers, footers and page numbers are stamped. */
const SCAN_SHARE = 0.6;
const MARGIN_SHARE = 0.12;
/** So many drawn shapes with no text among them may be letters. */
const FEWEST_OUTLINES = 60;
/** A text layer with more characters than this in the body is the page's text, unless it is garbage. */
const MOST_STAMPED_CHARACTERS = 12;
const GARBAGE_SHARE = 0.3;
/**
 * Replacement, private-use and control characters; and runs that no language has, of symbols or of accented letters,
 * which is how glyph numbers and Chinese bytes look when a font passes them off as Latin.
 */
const MEANINGLESS = /[\ufffd\p{Co}\p{Cc}]|[!"#$%&'@^\u00a1-\u00ff]{3,}/gu;

const meaningfulLength = (text: string): number => text.replace(MEANINGLESS, '').length;
const charactersOf = ({ content }: DrawnPage): number => meaningfulLength(content.words.text.join(''));

function isGarbage({ content: { words } }: DrawnPage): boolean {
  // Most pages are settled by a glance at a few words, spread over the page.
  const step = Math.ceil(words.count / 64);
  let sample = '';
  for (let i = 0; i < words.count; i += step) sample += words.text[i];
  return meaningfulLength(sample) < (1 - GARBAGE_SHARE) * sample.length;
}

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
  if (isGarbage(page)) return 'has a text layer that is garbage';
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
      let read: DrawnPage | undefined;
      if (ocr === 'on' || (ocr === 'auto' && lack)) {
        const { recognizePage } = await import('./recognize.js');
        read = await recognizePage(file, page, context, warn);
        if (read && charactersOf(read) <= (ocr === 'on' ? 0 : 1.2 * charactersOf(page))) read = undefined;
      }
      for (const { code, message, page: where } of own)
        if (!(read && code === 'garbled-text')) warn(code, message, where);
      if (lack && ocr === 'off') warn('no-text', `page ${number} ${lack}, and OCR is off`, number);
      else if (!read && page.content.words.count === 0) warn('no-text', `no text was found on page ${number}`, number);
      return read ?? page;
    },
  };
}
