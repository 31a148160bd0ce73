// Blocks that were read from a page, as the modules after `lines-to-paragraph` see them.
import type { Block, Figure, Paragraph, Table } from '../model/blocks.js';
import type { Line } from '../model/page.js';
import { textOfRuns } from '../model/text.js';

export type DrawnParagraph = Paragraph & { lines: Line[] };

/** A paragraph of the body, read from a page, that no module has given another type. */
export const isPlainParagraph = (block: Block | undefined): block is DrawnParagraph =>
  block?.type === 'paragraph' && block.layer === 'body' && block.lines !== undefined;

export const isFloat = (block: Block | undefined): block is Table | Figure =>
  block?.type === 'table' || block?.type === 'figure';

export const lastLine = ({ lines }: { lines: Line[] }): Line => lines[lines.length - 1];

export const textOf = ({ runs }: Paragraph): string => textOfRuns(runs);

/** A copy of a paragraph as a block of another type. Such copies share a hidden class, which spread ones would not. */
export const retyped = <const Fields extends Pick<Block, 'type'>>(
  paragraph: Paragraph,
  fields: Fields,
): Omit<Paragraph, keyof Fields> & Fields => Object.assign({}, paragraph as Omit<Paragraph, keyof Fields>, fields);

/** The nearest block of the body before (-1) or after (1) the one at `index`. */
export function bodyNeighbour(blocks: readonly Block[], index: number, step: -1 | 1): Block | undefined {
  for (let k = index + step; k >= 0 && k < blocks.length; k += step) if (blocks[k].layer === 'body') return blocks[k];
  return undefined;
}

/** Whether `second` stands under `first` in the same column, rather than after a column or page break. */
export const goesDown = (first: Line, second: Line): boolean =>
  first.page === second.page && second.baseline > first.baseline - first.size && second.x0 < (first.column ?? first).x1;

/**
 * Groups neighbouring blocks that pass `opens` while `belongs` holds of each two, and replaces each
 * group by `merge`.
 */
export function mergeStretches<Part extends Block>(
  blocks: readonly Block[],
  opens: (block: Block) => block is Part,
  belongs: (previous: Part, next: Part) => boolean,
  merge: (parts: Part[]) => Block[],
): Block[] {
  const merged: Block[] = [];
  for (let k = 0; k < blocks.length; k++) {
    const first = blocks[k];
    if (!opens(first)) {
      merged.push(first);
      continue;
    }
    const parts = [first];
    for (
      let next = blocks[k + 1];
      next && opens(next) && belongs(parts[parts.length - 1], next);
      next = blocks[++k + 1]
    )
      parts.push(next);
    for (const block of merge(parts)) merged.push(block);
  }
  return merged;
}
