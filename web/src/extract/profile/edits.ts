// Changes to a profile. A report type's titles and a key's labels are both its spellings, and are edited alike.
import type { Profile } from '../../../../src/model/profile.js';

export type Section = 'reports' | 'keys';

export const spellingsOf = (profile: Profile, section: Section, name: string): string[] =>
  section === 'keys' ? profile.keys[name].labels : profile.reports[name].titles;

/** Adds an entry for one spelling, named after it. */
export function addEntry(profile: Profile, section: Section, spelling: string): void {
  const base = (spelling.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['key']).join('_');
  let name = base;
  for (let n = 2; Object.hasOwn(profile[section], name); n++) name = `${base}_${n}`;
  if (section === 'reports')
    profile.reports[name] = { titles: [spelling], ends: [], holds: [], required: [], keys: {} };
  else profile.keys[name] = { labels: [spelling], type: 'text', required: false, oneOf: [], after: [], before: [] };
}

export function addSpelling(profile: Profile, section: Section, name: string, spelling: string): void {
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

export function removeEntry(profile: Profile, section: Section, name: string): void {
  delete profile[section][name];
  redirect(profile, section, name);
}

/** Renames an entry where it stands or, if `to` is taken, merges it into that one. */
export function moveEntry(profile: Profile, section: Section, from: string, to: string): void {
  if (Object.hasOwn(profile[section], to)) {
    for (const spelling of spellingsOf(profile, section, from)) addSpelling(profile, section, to, spelling);
    delete profile[section][from];
  } else {
    const entries = Object.entries(profile[section]).map(([name, rule]) => [name === from ? to : name, rule]);
    profile[section] = Object.fromEntries(entries);
  }
  redirect(profile, section, from, to);
}
