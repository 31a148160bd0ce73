// The default engine. PP-OCR reads Chinese. Tesseract reads English prose, at which it is faster and better, and both
// read the numbers, names and other words that a word list cannot bear out.
import { shareOf } from '../../../model/numbers.js';
import type { OcrEngine, OcrLine, OcrText } from '../options.js';
import { confidenceOf, spellingOf } from '../reading.js';
import { hasIdeograph } from '../type.js';
import { readInTurn } from './in-turn.js';
import type { Language } from './languages.js';
import { type Character, type CharacterReader, loadPpOcr } from './pp-ocr.js';
import { oddityOf, reconcile } from './reconcile.js';
import { cutRun, findLatinRuns, type Run, replaceRun, textsOfRun } from './runs.js';
import { looksIdeographic } from './script.js';
import { ALPHABET_FITS } from './tesseract.js';
import { readerFor } from './tesseract-model.js';

interface Readers {
  neural: CharacterReader;
  english(line: OcrLine): Promise<OcrText[]>;
}

/** Chinese characters are wide enough to be read this much narrower, which saves as much time. */
const CHINESE_STRETCH = 0.72;
/** A word is read again if any of its characters is less sure than this. */
const SURE = 0.8;
const VERY_SURE = 0.9;
const SURE_IN_CHINESE = 0.6;
/** An engine whose mean confidence is this far below the other's has not made the text out, and is not heard. */
const OUTCLASSED = 0.3;
/** Doubtful words with no more than this many characters between them are read again together. */
const LONGEST_BRIDGE = 5;
/** In line heights. A shorter line is often a number or a label, which PP-OCR alone can settle. */
const SHORTEST_PROSE = 10;
/** Share of a page's lines that look ideographic, from which any of its lines may hold Chinese. */
const CHINESE_PAGE_SHARE = 0.15;

const isSure = (texts: readonly OcrText[], least: number): boolean =>
  texts.length > 0 && texts.every(({ confidence }) => confidence >= least);

const isChinese = (texts: readonly OcrText[]): boolean =>
  texts.some(({ text, confidence }) => hasIdeograph(text) && confidence > SURE_IN_CHINESE);

/** A listed word, with at most the usual punctuation around it. */
const isPlainWord = (texts: readonly OcrText[]): boolean =>
  isSure(texts, SURE) &&
  /^[("“]?[a-z]+(?:['’-][a-z]+)*[)"”]?[.,;:?]?$/i.test(spellingOf(texts)) &&
  oddityOf(spellingOf(texts)) === 0;

/** From the right. It is the whole line if the words cannot be cut out of it. */
function findDoubtfulRuns(line: OcrLine, texts: readonly OcrText[]): Run[] {
  const starts = [...texts.keys()].filter((i) => i === 0 || !texts[i].joined);
  const ranges: [start: number, end: number][] = [];
  starts.forEach((start, k) => {
    const end = starts[k + 1] ?? texts.length;
    if (isPlainWord(texts.slice(start, end))) return;
    const last = ranges.at(-1);
    if (last && start - last[1] <= LONGEST_BRIDGE) last[1] = end;
    else ranges.push([start <= LONGEST_BRIDGE ? 0 : start, end]);
  });
  const runs = ranges.flatMap(
    ([start, end]) => cutRun(line, texts, start, texts.length - end <= LONGEST_BRIDGE ? texts.length : end) ?? [],
  );
  return runs.length === ranges.length ? runs.reverse() : [{ start: 0, end: texts.length, left: 0, image: line }];
}

/** Sure numbers and listed words. PP-OCR runs words together, so one of them must not be glued to punctuation. */
function isBeyondDoubt(neural: readonly Character[]): boolean {
  const text = neural.map(({ text, joined }) => (joined ? text : ` ${text}`)).join('');
  return isSure(neural, VERY_SURE) && oddityOf(text) === 0 && !/[.,:;)&-][a-z]|[a-z][(&]|[a-z][.,:;]\d/i.test(text);
}

function combine(neural: Character[], english: OcrText[]): OcrText[] {
  if (isChinese(neural)) return neural;
  const lead = confidenceOf(neural) - confidenceOf(english);
  if (Math.abs(lead) > OUTCLASSED) return lead > 0 ? neural : english;
  return reconcile(neural, english);
}

async function readEnglishFirst(line: OcrLine, readers: Readers): Promise<OcrText[]> {
  const first = await readers.english(line);
  if (first.length === 0) return readers.neural(line);
  let texts = first;
  for (const run of findDoubtfulRuns(line, first))
    texts = replaceRun(texts, run, combine(await readers.neural(run.image), textsOfRun(first, run)));
  return texts;
}

async function readNeuralFirst(line: OcrLine, readers: Readers): Promise<OcrText[]> {
  const isNarrowed = looksIdeographic(line);
  let first = await readers.neural(line, isNarrowed ? CHINESE_STRETCH : 1);
  const hasLatin = /[\x21-\x7e]{2}/.test(spellingOf(first));
  if (isNarrowed && !isSure(first, hasLatin ? SURE : SURE_IN_CHINESE)) first = await readers.neural(line);
  if (!isChinese(first)) return isBeyondDoubt(first) ? first : combine(first, await readers.english(line));
  let texts: OcrText[] = first;
  for (const run of findLatinRuns(line, first)) {
    const own = textsOfRun(first, run);
    if (isBeyondDoubt(own)) continue;
    texts = replaceRun(texts, run, combine(own, await readers.english(run.image)));
  }
  return texts;
}

/** `folder` holds PP-OCR's models, if they are not the installed ones. */
export async function createCombined(english: Language, folder: string | undefined): Promise<OcrEngine> {
  const readers: Readers = {
    neural: await loadPpOcr(folder),
    english: async (line) => (await readerFor(english))(line, ALPHABET_FITS[0]),
  };
  return {
    name: 'pp-ocr+tesseract',
    recognize(lines, signal) {
      const isChinesePage = shareOf(lines, looksIdeographic) > CHINESE_PAGE_SHARE;
      // In small type the ink does not show the script, but the line before does.
      let wasChinese = false;
      return readInTurn(lines, signal, async (line) => {
        const isLong = line.width > (isChinesePage ? 2 : 1) * SHORTEST_PROSE * line.height;
        const isProse = isLong && !wasChinese && !looksIdeographic(line);
        const texts = await (isProse ? readEnglishFirst : readNeuralFirst)(line, readers);
        wasChinese = isChinese(texts);
        return texts;
      });
    },
  };
}
