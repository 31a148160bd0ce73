// How the text of one line goes on in the next: with a space or without, and with its hyphen or without.
import type { Line, Typesetting } from '../model/page.js';
import { endsUnspaced, startsUnspaced } from '../model/text.js';
import { CONJUNCTION, isParticipleCompound, looksCompound, PREFIX, SUFFIX } from '../text/hyphens.js';

/** What stands between two lines: a space, nothing, or nothing and the first one's hyphen gone. */
export type Seam = 'space' | 'none' | 'unhyphenate';

const SOFT_HYPHEN = '\u00ad';
/** Some journals break words with the non-breaking hyphen. */
const HYPHENS = '-‐‑';
const BROKEN_WORD = /((?:\p{L}+[-‐‑])*\p{L}+)[-‐‑]$/u;
const FIRST_WORD = /^\p{L}+/u;
const LONGEST_WORD = 40;
/** A document hyphenates if this share of its broken words also stand whole in it. */
const CONFIRMED_SHARE = 0.2;

/** Tells a line-break hyphen from a real one, by the words that the document uses elsewhere. */
export class Hyphenation {
  /** The lines are only read if a hyphen needs deciding. */
  constructor(
    private readonly lines: () => Iterable<Line>,
    private readonly spelling: Typesetting['spelling'],
  ) {}

  private learn(): Set<string> {
    const texts: string[] = [];
    const broken: [string, string][] = [];
    let head: string | undefined;
    for (const { text } of this.lines()) {
      const tail = head && FIRST_WORD.exec(text)?.[0];
      if (head && tail) broken.push([head, tail]);
      const rest = tail ? text.slice(tail.length) : text;
      head = brokenWord(text);
      texts.push(head ? rest.slice(0, -head.length - 1) : rest);
    }
    const known = new Set(
      texts
        .join(' ')
        .replace(/[‐‑]/g, '-')
        .toLowerCase()
        .match(/[a-zà-öø-ɏͰ-ӿ]+(?:-[a-zà-öø-ɏͰ-ӿ]+)*/g),
    );
    const confirmed = broken.filter(([first, second]) => known.has((first + second).toLowerCase())).length;
    this.spelling.breaksWords = confirmed > CONFIRMED_SHARE * broken.length;
    return known;
  }

  keepsHyphen(head: string, tail: string): boolean {
    this.spelling.words ??= this.learn();
    const { words: known, breaksWords } = this.spelling;
    if (known.has(`${head}-${tail}`)) return true;
    if (known.has(head + tail)) return false;
    if (looksCompound(head, tail)) return true;
    if (SUFFIX.test(tail) || PREFIX.test(head)) return false;
    const wholeParts = Number(known.has(head)) + Number(known.has(tail));
    if (breaksWords) return wholeParts === 2 && Math.min(head.length, tail.length) > 2;
    return wholeParts > 0 || isParticipleCompound(head, tail);
  }
}

function brokenWord(text: string): string | undefined {
  if (!HYPHENS.includes(text[text.length - 1])) return undefined;
  return BROKEN_WORD.exec(text.slice(Math.max(text.length - LONGEST_WORD, text.lastIndexOf(' ') + 1)))?.[1];
}

function seamAtHyphen(before: string, after: string, hyphenation?: Hyphenation): Seam {
  const head = brokenWord(before);
  const tail = FIRST_WORD.exec(after)?.[0];
  if (!head || !tail || endsUnspaced(head) || startsUnspaced(tail)) return before.endsWith(' -') ? 'space' : 'none';
  if (CONJUNCTION.test(after)) return 'space';
  const isCapitals = (word: string): boolean => word.length > 1 && word === word.toUpperCase();
  const sameCase = isCapitals(head) ? isCapitals(tail) : tail[0] === tail[0].toLowerCase();
  if (!sameCase || /[/@]\S*$/.test(before.slice(-LONGEST_WORD))) return 'none';
  const parts = [head.toLowerCase(), tail.toLowerCase()] as const;
  return (hyphenation ? hyphenation.keepsHyphen(...parts) : looksCompound(...parts)) ? 'none' : 'unhyphenate';
}

/** How the line `after` is joined to the line `before`. */
export function seamBetween(before: string, after: string, hyphenation?: Hyphenation): Seam {
  const last = before[before.length - 1];
  if (last === SOFT_HYPHEN) return 'unhyphenate';
  if (HYPHENS.includes(last)) return seamAtHyphen(before, after, hyphenation);
  if (endsUnspaced(before) || startsUnspaced(after)) return 'none';
  if (last === '—' || last === '–' || last === '/') return before[before.length - 2] === ' ' ? 'space' : 'none';
  if (last === ':' && after.startsWith('//')) return 'none';
  if (after[0] === '—' && after[1] !== ' ') return 'none';
  // Chinese uses the same curly quotes and ellipsis as English.
  if ('“”‘’…'.includes(last) && endsUnspaced(before.slice(0, -1)) && '“”‘’…'.includes(after[0])) return 'none';
  return '._=?&'.includes(last) && /(?:https?:\/\/|www\.)\S*$/.test(before) && /^[a-z0-9]\S*[/.]\S/.test(after)
    ? 'none'
    : 'space';
}

export const joinAt = (before: string, seam: Seam, after: string): string =>
  seam === 'space' ? `${before} ${after}` : (seam === 'none' ? before : before.slice(0, -1)) + after;

/** Two pieces of text that a line's end parted, as one. */
export function joinWrapped(before: string, after: string, hyphenation?: Hyphenation): string {
  if (!before || !after) return before + after;
  return joinAt(before, seamBetween(before, after, hyphenation), after);
}

/** The text of a cell's lines. */
export const textOfLines = (lines: readonly Line[], hyphenation?: Hyphenation): string =>
  lines.reduce((text, line) => joinWrapped(text, line.text, hyphenation), '');
