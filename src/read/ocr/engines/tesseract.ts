// Tesseract as an engine: each line is read in the language that suits it, and read again where that leaves doubt.
import { addTo, shareOf } from '../../../model/numbers.js';
import { startsUnspaced } from '../../../model/text.js';
import type { OcrEngine, OcrLine, OcrOptions, OcrText } from '../options.js';
import type { Fit } from './fit.js';
import { readInTurn } from './in-turn.js';
import { findLanguages, type Language } from './languages.js';
import { findLatinRuns, replaceRun } from './runs.js';
import { looksIdeographic } from './script.js';
import { readerFor } from './tesseract-model.js';
import { vote } from './vote.js';

/** The first is for every line, and the others for second opinions. Heights are those of the networks' windows. */
export const ALPHABET_FITS: Fit[] = [
  { height: 36, margin: 3, fill: 0.94, stretch: 1 },
  { height: 36, margin: 14, fill: 0.8, stretch: 1.15 },
  { height: 36, margin: 6, fill: 0.88, stretch: 0.9 },
];
const IDEOGRAPH_FITS: Fit[] = [
  { height: 48, margin: 8, fill: 0.8, stretch: 0.85 },
  { height: 48, margin: 12, fill: 0.68, stretch: 1 },
  { height: 48, margin: 5, fill: 0.85, stretch: 1 },
];

/** A line whose worst character is less sure than this is read again. */
const SURE = 0.7;
/** The mean confidence of a few characters in a row that are none of the language's. */
const GARBLED = 0.55;
const GARBLED_RUN = 3;
/** A reading with a lower mean is of a smudge or a turned page, which no second opinion mends. */
const HOPELESS = 0.55;
/** The mean confidence of a line in the right language. */
const CLEAR = 0.92;
const WRONG_SCRIPT_DOUBT = 2;
/** Share of a page's lines that look ideographic, from which any of its lines may hold Chinese. */
const MIXED_SHARE = 0.1;

interface Reading {
  language: Language;
  texts: OcrText[];
}

const hasIdeographs = ({ code }: Language): boolean => /^(chi|jpn|Han|Japanese)/.test(code);
const fitsOf = (language: Language): Fit[] => (hasIdeographs(language) ? IDEOGRAPH_FITS : ALPHABET_FITS);
const worstOf = (texts: OcrText[]): number =>
  texts.reduce((least, text) => Math.min(least, text.confidence), texts.length ? 1 : 0);
const meanOf = (texts: OcrText[]): number =>
  texts.reduce((sum, text) => sum + text.confidence, 0) / (texts.length || 1);
const spelling = (texts: OcrText[]): string => texts.map(({ text }) => text).join('');

/** The lower, the likelier: the improbability of all its characters together, and of its script given the ink. */
function doubtOf({ language, texts }: Reading, ideographic: boolean): number {
  if (texts.length === 0) return Number.POSITIVE_INFINITY;
  const doubt = texts.reduce((sum, text) => sum - Math.log(Math.max(0.2, text.confidence)), 0);
  const ideographs = texts.some(({ text }) => startsUnspaced(text));
  if (ideographic && !ideographs) return 2 * doubt + WRONG_SCRIPT_DOUBT;
  // The Chinese model reads Latin letters too, but less well than a model made for them.
  return hasIdeographs(language) && !ideographs ? 1.5 * doubt + 0.3 : doubt;
}

async function read(line: OcrLine, language: Language, opinion: number): Promise<Reading> {
  return { language, texts: (await readerFor(language))(line, fitsOf(language)[opinion]) };
}

const isClear = (texts: OcrText[]): boolean => worstOf(texts) > SURE && meanOf(texts) > CLEAR;

/** Whether a reading bears out what the ink suggested. On a `mixed` page, a doubtful A may well be 人. */
function isInRightScript(texts: OcrText[], ideographic: boolean, mixed: boolean): boolean {
  if (ideographic) return shareOf(texts, ({ text }) => startsUnspaced(text)) > 0.25;
  if (mixed || texts.length <= 2 * GARBLED_RUN) return isClear(texts);
  return texts.every((_, i) => i < GARBLED_RUN - 1 || meanOf(texts.slice(i + 1 - GARBLED_RUN, i + 1)) > GARBLED);
}

/** `languages` are the likeliest first. */
async function readInBestLanguage(line: OcrLine, languages: Language[], mixed: boolean): Promise<Reading> {
  const ideographic = looksIdeographic(line);
  const suits = (language: Language): number => Number(hasIdeographs(language) === ideographic);
  const [first, ...others] = languages.toSorted((a, b) => suits(b) - suits(a));
  let best = await read(line, first, 0);
  for (const language of others) {
    if (suits(language) ? isClear(best.texts) : isInRightScript(best.texts, ideographic, mixed)) continue;
    const other = await read(line, language, 0);
    if (doubtOf(other, ideographic) < doubtOf(best, ideographic)) best = other;
  }
  return best;
}

async function confirm(line: OcrLine, { language, texts }: Reading): Promise<OcrText[]> {
  if (worstOf(texts) > SURE || (texts.length > 4 && meanOf(texts) < HOPELESS)) return texts;
  const readings = [texts, (await read(line, language, 1)).texts];
  if (spelling(readings[0]) !== spelling(readings[1])) readings.push((await read(line, language, 2)).texts);
  return vote(readings);
}

/** Reads the doubtful Latin words of a Chinese line in `language`, and keeps whichever reading is surer. */
async function mendLatin(line: OcrLine, texts: OcrText[], language: Language): Promise<OcrText[]> {
  let mended = texts;
  for (const run of findLatinRuns(line, texts)) {
    const own = texts.slice(run.start, run.end);
    if (worstOf(own) > CLEAR) continue;
    const other = await confirm(run.image, await read(run.image, language, 0));
    // A cut in the wrong place loses a character at an end, or gains a piece of one.
    const sameEnds = other.at(0)?.text === own[0].text || other.length === own.length;
    if (!sameEnds || Math.abs(other.length - own.length) > 2 || meanOf(other) <= meanOf(own)) continue;
    mended = replaceRun(mended, run, other);
  }
  return mended;
}

export function createTesseract(options: OcrOptions): OcrEngine {
  const languages = findLanguages(options.languages, options.ocrData);
  const alphabet = languages.find((language) => !hasIdeographs(language));
  return {
    name: 'tesseract',
    async recognize(lines, signal) {
      const mixed = shareOf(lines, looksIdeographic) > MIXED_SHARE;
      // The language of the latest lines is tried first. Nothing carries over to the next page, lest the result
      // depend on how pages are spread over threads.
      const recent = new Map<Language, number>();
      return readInTurn(lines, signal, async (line) => {
        const likeliest = languages.toSorted((a, b) => (recent.get(b) ?? 0) - (recent.get(a) ?? 0));
        const reading = await readInBestLanguage(line, likeliest, mixed);
        for (const [language, weight] of recent) recent.set(language, 0.8 * weight);
        addTo(recent, reading.language, line.width);
        const texts = await confirm(line, reading);
        return alphabet && hasIdeographs(reading.language) ? mendLatin(line, texts, alphabet) : texts;
      });
    },
  };
}
