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
