// How labels are cleaned and compared.
import traditionalPairs from 'opencc-js/dict/TSCharacters';
import { remembering } from '../model/memo.js';
import { comparable } from '../model/text.js';

export const HAN = /\p{sc=Han}/u;

/** In characters. Longer texts are never examined as labels. */
export const LONGEST_LABEL = 160;

let simplified: Map<string, string> | undefined;

/** The form in which labels and titles are compared: no spacing, symbols, case, width or traditional characters. */
export const fold = remembering((text) => {
  const plain = comparable(text);
  if (!HAN.test(plain)) return plain;
  simplified ??= new Map(traditionalPairs.split('|').map((pair) => pair.split(' ', 2) as [string, string]));
  let folded = '';
  for (const character of plain) folded += simplified.get(character) ?? character;
  return folded;
});

const NUMBERING =
  /^(?:[*＊•·●◆■▪★※\-–—]+|[(（]\s*(?:\d{1,2}|[一二三四五六七八九十]{1,3}|[a-z])\s*[)）][.、]?|\d{1,2}(?:\.\d{1,2})*\s*[.．、)）](?!\s*\d)|\d{1,2}(?:\.\d{1,2})+(?=\s+[A-Z\p{sc=Han}])|[一二三四五六七八九十]{1,3}\s*[、.．]|[①-⑳]|[a-zA-H]\))\s*/u;

export const isNumbered = (text: string): boolean => NUMBERING.test(text);

/** A label as typed, less its numbering, bullet, colon and the star of a required field. */
export function bareLabel(text: string): string {
  let end = text.length;
  while (end > 0 && /[\s:：*＊_–—-]/.test(text[end - 1])) end--;
  return text
    .slice(0, end)
    .replace(NUMBERING, '')
    .replace(/^[【[](.+)[】\]]$/, '$1');
}

/** The text less what stands in brackets, such as a unit or a hint, unless that is all of it. */
export const withoutAsides = (text: string): string =>
  text.replace(/[(（][^()（）]*[)）]|(?<=\p{L} ?)\[[^[\]]*\p{L}{2}[^[\]]*\]/gu, ' ').trim() || text;

/** The Chinese and the English half of a bilingual text, in the order written; empty for any other text. */
export function languagesOf(text: string): string[] {
  const chineseFirst = /^([^a-z]*\p{sc=Han}[)）]?)[\s/／|(（:：]*([a-z][^\d\p{sc=Han}]{2,})$/iu;
  const englishFirst = /^([a-z][^\d\p{sc=Han}]{2,}?)[\s/／|(（:：]*(\p{sc=Han}[^a-z]+)$/iu;
  return (chineseFirst.exec(text) ?? englishFirst.exec(text))?.slice(1) ?? [];
}

export const withoutSpaces = (text: string): string => text.replace(/\s+/g, '');

/** The text as the source of a regular expression that matches just it. */
export const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** The sign that says what kind of value a label has: `#` a number, `$` money, `%` a share. Empty if it has none. */
export const valueSignOf = (label: string): string =>
  (/[#＃№%％\p{Sc}]/u.exec(label)?.[0] ?? '')
    .replace(/[＃№]/, '#')
    .replace('％', '%')
    .replace(/\p{Sc}/u, '$$');

/** Whether a line opens with a few words and a colon, as 名称： and "Tax number: " do. A time or an address does not. */
export const opensWithLabel = (text: string): boolean =>
  (text.includes(':') || text.includes('：')) && /^\p{L}[\p{L}\s/／、()（）._-]{0,28}(?:：|:(?![/\d]))/u.test(text);
