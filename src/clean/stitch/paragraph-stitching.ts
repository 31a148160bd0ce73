// Joins paragraphs, lists, listings and footnotes across column and page breaks, stepping over floats and stray text.

import * as z from 'zod';
import type { Block, Footnote, Join, List } from '../../model/blocks.js';
import { describeEvidence } from '../../model/decision.js';
import type { Document } from '../../model/document.js';
import { defineModule } from '../../model/module.js';
import type { Line } from '../../model/page.js';
import { appendRun } from '../../model/text.js';
import { endsWithColon } from '../../text/cell-values.js';
import { isFirstMarker } from '../../text/markers.js';
import { endsClause, endsSentence } from '../../text/sentences.js';
import { type DrawnPages, sameSize } from '../body-style.js';
import { goesDown, lastLine } from '../drawn-blocks.js';
import { type Habits, habitsOf } from '../habits.js';
import { isSlide } from '../page-style.js';
import { indentedUnder } from '../structure/code-detection.js';
import { seamBetween } from '../wrapping.js';
import { type DrawnText, joinLists, joinText, recordJoin, tailOf } from './joins.js';
import { stitchClassically } from './paragraph-classic.js';
import { judgeBreak, paragraphJoin } from './paragraph-decision.js';

/** Pages that a paragraph may skip, when floats fill them. */
const MOST_PAGES_SKIPPED = 3;
/** The evidence needed to join past stray text, or past a float in the middle of a column. */
const SURE = 4.25;
/** The evidence needed to join past a box with headings and text of its own. */
const CERTAIN = 6.75;
/** Text that is this much smaller than a paragraph's, or more, may stand beside its flow. */
const SMALLER = 0.97;

const isOutsideFlow = ({ type }: Block): boolean =>
  type === 'table' || type === 'figure' || type === 'caption' || type === 'footnote';

/** A block's first line, if it is text from a page. */
const firstLine = (block: Block): Line | undefined =>
  block.type === 'table' ? undefined : (block.type === 'list' ? block.items[0] : block).lines?.[0];

/** A block that later text may go on with, and what has been stepped over since. */
interface Open {
  block: Block;
  floats: number;
  /** Whether any of the floats is a table, figure or aside, and not just a footnote. */
  isPastFigure?: boolean;
  strays: number;
}

/** Takes the body's blocks in order. It keeps the latest text, and the latest that is no stray beside the main flow. */
class Stitcher {
  private main?: Open;
  private latest?: Open;
  /** The latest paragraph of the body that broke off in mid-sentence. */
  private unfinished?: Block;
  private note?: Footnote;

  constructor(private readonly habits: Habits) {}

  /** Whether this block became part of an earlier one. */
  absorbs(block: Block): boolean {
    const line = firstLine(block);
    if (isOutsideFlow(block) || line?.turn || (line?.column?.isAside && block.type !== 'heading')) {
      for (const open of this.openBlocks()) {
        open.floats++;
        open.isPastFigure ||= block.type !== 'footnote';
      }
      if (block.type === 'caption' && block.role === 'note') this.latest = { block, floats: 0, strays: 0 };
      return block.type === 'footnote' && this.continuesNote(block);
    }
    const isText = line !== undefined && (block.type === 'paragraph' || block.type === 'list' || block.type === 'code');
    for (const open of isText ? this.openBlocks() : []) {
      if (!this.join(open, block)) continue;
      open.floats = open.strays = 0;
      open.isPastFigure = false;
      this.latest = open;
      this.noteEnd(open.block);
      return true;
    }
    const resumed = this.unfinished && { block: this.unfinished, floats: 0, strays: 1 };
    if (resumed && block.type === 'paragraph' && line && this.join(resumed, block, CERTAIN)) {
      this.main = this.latest = { block: resumed.block, floats: 0, strays: 0 };
      this.noteEnd(resumed.block);
      return true;
    }
    if (isText) this.noteEnd(block);
    this.latest = isText ? { block, floats: 0, strays: 0 } : undefined;
    if (this.main && line && this.isStray(block, line, this.main)) this.main.strays++;
    else this.main = this.latest;
    return false;
  }

  private openBlocks(): Open[] {
    const { latest, main } = this;
    return (latest === main ? [latest] : [latest, main]).filter((open) => open !== undefined);
  }

  /** Remembers the block if it is a body paragraph that breaks off in mid-sentence. */
  private noteEnd(block: Block): void {
    const { lines } = tailOf(block);
    const last = lines[lines.length - 1];
    const breaksOff =
      block.type === 'paragraph' &&
      lines.length > 1 &&
      sameSize(last.size, this.habits.bodySize) &&
      !endsSentence(last.text) &&
      !endsClause(last.text);
    if (breaksOff) this.unfinished = block;
    else if (this.unfinished === block) this.unfinished = undefined;
  }

