// Groups the terms that are likely synonyms. Two terms that stand in the same report are never grouped.
import { groupBy } from '../../model/numbers.js';
import { HAN } from '../../text/labels.js';
import { isTypo } from '../profile/spellings.js';
import type { Term } from './tally.js';

export interface Group {
  /** The most frequent first. */
  terms: Term[];
  reports: Set<number>;
  /** Why they were put together. */
  reasons: Set<string>;
}

/** In characters: Chinese terms that end alike for this long are grouped. */
const SHARED_ENDING = 10;
/** In how many files two terms must have the same value to be grouped. */
const LEAST_ECHOES = 2;
/** A misspelling is this many times rarer than what was meant, at least. */
const TYPO_RARITY = 3;
/** Only the most frequent terms are compared with all others. */
const MOST_COMPARED = 400;

export function sharedCount<Item>(a: ReadonlySet<Item>, b: ReadonlySet<Item>): number {
  const [small, large] = a.size < b.size ? [a, b] : [b, a];
  let count = 0;
  for (const item of small) if (large.has(item)) count++;
  return count;
}

/** Pairs of terms with the reason to join them, the surest first. */
function* linksOf(terms: Term[]): Iterable<[Term, Term, string]> {
  for (const term of terms) for (const other of term.translations) yield [term, other, 'printed together'];
  const long = terms.filter(({ folded }) => folded.length >= SHARED_ENDING && HAN.test(folded));
  for (const [first, ...others] of groupBy(long, ({ folded }) => folded.slice(-SHARED_ENDING)).values()) {
    for (const other of others) yield [first, other, 'the same ending'];
  }
  for (const term of terms.slice(0, MOST_COMPARED)) {
    for (const other of terms) {
      if (other.count * TYPO_RARITY <= term.count && isTypo(other.folded, term.folded, other.text))
        yield [term, other, 'one character apart'];
    }
  }
  const echoes = terms.flatMap((term) => [...term.echoes].map(([other, files]) => ({ term, other, files })));
  for (const { term, other, files } of echoes.sort((a, b) => b.files - a.files)) {
    if (files >= LEAST_ECHOES) yield [term, other, 'the same value in a file'];
  }
}

/** The groups, the most frequent first. */
export function groupTerms(all: Iterable<Term>): Group[] {
  const byCount = (a: Term, b: Term): number => b.count - a.count || (a.folded < b.folded ? -1 : 1);
  const terms = [...all].sort(byCount);
  const groups = new Map(
    terms.map((term): [Term, Group] => [term, { terms: [term], reports: new Set(term.reports), reasons: new Set() }]),
  );
  for (const [a, b, reason] of linksOf(terms)) {
    const [group, other] = [groups.get(a), groups.get(b)];
    if (!group || !other || group === other || sharedCount(group.reports, other.reports) > 0) continue;
    for (const term of other.terms) {
      group.terms.push(term);
      groups.set(term, group);
    }
    for (const report of other.reports) group.reports.add(report);
    for (const each of [...other.reasons, reason]) group.reasons.add(each);
  }
  const distinct = [...new Set(groups.values())];
  for (const group of distinct) group.terms.sort(byCount);
  return distinct.sort((a, b) => b.reports.size - a.reports.size);
}
