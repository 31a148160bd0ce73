// A profile's words, ready for looking up, and with them how much any text looks like a label.
import { distance } from 'fastest-levenshtein';
import type { Verdict } from '../../model/decision.js';
import { remembering } from '../../model/memo.js';
import type { KeyRule, Profile } from '../../model/profile.js';
import { CONTRASTING, END_MARK } from '../../text/form-words.js';
import { bareLabel, fold, HAN, languagesOf, withoutAsides, withoutSpaces } from '../../text/labels.js';
import { LONGEST_LABEL, weighWording } from '../labels/wording.js';

export interface NameMatch {
  name: string;
  /** The profile's spelling, if the text differs from it by one character. */
  meant?: string;
}

/** In shorter texts, one character more often makes another word than a slip. */
const LEAST_FOR_TYPO = { chinese: 3, latin: 6 };
const KNOWN = 6;
const NEARLY_KNOWN = 3;
const IGNORED = -20;

/** A text as a whole, without its asides, and in each of its two languages. */
function formsOf(text: string): string[] {
  const bare = bareLabel(text);
  const halves = [...languagesOf(bare), ...languagesOf(withoutAsides(bare))];
  // The Chinese half may have letters of its own, as pH值 has.
  const mixed = /^([a-z].*\p{sc=Han})[\s/]+([a-z][^\d\p{sc=Han}]{2,})$/iu.exec(bare)?.slice(1) ?? [];
  return [...new Set([text, bare, withoutAsides(bare), ...halves, ...mixed].map(fold))].filter(Boolean);
}

/** Whether one folded text is the other with a slip of one character. */
export function isTypo(typed: string, meant: string): boolean {
  const chinese = HAN.test(meant);
  if (Math.abs(typed.length - meant.length) > 1) return false;
  if (Math.min(typed.length + Number(!chinese), meant.length) < LEAST_FOR_TYPO[chinese ? 'chinese' : 'latin'])
    return false;
  if (distance(typed, meant) !== 1) return false;
  // Employer and employee.
  if ([typed, meant].every((word) => /e[er]$/.test(word)) && typed.at(-1) !== meant.at(-1)) return false;
  let at = 0;
  while (typed[at] === meant[at]) at++;
  if (typed.length === meant.length) return !(CONTRASTING.test(typed[at]) && CONTRASTING.test(meant[at]));
  return !CONTRASTING.test((typed.length > meant.length ? typed : meant)[at]);
}

/** Finds the name, of a key, column or report type, that a text is a spelling of. */
export class Spellings {
  private readonly names = new Map<string, { name: string; spelling: string }>();

  /** Where two names share a spelling, the first has it. */
  constructor(entries: Iterable<[name: string, spellings: readonly string[]]>) {
    for (const [name, spellings] of entries) {
      for (const spelling of spellings) {
        const folded = fold(spelling);
        if (folded && !this.names.has(folded)) this.names.set(folded, { name, spelling });
      }
    }
  }

  readonly find = remembering((text) => this.search(text));

  private search(text: string): NameMatch | undefined {
    if (this.names.size === 0 || text.length > LONGEST_LABEL) return undefined;
    const forms = formsOf(text);
    for (const form of forms) {
      const exact = this.names.get(form);
      if (exact) return { name: exact.name };
    }
    const near: NameMatch[] = [];
    for (const form of forms) {
      for (const [folded, { name, spelling }] of this.names) {
        // One slip leaves at least one end as it was.
        const mayBe = form[0] === folded[0] || form.at(-1) === folded.at(-1);
        if (mayBe && isTypo(form, folded)) near.push({ name, meant: spelling });
      }
    }
    return near.every(({ name }) => name === near[0].name) ? near[0] : undefined;
  }
}

/** A key with no labels and nothing to search for goes by its own name. */
export const labelsOf = (keys: Record<string, KeyRule>): [string, string[]][] =>
  Object.entries(keys).map(([key, rule]) => [
    key,
    rule.labels.length || rule.pattern || rule.oneOf.length ? rule.labels : [key],
  ]);

