// An engine's texts become words: cut at spaces and wide gaps, with edges taken from the ink.
import { heightOf } from '../../model/geometry.js';
import { median } from '../../model/numbers.js';
import { endsUnspaced, startsUnspaced } from '../../model/text.js';
import type { OcrText } from './options.js';
import { mendPunctuation } from './punctuation.js';
import type { CutLine, Span } from './scan/cut.js';

export interface LineWord {
  text: string;
  spans: Span[];
  /** That of its worst character. */
  confidence: number;
  spaceBefore: boolean;
}

/** Gaps, in line heights, that part words whatever the engine says: any words, those beside Chinese, and two of letters. */
const WIDE_GAP = 0.6;
const CHINESE_GAP = 0.42;
const LETTER_GAP = 0.36;
/** How far from a gap, in line heights, an engine may place the character after it. */
const REACH = 1.3;

export const OPENING = /^[（《〈【「『“‘]/;
export const CLOSING = /[，。、；：？！）》〉】」』”’]$/;

const isChinese = (before: OcrText, after: OcrText): boolean => endsUnspaced(before.text) || startsUnspaced(after.text);

/** Scores a word break before `after`, at a gap of this width in line heights. Negative if there should be none. */
function scoreBreak(before: OcrText, after: OcrText, gap: number, usualGap: number): number {
  if (isChinese(before, after)) {
    const explained = CLOSING.test(before.text) || OPENING.test(after.text);
    return gap < CHINESE_GAP ? -1 : 1.5 + gap + (explained ? 0.8 : 0);
  }
  if (!after.joined) return 1 + 4 * Math.min(gap, WIDE_GAP);
  const betweenLetters = /[\p{L},;]$/u.test(before.text) && /^\p{L}/u.test(after.text);
  if (gap >= WIDE_GAP) return 1.4;
  return betweenLetters && gap > Math.max(LETTER_GAP, 3 * usualGap) ? 0.4 : -1;
}

/** Pairs texts that begin a word with the spans that they begin at, in order, for the highest total score. */
function matchBreaks(texts: OcrText[], spans: Span[], height: number): Map<number, number> {
  const gaps = spans.map((span, j) => (j ? (span.x0 - spans[j - 1].x1) / height : 0));
  const usualGap = median(gaps);
  const columns = spans.length;
  const totals = new Float32Array(texts.length * columns);
  for (let i = 1; i < texts.length; i++) {
    for (let j = 1; j < columns; j++) {
      const at = i * columns + j;
      const distance = Math.abs(texts[i].x0 - spans[j].left) / height;
      const score = distance > REACH ? -1 : scoreBreak(texts[i - 1], texts[i], gaps[j], usualGap) - distance;
      totals[at] = Math.max(totals[at - 1], totals[at - columns], totals[at - columns - 1] + score);
    }
  }
  const breaks = new Map<number, number>();
  for (let i = texts.length - 1, j = columns - 1; i > 0 && j > 0; ) {
    const at = i * columns + j;
    if (totals[at] === totals[at - 1]) j--;
    else if (totals[at] === totals[at - columns]) i--;
    else breaks.set(i--, j--);
  }
  return breaks;
}

/** Cuts the spans where the engine sees a space but letters touch or overhang, as in italics. */
function cutAtSpaces(spans: Span[], texts: OcrText[], height: number): Span[] {
  const places = texts.filter((text, i) => i > 0 && !text.joined && !isChinese(texts[i - 1], text)).map(({ x0 }) => x0);
  return spans.flatMap((span) => {
    const offsets = places
      .map((x) => Math.round(x - span.left))
      .filter((x) => x > height / 2 && x < span.x1 - span.x0 - height / 2);
    return [0, ...offsets.sort((a, b) => a - b)].map((offset, k, all) => ({
      x0: span.x0 + offset,
      x1: k + 1 < all.length ? span.x0 + all[k + 1] - height / 5 : span.x1,
      y0: span.y0,
      y1: span.y1,
      left: span.left + offset,
      blobs: k ? [] : span.blobs,
    }));
  });
}

export function wordsOfLine(line: CutLine, recognised: OcrText[]): LineWord[] {
  const texts = mendPunctuation(recognised, line);
  const spans = cutAtSpaces(line.spans, texts, heightOf(line));
  const breaks = matchBreaks(texts, spans, heightOf(line));
  const starts = [[0, 0], ...[...breaks].reverse()];
  return starts.map(([first, firstSpan], k) => {
    const [end, endSpan] = starts[k + 1] ?? [texts.length, spans.length];
    const own = texts.slice(first, end);
    const text = own.map((part) => part.text).join('');
    const before = texts[first - 1]?.text ?? '';
    const afterPunctuation = endsUnspaced(before) && CLOSING.test(before);
    const chineseQuote = (CLOSING.test(before) && startsUnspaced(text)) || (OPENING.test(text) && endsUnspaced(before));
    return {
      text,
      spans: spans.slice(firstSpan, endSpan),
      confidence: Math.min(...own.map((part) => part.confidence)),
      spaceBefore:
        !(startsUnspaced(text) && (first === 0 || endsUnspaced(before))) && !afterPunctuation && !chineseQuote,
    };
  });
}
