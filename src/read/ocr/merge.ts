// Sets recognised words among a page's own.
import type { PageContent } from '../../model/page.js';
import { packWords, type Word, type Words, wordAt } from '../../model/words.js';

export const listWords = (words: Words): Word[] => words.text.map((_, i) => wordAt(words, i));

/** `content` with `added` after its words. Their fonts are indexes into `fonts`. */
export function withWords(content: PageContent, kept: Word[], added: Word[], fonts: PageContent['fonts']): PageContent {
  const renumbered = added.map((word) => ({ ...word, font: content.fonts.length + (word.font ?? 0) }));
  return { ...content, words: packWords([...kept, ...renumbered]), fonts: [...content.fonts, ...fonts] };
}
