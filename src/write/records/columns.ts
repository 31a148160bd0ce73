import { comparable } from '../../model/text.js';

/** With no profile, a messy pile has thousands of labels; SQLite takes 2,000 columns, and a reader far fewer. */
const MOST_LABEL_COLUMNS = 500;

interface Named {
  key: string | null;
  label: string | null;
  group?: string;
}

export const nameOf = ({ key, label, group }: Named): string =>
  key ??
  [group, label]
    .filter(Boolean)
    .join(' / ')
    .replace(/[\s\p{Cc}]+/gu, ' ');

/** Labels that differ only in spacing, case or width share a column. */
export const identityOf = (named: Named): string =>
  named.key === null ? `label ${comparable(nameOf(named)) || nameOf(named)}` : `key ${named.key}`;

/** The name of each column by its identity: the keys in the order given, then the commonest of the rest as they came. */
export function chooseColumns(keys: readonly string[], found: Iterable<Named>): Map<string, string> {
  const columns = new Map(keys.map((key) => [identityOf({ key, label: null }), key]));
  const others = new Map<string, { name: string; count: number }>();
  for (const named of found) {
    const identity = identityOf(named);
    const other = others.get(identity);
    if (other) other.count++;
    else if (!columns.has(identity)) others.set(identity, { name: nameOf(named) || 'column', count: 1 });
  }
  const commonest = new Set([...others.values()].sort((a, b) => b.count - a.count).slice(0, MOST_LABEL_COLUMNS));
  for (const [identity, other] of others) if (commonest.has(other)) columns.set(identity, other.name);
  return columns;
}
