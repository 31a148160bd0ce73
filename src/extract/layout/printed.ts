// Text on a page, with the word behind each character.
import type { Run } from '../../model/blocks.js';
import { type Box, union } from '../../model/geometry.js';
import type { DrawnPage } from '../../model/page.js';
import { endsUnspaced, startsUnspaced } from '../../model/text.js';
import { WordFlag, wordBox } from '../../model/words.js';
import type { PageBoxes } from './boxes.js';
import { type Span, StyledText } from './styled.js';

/** Gaps, in ems, that are written as a space, as two and as a tab; by how many of the two words are Chinese. */
const SPACE_GAP = [0.13, 0.4, 0.4];
const WIDE_GAP = [1, 0.9, 0.7];
const TAB_GAP = 4;
/** A word this many times the size of its neighbour is set apart from it, however close. */
const OTHER_SIZE = 2.2;
/** A space is a wider one from this many ems, if it is this many times as wide as those beside it. */
const WIDER_SPACE = { gap: 0.45, ratio: 1.25 };
/** In ems: a typed space that is narrower than this is not seen. */
const LEAST_TYPED_SPACE = 0.04;

const SPACES = ['', ' ', '  ', '\t', '\n'];
const widerOf = (a: string, b: string): string => (SPACES.indexOf(a) > SPACES.indexOf(b) ? a : b);

export class PrintedText {
  readonly styled: StyledText;
  private readonly wordAt: number[] = [];

  /** `lines` are lists of words, between which the text has line feeds. */
  constructor(
    private readonly page: DrawnPage,
    lines: readonly number[][],
    private readonly boxes?: PageBoxes,
  ) {
    const { words, fonts } = page.content;
    const runs: Run[] = [];
    for (const line of lines) {
      let space = runs.length ? '\n' : '';
      line.forEach((word, k) => {
        // A struck word is left out, and so is the room that it takes.
        if (k > 0 && runs.length) space = widerOf(space, this.spaceBetween(line[k - 1], word));
        if (words.flags[word] & WordFlag.struck) return;
        const text = space + words.text[word];
        for (let i = 0; i < text.length; i++) this.wordAt.push(word);
        runs.push(fonts[words.font[word]]?.bold ? { text, bold: true } : { text });
        space = '';
      });
    }
    this.styled = new StyledText(runs);
    this.markWiderSpaces();
  }

  /** Notes the spaces that are well wider than those beside them. */
  private markWiderSpaces(): void {
    const { words } = this.page.content;
    const spaces = [...this.styled.text.matchAll(/(?<=\S) (?=\S)/g)].map(({ index }) => {
      const [a, b] = [this.wordAt[index - 1], this.wordAt[index + 1]];
      return { at: index + 1, gap: (words.x0[b] - words.x1[a]) / Math.max(this.emOf(a), this.emOf(b)) };
    });
    spaces.forEach(({ at, gap }, i) => {
      const beside = Math.max(spaces[i - 1]?.gap ?? 0, spaces[i + 1]?.gap ?? 0);
      if (gap >= WIDER_SPACE.gap && gap >= WIDER_SPACE.ratio * beside) this.styled.widerSpaces.add(at);
    });
  }

  /** A word's em: its size or, if less, the width of one of its Chinese characters, as OCR's boxes are often too tall. */
  private emOf(word: number): number {
    const { text, size, x0, x1 } = this.page.content.words;
    return /^\p{sc=Han}+$/u.test(text[word])
      ? Math.min(size[word], (x1[word] - x0[word]) / text[word].length)
      : size[word];
  }

  private spaceBetween(a: number, b: number): string {
    const { words } = this.page.content;
    const chinese = Number(endsUnspaced(words.text[a])) + Number(startsUnspaced(words.text[b]));
    const distance = Math.max(words.x0[b] - words.x1[a], words.x0[a] - words.x1[b]);
    const [near, far] = [this.emOf(a), this.emOf(b)].sort((x, y) => x - y);
    const isWrapped = words.x0[b] < words.x1[a] - near && words.y0[b] > words.y1[a] - near / 2;
    if (isWrapped) return chinese > 0 || /\S-$/.test(words.text[a]) ? '' : ' ';
    if (this.boxes?.areParted(wordBox(words, a), wordBox(words, b))) return '\t';
    const gap = distance / (chinese === 1 ? (near + far) / 2 : far);
    if (
      gap >= WIDE_GAP[chinese] ||
      (far > OTHER_SIZE * near && near > 0 && Math.min(words.text[a].length, words.text[b].length) > 2)
    )
      return gap >= TAB_GAP ? '\t' : '  ';
    // Recognised Chinese has spaces at random.
    const isTyped = (words.flags[b] & WordFlag.spaceBefore) !== 0 && !(chinese === 2 && words.confidence);
    // Parts of one word differ in font; whole words whose boxes touch do not.
    const areWords =
      words.font[a] === words.font[b] &&
      /^[a-z&(]|^\d\d/i.test(words.text[b]) &&
      /(?:[a-z]{2}|[,:;>])\.?$/i.test(words.text[a]);
    const followsNumber = /\d$/.test(words.text[a]) && /^[a-z]{4}/i.test(words.text[b]);
    return gap > SPACE_GAP[chinese] || (isTyped && gap > LEAST_TYPED_SPACE) || areWords || followsNumber ? ' ' : '';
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
