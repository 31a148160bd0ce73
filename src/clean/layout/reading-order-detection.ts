import * as z from 'zod';
import { holdsMiddleOf, union } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import { countOf, flatMap } from '../../model/numbers.js';
import { type DrawnPage, isLine, type Line, type Region } from '../../model/page.js';
import { boxOfItem } from '../../model/sources.js';
import { WordFlag } from '../../model/words.js';
import { styleOf } from '../page-style.js';
import { findAsides } from './regions/asides.js';
import { divideColumns } from './regions/columns.js';
import { cutAtGutters, type Placed, placeLine } from './regions/gutters.js';
import { joinRows, joinVerticalText } from './regions/rows.js';
import { followSentences, slideTitle } from './regions/sequence.js';

type Item = Region['items'][number];

/** Above this, a page is no text in columns, and is read row by row. */
const MOST_LINES_A_PAGE = 5000;

/**
 * The box by which an item is ordered. A figure behind text shrinks to a point, so that it ties no
 * columns together.
 */
function placed(item: Item, lines: readonly Line[]): Placed {
  if (isLine(item)) return placeLine(item);
  const { x0, y0, x1, y1 } = boxOfItem(item);
  const isBehindText = item.type === 'figure' && lines.some((line) => holdsMiddleOf({ x0, y0, x1, y1 }, line));
  return { x0, y0, x1: isBehindText ? x0 + 1 : x1, y1: isBehindText ? y0 + 1 : y1, item, line: undefined };
}

function regionOf(items: Item[], anchor?: Region['anchor']): Region {
  const { x0, y0, x1, y1 } = union(items.map(boxOfItem));
  return { x0, y0, x1, y1, items, anchor };
}

const inRows = (page: DrawnPage, items: Item[], anchor?: Region['anchor']): Region =>
  regionOf(joinRows(page, items), anchor);

/** A column as a region, followed by its asides. */
function withAsides(page: DrawnPage, items: Item[], marginLines: Set<Line>): Region[] {
  const asides = findAsides(page, items.filter(isLine), marginLines);
  if (asides.length === 0) return [inRows(page, items)];
  const taken = new Set<Item>(flatMap(asides, ({ lines }) => lines));
  const joined = new Map<Line, Line>();
  const rest = items.filter((item) => !taken.has(item));
  return [
    regionOf(joinRows(page, rest, joined)),
    ...asides.map(({ lines, anchor, isBefore }) =>
      inRows(page, lines, { line: joined.get(anchor) ?? anchor, isBefore }),
    ),
  ];
}

const orderOptions = z.object({
  minVerticalGapWidth: z.number().min(0.1).max(1000).default(5).describe('The narrowest gutter, in points.'),
  minColumnWidthInPagePercent: z
    .number()
    .min(0)
    .max(100)
    .default(5)
    .describe("The narrowest column, as a share of the page's width."),
});

/** The regions of a page's horizontal lines, tables and figures. */
function regionsOf(page: DrawnPage, lines: Line[], options: z.infer<typeof orderOptions>): Region[] {
  const { tables, figures, words } = page.content;
  const { bodySize, isSlide, trustsOrder } = styleOf(page);
  const title = isSlide ? slideTitle(page, lines) : [];
  const floats = [...tables, ...figures].filter((item) => item.layer === 'body');
  const text: Item[] = title.length ? lines.filter((line) => !title.includes(line)) : lines;
  const items = text.concat(floats);
  if (lines.length > MOST_LINES_A_PAGE) return [inRows(page, [...title, ...items])];
  const settings = {
    page,
    size: bodySize,
    marginLines: new Set<Line>(),
    minGutter: options.minVerticalGapWidth,
    minColumn: (options.minColumnWidthInPagePercent / 100) * page.width,
    rightToLeft: countOf(lines, (line) => (words.flags[line.words[0]] & WordFlag.rightToLeft) !== 0) > lines.length / 2,
  };
  const columns = cutAtGutters(
    items.map((item) => placed(item, lines)),
    {
      size: bodySize,
      minGutter: settings.minGutter,
      minHeight: 0,
      rules: [],
      trims: true,
      divide: (gutter) => divideColumns(gutter, settings),
    },
  );
  const regions = flatMap(columns, (column) =>
    withAsides(
      page,
      column.map(({ item }) => item),
      settings.marginLines,
    ),
  );
  if (trustsOrder) followSentences(regions, bodySize);
  return title.length ? [inRows(page, title), ...regions] : regions;
}

/** Sets the page's regions. Turned lines come last, each on its own. */
function orderPage(page: DrawnPage, options: z.infer<typeof orderOptions>): void {
  const { lines = [] } = page.content;
  const body = joinVerticalText(
    page,
    lines.filter((line) => line.layer === 'body'),
  );
  const horizontal = body.filter((line) => line.turn === 0);
  const regions = regionsOf(page, horizontal, options);
  for (const line of body) if (line.turn !== 0) regions.push(regionOf([line]));
  const ordered: Line[] = [];
  for (const { items } of regions) for (const item of items) if (isLine(item)) ordered.push(item);
  for (const line of lines) if (line.layer !== 'body') ordered.push(line);
  page.content.regions = regions;
  page.content.lines = ordered;
}

export const readingOrderDetection = defineModule({
  name: 'reading-order-detection',
  description: 'Finds the columns of a page, and the order in which its lines, tables and figures are read.',
  scope: 'page',
  needs: ['lines'],
  uses: ['line-numbers', 'furniture', 'tables', 'loose-tables', 'figures', 'logos'],
  gives: ['reading-order'],
  options: orderOptions,
  run(page, options, { warn }) {
    if ((page.content.lines?.length ?? 0) > MOST_LINES_A_PAGE)
      warn('too-many-lines', { page: page.number, limit: MOST_LINES_A_PAGE });
    orderPage(page, options);
  },
});
