// The form of a text: which kinds of characters it has, how long it is, and whether it looks like a name or an address.
// Training sees only the rivals that the examples happen to have, so it never learns that a name is no e-mail address.
// These few cues can be listed, and so the ones that no example has are weighed down from the start.
import { remembering } from '../../model/memo.js';
import {
  CHINESE_FIELD_NOUNS,
  ENGLISH_FIELD_NOUNS,
  ORGANISATION,
  PERSON,
  PLACE,
  PUBLIC_BODY,
} from '../../text/form-words.js';
import { hasRareSurname, isFullName, NAME_AFFIX } from '../../text/person-names.js';
import { isTitleCase } from '../../text/titles.js';
import type { Bundle, BundleBuilder, CueKind, Cues } from './cues.js';
import settings from './settings.json' with { type: 'json' };
import { shapeOf } from './wording.js';

const CHARACTERS = Object.entries({
  Chinese: /\p{sc=Han}/u,
  letters: /[^\P{L}\p{sc=Han}]/u,
  digits: /[\d０-９]/,
  spaces: /[^\s\p{sc=Han}]\s+[^\s\p{sc=Han}]/u,
  brackets: /[([（【]/,
  '@': /@/,
  'a year': /(?<!\d)(?:19|20)\d\d(?!\d)/,
  'a title or degree': NAME_AFFIX,
});

/** Values may well have these though no example has. */
const PUNCTUATION = Object.entries({ 'a colon': /[:：](?!\d\d)/, 'a comma': /[,，、;；](?!\d{3})/ });

/** Whether the text is a few words that end in a noun such as "information" or 名称. */
function endsInFieldNoun(text: string): boolean {
  const [, word] = /^(?:[a-z]+ ){0,2}([a-z]+)$/i.exec(text) ?? [];
  if (word) return ENGLISH_FIELD_NOUNS.has(word.toLowerCase());
  return /^\p{sc=Han}{2,6}$/u.test(text) && CHINESE_FIELD_NOUNS.has(text.slice(-2));
}

const LOOKS = Object.entries<Pick<RegExp, 'test'>>({
  'an organisation': { test: (text) => ORGANISATION.test(text) || (PUBLIC_BODY.test(text) && isTitleCase(text)) },
  'a person': { test: (text) => PERSON.test(text) || isFullName(text) || hasRareSurname(text) },
  'a place': PLACE,
  'an e-mail address': /[\w.-]@[\w-]+\.\w/,
  'a web address': /https?:|www\./i,
  'a phone number': /(?<!\d)(?:1[3-9]\d{9}|0\d{2,3}-\d{7,8}|\d{3}\)?[ .-]\d{3}[ .-]\d{4})(?!\d)/,
  'a street address':
    /^\d+\w? .*\b(?:st|street|ave|avenue|road|rd|drive|dr|blvd|lane|way)\b|\bP\.? ?O\.? Box\b|[路街道]\d+号/i,
  'a time': /\b\d\d?(?::\d\d\b| ?[ap]\.?m\b)/i,
  'a label': { test: endsInFieldNoun },
  'a sentence': /(?:\b\p{Ll}+ ){3}|。/u,
  'a heading': { test: (text) => /^\p{Lu}\p{L}{2}[^\d@]*$/u.test(text) && isTitleCase(text) },
});
/** Looks that little else has, so that a key whose values all have one is known by it. */
const EXACT_LOOKS = ['an e-mail address', 'a web address', 'a phone number'];
/** So many codes with the same pattern of letters and digits show that it is exact too. */
const LEAST_FOR_PATTERN = 4;
/** Words beside such an address or number. */
const OTHER_WORDS = /\p{L}{3}\W* \W*\w|\p{sc=Han}/u;
/** A number, with the capitals or the capitalised word before it. */
const CODE = /(?:\b\p{Lu}\p{L}*[ -]{0,3})?\d(?:[\d./-]*\d)?/gu;
const MOST_CODES = 4;
/** In characters: a longer text is not examined for what it looks like. */
const LONGEST_NAME = 80;

/** Each range of lengths is this many times as long as the one before. */
const LENGTH_STEP = 1.5;
const LENGTH_RANGES = 14;

const rangeOfLength = (length: number): number =>
  Math.min(LENGTH_RANGES - 1, Math.round(Math.log(length + 1) / Math.log(LENGTH_STEP)));
const nameOfRange = (range: number): string => `about ${(LENGTH_STEP ** range - 1).toFixed(range < 3 ? 1 : 0)}`;

export const looksOf = remembering((text) =>
  text.length > LONGEST_NAME ? [] : LOOKS.flatMap(([name, pattern]) => (pattern.test(text) ? name : [])),
);

/** Whether texts of a look are things to count, as names are and sentences are not. */
export const isListable = (look: string): boolean => !['a sentence', 'a heading', 'a label'].includes(look);

/** What a segment looks like. One that opens with a person's name, as a list of names does, looks like a person. */
export const segmentLooksOf = remembering((text) => {
  const [opening] = text.replace(/^\P{L}{1,2}(?=\p{L})/u, '').split(/[,，、(（\d]| [-–] |(?<=\p{sc=Han}) /u, 1);
  const isPerson = opening !== text && looksOf(opening.trim()).includes('a person');
  return isPerson ? [...new Set([...looksOf(text), 'a person'])] : looksOf(text);
});

/**
 * The kinds of a code's characters, whatever parts them, with `#` for three or four digits and `%` for more: "AB 123"
 * and "XYZ-4567" are both `A#`.
 */
const outlineOf = (text: string): string =>
  shapeOf(text.replace(/[^\p{L}\d]+/gu, '').replace(/\d{5,}|(\d{3,4})/g, (_, few) => (few ? '#' : '%')));

/** `length` counts its letters and digits. */
export function addValueForm(bundle: BundleBuilder, text: string, length: number): void {
  for (const [name, pattern] of CHARACTERS) bundle.add(pattern.test(text) ? 'value has' : 'value lacks', name);
  for (const [name, pattern] of PUNCTUATION) bundle.add('value has', pattern.test(text) && name);
  bundle.add('value outline', /\d/.test(text) && outlineOf(text));
  bundle.add('length', nameOfRange(rangeOfLength(length)));
  for (const look of looksOf(text)) {
    const holdsMore =
      look === 'a person' ? NAME_AFFIX.test(text) : EXACT_LOOKS.includes(look) && OTHER_WORDS.test(text);
    bundle.add('value looks like', !holdsMore && look);
  }
}

/**
 * Adds cues for what a segment looks like, and for the kinds of characters that it lacks: it may hold
 * more than the value.
 */
export function addSegmentForm(bundle: BundleBuilder, text: string): void {
  for (const [name, pattern] of CHARACTERS) bundle.add('lacks', !pattern.test(text) && name);
  for (const look of segmentLooksOf(text)) bundle.add('looks like', look);
  for (const outline of new Set(text.match(CODE)?.slice(0, MOST_CODES).map(outlineOf))) bundle.add('outline', outline);
}

/**
 * A negative weight for each form that none of the values, or their segments, has, and a positive one for an exact look
 * that all have. The more values there are, the more that says.
 */
export function formWeights(values: readonly Bundle[][], cues: Cues): [id: number, weight: number][] {
  const seen = new Set(values.flat().flatMap(({ ids }) => ids));
  const isSeen = (kind: CueKind, text: string): boolean => seen.has(cues.idOf(kind, text));
  const penalty = -settings.unseenForm * Math.log(1 + values.length);
  const weights: [number, number][] = [];
  const weigh = (kind: CueKind, text: string, share = 1): unknown =>
    weights.push([cues.idOf(kind, text), share * penalty]);
  if (values.length === 0) return weights;
  for (const [name] of CHARACTERS) {
    // A name may well hold a year, though no example does.
    if (!isSeen('value has', name) && name !== 'a year') weigh('value has', name);
    if (!isSeen('value lacks', name))
      for (const kind of ['value lacks', 'lacks'] as const) weigh(kind, name, name === 'digits' ? 1 : 1 / 2);
  }
  for (const [name] of PUNCTUATION) if (!isSeen('value has', name)) weigh('value has', name, 1 / 2);
  for (const kind of ['date', 'number', 'text']) if (!isSeen('kind', kind)) weigh('kind', kind);
  for (const [name] of LOOKS)
    for (const kind of ['value looks like', 'looks like'] as const) if (!isSeen(kind, name)) weigh(kind, name, 1 / 3);
  for (const name of EXACT_LOOKS) {
    const id = cues.idOf('value looks like', name);
    if (!values.every(([{ ids }]) => ids.includes(id))) continue;
    for (const kind of ['value looks like', 'looks like'] as const) weigh(kind, name, -1);
  }
  const isText = (ids: number[]): boolean => ids.includes(cues.idOf('kind', 'text'));
  const pattern = values[0][0].ids.find((id) => cues.kindOf(id) === 'value pattern');
  if (
    pattern !== undefined &&
    values.length >= LEAST_FOR_PATTERN &&
    values.every(([{ ids }]) => isText(ids) && ids.includes(pattern))
  )
    weights.push([pattern, -penalty]);
  const ranges = Array.from({ length: LENGTH_RANGES }, (_, range) => range);
  const typed = ranges.filter((range) => isSeen('length', nameOfRange(range)));
  for (const range of ranges) {
    const distance = Math.min(...typed.map((other) => Math.abs(other - range)));
    if (distance > 0) weigh('length', nameOfRange(range), Math.min(1, distance / 3));
  }
  return weights;
}
