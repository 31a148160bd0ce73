// Makes one block of two, keeping every source.
import type { Block, Join, List, RichText, Source } from '../../model/blocks.js';
import type { Line } from '../../model/page.js';
import { firstPlace, lastPlace } from '../../model/sources.js';
import { appendAcross } from '../runs.js';
import type { Seam } from '../wrapping.js';

export type DrawnText = RichText & { lines: Line[]; sources: Source[] };

/** Records on `block` that `next` became part of it. */
export function recordJoin(block: Block, next: { sources: Source[] }, evidence: Join['evidence']): void {
  const across = lastPlace(block).page === firstPlace(next).page ? 'column' : 'page';
  block.joins ??= [];
  block.joins.push({ across, source: block.sources.length, evidence });
  if (across === 'page') block.crossPage = true;
  for (const source of next.sources) block.sources.push(source);
}

/** The text that a block ends with: its own, or its last item's. */
export const tailOf = (block: Block): DrawnText =>
  (block.type === 'list' ? block.items[block.items.length - 1] : block) as DrawnText;

/** Goes on with the block's last paragraph or item. */
export function joinText(block: Block, next: DrawnText, evidence: Join['evidence'], seam: Seam): void {
  const tail = tailOf(block);
  appendAcross(tail.runs, next.runs, seam);
  for (const line of next.lines) tail.lines.push(line);
  if (block.type === 'list') tail.sources = [...tail.sources, ...next.sources];
  recordJoin(block, next, evidence);
}

export function joinLists(list: List, next: List, evidence: Join['evidence']): void {
  for (const item of next.items) list.items.push(item);
  recordJoin(list, next, evidence);
}
