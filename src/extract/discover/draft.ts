// From the counts of a pile to the entries of a profile.

import { heaviest } from '../../model/numbers.js';
import type { Profile } from '../../model/profile.js';
import type { ValueType } from '../../model/records.js';
import { HAN } from '../../text/labels.js';
import { entryLine } from '../profile/edit.js';
import { Spellings } from '../profile/spellings.js';
import { labelsOf } from '../profile/vocabulary.js';
import { type Group, groupTerms, sharedCount } from './groups.js';
import { type Omission, omissionOf, printedLabels } from './select.js';
import type { Tally } from './tally.js';

export interface Draft {
  /** Lines of YAML for each section, without its indent. */
  sections: Record<'reports' | 'keys' | 'columns', string[]>;
  /** What was left out, one a line, by the reason. */
  omitted: Map<Omission, string[]>;
}

export interface DraftSettings {
  /** By default `DEFAULT_MIN_COUNT`, and a fair share of the reports as well. */
  minCount?: number;
  /** The profile that is added to, and the texts, folded, that its owner has commented out. */
  profile?: Profile;
  declined: ReadonlySet<string>;
}

interface Entry {
  group: Group;
  name: string;
  /** The spellings that the profile does not have yet. */
  fresh: string[];
  /** The profile's name for others of the group. */
  known?: string;
}

export const DEFAULT_MIN_COUNT = 3;
const SAMPLES = 3;
const LONGEST_SAMPLE = 30;
const MOST_OMITTED = 300;
const MOST_HELD_KEYS = 4;
const MOST_COMPARED = 300;
/**
 * The share of a key's values that must be of one type, and of two report types' keys that makes them
 * likely synonyms.
 */
const TYPE_SHARE = 0.8;
/** A key marks a report type if this share of that type's reports have it, and at most this share of the others. */
const KEY_SHARE = { within: 0.8, outside: 0.25 };
/** Two keys that have this share of their values in common are noted as likely synonyms. */
const SHARED_VALUES = 0.5;

const valuesOf = ({ terms }: Group): Set<string> => new Set(terms.flatMap((term) => [...term.values]));

function samplesOf(group: Group): string {
  const samples = [...valuesOf(group)].slice(0, SAMPLES).map((value) => value.replace(/\s+/g, ' '));
  return samples.map((text) => (text.length > LONGEST_SAMPLE ? `${text.slice(0, LONGEST_SAMPLE)}…` : text)).join(' | ');
}

function typeOf({ terms }: Group): ValueType {
  const votes = new Map<ValueType, number>();
  let all = 0;
  for (const [type, count] of terms.flatMap((term) => [...term.types])) {
    votes.set(type, (votes.get(type) ?? 0) + count);
    all += count;
  }
  const best = heaviest(votes) ?? 'text';
  return (votes.get(best) ?? 0) >= TYPE_SHARE * all ? best : 'text';
}

