// Reads a whole page from its picture.
import { type Turn, turned } from '../../model/geometry.js';
import type { DrawnPage } from '../../model/page.js';
import type { Warn } from '../../model/warnings.js';
import { packWords, type Word } from '../../model/words.js';
import type { PagedFile, ReadContext } from '../reader.js';
import { drawPage, erase, fillsItsBox, listWords } from './canvas.js';
import { warnOfDoubt } from './doubt.js';
import { MOST_LINES, recognize } from './recognize.js';

/** A page with a lower mean confidence is misread throughout. */
const LEAST_PAGE_CONFIDENCE = 0.8;

const addTurns = (a: number | undefined, b: Turn): Turn => (((a ?? 0) + b) & 3) as Turn;

/** The page as OCR reads it, or undefined if it has no text. Its `stamps`, words of its own, are kept as they are. */
export async function recognizePage(
  file: PagedFile,
  page: DrawnPage,
  stamps: readonly Word[],
  context: ReadContext,
  warn: Warn,
): Promise<DrawnPage | undefined> {
  const { number } = page;
  const kept = stamps.filter(fillsItsBox);
  const { image, scale } = erase(await drawPage(file, page), kept);
  const read = await recognize(image, 1 / scale, false, context);
  if (!read) return undefined;
  const { content, turn, confidence } = read;
  const words = listWords(content.words);
  if (read.lines > MOST_LINES) warn('too-many-lines-for-ocr', { page: number, lines: read.lines, limit: MOST_LINES });
  if (words.length + read.illegible.length > 0 && confidence < LEAST_PAGE_CONFIDENCE)
    warn('ocr-unsure-of-page', { page: number, percent: Math.round(100 * confidence) });
  warnOfDoubt(number, words, read.illegible, warn);
  if (words.length === 0) return undefined;

  const moved = kept.map(({ text, size, flags, font = 0, ...word }) => ({
    ...turned(word, turn, page.width, page.height),
    text,
    size,
    flags,
    font: content.fonts.length + font,
    turn: addTurns(word.turn, turn),
  }));
  const [width, height] = turn % 2 ? [page.height, page.width] : [page.width, page.height];
  return {
    ...page,
    width,
    height,
    turn: addTurns(page.turn, turn) || undefined,
    engine: read.engine,
    content: { ...content, words: packWords([...words, ...moved]), fonts: [...content.fonts, ...page.content.fonts] },
  };
}
