import { z } from 'zod';
import type { Block, Caption, Figure, Table } from '../../model/blocks.js';
import { defineDecision } from '../../model/decision.js';
import { overlapX, overlapY } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import { firstPlace, lastPlace, sourcesOfLines } from '../../model/sources.js';
import { captionLabel, isNoteStart } from '../../text/captions.js';
import { sameSize } from '../body-style.js';
import { bodyNeighbour, type DrawnParagraph, isPlainParagraph } from '../drawn-blocks.js';
import { habitsOf } from '../habits.js';
import { appendAcross, scriptOf } from '../runs.js';
import weights from './weights.json' with { type: 'json' };

/** In font sizes, from a table or figure. */
const CAPTION_REACH = 4;
const NOTE_REACH = 1.8;
const MOST_TITLE_LINES = 3;

interface Candidate {
  block: DrawnParagraph;
  afterLabel: string;
  isBesideFloat: boolean;
  bodySize: number;
}

const CLUES = defineDecision({
  id: 'caption',
  ...weights.caption,
  locate: (_subject: Candidate) => ({}),
  features: {
    besideATableOrFigure: (c) => c.isBesideFloat,
    labelSetOffByPunctuation: (c) => /^\s?[.:：|–—-]/.test(c.afterLabel),
    labelInItsOwnStyle: (c) => Boolean(c.block.runs[0].bold || c.block.runs[0].italic),
    notTheSizeOfTheBody: (c) => !sameSize(c.block.lines[0].size, c.bodySize),
    centred: (c) => c.block.align === 'center',
    short: (c) => c.block.lines.length <= 2,
    noFullStop: (c) => !/[.。]$/.test(c.block.lines[c.block.lines.length - 1].text),
  },
});
const ENOUGH = 2;

const isFloat = (block: Block | undefined): block is Table | Figure =>
  block?.type === 'table' || block?.type === 'figure';

/** Whether two neighbouring blocks stand within `reach` points, one above the other. */
function standsNear(upper: Block, lower: Block, reach: number): boolean {
  const [a, b] = [lastPlace(upper), firstPlace(lower)];
  return a.page === b.page && overlapY(a.box, b.box) > -reach && overlapX(a.box, b.box) > -reach;
}

/** A label alone on its line, such as TABLE II, takes the words under it as its title. */
function completesCaption(caption: Block | undefined, block: Block): boolean {
  if (caption?.type !== 'caption' || caption.lines?.length !== 1 || !isPlainParagraph(block)) return false;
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
    const { pages, bodySize } = habitsOf(document);
    const roleOf = (block: DrawnParagraph, index: number): Caption['role'] | undefined => {
      const [line] = block.lines;
      const before = bodyNeighbour(blocks, index, -1);
      const label = captionLabel(line.text);
      if (label) {
        const after = bodyNeighbour(blocks, index, 1);
        const reach = CAPTION_REACH * line.size;
        const isBesideFloat =
          (isFloat(before) && standsNear(before, block, reach)) || (isFloat(after) && standsNear(block, after, reach));
        return CLUES.score({ block, afterLabel: line.text.slice(label.length), isBesideFloat, bodySize }) >= ENOUGH
          ? 'title'
          : undefined;
      }
      if (!isFloat(before) && before?.type !== 'caption') return undefined;
      if (isNoteStart(line.text)) return standsNear(before, block, CAPTION_REACH * line.size) ? 'note' : undefined;
      const isMarked = /^[*†‡§]/.test(line.text) || scriptOf(pages.of(line), line, line.words[0]) === 'super';
      const followsTable = before.type === 'table' || (before.type === 'caption' && before.role === 'note');
      // A numbered mark at the foot of the page is a footnote's.
      const isSmall = line.size < 0.93 * bodySize && !line.bold && !/^\d/.test(line.text);
      return followsTable &&
        (isSmall || (isMarked && !/^\d/.test(line.text))) &&
        standsNear(before, block, NOTE_REACH * line.size)
        ? 'note'
        : undefined;
    };
    blocks.forEach((block, index) => {
      if (!isPlainParagraph(block)) return;
      const role = roleOf(block, index);
      if (role) blocks[index] = { ...block, type: 'caption', role };
    });
    document.blocks = blocks.filter((block, index) => !completesCaption(blocks[index - 1], block));
  },
});