function entriesOf(groups: Group[], existing: [string, string[]][], declined: ReadonlySet<string>): Entry[] {
  const spellings = new Spellings(existing);
  const names = new Set(existing.map(([name]) => name));
  return groups.map((group) => {
    const matches = group.terms.map((term) => spellings.find(term.text));
    const fresh = group.terms.filter((term, i) => !matches[i] && !declined.has(term.folded)).map((term) => term.text);
    const known = matches.find(Boolean)?.name;
    const spelling = fresh.find((text) => !HAN.test(text)) ?? fresh[0] ?? '';
    const base = spelling
      .toLowerCase()
      .replace(/#/g, ' no')
      .replace(/\p{Sc}/gu, ' amount')
      .replace(/['’]|^[^\p{L}]+/gu, '')
      .split(/[^\p{L}\p{N}]+/u)
      .filter(Boolean)
      .join('_');
    let name = base;
    for (let n = 2; names.has(name); n++) name = `${base}_${n}`;
    if (fresh.length) names.add(name);
    return { group, name, fresh, known };
  });
}

function noteOn({ group, known }: Entry, synonym?: Entry): string {
  const counts =
    group.terms.length > 1 ? ` (${group.terms.map((term) => `${term.text} ${term.count}`).join(', ')})` : '';
  const same = known ?? synonym?.known ?? synonym?.name;
  return [
    `# in ${group.reports.size} report${group.reports.size === 1 ? '' : 's'}${counts}`,
    group.reasons.size && `grouped for: ${[...group.reasons].join(', ')}`,
    same && `perhaps the same as ${same}`,
  ]
    .filter(Boolean)
    .join('; ');
}

/** A more frequent entry that is never in one report with this one, and shares at least `least` of its `thingsOf`. */
function likelySynonymOf<Item>(
  entry: Entry,
  entries: Entry[],
  thingsOf: (entry: Entry) => Set<Item>,
  least: number,
): Entry | undefined {
  const own = thingsOf(entry);
  const likeness = new Map<Entry, number>();
  for (const other of entries.slice(0, Math.min(entries.indexOf(entry), MOST_COMPARED))) {
    const theirs = thingsOf(other);
    const share = sharedCount(own, theirs) / Math.max(own.size, theirs.size, 2);
    if (share >= least && sharedCount(entry.group.reports, other.group.reports) === 0) likeness.set(other, share);
  }
  return heaviest(likeness);
}

function keyLines(keys: Entry[]): string[] {
  const values = new Map(keys.map((entry) => [entry, valuesOf(entry.group)]));
  return keys.flatMap((entry) => {
    if (entry.fresh.length === 0) return [];
    const [type, samples] = [typeOf(entry.group), samplesOf(entry.group)];
    const rule = { labels: entry.fresh, ...(type !== 'text' && { type }) };
    const synonym = likelySynonymOf(entry, keys, (each) => values.get(each) ?? new Set(), SHARED_VALUES);
    return [noteOn(entry, synonym), `# e.g. ${samples || '(always empty)'}`, entryLine(entry.name, rule)];
  });
}

function reportLines(types: Entry[], keys: Entry[], reportCount: number): string[] {
  const within = (type: Entry, key: Entry): number => sharedCount(type.group.reports, key.group.reports);
  const usable = keys.slice(0, MOST_COMPARED).filter((key) => key.fresh.length || key.known);
  const usual = new Map(
    types.map((type) => [
      type,
      new Set(usable.filter((key) => within(type, key) >= KEY_SHARE.within * type.group.reports.size)),
    ]),
  );
  return types.flatMap((type) => {
    if (type.fresh.length === 0) return [];
    const others = reportCount - type.group.reports.size;
    const holds = [...(usual.get(type) ?? [])]
      .filter((key) => key.group.reports.size - within(type, key) <= KEY_SHARE.outside * others)
      .slice(0, MOST_HELD_KEYS)
      .map((key) => key.known ?? key.name);
    const rule = { titles: type.fresh, ...(holds.length > 1 && { holds }) };
    const synonym = likelySynonymOf(type, types, (each) => usual.get(each) ?? new Set(), TYPE_SHARE);
    return [noteOn(type, synonym), entryLine(type.name, rule)];
  });
}

export function draftOf(tally: Tally, { minCount, profile, declined }: DraftSettings): Draft {
  const reports = Object.entries(profile?.reports ?? {});
  const keyRules = [profile?.keys ?? {}, ...reports.map(([, rule]) => rule.keys)];
  const found = {
    title: entriesOf(
      groupTerms(tally.titles.all.values()),
      reports.map(([type, { titles }]) => [type, titles]),
      declined,
    ),
    label: entriesOf(groupTerms(printedLabels(tally)), keyRules.flatMap(labelsOf), declined),
    column: entriesOf(
      groupTerms(tally.columns.all.values()),
      Object.entries(profile?.columns ?? {}).map(([key, { labels }]) => [key, labels]),
      declined,
    ),
  };
  const least = minCount ?? DEFAULT_MIN_COUNT;
  const titles = found.title.map(({ group }) => group).filter(({ reports }) => reports.size >= least);
  const omitted: Draft['omitted'] = new Map();
  const [types, keys, columns] = Object.entries(found).map(([kind, entries]) =>
    entries.filter(({ group, fresh }) => {
      const omission = omissionOf(group, titles, tally, least, minCount !== undefined);
      if (!omission) return true;
      const [lines, samples] = [omitted.get(omission) ?? [], samplesOf(group)];
      if (fresh.length > 0 && lines.length < MOST_OMITTED)
        omitted.set(omission, [
          ...lines,
          `${kind} ${fresh.join(', ')}: ${group.reports.size}${samples && `, e.g. ${samples}`}`,
        ]);
      return false;
    }),
  );
  return {
    sections: {
      reports: reportLines(types, keys, tally.reports),
      keys: keyLines(keys),
      columns: columns.flatMap((entry) =>
        entry.fresh.length ? [noteOn(entry), entryLine(entry.name, { labels: entry.fresh })] : [],
      ),
    },
    omitted,
  };
}
