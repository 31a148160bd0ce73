import * as z from 'zod';
import type { Block, Caption } from '../../model/blocks.js';
import { defineDecision } from '../../model/decision.js';
import { overlapX, overlapY } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import { firstPlace, lastPlace, sourcesOfLines } from '../../model/sources.js';
import { captionLabel, isNoteStart } from '../../text/captions.js';
import { sameSize } from '../body-style.js';
import { bodyNeighbour, type DrawnParagraph, isFloat, isPlainParagraph, retyped } from '../drawn-blocks.js';
import { type Habits, habitsOf } from '../habits.js';
import { appendAcross, scriptOf } from '../runs.js';
import { placeOfBlock } from './place.js';
import weights from './weights.json' with { type: 'json' };

/** In font sizes, from a table or figure. */
const CAPTION_REACH = 4;
const NOTE_REACH = 1.8;
const MOST_TITLE_LINES = 3;
/** A note without a label or mark is smaller than this share of the body's size. */
const NOTE_SIZE = 0.93;

type Neighbours = [before: Block | undefined, after: Block | undefined];

interface CaptionCandidate {
  block: DrawnParagraph;
  afterLabel: string;
  isBesideFloat: boolean;
  bodySize: number;
}

const CAPTION = defineDecision({
  id: 'caption',
  ...weights.caption,
  locate: ({ block }: CaptionCandidate) => placeOfBlock(block),
  features: {
    besideTableOrFigure: (c) => c.isBesideFloat,
    punctuationAfterLabel: (c) => /^\s?[.:：|–—-]/.test(c.afterLabel),
    styledLabel: (c) => Boolean(c.block.runs[0].bold || c.block.runs[0].italic),
    ownSize: (c) => !sameSize(c.block.lines[0].size, c.bodySize),
    centred: (c) => c.block.align === 'center',
    short: (c) => c.block.lines.length <= 2,
    noFullStop: (c) => !/[.。]$/.test(c.block.lines[c.block.lines.length - 1].text),
  },
});

/** Whether two neighbouring blocks stand within `reach` points, one above the other. */
function standsNear(upper: Block, lower: Block, reach: number): boolean {
  const [a, b] = [lastPlace(upper), firstPlace(lower)];
  return a.page === b.page && overlapY(a.box, b.box) > -reach && overlapX(a.box, b.box) > -reach;
}

/** Adds `block` to a caption that is only a label, such as TABLE II, if it is the title under it. True if it did. */
function completesCaption(caption: Block, block: Block): boolean {
  if (caption.type !== 'caption' || caption.lines?.length !== 1 || !isPlainParagraph(block)) return false;
  const [line] = caption.lines;
  const isBare = line.text.length <= (captionLabel(line.text)?.length ?? -1) + 1;
  if (
    !isBare ||
    block.lines.length > MOST_TITLE_LINES ||
    block.lines[0].y0 < line.y0 ||
    !standsNear(caption, block, line.size)
  )
    return false;
  appendAcross(caption.runs, block.runs, 'space');
  caption.lines = [line, ...block.lines];
  caption.sources = sourcesOfLines(caption.lines);
  return true;
}

function isTitle(block: DrawnParagraph, label: string, [before, after]: Neighbours, bodySize: number): boolean {
  const [line] = block.lines;
  const reach = CAPTION_REACH * line.size;
  const isBesideFloat =
    (isFloat(before) && standsNear(before, block, reach)) || (isFloat(after) && standsNear(block, after, reach));
  return CAPTION.accepts({ block, afterLabel: line.text.slice(label.length), isBesideFloat, bodySize });
}

/** Whether a paragraph explains the table or figure above it: it has a label such as Source, a mark, or small type. */
function isNote(block: DrawnParagraph, before: Block | undefined, { pages, bodySize }: Habits): boolean {
  if (!isFloat(before) && before?.type !== 'caption') return false;
  const [line] = block.lines;
  if (isNoteStart(line.text)) return standsNear(before, block, CAPTION_REACH * line.size);
  const followsTable = before.type === 'table' || (before.type === 'caption' && before.role === 'note');
  // A numbered mark at the foot of the page is a footnote's.
  if (!followsTable || /^\d/.test(line.text)) return false;
  const isMarked = /^[*†‡§]/.test(line.text) || scriptOf(pages.of(line), line, line.words[0]) === 'super';
  const noteSize = before.type === 'caption' ? before.lines?.[0].size : undefined;
  const isSmall = line.size < NOTE_SIZE * bodySize && !line.bold && sameSize(line.size, noteSize ?? line.size);
  return (isSmall || isMarked) && standsNear(before, block, NOTE_REACH * line.size);
}

function roleOf(block: DrawnParagraph, blocks: Block[], index: number, habits: Habits): Caption['role'] | undefined {
  const before = bodyNeighbour(blocks, index, -1);
  const label = captionLabel(block.lines[0].text);
  if (!label) return isNote(block, before, habits) ? 'note' : undefined;
  return isTitle(block, label, [before, bodyNeighbour(blocks, index, 1)], habits.bodySize) ? 'title' : undefined;
}

export const captionDetection = defineModule({
  name: 'caption-detection',
  description: 'Finds the captions of tables and figures, and the notes under them.',
  scope: 'document',
  needs: ['paragraphs'],
  uses: ['contents'],
  gives: ['captions'],
  options: z.object({}),
  run(document) {
    const { blocks } = document;
    const habits = habitsOf(document);
    blocks.forEach((block, index) => {
      if (!isPlainParagraph(block)) return;
      const role = roleOf(block, blocks, index, habits);
      if (role) blocks[index] = retyped(block, { type: 'caption', role });
    });
    document.blocks = blocks.filter((block, index) => index === 0 || !completesCaption(blocks[index - 1], block));
  },
});
