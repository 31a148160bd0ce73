// A table of contents that was typed by hand, without its styles.
import { textOfRuns } from '../../model/text.js';
import { sectionRank } from '../../text/section-numbers.js';
import { isContentsTitle } from '../../text/titles.js';
import type { FlowItem, FlowParagraph } from './items.js';

const FEWEST_ENTRIES = 3;
/** A page number after a tab or a row of dots. */
const PAGE_NUMBER = /(?:\t|\.{4}|……) *\d{1,3}$/;

const textOf = ({ runs }: FlowParagraph): string => textOfRuns(runs).trim();

function markEntries(entries: FlowParagraph[]): void {
  if (entries.length < FEWEST_ENTRIES) return;
  const ranks = entries.map((entry) => sectionRank(`${entry.label?.marker ?? ''} ${textOf(entry)}`.trim()) ?? -1);
  const order = [...new Set(ranks)].filter((rank) => rank >= 0).sort((a, b) => a - b);
  for (const [i, entry] of entries.entries()) {
    entry.role = 'contents';
    entry.level = Math.max(0, order.indexOf(ranks[i])) + 1;
  }
}

/** Gives the role of contents to the lines with page numbers that follow a title such as Contents or 目录. */
export function markTypedContents(items: readonly FlowItem[]): void {
  let entries: FlowParagraph[] | undefined;
  for (const item of items) {
    const text = item.kind === 'paragraph' ? textOf(item) : undefined;
    if (text === '') continue;
    if (entries && item.kind === 'paragraph' && !item.role && PAGE_NUMBER.test(text ?? '')) entries.push(item);
    else {
      if (entries) markEntries(entries);
      entries = isContentsTitle(text ?? '') ? [] : undefined;
    }
  }
  if (entries) markEntries(entries);
}
