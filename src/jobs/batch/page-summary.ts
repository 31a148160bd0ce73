// Says in few words what holds for many pages.
import { groupBy } from '../../model/numbers.js';
import type { Warning } from '../../model/warnings.js';

const FEWEST_PAGES_CONDENSED = 3;
const MOST_RANGES_NAMED = 12;

/** 1, 2, 3 and 7 give "pages 1-3, 7". */
export function pagesText(pages: Iterable<number>): string {
  const numbers = [...new Set(pages)].sort((a, b) => a - b);
  const starts = numbers.filter((number, i) => numbers[i - 1] !== number - 1);
  const ends = numbers.filter((number, i) => numbers[i + 1] !== number + 1);
  const ranges = starts.map((start, i) => (start === ends[i] ? start : `${start}-${ends[i]}`));
  const more = ranges.length > MOST_RANGES_NAMED ? ', …' : '';
  return `${numbers.length > 1 ? 'pages' : 'page'} ${ranges.slice(0, MOST_RANGES_NAMED).join(', ')}${more}`;
}

/** One file's warnings for a person to read: those that several pages have for one reason become one. */
export function condensed(warnings: readonly Warning[]): Warning[] {
  const kindOf = (warning: Warning): unknown =>
    warning.page === undefined ? warning : (warning.reason ?? `${warning.code} ${warning.message}`);
  return [...groupBy(warnings, kindOf).values()].flatMap((alike) => {
    const others = new Set(alike.flatMap(({ page }) => (page === undefined || page === alike[0].page ? [] : page)));
    if (others.size + 1 < FEWEST_PAGES_CONDENSED) return alike;
    return { ...alike[0], message: `${alike[0].message} (likewise ${others.size} more: ${pagesText(others)})` };
  });
}
