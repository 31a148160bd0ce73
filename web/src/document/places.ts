import type { Source } from '../../../src/model/blocks.js';
import type { JsonBlock } from '../../../src/write/json/form.js';
import type { Text } from '../text/index.js';

const BLOCKS_A_STRETCH = 20;
const LINE = { pixels: 24, characters: 80 };

export function placeOf(source: Source, t: Text): string {
  if ('page' in source) return t.page(source.page);
  return 'sheet' in source ? `${source.sheet}!${source.cell}` : t.paragraph(source.paragraph);
}

/** The same for equal places, and for a cell and a range that begins with it. */
export function addressOf(source: Source | undefined): string {
  if (!source) return '';
  if ('cell' in source) return `${source.sheet}!${source.cell.split(':')[0]}`;
  if ('paragraph' in source) return `${source.paragraph}`;
  const { x0, y0, x1, y1 } = source.box;
  return [source.page, x0, y0, x1, y1].map(Math.round).join();
}

/** Blocks that are shown, or left out while they are far from view, together. */
export interface Stretch {
  start: number;
  blocks: JsonBlock[];
  /** A guess at its height, in pixels. */
  estimate: number;
}

export function stretchesOf(all: JsonBlock[]): Stretch[] {
  const linesOf = ({ rows, items, text = '' }: JsonBlock): number =>
    1 + ((rows ?? items)?.length ?? Math.ceil(text.length / LINE.characters));
  return Array.from({ length: Math.ceil(all.length / BLOCKS_A_STRETCH) }, (_, i) => {
    const start = i * BLOCKS_A_STRETCH;
    const blocks = all.slice(start, start + BLOCKS_A_STRETCH);
    return { start, blocks, estimate: LINE.pixels * blocks.reduce((sum, block) => sum + linesOf(block), 0) };
  });
}

export const holdsBlock = ({ start, blocks }: Stretch, index = -1): boolean =>
  index >= start && index < start + blocks.length;
