import type { Source } from '../../../src/model/blocks.js';
import type { JsonBlock } from '../../../src/write/json/form.js';
import type { Text } from '../text/index.js';

const BLOCKS_A_STRETCH = 20;
const LINE = { pixels: 24, characters: 80 };

export function placeOf(source: Source, t: Text): string {
  if ('page' in source) return t.page(source.page);
  return 'sheet' in source ? `${source.sheet}!${source.cell}` : t.paragraph(source.paragraph);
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

/** Scrolls its own pane and nothing else: to its top if it is tall, and otherwise to its middle. */
export function reveal(element: Element | null | undefined): void {
  const scroller = element?.closest('.scroller');
  if (!element || !scroller) return;
  const [inner, outer] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    scroller.scrollTop += inner.top - outer.top - Math.max(16, (outer.height - inner.height) / 2);
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    scroller.scrollLeft += inner.left - outer.left - Math.max(16, (outer.width - inner.width) / 2);
  }
}
