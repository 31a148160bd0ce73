import type { OutlineEntry } from '../../../model/document.js';
import { groupBy } from '../../../model/numbers.js';
import { comparable } from '../../../model/text.js';
import { headingNumber } from '../../../text/section-numbers.js';

/** Bookmarks often leave the number out. */
const keyOf = (title: string): string =>
  comparable(title.slice(headingNumber(title)?.text.length ?? 0)) || comparable(title);

/** A function that finds the bookmark, if any, for a text on a page. With `once`, equal titles are given out in order. */
export function bookmarkFinder(
  outline: readonly OutlineEntry[],
  { once = false } = {},
): (text: string, page: number) => OutlineEntry | undefined {
  if (outline.length === 0) return () => undefined;
  const byTitle = groupBy(outline, (entry) => keyOf(entry.title.trim()));
  const byPage = new Map([...byTitle].map(([key, same]) => [key, groupBy(same, (entry) => entry.page)]));
  return (text, page) => {
    const same = byPage.get(keyOf(text));
    // A bookmark often points at the end of the page before.
    const entries =
      same && [page, page - 1, page + 1, undefined].map((near) => same.get(near)).find((at) => at?.length);
    return once ? entries?.shift() : entries?.[0];
  };
}
