// A profile's words, ready for looking up, and with them how much any text looks like a label.
import { sumOf, type Verdict } from '../../model/decision.js';
import { remembering } from '../../model/memo.js';
import type { KeyRule, Profile } from '../../model/profile.js';
import { END_MARK } from '../../text/form-words.js';
import { bareLabel, escaped, fold, LONGEST_LABEL, withoutSpaces } from '../../text/labels.js';
import { type WordingFeature, weighWording } from '../labels/wording.js';
import { type NameMatch, Spellings } from './spellings.js';

/** The wording score of a label of the profile, and what a typo of one adds to a text that scores at least `least`. */
const KNOWN = 6;
const NEARLY_KNOWN = { bonus: 3, least: -1 };

/** Whether a key's value is sought in the report's text, in another key or in an item table. */
export const isDerived = ({ pattern, oneOf, from, row }: KeyRule): boolean =>
  Boolean(pattern || oneOf.length || from || row?.length);

/** Each key with its labels. A key with no labels and no other source has its own name as its label. */
export const labelsOf = (keys: Record<string, KeyRule>): [string, string[]][] =>
  Object.entries(keys).map(([key, rule]) => [key, rule.labels.length || isDerived(rule) ? rule.labels : [key]]);

export class Vocabulary {
  readonly titles: Spellings;
  readonly columns: Spellings;
  readonly delimiters: RegExp;
  private readonly labels: Spellings;
  private readonly labelsByType = new Map<string | null, Spellings>();
  private readonly lists = new WeakMap<readonly string[], Spellings>();
  private readonly ignored: Spellings;
  private readonly ends: { folded: string; typed: string }[];

  constructor(readonly profile?: Profile) {
    const reports = Object.entries(profile?.reports ?? {});
    this.titles = new Spellings(reports.map(([type, { titles }]) => [type, titles]));
    this.columns = new Spellings(Object.entries(profile?.columns ?? {}).map(([key, { labels }]) => [key, labels]));
    this.labels = new Spellings([profile?.keys ?? {}, ...reports.map(([, rule]) => rule.keys)].flatMap(labelsOf));
    this.ignored = new Spellings([['', profile?.ignore ?? []]]);
    const ends = new Set([...(profile?.ends ?? []), ...reports.flatMap(([, rule]) => rule.ends)]);
    this.ends = [...ends].map((end) => ({ folded: fold(end), typed: withoutSpaces(end) }));
    const marks = (profile?.delimiters?.length ? profile.delimiters : [':']).flatMap((mark) =>
      /^[:：]$/.test(mark) ? [':', '：', '∶', '︰', '﹕'] : mark,
    );
    this.delimiters = new RegExp(marks.map(escaped).join('|'), 'g');
  }

  /** The verdict on a text as a label, by its wording and the profile. */
  readonly wordingVerdict = remembering((text) => this.judge(text));

  /** Its total alone. */
  wording(text: string): number {
    return this.wordingVerdict(text).total;
  }

  hasFeature(text: string, feature: WordingFeature): boolean {
    return this.wordingVerdict(text).evidence[feature] !== undefined;
  }

  /** Whether the text is a label of the profile, ignored or not, with no typo. */
  isKnown(text: string): boolean {
    return this.labels.has(text) || this.ignored.has(text);
  }

  /**
   * Whether the profile ignores this label. One that a key has is ignored only if it is listed in that
   * very spelling.
   */
  isIgnored(text: string): boolean {
    const isListed = (): boolean => this.profile?.ignore.some((each) => fold(each) === fold(bareLabel(text))) === true;
    return this.ignored.has(text) && (!this.labels.has(text) || isListed());
  }

  keyOf(label: string, type: string | null): NameMatch | undefined {
    const own = type === null ? {} : (this.profile?.reports[type].keys ?? {});
    const scope = Object.keys(own).length ? type : null;
    const spellings = this.labelsByType.get(scope) ?? new Spellings([own, this.profile?.keys ?? {}].flatMap(labelsOf));
    this.labelsByType.set(scope, spellings);
    return spellings.find(label);
  }

  /** A list of the profile, such as one key's labels, ready for looking up. */
  spellingsOf(list: readonly string[]): Spellings {
    const spellings = this.lists.get(list) ?? new Spellings([['', list]]);
    this.lists.set(list, spellings);
    return spellings;
  }

  /** Whether a line is an end mark, or begins with one that opens a closing passage. */
  endMark(text: string): 'whole' | 'opening' | undefined {
    const folded = fold(text.slice(0, LONGEST_LABEL));
    // The bare word "End" is more often a label.
    if (END_MARK.test(folded) && !/^[a-z]+$/i.test(text)) return 'whole';
    if (this.ends.some((end) => (end.folded ? end.folded === folded : end.typed === withoutSpaces(text))))
      return 'whole';
    const start = withoutSpaces(bareLabel(text.slice(0, LONGEST_LABEL))).toLowerCase();
    return this.ends.some((end) => end.folded && start.startsWith(end.typed.toLowerCase())) ? 'opening' : undefined;
  }

  private judge(text: string): Verdict {
    if (this.isIgnored(text)) return { total: KNOWN, evidence: { ignoredByProfile: KNOWN } };
    const match = this.labels.find(text);
    if (match && !match.meant) return { total: KNOWN, evidence: { inProfile: KNOWN } };
    const verdict = weighWording(text);
    if (!match || verdict.total < NEARLY_KNOWN.least) return verdict;
    return sumOf(verdict, { total: NEARLY_KNOWN.bonus, evidence: { nearlyInProfile: NEARLY_KNOWN.bonus } });
  }
}

let latest: { json: string | undefined; vocabulary: Vocabulary } | undefined;

/**
 * The vocabulary of a profile. The last one is kept, as each file of a batch may bring an equal copy
 * of the profile.
 */
export function vocabularyOf(profile?: Profile): Vocabulary {
  const json = JSON.stringify(profile);
  if (!latest || latest.json !== json) latest = { json, vocabulary: new Vocabulary(structuredClone(profile)) };
  return latest.vocabulary;
}
