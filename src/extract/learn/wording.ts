// The words and shapes by which texts are compared.
import { remembering } from '../../model/memo.js';
import { fold, HAN } from '../../text/labels.js';

export interface Wording {
  /** The text in lower case and simplified characters, without numbers or punctuation. Empty if it is long. */
  name: string;
  /** Its words; for Chinese, each pair of characters. */
  words: string[];
  /** Its kinds of characters, such as `Aa 9-9`. */
  shape: string;
  /** It has more digits than letters. */
  isNumeric: boolean;
}

/** In characters. */
const LONGEST_NAME = 48;
const LONGEST_SHAPE = 10;
/** Words are cut to this many letters, so that "revised" and "revision" are one. */
const STEM_LENGTH = 5;
const RUN = /\p{sc=Han}(?:\s*\p{sc=Han})*|[^\P{L}\p{sc=Han}]+|[#%\p{Sc}]/gu;

function classOf(character: string): string {
  if (character >= '0' && character <= '9') return '9';
  if (character >= 'a' && character <= 'z') return 'a';
  if (character >= 'A' && character <= 'Z') return 'A';
  if (character < '\x80') return character <= ' ' ? ' ' : character;
  if (HAN.test(character)) return '字';
  return /\p{L}/u.test(character) ? 'a' : character.normalize('NFKC').replace(/\d/, '9').replace(/\s/, ' ');
}

/** The kinds of a text's characters, each run of one kind as one. With `keepDigits`, every digit counts. */
export function shapeOf(text: string, keepDigits = false): string {
  const longest = keepDigits ? 2 * LONGEST_SHAPE : LONGEST_SHAPE;
  let [shape, last] = ['', ''];
  for (const character of text) {
    const kind = classOf(character);
    if (kind === last && !(keepDigits && kind === '9')) continue;
    if (shape.length >= longest) return `${shape}…`;
    shape += kind;
    last = kind;
  }
  return shape;
}

function wordsOfRun(run: string): string[] {
  if (!HAN.test(run)) return [run.slice(0, STEM_LENGTH)];
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((second, i) => characters[i] + second);
}

export const wordingOf = remembering((text): Wording => {
  const runs = (text.match(RUN) ?? []).map((run) => fold(run) || run);
  const name = runs.join(' ');
  return {
    name: name.length > LONGEST_NAME ? '' : name,
    words: [...new Set(runs.flatMap(wordsOfRun))],
    shape: shapeOf(text),
    isNumeric: text.replace(/\D/g, '').length > name.length,
  };
});
