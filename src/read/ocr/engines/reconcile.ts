// Makes one reading of an English line from those of two engines, with the help of a word list.
import { addTo } from '../../../model/numbers.js';
import { levelOfWord } from '../../../text/english-words.js';
import type { OcrText } from '../options.js';
import type { Character } from './pp-ocr.js';
import { alignReadings } from './vote.js';

/** What PP-OCR and Tesseract have at one place. */
type Slot = [neural: Character | undefined, tesseract: OcrText | undefined];

/** One way to read a slot. An empty text leaves it out. */
interface Choice {
  text: string;
  hasSpace: boolean;
  probability: number;
}

interface Candidate {
  choices: Choice[];
  logProbability: number;
}

/** Weights against a character's confidence: of PP-OCR's and Tesseract's having none, and of Tesseract's letters and other signs. */
const NEURAL_ABSENCE_WEIGHT = 0.9;
const ABSENCE_WEIGHT = 0.55;
const TESSERACT_LETTER_TRUST = 0.9;
const TESSERACT_SIGN_TRUST = 0.6;
/** Its English model has none of these, and puts a letter in their place. */
const BEYOND_TESSERACT = /[\p{sc=Greek}\p{sc=Cyrillic}±×÷≤≥≠≈∞√‰℃→←①-⑳Ⅰ-Ⅻàáâäèêìíòóöùúüç]/u;
const TESSERACT_GUESS_TRUST = 0.1;
/** The chance of a space that only one engine sees. PP-OCR passes over many. */
const SPACE_OF_TESSERACT = 0.6;
const SPACE_OF_PP_OCR = 0.6;
/** Characters that look alike in many typefaces, and the share of a character's weight that its twins get. */
const TWINS = ['0Oo', '1lI', 'cC', 'sS', 'uU', 'vV', 'wW', 'xX', 'zZ'];
const TWIN_SHARE = 0.12;
/**
 * Costs, as logarithms of odds: of a word that is not listed; of an abbreviation; of a letter O in an amount; and of a
 * change between digits, capitals and small letters.
 */
const UNLISTED_COST = 2.4;
const ABBREVIATION_COST = 0.7;
const ZERO_COST = 2.5;
const SHAPE_COST = 1.3;
/** Short words rarer than this are more often misreadings. */
const RAREST_SHORT_WORD = 35;
const ABBREVIATION = /^(?:[A-Z]{1,3}|[a-z])$/;
const O_IN_AMOUNT = /(?<!N)O[.,]\d\d|\d[.,]\d?O(?![A-Za-z])/;
const SHAPE_CHANGES = /[A-Za-z](?=[.,]?\d)|\d(?=[A-Za-z])|[a-z](?=[A-Z])|(?<=[A-Z])[A-Z](?=[a-z])/g;
const BEAM_WIDTH = 32;
const LEAST_PROBABILITY = 0.01;

function isListed(word: string): boolean {
  const level = levelOfWord(word.toLowerCase());
  return level !== undefined && (word.length > 3 || level <= RAREST_SHORT_WORD);
}

