import { z } from 'zod';
import type { Block, Footnote, Join, List } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import { defineModule } from '../../model/module.js';
import { firstPlace, lastPlace } from '../../model/sources.js';
import { appendRun } from '../../model/text.js';
import { goesDown, lastLine } from '../drawn-blocks.js';
import { type Habits, habitsOf } from '../habits.js';
import { endsSentence } from '../phrases.js';
import { seamBetween } from '../wrapping.js';
import { stitchClassically } from './paragraph-classic.js';
import { judgeBreak } from './paragraph-clues.js';
import { type DrawnText, joinLists, joinText, recordJoin, tailOf } from './paragraph-joins.js';

/** Pages that a paragraph may skip, when floats fill them. */
const MOST_PAGES_SKIPPED = 3;
/** How many stray blocks, such as an unlabelled note or a sidebar, a paragraph may be sought behind. */
const MOST_STRAYS = 6;
/** The evidence needed to join past those, or past a float in the middle of a column. */
const SURE = 5;

const isFloating = (block: Block): boolean => ['table', 'figure', 'caption', 'footnote'].includes(block.type);

const isDrawnText = (block: Block): boolean =>
  (block.type === 'list' || block.type === 'paragraph' || block.type === 'code') && tailOf(block).lines?.[0].turn === 0;

/** A block that later text may go on with, and what has been stepped over since. */
interface Open {
  block: Block;
  floats: number;
}

class Stitcher {
  /** The latest last. */
  private open: Open[] = [];
  private note?: Footnote;

  constructor(private readonly habits: Habits) {}

  /** Takes the body's blocks in order, and says whether this one became part of an earlier one. */
  absorbs(block: Block): boolean {
    if (isFloating(block)) {
      for (const each of this.open) each.floats++;
      return block.type === 'footnote' && this.continuesNote(block);
    }
    if (!isDrawnText(block)) {
      this.open = [];
      return false;
    }
    const latest = this.open.length - 1;
    for (let k = latest; k >= 0; k--) {
      if (!this.join(this.open[k], block, k < latest)) continue;
      this.open = [{ block: this.open[k].block, floats: 0 }];
      return true;
    }
    this.open = [...this.open.slice(-MOST_STRAYS), { block, floats: 0 }];
    return false;
  }

  private goOn(block: Block, next: DrawnText, evidence: Join['evidence']): void {
    joinText(
      block,
      next,
      evidence,
      seamBetween(lastLine(tailOf(block)).text, next.lines[0].text, this.habits.vocabulary),
    );
  }

  private continuesNote(block: Footnote): boolean {
    const { note } = this;
    const goesOn =
      note?.lines &&
      block.lines &&
      !block.marker &&
      !goesDown(lastLine(note as DrawnText), block.lines[0]) &&
      firstPlace(block).page - lastPlace(note).page <= 1 &&
      !endsSentence(lastLine(note as DrawnText).text);
    if (goesOn) this.goOn(note, block as DrawnText, { 'unfinished note': 1 });
    else this.note = block;
    return Boolean(goesOn);
  }

  private join({ block, floats }: Open, next: Block, isBehindStrays: boolean): boolean {
    const before = tailOf(block).lines;
    const last = before[before.length - 1];
    const after = (next.type === 'list' ? next.items[0] : next) as DrawnText;
    const pagesOn = after.lines[0].page - last.page;
    const isBreak = !goesDown(last, after.lines[0]);
    const isInterrupted = floats > 0 || last.column !== after.lines[0].column;
    if (pagesOn > (floats ? MOST_PAGES_SKIPPED + 1 : 1) || (!isBreak && (isBehindStrays || !isInterrupted)))
      return false;
    if (isBehindStrays && this.open.some((later) => this.hides(later.block, block))) return false;
    if (block.type === 'code' || next.type === 'code')
      return !isBehindStrays && isBreak && !floats && this.joinCode(block, next);
    if (next.type === 'list') {
      const goesOn = block.type === 'list' && !isBehindStrays && (isBreak || !floats) && !restarts(block, next);
      if (goesOn) joinLists(block, next, { 'list goes on': 1 });
      return goesOn;
    }
    const { total, evidence } = judgeBreak(this.habits, before, after.lines, floats > 0 || isBehindStrays);
    if (total <= (isBehindStrays || (!isBreak && floats) ? SURE : 0)) return false;
    this.goOn(block, after, evidence);
    return true;
  }

  /** Text of the same size that comes later is no stray: it is where the reader went on. */
  private hides(later: Block, block: Block): boolean {
    const position = (each: Block): number => this.open.findIndex((entry) => entry.block === each);
    const [line, own] = [tailOf(later).lines[0], tailOf(block).lines[0]];
    return (
      position(later) > position(block) &&
      Math.abs(line.size - own.size) < 0.3 &&
      line.italic === own.italic &&
      tailOf(later).lines.length > 1
    );
  }

  private joinCode(block: Block, next: Block): boolean {
    if (block.type !== 'code' || next.type !== 'code') return false;
    appendRun(block.runs, { text: `\n${next.runs[0].text}` });
    block.lines = [...(block.lines ?? []), ...(next.lines ?? [])];
    recordJoin(block, next, { 'code goes on': 1 });
    return true;
  }
}

/** A list that begins again at 1, or in another way, is another list. */
function restarts(list: List, { items: [first] }: List): boolean {
  if (first.depth > 0) return false;
  const outer = list.items.findLast((item) => item.depth === 0)?.marker ?? '';
  return /^\W?[1aA一]\W/.test(first.marker) || /[\p{L}\p{N}]/u.test(outer) !== /[\p{L}\p{N}]/u.test(first.marker);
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
