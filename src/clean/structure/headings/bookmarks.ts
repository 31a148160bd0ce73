import type { OutlineEntry } from '../../../model/document.js';
import { groupBy } from '../../../model/numbers.js';
import { comparable } from '../../../model/text.js';
import { headingNumber } from '../../../text/section-numbers.js';

/** Bookmarks often leave the number out. `title` is the text after it. */
const keyOf = (text: string, title: string): string => comparable(title) || comparable(text);

const titleOf = (text: string): string => text.slice(headingNumber(text)?.text.length ?? 0);

/** A function that finds the bookmark, if any, for a text, with its title, on a page. With `once`, equal titles are given out in order. */
export function bookmarkFinder(
  outline: readonly OutlineEntry[],
  { once = false } = {},
): (text: string, title: string, page: number) => OutlineEntry | undefined {
  if (outline.length === 0) return () => undefined;
  const byTitle = groupBy(outline, ({ title }) => keyOf(title.trim(), titleOf(title.trim())));
  const byPage = new Map([...byTitle].map(([key, same]) => [key, groupBy(same, (entry) => entry.page)]));
  const pages = new Set(outline.map((entry) => entry.page));
  return (text, title, page) => {
    if (!pages.has(page) && !pages.has(page - 1) && !pages.has(page + 1) && !pages.has(undefined)) return undefined;
    const same = byPage.get(keyOf(text, title));
    // A bookmark often points at the end of the page before.
    const entries =
      same && [page, page - 1, page + 1, undefined].map((near) => same.get(near)).find((at) => at?.length);
    return once ? entries?.shift() : entries?.[0];
  };
}