  /**
   * Whether a block stands beside the main flow, as a sidebar or an imprint does: it is smaller, or a
   * lone line by a float.
   */
  private isStray(block: Block, line: Line, main: Open): boolean {
    const { size } = lastLine(tailOf(main.block));
    if (line.size < SMALLER * Math.min(size, this.habits.bodySize)) return true;
    const isScrap =
      block.type === 'paragraph' && block.lines?.length === 1 && !goesDown(lastLine(tailOf(main.block)), line);
    return isScrap && (main.floats > 0 || main.strays > 0) && !endsSentence(line.text);
  }

  private goOn(block: Block, next: DrawnText, evidence: Join['evidence']): void {
    joinText(
      block,
      next,
      evidence,
      seamBetween(lastLine(tailOf(block)).text, next.lines[0].text, this.habits.hyphenation),
    );
  }

  private continuesNote(block: Footnote): boolean {
    const last = this.note?.lines?.at(-1);
    const first = block.lines?.[0];
    const goesOn =
      last &&
      first &&
      !block.marker &&
      !goesDown(last, first) &&
      first.page - last.page <= 1 &&
      !endsSentence(last.text);
    if (this.note && goesOn) this.goOn(this.note, block as DrawnText, { 'unfinished note': 1 });
    else this.note = block;
    return Boolean(goesOn);
  }

  private join({ block, floats, strays, isPastFigure }: Open, next: Block, needed = -Infinity): boolean {
    const before = tailOf(block).lines;
    const last = before[before.length - 1];
    const first = firstLine(next) as Line;
    const isBreak = !goesDown(last, first);
    if (first.page !== last.page && isSlide(this.habits.pages.of(first))) return false;
    const isInterrupted =
      floats > 0 ||
      last.column !== first.column ||
      (block.type === 'list' && next.type === 'list' && block.joins !== undefined);
    if (first.page - last.page > (floats ? MOST_PAGES_SKIPPED + 1 : 1) || (!isBreak && !isInterrupted)) return false;
    if (block.type === 'code' || next.type === 'code')
      return isBreak && !isPastFigure && !strays && joinCode(block, next, this.habits.pages);
    if (next.type === 'list') {
      // A float that the last item leads up to stays before the next item.
      const stepsOver = !floats || (isBreak && !(isPastFigure && endsWithColon(last.text)));
      const goesOn = block.type === 'list' && !strays && stepsOver && !restarts(block, next);
      if (goesOn) joinLists(block, next, { 'list goes on': 1 });
      return goesOn;
    }
    const after = next as DrawnText;
    const { total, evidence } = judgeBreak(this.habits, before, after.lines, floats + strays > 0);
    const isPlainBreak = isBreak && !strays && !isSlide(this.habits.pages.of(first));
    if (total < Math.max(needed, isPlainBreak ? paragraphJoin.threshold : SURE)) return false;
    this.goOn(block, after, describeEvidence(evidence));
    return true;
  }
}

function joinCode(block: Block, next: Block, pages: DrawnPages): boolean {
  if (block.type !== 'code' || next.type !== 'code') return false;
  appendRun(block.runs, { text: `\n${indentedUnder(block, next, pages)}` });
  for (const line of next.lines ?? []) block.lines?.push(line);
  recordJoin(block, next, { 'code goes on': 1 });
  return true;
}

/** Whether the second list is another one: it begins again at 1, or changes between bullets and numbers. */
function restarts(list: List, { items: [first] }: List): boolean {
  if (first.depth > 0) return false;
  const outer = list.items.findLast((item) => item.depth === 0)?.marker ?? '';
  return isFirstMarker(first.marker) || /[\p{L}\p{N}]/u.test(outer) !== /[\p{L}\p{N}]/u.test(first.marker);
}

function stitchByEvidence(document: Document, habits: Habits): void {
  const stitcher = new Stitcher(habits);
  document.blocks = document.blocks.filter((block) => block.layer !== 'body' || !stitcher.absorbs(block));
}

export const paragraphStitching = defineModule({
  name: 'paragraph-stitching',
  description: 'Joins a paragraph, list, listing or footnote across a column or page break.',
  scope: 'document',
  needs: ['paragraphs'],
  uses: ['contents', 'captions', 'footnotes', 'code', 'formulas', 'headings', 'lists', 'whole-tables'],
  gives: ['whole-paragraphs'],
  options: z.object({
    strategy: z.enum(['default', 'classic']).default('default').describe("`classic` follows MinerU's rules."),
  }),
  run(document, { strategy }) {
    (strategy === 'classic' ? stitchClassically : stitchByEvidence)(document, habitsOf(document));
  },
});
