// Makes a field of each label and its value, under the key that the profile gives the label.
import { groupBy } from '../../model/numbers.js';
import type { KeyRule } from '../../model/profile.js';
import type { Field } from '../../model/records.js';
import type { Warn } from '../../model/warnings.js';
import { bareLabel } from '../../text/labels.js';
import { isOnSheet, type Piece } from '../layout/piece.js';
import type { NameMatch } from '../profile/spellings.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import type { Match } from '../values/pair.js';

/** A logistic curve from a pair's score to its chance of being right. bench/extraction.mjs checks it. */
const CONFIDENCE = { even: 2.6, slope: 0.95, most: 0.99 };
/** The shares of its confidence that a value keeps if it has several lines, and if its label has a typo. */
const MULTILINE_CONFIDENCE = 0.96;
const TYPO_CONFIDENCE = 0.9;
/** The share that it keeps for each unused piece that touches it: see `Match.looseEnds`. */
const LOOSE_END_CONFIDENCE = 0.75;

const labelOf = (piece: Piece): string =>
  bareLabel(piece.text)
    .replace(/(?<=\p{sc=Han})\n(?=\p{sc=Han})/gu, '')
    .replace(/\s*[\n\t]\s*/g, ' ');

function confidenceOf({ label, value, verdict, looseEnds = 0 }: Match): number {
  const chance = CONFIDENCE.most / (1 + Math.exp(-CONFIDENCE.slope * (verdict.total - CONFIDENCE.even)));
  const lines = new Set(value.map((piece) => piece.row)).size;
  const certainty = value.reduce((least, piece) => Math.min(least, piece.certainty), Math.sqrt(label.certainty));
  return chance * certainty * LOOSE_END_CONFIDENCE ** looseEnds * (lines > 1 ? MULTILINE_CONFIDENCE : 1);
}

/**
 * The key of each match. A label that is one character off gets none if its group also has that key
 * spelled rightly.
 */
function keysOf(matches: readonly Match[], type: string | null, vocabulary: Vocabulary): (NameMatch | undefined)[] {
  const keys = matches.map(({ label, group }) => {
    const grouped = group && vocabulary.keyOf(`${bareLabel(group.text)} ${bareLabel(label.text)}`, type);
    return grouped && !grouped.meant ? grouped : vocabulary.keyOf(label.text, type);
  });
  const exact = groupBy(
    matches.filter((_, i) => keys[i] && !keys[i].meant),
    (match) => match.group,
  );
  return keys.map((key, i) => {
    const isTaken =
      key?.meant &&
      exact.get(matches[i].group)?.some(({ label }) => vocabulary.keyOf(label.text, type)?.name === key.name);
    return isTaken ? undefined : key;
  });
}

/** Drops the pairs that a running header, or a later page, only repeats. */
function withoutRepeats(matches: readonly Match[]): Match[] {
  const firsts = new Map<string, Match>();
  const inBody = groupBy(
    matches.filter(({ label }) => !label.row.furniture),
    ({ label }) => label.text,
  );
  // A narrow header may wrap or cut the value.
  const isShortened = ({ label, text }: Match): boolean =>
    label.row.furniture &&
    inBody.get(label.text)?.some((other) => other.text !== text && other.text.startsWith(`${text} `)) === true;
  return matches.filter((match) => {
    if (isShortened(match)) return false;
    const id = `${match.label.text}\n${match.text}`;
    const first = firsts.get(id) ?? match;
    firsts.set(id, first);
    const [row, firstRow] = [match.label.row, first.label.row];
    return first === match || ((row.part === firstRow.part || isOnSheet(row)) && !row.furniture && !firstRow.furniture);
  });
}

/** The other keys with this label. Keys share a label only to take parts of its value, such as a start and an end. */
function sharersOf(
  key: NameMatch,
  label: string,
  rules: ReadonlyMap<string, KeyRule>,
  vocabulary: Vocabulary,
): string[] {
  const isPartial = rules.get(key.name)?.take !== undefined;
  return [...rules]
    .filter(([name, rule]) => name !== key.name && (isPartial || rule.take))
    .filter(([, rule]) => vocabulary.spellingsOf(rule.labels).has(key.meant ?? label))
    .map(([name]) => name);
}

export function labelledFields(
  all: readonly Match[],
  vocabulary: Vocabulary,
  { type, rules, warn }: { type: string | null; rules: ReadonlyMap<string, KeyRule>; warn: Warn },
): Field[] {
  const matches = withoutRepeats(all);
  return keysOf(matches, type, vocabulary).flatMap((key, i): Field[] => {
    const match = matches[i];
    const label = labelOf(match.label);
    const names = key ? [key.name, ...sharersOf(key, match.label.text, rules, vocabulary)] : [null];
    return names.map((name) => {
      if (name && key?.meant) warn('label-typo', { label, meant: key.meant, key: name });
      return {
        key: name,
        label,
        ...(match.group && { group: labelOf(match.group) }),
        value: match.text,
        confidence: confidenceOf(match) * (key?.meant ? TYPO_CONFIDENCE : 1),
        source: (match.value[0] ?? match.label).source,
      };
    });
  });
}
