// The cues of a label, by which it is known in other words, in another language, or with a typo.
import { remembering } from '../../model/memo.js';
import { withoutTypo } from '../../text/english-words.js';
import { sensesOf } from '../../text/label-senses.js';
import { HAN, languagesOf } from '../../text/labels.js';
import type { BundleBuilder } from './cues.js';
import { wordingOf } from './wording.js';

/** In characters: a longer text is not examined for typos and senses. */
const LONGEST_LABEL = 32;
/** A label within a segment: in square brackets, or before a colon. */
const INNER_LABEL =
  /[[【［](\p{L}[\p{L} ]{1,20})[\]】］]\s*[:：]?\s*|(?<=^|[,;(，；（•] ?|\. )(\p{L}[\p{L} ./-]{1,28}?) ?(?:：|: )\s*/gu;

/** Chinese characters, and runs of three letters, which a label keeps through a typo or an OCR error. */
const partsOf = (name: string): string[] => [
  ...new Set(Array.from(name.matchAll(/\p{sc=Han}|(?=([a-z]{3}))/gu), ([character, letters]) => letters ?? character)),
];

const readLabel = remembering((written) => {
  const isShort = written.length <= LONGEST_LABEL;
  const text = isShort ? written.replace(/[a-z]+/gi, withoutTypo) : written;
  const { name, words } = wordingOf(text);
  const languages = HAN.test(name) ? languagesOf(text) : [];
  const wholes = languages.length ? languages : [text];
  const meanings = isShort ? wholes.map(sensesOf).filter(({ senses }) => senses.length) : [];
  return {
    names: wholes.map((each) => wordingOf(each).name),
    words,
    parts: partsOf(name),
    meanings: [...new Set(meanings.map((each) => each.words.join(' ')))],
    senses: [...new Set(meanings.flatMap((each) => each.senses))],
  };
});

/** A text that names a value: as a whole, in each of its languages, by its words and their parts, and by its sense. */
export function addLabel(bundle: BundleBuilder, text: string, strength = 1): void {
  const { names, words, parts, meanings, senses } = readLabel(text);
  for (const name of names) bundle.add('label', name, strength);
  bundle.addAll('label word', words, strength);
  bundle.addAll('label part', parts, strength);
  bundle.addAll('label means', meanings, strength);
  bundle.addAll('label sense', senses, strength);
}

/** The labels within a text, each with the offset at which its value begins. */
export const innerLabelsOf = remembering((text) =>
  /[[【［:：]/.test(text)
    ? Array.from(text.matchAll(INNER_LABEL), (match) => ({
        label: match[1] ?? match[2],
        end: match.index + match[0].length,
      }))
    : [],
);

/** The last words before a value, less those such as "is" and "on". */
const LEAD_IN = /(?:\p{L}+ )?\p{L}{2,}(?=[ ,]*\p{Sc}?$)/u;
const LINKING_WORDS = /\b(?:an?|the|this|it|is|are|was|were|be|will|shall|on|of|at|in|as|by|to|for)\b ?/gi;
/** In characters. */
const LEAD_IN_REACH = { spaced: 40, chinese: 6 };

/** The words that lead up to a date or an amount in a sentence. They say what it is: "payment is due on 3 May". */
export function leadInOf(text: string, start: number): string {
  const reach = HAN.test(text) ? LEAD_IN_REACH.chinese : LEAD_IN_REACH.spaced;
  return LEAD_IN.exec(text.slice(Math.max(0, start - reach), start).replace(LINKING_WORDS, ''))?.[0] ?? '';
}
