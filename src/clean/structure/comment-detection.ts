import * as z from 'zod';
import type { Block, Cell, Footnote, RichText, Source } from '../../model/blocks.js';
import { type Box, boxOf, overlapX, overlapY } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import { isDrawn } from '../../model/page.js';
import { isOnPage } from '../../model/sources.js';

/** The weight of horizontal distance: a sticky note is mostly put at the height of what it is about. */
const ACROSS_WEIGHT = 0.2;

/** Text that can take a note's mark, and one of the places where it stands. */
interface Anchor {
  box: Box;
  holder: RichText | Cell;
}

function anchorsByPage(blocks: readonly Block[]): Map<number, Anchor[]> {
  const anchors = new Map<number, Anchor[]>();
  const add = (holder: Anchor['holder'], sources: Source[] = []): void => {
    for (const { page, box } of sources.filter(isOnPage)) {
      if (!anchors.get(page)?.push({ box, holder })) anchors.set(page, [{ box, holder }]);
    }
  };
  for (const block of blocks) {
    if (block.layer !== 'body') continue;
    if (block.type === 'list') for (const item of block.items) add(item, item.sources);
    else if (block.type === 'table') {
      for (const row of block.rows) for (const cell of row.layer ? [] : row.cells) add(cell, cell.sources);
    } else if (block.type === 'paragraph' || block.type === 'heading' || block.type === 'caption')
      add(block, block.sources);
  }
  return anchors;
}

const distanceBetween = (a: Box, b: Box): number =>
  Math.max(0, -overlapY(a, b)) + ACROSS_WEIGHT * Math.max(0, -overlapX(a, b));

function nearest(anchors: readonly Anchor[], box: Box): Anchor['holder'] | undefined {
  let best: Anchor | undefined;
  for (const anchor of anchors)
    if (!best || distanceBetween(anchor.box, box) < distanceBetween(best.box, box)) best = anchor;
  return best?.holder;
}

export const commentDetection = defineModule({
  name: 'comment-detection',
  description: "Makes a footnote of each of a PDF's comments, and marks it at the end of the nearest text.",
  scope: 'document',
  needs: ['paragraphs'],
  uses: ['hierarchy', 'lists', 'whole-paragraphs'],
  gives: ['comments'],
  options: z.object({}),
  run(document) {
    const pages = document.pages.filter(isDrawn).filter((page) => page.content.comments?.length);
    if (pages.length === 0) return;
    const anchors = anchorsByPage(document.blocks);
    const notes: Footnote[] = [];
    for (const { number: page, content } of pages) {
      for (const comment of content.comments ?? []) {
        const [id, marker] = [`comment-${notes.length + 1}`, `comment ${notes.length + 1}`];
        notes.push({
          type: 'footnote',
          layer: 'body',
          sources: [{ page, box: boxOf(comment) }],
          id,
          marker,
          runs: [{ text: comment.text }],
        });
        const holder = nearest(anchors.get(page) ?? [], comment);
        if (!holder) continue;
        holder.runs ??= 'text' in holder && holder.text ? [{ text: holder.text }] : [];
        holder.runs.push({ text: marker, note: id });
      }
    }
    document.blocks = document.blocks.concat(notes);
  },
});
