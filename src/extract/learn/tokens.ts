// Cuts a segment into the tokens at whose edges a value may begin or end.
import { HAN } from '../../text/labels.js';
import { isUnit } from '../../text/units.js';
import type { Datum } from './meaning.js';
import type { Segment } from './view.js';

/** What parts a token from the one before it. */
export type Boundary =
  'edge' | 'gap' | 'line break' | 'punctuation' | 'space' | 'word' | 'inside a word' | 'inside a date';

export interface Token {
  text: string;
  start: number;
  end: number;
  boundary: Boundary;
}

/** An e-mail address, a time, a number, a word of an alphabet, or any other character. */
const TOKEN =
  /[a-zA-Z\d][\w.+-]{0,63}@[\w-]+(?:\.[a-zA-Z\d-]+)+|\d\d?:\d\d(?!\d)|\d+(?:[.,．]\d+)*|[０-９]+|[^\P{L}\p{sc=Han}][\p{Ll}\p{M}]+|[^\P{L}\p{sc=Han}\p{Ll}]+(?!\p{Ll}{2})|\S/gu;
/** A bullet that opens a text, and a footnote's mark that ends one. Neither is part of a value. */
const BULLET = /^[•◦▪▫●○◆◇►▶▸‣⁃∙➢➣➤❖\uE000-\uF8FF]\s*(?=\S)/;
const NOTE_MARK = /(?<=\p{L}{2}[?？!！)）”]?) ?(?:[*＊∗†‡]{1,2}|[①-⑳])$/u;

export const withoutNoteMark = (text: string): string => text.replace(NOTE_MARK, '');

const SEPARATOR = /[,;:()[\]，。；：、（）【】《》“”"|]/;

let segmenter: Intl.Segmenter | undefined;

/** Where the words of a Chinese text begin. */
function wordStarts(text: string): Set<number> {
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
  return new Set(HAN.test(text) ? Array.from(segmenter.segment(text), ({ index }) => index) : []);
}

export function tokensOf({ text, lines }: Segment, dates: readonly Datum[]): Token[] {
  const starts = wordStarts(text);
  const days = dates.filter((date) => !dates.some((other) => other.start === date.start && other.end < date.end));
  let previous: Token | undefined;
  const boundaryAt = (start: number, own: string): Boundary => {
    if (!previous) return 'edge';
    if (days.some((date) => date.start < start && start < date.end)) return 'inside a date';
    const space = text.slice(previous.end, start);
    if (space.length > 1 || space === '\t') return 'gap';
    if (SEPARATOR.test(previous.text) || SEPARATOR.test(own)) return 'punctuation';
    const isChinese = [previous.text, own].map((each) => HAN.test(each));
    if (space) return lines.some((line) => line.start === start) ? 'line break' : 'space';
    if (isChinese[0] && isChinese[1]) return starts.has(start) ? 'word' : 'inside a word';
    const isAtDate = dates.some((date) => date.start === start || date.end === start);
    const isAtSign = /^[.\p{Sc}%]$/u.test(own) || /^\p{Sc}$/u.test(previous.text);
    const isAtUnit = /^\d/.test(previous.text) && previous.boundary !== 'inside a word' && isUnit(own);
    return isChinese[0] || isChinese[1] || isAtDate || isAtSign || isAtUnit ? 'word' : 'inside a word';
  };
  const bare = withoutNoteMark(text).replace(BULLET, (bullet) => ' '.repeat(bullet.length));
  return Array.from(bare.matchAll(TOKEN), ({ index: start, 0: own }) => {
    previous = { text: own, start, end: start + own.length, boundary: boundaryAt(start, own) };
    return previous;
  });
}
