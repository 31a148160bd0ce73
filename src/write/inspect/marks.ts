// What is drawn over a page, as plain data. Nothing in this folder may need Node: a browser uses it too.
import type { Join, Layer, Source } from '../../model/blocks.js';
import type { Box } from '../../model/geometry.js';
import { isOnPage } from '../../model/sources.js';
import type { JsonBlock, JsonDocument, JsonText } from '../json/form.js';

export interface Mark {
  /** A `join-from` is the fragment before a break, and a `join-to` the one after it. */
  kind: 'block' | 'cell' | 'line' | 'join-from' | 'join-to';
  box: Box;
  /** Index of its block in the document: its place in reading order. */
  block: number;
  type: JsonBlock['type'];
  layer: Layer;
  /** For a tooltip. It is document text, and never markup. */
  title: string;
}

export const describeJoin = ({ across, evidence }: Join): string =>
  `joined across a ${across}: ${Object.entries(evidence)
    .map(([name, weight]) => `${name} ${weight > 0 ? '+' : ''}${weight}`)
    .join(', ')}`;

export function describeBlock({ type, level, role, layer }: JsonBlock): string {
  return [type, level, role === 'note' && role, layer !== 'body' && `(${layer})`].filter(Boolean).join(' ');
}

/** The marks of each page by its number, larger ones first. Lines need JSON written with that detail. */
export function marksByPage(document: JsonDocument): Map<number, Mark[]> {
  const pages = new Map<number, Mark[]>(document.pages.map((page) => [page.number, []]));
  document.blocks.forEach((block, index) => {
    const add = (kind: Mark['kind'], sources: readonly Source[], title: string, layer = block.layer): void => {
      for (const { page, box } of sources.filter(isOnPage)) {
        pages.get(page)?.push({ kind, box, block: index, type: block.type, layer, title });
      }
    };
    const addLines = ({ lines = [] }: Partial<JsonText>): void => {
      for (const line of lines) add('line', [line], `${line.text}\n${line.font ?? ''} ${line.size} pt`);
    };
    add('block', block.sources, `${index + 1}. ${describeBlock(block)}`);
    for (const [y, row] of (block.rows ?? []).entries()) {
      for (const cell of row.cells) {
        add('cell', cell.sources, `${row.header ? 'header ' : ''}row ${y + 1}, column ${cell.column + 1}`, row.layer);
        addLines(cell);
      }
    }
    addLines(block);
    block.items?.forEach(addLines);
    for (const join of block.joins ?? []) {
      add('join-from', block.sources.slice(join.source - 1, join.source), describeJoin(join));
      add('join-to', block.sources.slice(join.source, join.source + 1), describeJoin(join));
    }
  });
  return pages;
}
