// MinerU keeps a caption inside its table or figure, and leaves a stub wherever a join took a fragment away.
import type { Block, Caption, Figure, Table } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import type { Box } from '../../model/geometry.js';
import { groupBy } from '../../model/numbers.js';
import type { Page } from '../../model/page.js';
import { isFurniture } from '../../write/flow.js';
import { byPage, fragmentsOf, pagesOf } from '../../write/fragments.js';
import { gridOf } from '../../write/grid.js';
import { htmlOfGrid } from '../../write/html/blocks.js';
import { urlOfPath } from '../../write/links.js';
import type { Pictures } from '../../write/pictures.js';

export interface Entry {
  fragment: Block;
  /** The joined block, for its first fragment only. */
  whole?: Block;
  captions: Caption[];
}

export interface EntryPage {
  page: Page;
  body: Entry[];
  discarded: Entry[];
}

export const boxOfBlock = ({ sources: [source] }: Block): Box | undefined =>
  source && 'box' in source ? source.box : undefined;

export const htmlOfTable = (table: Table, pictures: Pictures): string =>
  Array.from(
    htmlOfGrid(gridOf(table), { keepsLatex: true, sourceOf: (figure) => urlOfPath(pictures.pathOf(figure) ?? '') }),
  ).join('');

export const isFloat = (block: Block): block is Table | Figure => block.type === 'table' || block.type === 'figure';

/** MinerU's type for a block that it leaves out of the body. */
export function discardedType({ layer, type }: Block): string | undefined {
  if (isFurniture(layer)) return layer.replace('-', '_');
  return type === 'footnote' ? 'page_footnote' : undefined;
}

export function entryPages(document: Document): EntryPage[] {
  const blocks = document.blocks.filter((block) => block.layer === 'body' || isFurniture(block.layer));
  const floats = new Set(blocks.filter(isFloat).flatMap((block) => block.id ?? []));
  const isAttached = (block: Block): block is Caption => block.type === 'caption' && floats.has(block.target ?? '');
  const captions = groupBy(blocks.filter(isAttached), (caption) => caption.target);
  const entries = blocks.flatMap((block): Entry[] => {
    if (block.type === 'caption' && floats.has(block.target ?? '')) return [];
    const own = (isFloat(block) && captions.get(block.id)) || [];
    return fragmentsOf(block).map((fragment, i) =>
      i === 0 ? { fragment, whole: block, captions: own } : { fragment, captions: [] },
    );
  });
  const groups = byPage(document, entries, (entry) => entry.fragment);
  return pagesOf(document).map((page, index) => {
    const own = groups.get(index) ?? [];
    return {
      page,
      body: own.filter((entry) => !discardedType(entry.fragment)),
      discarded: own.filter((entry) => discardedType(entry.fragment)),
    };
  });
}