/** How unlike English and plain numbers a text is. */
export function oddityOf(text: string): number {
  const unlisted = (text.match(/[a-z]{2,}|(?<![\p{L}\d'’])[a-z](?![\p{L}\d])/giu) ?? []).filter(
    (word) => !isListed(word),
  );
  const cost = unlisted.reduce((sum, word) => sum + (ABBREVIATION.test(word) ? ABBREVIATION_COST : UNLISTED_COST), 0);
  return cost + (O_IN_AMOUNT.test(text) ? ZERO_COST : 0) + SHAPE_COST * (text.match(SHAPE_CHANGES)?.length ?? 0);
}

function chanceOfSpace([neural, tesseract]: Slot): number {
  const [inNeural, inTesseract] = [neural?.joined === false, tesseract?.joined === false];
  if (!neural || !tesseract || inNeural === inTesseract) return Number(inNeural || inTesseract);
  return inNeural ? SPACE_OF_PP_OCR : SPACE_OF_TESSERACT;
}

function trustInTesseract([neural, tesseract]: Slot): number {
  if (neural && BEYOND_TESSERACT.test(neural.text)) return TESSERACT_GUESS_TRUST;
  return /\p{L}/u.test(tesseract?.text ?? neural?.text ?? '') ? TESSERACT_LETTER_TRUST : TESSERACT_SIGN_TRUST;
}

function choicesAt(slot: Slot): Choice[] {
  const [neural, tesseract] = slot;
  const weights = new Map<string, number>();
  addTo(weights, neural?.text ?? '', neural?.confidence ?? NEURAL_ABSENCE_WEIGHT);
  if (neural?.rival) addTo(weights, neural.rival.text, neural.rival.confidence);
  const trust = trustInTesseract(slot);
  addTo(weights, tesseract?.text ?? '', trust * (tesseract?.confidence ?? ABSENCE_WEIGHT));
  for (const [text, weight] of [...weights]) {
    const twins = (text && TWINS.find((group) => group.includes(text))) || '';
    for (const twin of twins) if (twin !== text) addTo(weights, twin, TWIN_SHARE * weight);
  }
  const total = [...weights.values()].reduce((sum, weight) => sum + weight);
  const space = chanceOfSpace(slot);
  return [...weights]
    .flatMap(([text, weight]) => [
      { text, hasSpace: true, probability: (space * weight) / total },
      { text, hasSpace: false, probability: ((1 - space) * weight) / total },
    ])
    .filter(({ probability }) => probability > LEAST_PROBABILITY);
}

const spell = (choices: readonly Choice[]): string =>
  choices.map(({ text, hasSpace }) => (hasSpace ? ` ${text}` : text)).join('');

const byProbability = (a: Candidate, b: Candidate): number => b.logProbability - a.logProbability;

/** The likeliest readings of the slots between two sure spaces, the best first. */
function candidatesFor(slots: readonly Slot[]): Candidate[] {
  let beam: Candidate[] = [{ choices: [], logProbability: 0 }];
  for (const slot of slots) {
    const next = choicesAt(slot);
    beam = beam
      .flatMap(({ choices, logProbability }) =>
        next.map((choice) => ({
          choices: [...choices, choice],
          logProbability: logProbability + Math.log(choice.probability),
        })),
      )
      .sort(byProbability)
      .slice(0, BEAM_WIDTH);
  }
  for (const candidate of beam) candidate.logProbability -= oddityOf(spell(candidate.choices));
  return beam.sort(byProbability);
}

/** A character that both engines saw is as sure as the surer says; any other, no surer than its share of the readings. */
function confidenceAt(slot: Slot, index: number, candidates: readonly Candidate[]): number {
  const [best] = candidates;
  const { text } = best.choices[index];
  const [first = 0, second = 0] = slot.map((own) => (own?.text === text ? own.confidence : 0));
  if (first && second) return Math.max(first, second);
  const oddsOf = (some: readonly Candidate[]): number =>
    some.reduce((sum, { logProbability }) => sum + Math.exp(logProbability - best.logProbability), 0);
  const share = oddsOf(candidates.filter(({ choices }) => choices[index].text === text)) / oddsOf(candidates);
  return Math.min(share, Math.max(first, second, 0.7));
}

export function reconcile(neural: Character[], tesseract: OcrText[]): OcrText[] {
  const words: Slot[][] = [];
  for (const slot of alignReadings([neural, tesseract]) as Slot[]) {
    if (words.length === 0 || slot.every((own) => own?.joined === false)) words.push([]);
    words[words.length - 1].push(slot);
  }
  let hasSpace = false;
  return words.flatMap((slots) => {
    const candidates = candidatesFor(slots);
    return candidates[0].choices.flatMap((choice, i) => {
      hasSpace ||= choice.hasSpace;
      if (!choice.text) return [];
      const { x0, x1 } = (slots[i][0] ?? slots[i][1]) as OcrText;
      const joined = !hasSpace;
      hasSpace = false;
      return [{ text: choice.text, x0, x1, confidence: confidenceAt(slots[i], i, candidates), joined }];
    });
  });
}
