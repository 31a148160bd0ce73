import type { Box } from '../../model/geometry.js';
import { extend, widthOf } from '../../model/geometry.js';
import type { Font, Line, PageContent } from '../../model/page.js';
import { wordBox } from '../../model/words.js';

/** A word as it is written, between spaces. It may be several of a page's words, or part of one. */
export interface WrittenWord {
  text: string;
  box?: Box;
  size: number;
  font?: Font;
  url?: string;
  confidence?: number;
}

/** Parts a line's text at its spaces, and finds each part's box by counting characters along the line's words. */
export function writtenWords(line: Line, { words, fonts, links }: PageContent): WrittenWord[] {
  let [at, used] = [0, 0];
  return (line.text.match(/\S+/g) ?? []).map((text) => {
    const first = line.words[Math.min(at, line.words.length - 1)];
    let box: Box | undefined;
    for (let left = text.length; left > 0 && at < line.words.length; ) {
      const { length } = words.text[line.words[at]];
      const whole = wordBox(words, line.words[at]);
      const taken = Math.min(left, length - used);
      const xAt = (characters: number): number => whole.x0 + (widthOf(whole) * characters) / (length || 1);
      const part = { ...whole, x0: xAt(used), x1: xAt(used + taken) };
      if (box) extend(box, part);
      else box = part;
      left -= taken;
      used += taken;
      if (used === length) [at, used] = [at + 1, 0];
    }
    const [font, url] = [fonts[words.font[first]], links[words.link[first]]?.url];
    return { text, box: box ?? line, size: words.size[first], font, url, confidence: words.confidence?.[first] };
  });
}

/** How far past the last word the next is looked for: room for a marker or a mark that the lines lack. */
const MOST_CHARACTERS_SKIPPED = 40;

/** Where each word stands in its block's text, which has lost line-break hyphens. One that is not found is empty. */
export function spansOfWords(words: readonly string[], text: string): { start: number; end: number }[] {
  let at = 0;
  return words.map((written) => {
    const word = written.replace(/(?<=.)[-\u00ad‐]$/, '');
    const skipped = text.slice(at, at + MOST_CHARACTERS_SKIPPED + word.length).indexOf(word);
    if (skipped < 0) return { start: 0, end: 0 };
    at += skipped + word.length;
    return { start: at - word.length, end: at };
  });
}
