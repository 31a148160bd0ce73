// Finds the places in a report where a typed value stands.
import { distance } from 'fastest-levenshtein';
import { fold, withoutSpaces } from '../../text/labels.js';
import { parseAmount } from '../parse/amount.js';
import type { Candidate } from './candidates.js';
import { type DayOrder, datesIn, isDate, isNumber, meaningsOf, numbersIn, plainMeaning } from './meaning.js';
import type { CuedReport } from './report.js';
import { continuationsOf, derivedValuesOf } from './spans.js';
import { withoutNoteMark } from './tokens.js';
import { wordingOf } from './wording.js';

export interface Located {
  candidates: Candidate[];
  /** They differ from the value in a few characters, as after a typo or OCR. */
  isApproximate: boolean;
}

/** A value such as 0 stands in hundreds of cells, of which the first so many are examined. */
const MOST_SEGMENTS = 60;
/** A near match is sought for a text of this many characters, and differs in this share of them at most. */
const NEAR = { length: 5, share: 0.2, segments: 5 };
const SCALED = /[万萬亿億仟佰拾千百]|\d ?(?:[kmb]n?|thousand|million|billion)\b|\(\p{Sc}?\d|\d[ '’]\d{3}/iu;

/** Whether a value may begin in the segment. This is much quicker than making its candidates. */
function mayHold({ facts }: CuedReport, index: number, plain: string, meanings: string[]): boolean {
  const own = facts.plain[index];
  if (own.includes(plain) && plain) return true;
  const { text } = facts.segments[index];
  const isSame = (other: { meanings: string[] }): boolean => other.meanings.some((each) => meanings.includes(each));
  if (meanings.includes(text)) return true;
  if (meanings.some(isDate) && datesIn(text, facts.dayOrder).some(isSame)) return true;
  const unsigned = meanings.filter(isNumber).map((meaning) => meaning.replace('-', ''));
  if (unsigned.length && numbersIn(text).some((number) => unsigned.some((each) => number.meanings.includes(each))))
    return true;
  if (derivedValuesOf(facts, index).some((each) => isSame({ meanings: meaningsOf(each.text, facts.dayOrder) })))
    return true;
  if (!own || !plain.includes(plainMeaning(withoutNoteMark(text)).slice(-2))) return false;
  return (['below', 'right'] as const).some((direction) =>
    [...continuationsOf(facts, index, direction)].some((rest) =>
      plainMeaning(withoutNoteMark(text) + rest.text).endsWith(plain),
    ),
  );
}

/** Of the candidates of one segment that have the value's meaning, those that are spelled like it, if any are. */
function closestOf(candidates: Candidate[], value: string): Candidate[] {
  const spelling = (text: string): string => withoutSpaces(text).normalize('NFKC').toLowerCase();
  const copies = candidates.filter(({ text }) => spelling(text) === spelling(value));
  return copies.length ? copies : candidates;
}

/** Amounts that are the number only once their scale or brackets are read: 5.2万元, 伍仟元, (1,200). */
function scaledMatches(report: CuedReport, indexes: number[], number: number): Candidate[] {
  const isEqual = (text: string): boolean => parseAmount(text, 'point')?.parsed === number;
  return indexes
    .filter((index) => SCALED.test(report.facts.segments[index].text))
    .slice(0, MOST_SEGMENTS)
    .flatMap((index) => report.candidatesAt(index).matching(isEqual));
}

function nearMatches(report: CuedReport, indexes: number[], value: string): Candidate[] {
  const plain = fold(value);
  if (plain.length < NEAR.length) return [];
  const mostEdits = NEAR.share * plain.length;
  const pairs = Array.from({ length: plain.length - 1 }, (_, i) => plain.slice(i, i + 2));
  const scored = indexes
    .map((index) => ({ index, shared: pairs.filter((pair) => report.facts.plain[index].includes(pair)).length }))
    .sort((a, b) => b.shared - a.shared)
    .slice(0, NEAR.segments)
    .flatMap(({ index }) => report.candidatesAt(index).matching((text) => distance(fold(text), plain) <= mostEdits))
    .map((candidate) => ({ candidate, edits: distance(fold(candidate.text), plain) }));
  const fewest = scored.reduce((least, { edits }) => Math.min(least, edits), mostEdits);
  // Codes that differ in one digit are different things, unless OCR read them.
  const isCode = wordingOf(value).isNumeric;
  return scored
    .filter(
      ({ edits, candidate }) =>
        edits <= fewest && !(isCode && report.facts.segments[candidate.segment].certainty === 1),
    )
    .map(({ candidate }) => candidate);
}

/** `order` is that of the typed dates. `within` limits the search to some segments. */
export function locate(report: CuedReport, value: string, order?: DayOrder, within?: number[]): Located {
  const indexes = within ?? [...report.facts.segments.keys()];
  const [plain, meanings] = [plainMeaning(value), meaningsOf(value, order)];
  const matches = indexes
    .filter((index) => mayHold(report, index, plain, meanings))
    .sort((a, b) => Number(report.facts.plain[b] === plain) - Number(report.facts.plain[a] === plain))
    .slice(0, MOST_SEGMENTS)
    .flatMap((index) =>
      closestOf(
        report.candidatesAt(index).matching((_, own) => own().some((each) => meanings.includes(each))),
        value,
      ),
    );
  // 03/04/2024 may mean the same day as 04/03/2024, but not in a report that has both.
  const alike = meanings.filter(isDate).length > 1 && matches.find(({ text }) => plainMeaning(text) === plain);
  if (alike)
    return { candidates: matches.filter((each) => each.meanings[0] === alike.meanings[0]), isApproximate: false };
  if (matches.length) return { candidates: matches, isApproximate: false };
  const number = meanings.find(isNumber);
  const scaled = number ? scaledMatches(report, indexes, Number(number.slice(1))) : [];
  if (scaled.length) return { candidates: scaled, isApproximate: false };
  return { candidates: nearMatches(report, indexes, value), isApproximate: true };
}
