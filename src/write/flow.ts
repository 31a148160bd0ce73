// What a reader of the result sees, in order. The prose formats all start from here.
import type { Block, ContentsEntry, Footnote, Layer, List } from '../model/blocks.js';
import type { Document } from '../model/document.js';
import type { Page } from '../model/page.js';
import type { WriteOptions } from './options.js';

export interface PageStart {
  type: 'page-start';
  page: Page;
}

export const isFurniture = (layer: Layer): boolean =>
  layer === 'header' || layer === 'footer' || layer === 'page-number';

export const isShown = (block: Block, options: WriteOptions = {}): boolean =>
  block.layer === 'body' || (options.keepFurniture === true && isFurniture(block.layer));

/** The notes that go last. Small print with no mark at the foot of a page would lose its context there, and stays. */
export function shownFootnotes(document: Document, options: WriteOptions): Footnote[] {
  const notes: Footnote[] = [];
  document.blocks.forEach((block, k, blocks) => {
    if (block.type !== 'footnote' || !isShown(block, options)) return;
    const goesOn = notes.length > 0 && notes[notes.length - 1] === blocks[k - 1];
    if (block.marker || !block.lines || goesOn) notes.push(block);
  });
  return notes;
}

/** Finds the index, in `pages`, of the page, slide or sheet on which something begins. */
export function pageFinder(pages: readonly Page[]): (placed: Pick<Block, 'sources'>) => number | undefined {
  const byNumber = new Map(pages.map((page, index) => [page.number, index]));
  const byName = new Map(pages.map((page, index) => [page.name, index]));
  return ({ sources: [source] }) => {
    if (!source || 'paragraph' in source) return undefined;
    return 'page' in source ? byNumber.get(source.page) : byName.get(source.sheet);
  };
}

/** Makes one list of each series of contents entries. */
export function withContentsAsLists(blocks: readonly Block[]): Exclude<Block, ContentsEntry>[] {
  const result: Exclude<Block, ContentsEntry>[] = [];
  let contents: List | undefined;
  for (const block of blocks) {
    if (block.type !== 'contents-entry') {
      contents = undefined;
      result.push(block);
      continue;
    }
    if (!contents) {
      contents = { type: 'list', layer: block.layer, sources: block.sources, items: [] };
      result.push(contents);
    }
    contents.items.push({ marker: '', depth: block.depth, runs: block.runs, sources: block.sources });
  }
  return result;
}

const isDelimitedText = (document: Document): boolean => ['csv', 'tsv'].includes(document.metadata.format);

/** The shown blocks, each sheet under its name and the footnotes last, with page starts if they were asked for. */
export function* flowOf(
  document: Document,
  options: WriteOptions,
): Generator<Exclude<Block, ContentsEntry> | PageStart> {
  const { pages } = document;
  const pageOf = pageFinder(pages);
  let started = 0;
  function* startPages(count: number): Generator<PageStart> {
    for (; started < count; started++) if (options.pageMarkers) yield { type: 'page-start', page: pages[started] };
  }
  const notes = new Set<Block>(shownFootnotes(document, options));
  const body = document.blocks
    .filter((block) => isShown(block, options) && !notes.has(block))
    .map((block): Block => (block.type === 'footnote' ? { ...block, type: 'paragraph' } : block));
  for (const block of withContentsAsLists(body)) {
    const index = pageOf(block);
    if (index !== undefined && index >= started) {
      yield* startPages(index + 1);
      const { kind, name } = pages[index];
      if (kind === 'sheet' && name && !isDelimitedText(document)) {
        yield { type: 'heading', level: 1, layer: 'body', runs: [{ text: name }], sources: [] };
      }
    }
    yield block;
  }
  yield* startPages(pages.length);
  yield* notes as Set<Footnote>;
}

/** Puts `gap` between the blocks that have any text, each given in pieces, and ends the last with a line feed. */
export function* separated(blocks: Iterable<Iterable<string>>, gap: string): Generator<string> {
  let any = false;
  for (const pieces of blocks) {
    let before = any ? gap : '';
    for (const piece of pieces) {
      if (!piece) continue;
      yield before + piece;
      before = '';
      any = true;
    }
  }
  if (any) yield '\n';
}