export class Vocabulary {
  readonly titles: Spellings;
  readonly columns: Spellings;
  readonly delimiters: RegExp;
  private readonly labels: Spellings;
  private readonly labelsByType = new Map<string | null, Spellings>();
  private readonly ignored: Set<string>;
  private readonly ends: { folded: string; typed: string }[];

  constructor(readonly profile?: Profile) {
    const reports = Object.entries(profile?.reports ?? {});
    this.titles = new Spellings(reports.map(([type, { titles }]) => [type, titles]));
    this.columns = new Spellings(Object.entries(profile?.columns ?? {}).map(([key, { labels }]) => [key, labels]));
    this.labels = new Spellings([profile?.keys ?? {}, ...reports.map(([, rule]) => rule.keys)].flatMap(labelsOf));
    this.ignored = new Set(profile?.ignore.map(fold));
    const ends = new Set([...(profile?.ends ?? []), ...reports.flatMap(([, rule]) => rule.ends)]);
    this.ends = [...ends].map((end) => ({ folded: fold(end), typed: withoutSpaces(end) }));
    const marks = (profile?.delimiters?.length ? profile.delimiters : [':']).flatMap((mark) =>
      /^[:：]$/.test(mark) ? [':', '：', '∶', '︰', '﹕'] : mark,
    );
    this.delimiters = new RegExp(marks.map(escaped).join('|'), 'g');
  }

  /** The verdict on a text as a label, by its wording and the profile. */
  readonly wording = remembering((text) => this.judge(text));

  isKnown(text: string): boolean {
    return 'inTheProfile' in this.wording(text).evidence;
  }

  keyOf(label: string, type: string | null): NameMatch | undefined {
    const own = type === null ? {} : (this.profile?.reports[type].keys ?? {});
    const scope = Object.keys(own).length ? type : null;
    const spellings = this.labelsByType.get(scope) ?? new Spellings([own, this.profile?.keys ?? {}].flatMap(labelsOf));
    this.labelsByType.set(scope, spellings);
    return spellings.find(label);
  }

  /** Whether a line is an end mark, or begins with one that opens a closing passage. */
  endMark(text: string): 'whole' | 'opening' | undefined {
    const folded = fold(text.slice(0, LONGEST_LABEL));
    const isDressed = !/^[a-z]+$/i.test(text);
    if (END_MARK.test(folded) && isDressed) return 'whole';
    if (this.ends.some((end) => (end.folded ? end.folded === folded : end.typed === withoutSpaces(text))))
      return 'whole';
    const start = withoutSpaces(bareLabel(text.slice(0, LONGEST_LABEL))).toLowerCase();
    return this.ends.some((end) => end.folded && start.startsWith(end.typed.toLowerCase())) ? 'opening' : undefined;
  }

  private judge(text: string): Verdict {
    const shape = weighWording(text);
    if (this.ignored.size && this.ignored.has(fold(bareLabel(text)))) {
      return { total: IGNORED, evidence: { 'ignored by the profile': IGNORED } };
    }
    const match = this.labels.find(text);
    if (!match || (match.meant && shape.total < -1)) return shape;
    if (match.meant) {
      return {
        total: shape.total + NEARLY_KNOWN,
        evidence: { ...shape.evidence, 'nearly in the profile': NEARLY_KNOWN },
      };
    }
    return { total: KNOWN, evidence: { inTheProfile: KNOWN } };
  }
}

let latest: { json: string | undefined; vocabulary: Vocabulary } | undefined;

/** The files of a batch share one vocabulary, though each may bring its own copy of the profile. */
export function vocabularyOf(profile?: Profile): Vocabulary {
  const json = JSON.stringify(profile);
  if (!latest || latest.json !== json) latest = { json, vocabulary: new Vocabulary(structuredClone(profile)) };
  return latest.vocabulary;
}

export const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
