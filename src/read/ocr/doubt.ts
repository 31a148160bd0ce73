// Says when a page's recognised text should be checked.
import { type Box, union } from '../../model/geometry.js';
import type { Warn } from '../../model/warnings.js';
import type { Word } from '../../model/words.js';

/** Of words with a lower confidence, about two in five are wrong. */
export const DOUBTFUL_WORD = 0.75;
/** Share of doubtful words from which a page is doubtful. */
const DOUBTFUL_SHARE = 0.08;
/** A Chinese word here is a whole phrase, and one doubtful character in it counts for no more than this many. */
const LONGEST_WORD = 5;

/** The share of the text that is in doubtful words, and those words. */
function measureDoubt(words: readonly Word[]): { isDoubtful: boolean; share: number; doubtful: Word[] } {
  const doubtful = words.filter(({ text, confidence = 1 }) => confidence < DOUBTFUL_WORD && /[\p{L}\p{N}]/u.test(text));
  const count = words.reduce((sum, { text }) => sum + Math.max(1, text.length / LONGEST_WORD), 0);
  const share = doubtful.length / (count || 1);
  return { isDoubtful: share >= DOUBTFUL_SHARE, share, doubtful };
}

/** `words` are those that were recognised on the page, and `illegible` the lines that were left out. */
export function warnOfDoubt(page: number, words: readonly Word[], illegible: readonly Box[], warn: Warn): void {
  const { isDoubtful, share, doubtful } = measureDoubt(words);
  if (isDoubtful) warn('ocr-unsure-of-words', { page, percent: Math.round(100 * share), box: union(doubtful) });
  if (illegible.length > 0) warn('illegible-lines', { page, lines: illegible.length, box: union(illegible) });
}
