// Finds the words of a text layer that do not say what the page shows.
import type { PageContent } from '../../../model/page.js';
import { isVisible } from '../../../model/words.js';

/** Replacement, private-use and control characters. */
const UNNAMED = /[\ufffd\p{Co}\p{Cc}]/u;
/** Those, and runs of symbols or accented letters: how glyph numbers and Chinese bytes look when shown as Latin. */
const MEANINGLESS = /[\ufffd\p{Co}\p{Cc}]|[!"#$%&'@^\u00a1-\u00ff]{3,}/gu;
/** The UTF-16 units of all those characters. A garbled page has a word with three of them, and few other pages do. */
const SUSPECTS = String.raw`\0-\x1f!-'@^\x7f-\xff\udb80-\udfff\ue000-\uf8ff\ufffd`;
const SUSPECT_WORD = new RegExp(`[${SUSPECTS}][^ ${SUSPECTS}]*[${SUSPECTS}][^ ${SUSPECTS}]*[${SUSPECTS}]`);
/** A font is garbled on a page where this share of its characters is meaningless. */
const GARBLED_SHARE = 0.3;
/** Fewer meaningless characters in a row are bullets or mathematical signs, which OCR does not know either. */
const SHORTEST_GARBLED_RUN = 3;
/** Points. */
const LARGEST_TYPE = 500;

const meaninglessLength = (text: string): number => text.length - text.replace(MEANINGLESS, '').length;

/** Indexes of the visible words that are set in a garbled font. None if the page has only stray unnamed signs. */
export function findGarbledWords({ words, fonts }: PageContent): number[] {
  if (!SUSPECT_WORD.test(words.text.join(' '))) return [];
  const totals = fonts.map(() => ({ characters: 0, meaningless: 0 }));
  const visible = [...words.text.keys()].filter((i) => isVisible(words, i) && words.size[i] < LARGEST_TYPE);
  for (const i of visible) {
    totals[words.font[i]].characters += words.text[i].length;
    totals[words.font[i]].meaningless += meaninglessLength(words.text[i]);
  }
  const isGarbled = totals.map(({ characters, meaningless }) => meaningless > GARBLED_SHARE * characters);
  const garbled = visible.filter(
    (i) => isGarbled[words.font[i]] && (UNNAMED.test(words.text[i]) || !isPlainWord(words.text[i])),
  );
  return garbled.some((i) => meaninglessLength(words.text[i]) >= SHORTEST_GARBLED_RUN) ? garbled : [];
}

/** Two fonts of one name may share a page, one garbled and one not; so a word that reads well is kept. */
const isPlainWord = (text: string): boolean => meaninglessLength(text) === 0 && /[\p{L}\p{N}]/u.test(text);
