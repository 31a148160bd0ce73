// Parsr's and MinerU's formats go page by page, so they need a joined block as it stood before the join.
import type { Block, PageSource, RichText, Row, Source } from '../model/blocks.js';
import type { Document } from '../model/document.js';
import { sharedArea } from '../model/geometry.js';
import { groupBy } from '../model/numbers.js';
import type { Line, Page } from '../model/page.js';
import { isOnPage } from '../model/sources.js';
import { pageFinder } from './flow.js';

/** A flowing document has no pages, and is given one without a size. */
export const pagesOf = ({ pages }: Document): Page[] =>
  pages.length > 0 ? pages : [{ number: 1, kind: 'page', width: 0, height: 0 }];

const textOfLines = (lines: Line[] = []): RichText => ({
  lines,
  runs: lines.length > 0 ? [{ text: lines.map((line) => line.text).join(' ') }] : [],
});

/** Spans end with the fragment. */
function clipped(rows: Row[] = []): Row[] {
  let left = rows.filter((row) => !row.layer).length + 1;
  return rows.map((row) => {
    if (row.layer) return row;
    left--;
    return { ...row, cells: row.cells.map((cell) => ((cell.rowSpan ?? 1) > left ? { ...cell, rowSpan: left } : cell)) };
  });
}

/** One block for each of a block's places on a page. A row that a break cuts stays whole, where it begins. */
export function fragmentsOf(block: Block): Block[] {
  const places = block.sources.filter(isOnPage);
  if (places.length < 2) return [block];
  const byPage = groupBy(places, (place) => place.page);
  const placeOf = (source: Source | undefined): PageSource => {
    if (!source || !isOnPage(source)) return places[0];
    const closer = (a: PageSource, b: PageSource): PageSource =>
      sharedArea(b.box, source.box) > sharedArea(a.box, source.box) ? b : a;
    return byPage.get(source.page)?.reduce(closer) ?? places[0];
  };
  const textsOf = (text: RichText, sources: Source[]): Map<PageSource, RichText> => {
    const groups = groupBy(text.lines ?? [], (line) => placeOf({ page: line.page, box: line }));
    if (groups.size < 2) return new Map([[[...groups.keys()][0] ?? placeOf(sources[0]), text]]);
    return new Map(Array.from(groups, ([place, lines]) => [place, textOfLines(lines)]));
  };

  if (block.type === 'table') {
    const rows = groupBy(block.rows, (row) => placeOf(row.sources?.[0]));
    return places.map((place) => ({ ...block, sources: [place], rows: clipped(rows.get(place)) }));
  }
  if (block.type === 'list') {
    const parts = block.items.flatMap((item) =>
      Array.from(textsOf(item, item.sources), ([place, text]) => ({ place, item: { ...item, ...text } })),
    );
    const items = groupBy(parts, (part) => part.place);
    return places.map((place) => ({
      ...block,
      sources: [place],
      items: items.get(place)?.map((part) => part.item) ?? [],
    }));
  }
  const texts = textsOf(block, places);
  return places.map((place) => ({ ...block, ...(texts.get(place) ?? textOfLines()), sources: [place] }));
}

/** Items by the index, in `pagesOf`, of the page on which they begin. One with no place stays with the one before it. */
export function byPage<Item>(
  document: Document,
  items: Iterable<Item>,
  blockOf: (item: Item) => Block,
): Map<number, Item[]> {
  const pageOf = pageFinder(document.pages);
  let page = 0;
  return groupBy(items, (item) => {
    page = pageOf(blockOf(item)) ?? page;
    return page;
  });
}
