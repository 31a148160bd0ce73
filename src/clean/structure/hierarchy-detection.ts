import * as z from 'zod';
import type { Block, Caption } from '../../model/blocks.js';
import { defineModule } from '../../model/module.js';
import { textOfRuns } from '../../model/text.js';
import { captionKind } from '../../text/captions.js';
import { isFloat } from '../drawn-blocks.js';
import { setHeadingLevels } from './headings/levels.js';

/** The id of the float that a caption belongs to. A table's title prefers the next block; all others the one before. */
function targetOf(
  caption: Caption,
  before: Block | undefined,
  after: Block | undefined,
  titled: Set<string>,
): string | undefined {
  if (caption.role === 'note')
    return before?.type === 'caption' ? before.target : isFloat(before) ? before.id : undefined;
  const kind = captionKind(textOfRuns(caption.runs));
  const floats = (kind === 'table' ? [after, before] : [before, after])
    .filter(isFloat)
    .filter((float) => !titled.has(float.id as string));
  return (floats.find((float) => float.type === kind) ?? floats[0])?.id;
}

function attachCaptions(blocks: Block[]): void {
  const body = blocks.filter((block) => block.layer === 'body' && block.type !== 'footnote');
  const counts = { table: 0, figure: 0 };
  for (const block of body) if (isFloat(block)) block.id ??= `${block.type}-${++counts[block.type]}`;
  const titled = new Set<string>();
  body.forEach((block, k) => {
    if (block.type !== 'caption' || block.target) return;
    const target = targetOf(block, body[k - 1], body[k + 1], titled);
    if (!target) return;
    block.target = target;
    if (block.role === 'title') titled.add(target);
  });
}

export const hierarchyDetection = defineModule({
  name: 'hierarchy-detection',
  description: 'Gives headings their levels, and ties captions and notes to their tables and figures.',
  scope: 'document',
  needs: [],
  uses: ['paragraphs', 'headings', 'captions', 'whole-tables', 'whole-paragraphs'],
  gives: ['hierarchy'],
  options: z.object({}),
  run(document) {
    setHeadingLevels(document);
    attachCaptions(document.blocks);
  },
});
