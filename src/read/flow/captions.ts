import type { Block, Caption, Figure, Table } from '../../model/blocks.js';
import { startsUnspaced, textOfRuns } from '../../model/text.js';
import { captionKind, captionLabel } from '../../text/captions.js';

const LONGEST_CAPTION = 200;

/** A label such as "Table 3", set off from its title by punctuation or, in Chinese, by a space. */
function isWordedAsCaption(text: string): boolean {
  const label = captionLabel(text);
  return label !== undefined && (startsUnspaced(label) ? /^[\s:：]/ : /^\s*[:.—–-]\s/).test(text.slice(label.length));
}

const isTarget = (block: Block | undefined): block is Table | Figure =>
  block?.type === 'table' || block?.type === 'figure';

/** Ties each caption to the table or figure beside it. A paragraph there that is worded as a caption becomes one. */
export function linkCaptions(blocks: Block[]): void {
  const counts = { table: 0, figure: 0 };
  blocks.forEach((block, index) => {
    if (block.type !== 'caption' && block.type !== 'paragraph' && block.type !== 'heading') return;
    const free = [blocks[index - 1], blocks[index + 1]].filter(isTarget).filter((each) => !each.id);
    if (free.length === 0) return;
    const text = textOfRuns(block.runs).trim();
    if (block.type !== 'caption' && (text.length > LONGEST_CAPTION || !isWordedAsCaption(text))) return;
    // A table's caption usually stands above it, and a figure's below.
    const target =
      captionKind(text) === 'table' ? (free.findLast((each) => each.type === 'table') ?? free[0]) : free[0];
    target.id = `${target.type}-${++counts[target.type]}`;
    const { layer, sources, runs, size, align } = block;
    const caption: Caption = { type: 'caption', layer, sources, runs, role: 'title', target: target.id };
    blocks[index] = Object.assign(caption, size && { size }, align && { align });
  });
}
