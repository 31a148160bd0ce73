import type { OutlineEntry } from '../../model/document.js';
import { groupBy } from '../../model/numbers.js';
import { comparable } from '../../model/text.js';
import { headingNumber } from './heading-numbers.js';

/** Bookmarks often leave the number out. */
const keyOf = (title: string): string =>
  comparable(title.slice(headingNumber(title)?.text.length ?? 0)) || comparable(title);

/** A function that finds the bookmark, if any, for a text on a page. */
export function bookmarkFinder(
  outline: readonly OutlineEntry[],
): (text: string, page: number) => OutlineEntry | undefined {
  if (outline.length === 0) return () => undefined;
  const byTitle = groupBy(outline, (entry) => keyOf(entry.title.trim()));
  return (text, page) => {
    const entries = byTitle
      .get(keyOf(text))
      ?.filter((entry) => entry.page === undefined || Math.abs(entry.page - page) <= 1);
    return entries?.find((entry) => entry.page === page) ?? entries?.[0];
  };
}
