// Uses the whole pile to tell the labels that a form prints from what is filled in, and the fields
// worth a key from the rest.
import { countOf } from '../../model/numbers.js';
import { fold } from '../../text/labels.js';
import { headingNumber } from '../../text/section-numbers.js';
import { type Group, sharedCount } from './groups.js';
import type { Tally, Term } from './tally.js';

/** Why a label or column is left out of a draft. */
export type Omission = 'rare' | 'empty' | 'constant' | 'repeated';

/** A label is printed if it stands in this share of the reports of each of so many sure labels. */
const TEMPLATE = { share: 0.9, labels: 3 };
/** Only the most frequent sure labels are compared. */
const MOST_COMPARED = 400;
/** The share of all reports, or of those with one title, that an entry must stand in. */
const LEAST_SHARE = 0.15;
/** From this many reports, it means something that a field is always empty, or always has the same passage. */
const MANY_REPORTS = 8;
/** In characters. */
const SHORTEST_PASSAGE = 50;

/** This many different values show that a doubtful label is one. */
const VARIED_VALUES = 3;

const isMostly = (part: number, whole: number): boolean => part * 2 > whole;

/** Whether single files showed it to be a label, by its delimiter or its wording. */
const isSure = (term: Term): boolean => !isMostly(term.unmarked, term.count);

/** Whether it numbers a section or is a part of a sentence: "Section 2", "see section", "Results of". */
const isHeadingOrPhrase = ({ text }: Term): boolean =>
  headingNumber(text)?.isSectional === true || /^(?:and|or|see|refer)\b|(?:^| )(?:of|and|the)$/i.test(text);

/** The terms that are labels of a form. The others are entries that happened to stand beside something. */
export function printedLabels({ labels }: Tally): Term[] {
  const terms = [...labels.all.values()];
  const values = new Set(
    terms.flatMap((term) => (isMostly(term.doubtful, term.count) ? [] : [...term.values].map(fold))),
  );
  const sure = terms
    .filter(isSure)
    .sort((a, b) => b.reports.size - a.reports.size)
    .slice(0, MOST_COMPARED);
  /** Whether the term is in nearly every report of the sure labels that it occurs with, as printed text is. */
  const goesWithForm = ({ reports }: Term): boolean => {
    const companions = sure.filter((other) => sharedCount(reports, other.reports) * 2 > reports.size);
    const covered = countOf(
      companions,
      (other) => sharedCount(reports, other.reports) >= TEMPLATE.share * other.reports.size,
    );
    return covered >= Math.min(TEMPLATE.labels, companions.length / 2);
  };
  return terms.filter((term) => {
    if (isHeadingOrPhrase(term)) return false;
    const hasVariedValues = term.count > 1 && term.values.size >= Math.min(term.count, VARIED_VALUES);
    if (isMostly(term.doubtful, term.count) && (!hasVariedValues || values.has(term.folded))) return false;
    return (
      isSure(term) || term.reports.size < 2 || (!values.has(term.folded) && !/\d/.test(term.text) && goesWithForm(term))
    );
  });
}

/**
 * Why the group makes no entry, if it does not. `types` are the groups of titles; `minCount` is as the
 * user gave it.
 */
export function omissionOf(
  { terms, reports }: Group,
  types: Group[],
  tally: Tally,
  minCount: number,
  isGiven: boolean,
): Omission | undefined {
  const isCommonIn = (type: Group): boolean => {
    const count = sharedCount(reports, type.reports);
    return count >= minCount && count >= LEAST_SHARE * type.reports.size;
  };
  const isCommon = isGiven || reports.size >= LEAST_SHARE * tally.reports || types.some(isCommonIn);
  if (reports.size < minCount || !isCommon) return 'rare';
  if (isMostly(Math.max(...terms.map((term) => term.listed)), reports.size)) return 'repeated';
  const [value, ...others] = new Set(terms.flatMap((term) => [...term.values]));
  if (reports.size < MANY_REPORTS || others.length > 0 || terms[0].kind !== 'label') return undefined;
  return value === undefined ? 'empty' : value.length >= SHORTEST_PASSAGE ? 'constant' : undefined;
}
