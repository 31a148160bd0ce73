// The part of a profile that the stages before learning see. It must be the same when keys are learned as when they
// are applied, because a profile's labels change how lines are cut.
import type { Examples } from '../../model/learned.js';
import type { Profile } from '../../model/profile.js';
import { parseProfile } from '../profile/parse.js';
import { isDerived } from '../profile/vocabulary.js';

/** What of the examples bears on the profile. Without `hasReports`, files are split as the profile says. */
export type Columns = Pick<Examples, 'keys'> & Partial<Pick<Examples, 'hasReports'>>;

/** The profile, splitting files into reports if the examples number them, and otherwise not. */
export function withSplitOf({ hasReports }: Columns, profile = parseProfile('')): Profile {
  return hasReports === undefined || hasReports === (profile.split ?? true)
    ? profile
    : { ...profile, split: hasReports };
}

/** Without what was learned. The rule of a learned key that has no labels only gives it a type, and is left out too. */
export function withoutLearned({ learned, ...rules }: Profile, toLearn: readonly string[] = []): Profile {
  const names = new Set([...toLearn, ...(learned?.keys.map(({ name }) => name) ?? [])]);
  const kept = Object.entries(rules.keys).filter(
    ([name, rule]) => !names.has(name) || rule.labels.length || isDerived(rule),
  );
  return { ...rules, keys: Object.fromEntries(kept) };
}

/** The profile with which files are prepared for these columns. While it stays the same, no file need be read again. */
export const profileToPrepare = (columns: Columns, profile?: Profile): Profile =>
  withoutLearned(withSplitOf(columns, profile), columns.keys);
