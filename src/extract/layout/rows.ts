// Rows of words on a page. Entries are typed or written beside a form's printed labels, seldom on their baseline, so
// words are chained to their nearest neighbours rather than to a line.
import { type Box, extend, heightOf, middleY, overlapX, overlapY } from '../../model/geometry.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { WordFlag, wordBox } from '../../model/words.js';

/** Words that follow each other closely. */
export interface Phrase extends Box {
  words: number[];
  /** The line of its first word. */
  line: Line;
  /** The box of its last word of full height. */
  tail: Box;
}

/** Shares of the lesser height that neighbours in a phrase, and in a row, have in common. */
const SAME_PHRASE = 0.45;
const SAME_ROW = 0.5;
/** In font sizes. */
const WIDEST_SPACE = 1;
const OPEN_ROWS = 6;
const NEAREST_PHRASES = 64;

const sharedHeight = (a: Box, b: Box): number => overlapY(a, b) / Math.min(heightOf(a), heightOf(b));

function phrasesOf({ content: { words } }: DrawnPage, lines: readonly Line[], bodySize: number): Phrase[] {
  const isKeptWhole = (line: Line): boolean =>
    line.turn !== 0 || line.words.some((word) => words.flags[word] & WordFlag.rightToLeft);
  const phrases = lines.filter(isKeptWhole).map((line): Phrase => ({ ...line, line, tail: line }));
  const loose = lines.flatMap((line) => (isKeptWhole(line) ? [] : line.words.map((word) => ({ word, line }))));
  const bands = new Map<number, Set<Phrase>>();
  const bandOf = (box: Box): number => Math.floor(middleY(box) / bodySize);
  for (const { word, line } of loose.sort((a, b) => words.x0[a.word] - words.x0[b.word])) {
    const box = wordBox(words, word);
    const band = bandOf(box);
    let best: { phrase?: Phrase; score: number } = { score: 0 };
    for (const open of [band - 1, band, band + 1].map((each) => bands.get(each))) {
      for (const phrase of open ?? []) {
        const gap = (box.x0 - phrase.x1) / Math.max(heightOf(box), heightOf(phrase.tail));
        if (gap > 3 * WIDEST_SPACE) open?.delete(phrase);
        const share = sharedHeight(box, phrase.tail);
        const score = share - Math.abs(middleY(box) - middleY(phrase.tail)) / bodySize / 4 - Math.abs(gap) / 4;
        const fits = gap <= WIDEST_SPACE && gap > -0.8 && share >= SAME_PHRASE && phrase.line.layer === line.layer;
        if (fits && score > best.score) best = { phrase, score };
      }
    }
    const phrase = best.phrase ?? { ...box, words: [], line, tail: box };
    if (!best.phrase) phrases.push(phrase);
    bands.get(bandOf(phrase.tail))?.delete(phrase);
    phrase.words.push(word);
    extend(phrase, box);
    if (heightOf(box) > 0.6 * heightOf(phrase.tail) && /[\p{L}\p{N}]/u.test(words.text[word])) phrase.tail = box;
    bands.set(bandOf(phrase.tail), (bands.get(bandOf(phrase.tail)) ?? new Set<Phrase>()).add(phrase));
  }
  return phrases;
}

/** Phrases that stand side by side, from left to right; rows from top to bottom. */
export function rowsOfLines(page: DrawnPage, lines: readonly Line[], bodySize: number): Phrase[][] {
  const rows: Phrase[][] = [];
  for (const phrase of phrasesOf(page, lines, bodySize).sort((a, b) => middleY(a) - middleY(b))) {
    let best: { row?: Phrase[]; share: number } = { share: SAME_ROW };
    for (const row of phrase.line.turn === 0 ? rows.slice(-OPEN_ROWS) : []) {
      const nearest = row.slice(-NEAREST_PHRASES).reduce((a, b) => (overlapX(b, phrase) > overlapX(a, phrase) ? b : a));
      const isAlike = nearest.line.turn === 0 && nearest.line.layer === phrase.line.layer;
      if (!isAlike || overlapX(nearest, phrase) > 0.5 * bodySize) continue;
      const share = sharedHeight(nearest, phrase);
      if (share > best.share) best = { row, share };
    }
    if (best.row) best.row.push(phrase);
    else rows.push([phrase]);
  }
  return rows.map((row) => row.sort((a, b) => a.x0 - b.x0));
}
