// Text on a page, with the word behind each character.
import type { Run } from '../../model/blocks.js';
import { type Box, union } from '../../model/geometry.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { endsUnspaced, startsUnspaced } from '../../model/text.js';
import { wordBox } from '../../model/words.js';
import { type Span, StyledText } from './cut.js';

/** Gaps, in font sizes, that are written as two spaces and as a tab. */
const WIDE_GAP = 1.1;
const TAB_GAP = 3.5;
/** Recognised Chinese has spaces at random; a narrower gap than this is none. */
const OCR_SPACE_GAP = 0.7;

export class PrintedText {
  readonly styled: StyledText;
  private readonly wordAt: number[] = [];

  /** `breaksAfter` says whether a line feed follows a line; others go on in the same line of text. */
  constructor(
    private readonly page: DrawnPage,
    lines: readonly Line[],
    breaksAfter: (line: Line) => boolean = () => false,
  ) {
    const { words, fonts } = page.content;
    const runs: Run[] = [];
    let previous: number | undefined;
    lines.forEach((line, n) => {
      let cursor = 0;
      line.words.forEach((word, k) => {
        const spaced = line.text[cursor] === ' ';
        cursor += Number(spaced) + words.text[word].length;
        const breaks = k === 0 && n > 0 && breaksAfter(lines[n - 1]);
        const space =
          previous === undefined ? '' : breaks ? '\n' : this.spaceBetween(previous, word, k ? spaced : undefined);
        const text = space + words.text[word];
        runs.push(fonts[words.font[word]]?.bold ? { text, bold: true } : { text });
        for (let i = 0; i < text.length; i++) this.wordAt.push(word);
        previous = word;
      });
    });
    this.styled = new StyledText(runs);
  }

  /** `spaced` is what their line says, if they are in one. */
  private spaceBetween(a: number, b: number, spaced: boolean | undefined): string {
    const { words } = this.page.content;
    const gap = (words.x0[b] - words.x1[a]) / Math.max(words.size[a], words.size[b]);
    if (gap >= WIDE_GAP) return gap >= TAB_GAP ? '\t' : '  ';
    const unspaced = [endsUnspaced(words.text[a]), startsUnspaced(words.text[b])];
    if (words.confidence && unspaced[0] && unspaced[1]) return gap > OCR_SPACE_GAP ? ' ' : '';
    return (spaced ?? (gap > 0.5 || !unspaced.includes(true))) ? ' ' : '';
  }

  private wordsOf({ start, end }: Span): number[] {
    return [...new Set(this.wordAt.slice(start, end))];
  }

  /** A word that the span takes only a part of, as of a line of Chinese, counts by that share. */
  boxOf(span: Span): Box {
    const { words } = this.page.content;
    const boxes = this.wordsOf(span).map((word) => wordBox(words, word));
    const trim = (box: Box, at: number, step: number): number => {
      const word = this.wordAt[at];
      let outside = 0;
      for (let i = at + step; this.wordAt[i] === word && /\S/.test(this.styled.text[i]); i += step) outside++;
      return ((box.x1 - box.x0) * outside) / words.text[word].length;
    };
    const [first, last] = [boxes[0], boxes[boxes.length - 1]];
    const [before, after] = [trim(first, span.start, -1), trim(last, span.end - 1, 1)];
    first.x0 += before;
    last.x1 -= after;
    return union(boxes);
  }

  sizeOf({ start, end }: Span): number {
    return this.page.content.words.size[this.wordAt[(start + end - 1) >> 1]];
  }

  /** That of its least certain word. */
  certaintyOf(span: Span): number {
    const { confidence } = this.page.content.words;
    return confidence ? this.wordsOf(span).reduce((least, word) => Math.min(least, confidence[word]), 1) : 1;
  }
}
