// Changes to a profile. A report type's titles and a key's labels are both its spellings, and are edited alike.
import type { KeyRule, Profile } from '../../../../src/model/profile.js';
import { withAllKeys, withMoved, withTaught } from '../../../../src/server/workbench/keys.js';
import type { ProfileState } from '../../../../src/server/workbench/protocol.js';

type Draft = Pick<ProfileState, 'profile' | 'keys'>;

export type Section = 'reports' | 'keys';

/** None for an entry that another tab has deleted. */
export const spellingsOf = (profile: Profile, section: Section, name: string): string[] =>
  (section === 'keys' ? profile.keys[name]?.labels : profile.reports[name]?.titles) ?? [];

const ruleWith = (labels: string[]): KeyRule => ({
  labels,
  type: 'text',
  required: false,
  oneOf: [],
  after: [],
  before: [],
});

/** The profile's own keys, and those that a loaded profile has only as learned. */
export const keyNamesOf = ({ keys, learned }: Profile): string[] => [
  ...new Set([...Object.keys(keys), ...(learned?.keys.map(({ name }) => name) ?? [])]),
];

export const ruleOf = ({ keys }: Profile, name: string): KeyRule =>
  Object.hasOwn(keys, name) ? keys[name] : ruleWith([]);

export function setRule(profile: Profile, name: string, options: Partial<KeyRule>): void {
  profile.keys[name] = { ...ruleOf(profile, name), ...options };
}

/** Makes a key learn from its corrections, or stop. A new name becomes a key with no labels. */
export function setTaught(draft: Draft, name: string, isTaught: boolean): void {
  setRule(draft.profile, name, {});
  draft.keys = withTaught(withAllKeys(draft.keys, draft.profile), [name], isTaught);
}

/** Adds an entry for one spelling, named after it, unless an entry has that spelling. */
export function addEntry(profile: Profile, section: Section, spelling: string): void {
  if (Object.keys(profile[section]).some((name) => spellingsOf(profile, section, name).includes(spelling))) return;
  const base = (spelling.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['key']).join('_');
  let name = base;
  for (let n = 2; Object.hasOwn(profile[section], name); n++) name = `${base}_${n}`;
  if (section === 'reports')
    profile.reports[name] = { titles: [spelling], ends: [], holds: [], required: [], keys: {} };
  else profile.keys[name] = ruleWith([spelling]);
}

export function addSpelling(profile: Profile, section: Section, name: string, spelling: string): void {
  if (section === 'keys') setRule(profile, name, {});
  const spellings = spellingsOf(profile, section, name);
  if (!spellings.includes(spelling)) spellings.push(spelling);
}

export function removeSpelling(profile: Profile, section: Section, name: string, spelling: string): void {
  const spellings = spellingsOf(profile, section, name);
  if (spellings.includes(spelling)) spellings.splice(spellings.indexOf(spelling), 1);
}

/** Makes all that names `from` name `to`, or without it nothing. */
function redirect(profile: Profile, section: Section, from: string, to?: string): void {
  const moved = (names: string[]): string[] => [
    ...new Set(names.flatMap((name) => (name === from ? (to ?? []) : name))),
  ];
  const reports = Object.values(profile.reports);
  const keys = [profile, ...reports].flatMap((owner) => Object.values(owner.keys));
  if (section === 'reports') {
    for (const owner of [profile, ...keys]) owner.precedence &&= moved(owner.precedence);
    return;
  }
  for (const report of reports) [report.holds, report.required] = [moved(report.holds), moved(report.required)];
  for (const key of keys) if (key.from === from) key.from = to;
}

/** Renames what was learned of a key or, without `to`, forgets it. */
function redirectLearned({ learned }: Profile, from: string, to?: string): void {
  if (!learned) return;
  learned.keys = learned.keys.flatMap((key) => (key.name !== from ? key : to ? { ...key, name: to } : []));
  for (const row of learned.rows) {
    row.values = row.values.flatMap((each) => (each.key !== from ? each : to ? { ...each, key: to } : []));
  }
}

export function removeEntry(profile: Profile, section: Section, name: string): void {
  delete profile[section][name];
  redirect(profile, section, name);
  if (section === 'keys') redirectLearned(profile, name);
}

/** Renames an entry where it stands or, if `to` is taken, merges it into that one. */
export function moveEntry(draft: Draft, section: Section, from: string, to: string): void {
  const { profile } = draft;
  const isMerge = (section === 'keys' ? keyNamesOf(profile) : Object.keys(profile.reports)).includes(to);
  if (section === 'keys') {
    draft.keys = withMoved(draft.keys, profile, from, to);
    redirectLearned(profile, from, isMerge ? undefined : to);
  }
  if (isMerge) {
    for (const spelling of spellingsOf(profile, section, from)) addSpelling(profile, section, to, spelling);
    delete profile[section][from];
  } else {
    const entries = Object.entries(profile[section]).map(([name, rule]) => [name === from ? to : name, rule]);
    profile[section] = Object.fromEntries(entries);
  }
  redirect(profile, section, from, to);
}
