// Decides what to recognise on each page. This is on the path of every PDF, so recognition is loaded when first needed.
import { DocstitchError, type ErrorCode } from '../../model/errors.js';
import { areaOf } from '../../model/geometry.js';
import type { DrawnPage } from '../../model/page.js';
import { type Warn, type Warning, warnInto } from '../../model/warnings.js';
import { isVisible, wordAt } from '../../model/words.js';
import type { PagedFile, ReadContext } from '../reader.js';
import { findRegions } from './regions/find.js';
import { findGarbledWords } from './regions/garbled.js';
import type { GlyphMap } from './regions/glyphs.js';

/** Share of the page that a scan covers, and of its height in which headers, footers and page numbers are stamped. */
const SCAN_SHARE = 0.6;
const MARGIN_SHARE = 0.12;
/** So many drawn shapes with no text among them may be letters. */
const FEWEST_OUTLINES = 60;
/** A text layer with more characters than this in the body is the page's text. */
const MOST_STAMPED_CHARACTERS = 12;
const DRAWING_FAULTS: ErrorCode[] = [
  'damaged-file',
  'limit-exceeded',
  'unsupported-encryption',
  'password-required',
  'wrong-password',
];

function hasBodyText({ height, content: { words } }: DrawnPage): boolean {
  let characters = 0;
  for (let i = 0; i < words.count && characters <= MOST_STAMPED_CHARACTERS; i++) {
    const inBody = words.y1[i] > MARGIN_SHARE * height && words.y0[i] < (1 - MARGIN_SHARE) * height;
    if (inBody && words.turn[i] === 0 && isVisible(words, i)) characters += words.text[i].length;
  }
  return characters > MOST_STAMPED_CHARACTERS;
}

/** Why the page must be recognised as a whole, if it must. */
function lackOf(page: DrawnPage): 'no-text-layer' | 'text-only-in-margins' | undefined {
  const { words, images, shapes } = page.content;
  if (words.count === 0) return images.length + shapes.length > 0 ? 'no-text-layer' : undefined;
  if (hasBodyText(page)) return undefined;
  const isScanned = images.reduce((sum, image) => sum + areaOf(image), 0) >= SCAN_SHARE * page.width * page.height;
  const isOutlined = shapes.filter(({ kind }) => kind === 'path').length >= FEWEST_OUTLINES;
  return isScanned || isOutlined ? 'text-only-in-margins' : undefined;
}

/** With OCR off, says what it would have read, as far as that can be told without drawing the page. */
function warnOfUnread(page: DrawnPage, warn: Warn): void {
  const { number, content } = page;
  const lack = lackOf(page);
  if (lack) warn(lack, { page: number });
  else if (content.words.count === 0) warn('page-without-text', { page: number });
  else if (2 * findGarbledWords(content).length > content.words.count) warn('text-layer-garbled', { page: number });
}

/** The same file, with the pages and parts of pages that need it recognised. */
export function withOcr(file: PagedFile, context: ReadContext): PagedFile {
  const { ocr: asked = 'auto' } = context.options;
  const ocr = asked === 'on' && file.lacksFonts ? 'auto' : asked;
  const glyphMap: GlyphMap = new Map();
  const textless = new Set<string>();

  async function readWhole(page: DrawnPage, warn: Warn): Promise<DrawnPage> {
    context.beforeHeavyWork?.();
    const { words } = page.content;
    const garbled = new Set(findGarbledWords(page.content));
    const stamps = ocr === 'on' ? [] : words.text.flatMap((_, i) => (garbled.has(i) ? [] : wordAt(words, i)));
    return (await (await import('./whole-page.js')).recognizePage(file, page, stamps, context, warn)) ?? page;
  }

  /** A page that cannot be drawn keeps its own text. */
  const tryParts = (page: DrawnPage, warn: Warn): Promise<DrawnPage> =>
    readParts(page, warn).catch((error) => {
      if (!(error instanceof DocstitchError && DRAWING_FAULTS.includes(error.code))) throw error;
      warn('page-not-drawn', { page: page.number, cause: error.reason });
      return page;
    });

  async function readParts(page: DrawnPage, warn: Warn): Promise<DrawnPage> {
    const work = { garbled: findGarbledWords(page.content), ...findRegions(page) };
    if (work.pictures.length > 0) {
      const { choosePictures } = await import('./regions/pictures.js');
      work.pictures = await choosePictures(file, page, work, textless, warn);
    }
    if (work.garbled.length + work.lettering.length + work.pictures.length === 0) return page;
    context.beforeHeavyWork?.();
    // Only the built-in engine knows a font again on another page.
    const map = page.engine === 'native' ? glyphMap : new Map();
    return (await import('./regions/read.js')).readRegions(file, page, work, map, context, warn);
  }

  return {
    ...file,
    async readPage(number, warn) {
      const held: Warning[] = [];
      const own = await file.readPage(number, warnInto(held));
      const page = ocr === 'off' ? own : await (ocr === 'on' || lackOf(own) ? readWhole : tryParts)(own, warn);
      const { content } = page;
      if (content.unnamedGlyphs) content.unnamedGlyphs = undefined;
      const isMended =
        page !== own && !content.words.text.some((text, i) => isVisible(content.words, i) && text.includes('\ufffd'));
      for (const warning of held) if (!(isMended && warning.code === 'garbled-text')) warn(warning);
      if (ocr === 'off') warnOfUnread(page, warn);
      else if (content.words.count === 0) warn('page-without-text', { page: number });
      return page;
    },
  };
}
