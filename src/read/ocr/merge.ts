// Sets recognised words among a page's own.
import type { PageContent } from '../../model/page.js';
import { packWords, type Word, type Words, wordBox } from '../../model/words.js';

export const wordAt = (words: Words, i: number): Word => ({
  ...wordBox(words, i),
  text: words.text[i],
  size: words.size[i],
  font: words.font[i],
  flags: words.flags[i],
  turn: words.turn[i] as Word['turn'],
  tag: words.tag[i],
  confidence: words.confidence?.[i],
  glyphs: words.glyphs?.[i],
});

export const listWords = (words: Words): Word[] => words.text.map((_, i) => wordAt(words, i));

/** `content` with `added` after its words. Their fonts are indexes into `fonts`. */
export function withWords(content: PageContent, kept: Word[], added: Word[], fonts: PageContent['fonts']): PageContent {
  const renumbered = added.map((word) => ({ ...word, font: content.fonts.length + (word.font ?? 0) }));
  return { ...content, words: packWords([...kept, ...renumbered]), fonts: [...content.fonts, ...fonts] };
}
