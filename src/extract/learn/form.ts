// The form of a text: which kinds of characters it has, how long it is, and whether it looks like a name or an address.
// Training sees only the rivals that the examples happen to have, so it never learns that a name is no e-mail address.
// These few cues can be listed, and so the ones that no example has are weighed down from the start.
import { remembering } from '../../model/memo.js';
import { ORGANISATION, PERSON, PLACE } from '../../text/form-words.js';
import type { Bundle, BundleBuilder, CueKind, Cues } from './cues.js';
import settings from './settings.json' with { type: 'json' };

const CHARACTERS = Object.entries({
  Chinese: /\p{sc=Han}/u,
  letters: /[^\P{L}\p{sc=Han}]/u,
  digits: /[\d０-９]/,
  spaces: /[^\s\p{sc=Han}]\s+[^\s\p{sc=Han}]/u,
  brackets: /[([（【]/,
  '@': /@/,
});

const LOOKS = Object.entries({
  'an organisation': ORGANISATION,
  'a person': PERSON,
  'a place': PLACE,
  'an e-mail address': /[\w.-]@[\w-]+\.\w/,
  'a web address': /https?:|www\./i,
  'a phone number': /(?<!\d)(?:1[3-9]\d{9}|0\d{2,3}-\d{7,8}|\d{3}\)?[ .-]\d{3}[ .-]\d{4})(?!\d)/,
  'a street address':
    /^\d+\w? .*\b(?:st|street|ave|avenue|road|rd|drive|dr|blvd|lane|way)\b|\bP\.? ?O\.? Box\b|[路街道]\d+号/i,
  'a sentence': /(?:\b\p{Ll}+ ){3}|。/u,
});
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

/** `length` counts its letters and digits. */
export function addValueForm(bundle: BundleBuilder, text: string, length: number): void {
  for (const [name, pattern] of CHARACTERS) bundle.add(pattern.test(text) ? 'value has' : 'value lacks', name);
  bundle.add('length', nameOfRange(rangeOfLength(length)));
  for (const look of looksOf(text)) bundle.add('value looks like', look);
}

/**
 * Adds cues for what a segment looks like, and for the kinds of characters that it lacks: it may hold
 * more than the value.
 */
export function addSegmentForm(bundle: BundleBuilder, text: string): void {
  for (const [name, pattern] of CHARACTERS) bundle.add('lacks', !pattern.test(text) && name);
  for (const look of looksOf(text)) bundle.add('looks like', look);
}

/**
 * A negative weight for each form that none of the values, or their segments, has. The more values
 * there are, the more that says.
 */
export function unseenFormWeights(values: readonly Bundle[][], cues: Cues): [id: number, weight: number][] {
  const seen = new Set(values.flat().flatMap(({ ids }) => ids));
  const isSeen = (kind: CueKind, text: string): boolean => seen.has(cues.idOf(kind, text));
  const penalty = -settings.unseenForm * Math.log(1 + values.length);
  const weights: [number, number][] = [];
  const weigh = (kind: CueKind, text: string, share = 1): unknown =>
    weights.push([cues.idOf(kind, text), share * penalty]);
  if (values.length === 0) return weights;
  for (const [name] of CHARACTERS) {
    if (!isSeen('value has', name)) weigh('value has', name);
    if (!isSeen('value lacks', name)) for (const kind of ['value lacks', 'lacks'] as const) weigh(kind, name, 1 / 2);
  }
  for (const kind of ['date', 'number', 'text']) if (!isSeen('kind', kind)) weigh('kind', kind);
  for (const [name] of LOOKS)
    for (const kind of ['value looks like', 'looks like'] as const) if (!isSeen(kind, name)) weigh(kind, name, 1 / 3);
  const ranges = Array.from({ length: LENGTH_RANGES }, (_, range) => range);
  const typed = ranges.filter((range) => isSeen('length', nameOfRange(range)));
  for (const range of ranges) {
    const distance = Math.min(...typed.map((other) => Math.abs(other - range)));
    if (distance > 0) weigh('length', nameOfRange(range), Math.min(1, distance / 3));
  }
  return weights;
}
