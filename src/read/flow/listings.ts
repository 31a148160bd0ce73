// Program listings that were pasted into a document as plain paragraphs.
import { textOfRuns } from '../../model/text.js';
import { isMonospaceName, isProgramLine } from '../../text/code.js';
import type { FlowItem, FlowParagraph } from './items.js';

/** Lines that read as code: how many make a listing in a monospace font, how many in any other, and their least share. */
const FEWEST_MONOSPACE_LINES = 2;
const FEWEST_OTHER_LINES = 4;
const LEAST_SHARE = 1 / 3;
/** Characters. A longer paragraph is prose. */
const LONGEST_LINE = 300;

interface Line {
  paragraph: FlowParagraph;
  isBlank: boolean;
  isMonospace: boolean;
  readsAsCode: boolean;
}

/** Nothing for an item that cannot be part of a listing. */
function lineOf(item: FlowItem): Line | undefined {
  if (item.kind !== 'paragraph' || item.level || item.role || item.label || item.anchored) return undefined;
  const text = textOfRuns(item.runs).trim();
  if (text.length > LONGEST_LINE || item.runs.some((run) => run.note || run.math)) return undefined;
  const [isMonospace, readsAsCode] = [isMonospaceName(item.font ?? ''), isProgramLine(text) || /^<\w+>$/.test(text)];
  return !text || isMonospace || readsAsCode
    ? { paragraph: item, isBlank: !text, isMonospace, readsAsCode }
    : undefined;
}

function markIfListing(lines: Line[]): void {
  const filled = lines.filter(({ isBlank }) => !isBlank);
  const count = filled.filter(({ readsAsCode }) => readsAsCode).length;
  const fewest = filled.some(({ isMonospace }) => isMonospace) ? FEWEST_MONOSPACE_LINES : FEWEST_OTHER_LINES;
  if (count < fewest || count < LEAST_SHARE * filled.length) return;
  const end = lines.findLastIndex(({ isBlank }) => !isBlank) + 1;
  for (const { paragraph } of lines.slice(lines.indexOf(filled[0]), end)) paragraph.role = 'code';
}

/** Gives the role of code to each stretch of paragraphs that is a listing. */
export function markListings(items: readonly FlowItem[]): void {
  const stretch: Line[] = [];
  for (const item of items) {
    const line = lineOf(item);
    if (line) stretch.push(line);
    else if (stretch.length > 0) markIfListing(stretch.splice(0));
  }
  markIfListing(stretch);
}
