// Keeps the identities of a project's keys in step with its profile.
import type { Profile } from '../../model/profile.js';
import { keysOf } from '../../model/profile.js';
import { comparable } from '../../model/text.js';
import type { KeyIdentity, ProfileState } from './protocol.js';

/** Adds the keys that have no identity yet. A deleted key keeps its own, so that it finds its corrections if it returns. */
export function withAllKeys(keys: readonly KeyIdentity[], profile: Profile): KeyIdentity[] {
  const all = [...keys];
  for (const name of keysOf(profile).filter((each) => !keys.some((key) => key.name === each))) {
    let id = name;
    while (all.some((key) => key.id === id)) id += '+';
    all.push({ id, name });
  }
  return all;
}

/** Follows the keys that an edit of the YAML renamed: a new key has a label of one that is gone, or just its place. */
export function followRenames(keys: readonly KeyIdentity[], before: Profile, after: Profile): KeyIdentity[] {
  const [oldNames, newNames] = [Object.keys(before.keys), Object.keys(after.keys)];
  const added = newNames.filter((name) => !keys.some((key) => key.name === name));
  const isRenamed = (from: string, to: string): boolean => {
    const [old, now] = [before.keys[from], after.keys[to]].map(({ labels }) => labels.map(comparable));
    const isInPlace = oldNames.length === newNames.length && oldNames.indexOf(from) === newNames.indexOf(to);
    return old.length || now.length ? old.some((label) => now.includes(label)) : isInPlace;
  };
  return keys.map((key) => {
    const isGone = oldNames.includes(key.name) && !newNames.includes(key.name);
    return { ...key, name: (isGone && added.find((name) => isRenamed(key.name, name))) || key.name };
  });
}

export const identityNamed = (keys: readonly KeyIdentity[], name: string | null): KeyIdentity | undefined =>
  keys.find((key) => key.name === name);

export const taughtKeysOf = ({ profile, keys }: Pick<ProfileState, 'profile' | 'keys'>): string[] =>
  keysOf(profile).filter((name) => identityNamed(keys, name)?.isTaught);

/** Turns on or off whether a key learns from its corrections. */
export const withTaught = (keys: readonly KeyIdentity[], names: readonly string[], isTaught: boolean): KeyIdentity[] =>
  keys.map((key) => (names.includes(key.name) ? { ...key, isTaught } : key));

/** After a key is renamed or, if `to` is a key of `profile` already, merged into that one. */
export function withMoved(keys: readonly KeyIdentity[], profile: Profile, from: string, to: string): KeyIdentity[] {
  const isMerge = keysOf(profile).includes(to);
  const others = keys.filter(({ name }) => name !== from && (isMerge || name !== to));
  return [...others, ...keys.filter(({ name }) => name === from).map((key) => ({ ...key, name: to }))];
}
