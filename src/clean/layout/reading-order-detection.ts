import { z } from 'zod';
import { overlapX, union } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import { countOf } from '../../model/numbers.js';
import { type DrawnPage, isLine, type Line, type Region } from '../../model/page.js';
import { boxOfItem } from '../../model/sources.js';
import { ASCENT, DESCENT, WordFlag } from '../../model/words.js';
import { isCaptionStart } from '../../text/captions.js';
import { isEquationNumber, isMathematical } from '../formula-shape.js';
import { isFixedWidth } from '../line-shape.js';
import { lineOfRow } from '../lines.js';
import { styleOf } from '../page-style.js';
import { cutIntoColumns, type Placed } from './columns.js';

type Item = Region['items'][number];

interface PlacedItem extends Placed {
  item: Item;
}

/** Above this, a page is no text in columns, and is read row by row. */
const MOST_LINES_A_PAGE = 5000;
/** Baselines within this many font sizes are one row. */
const SAME_ROW = 0.4;
const SAME_ROW_FOR_MARK = 0.65;
/** As a share of its text's size. */
const MARK_SIZE = 0.85;

/** A line takes up the height of its main text: a drop cap or a tall bracket must not tie it to the next row. */
function placed(item: Item): PlacedItem {
  const { x0, y0, x1, y1 } = boxOfItem(item);
  if (!isLine(item)) return { x0, y0, x1, y1, drawn: undefined, item };
  return {
    x0,
    y0: item.baseline - ASCENT * item.size,
    x1,
    y1: item.baseline + DESCENT * item.size,
    drawn: item.words[0],
    item,
  };
}

/** A raised mark that stands a little apart is in the row of its text, too. */
function shareRow(a: Line, b: Line): boolean {
  const size = Math.max(a.size, b.size);
  const isMark = Math.min(a.size, b.size) < MARK_SIZE * size && overlapX(a, b) < 0;
  return Math.abs(a.baseline - b.baseline) < (isMark ? SAME_ROW_FOR_MARK : SAME_ROW) * size;
}

const areTwoCaptions = (a: Line, b: Line): boolean => isCaptionStart(a.text) && isCaptionStart(b.text);

/** From top to bottom, with the pieces of each row made one line. */
function inRows(page: DrawnPage, column: PlacedItem[]): Item[] {
  const rows: Item[][] = [];
  const level = (entry: PlacedItem): number =>
    isLine(entry.item) ? entry.item.baseline - entry.item.size / 2 : entry.y0;
  for (const { item } of column.sort((a, b) => level(a) - level(b) || a.x0 - b.x0)) {
    const first = rows.at(-1)?.[0];
    const isBeside = first && isLine(first) && isLine(item) && shareRow(first, item) && !areTwoCaptions(first, item);
    if (isBeside) rows[rows.length - 1].push(item);
    else rows.push([item]);
  }
  return rows.map((row) => {
    if (row.length === 1) return row[0];
    const pieces = (row as Line[]).sort((a, b) => a.x0 - b.x0);
    const line = lineOfRow(
      page,
      pieces.flatMap((piece) => piece.words),
    );
    line.bulletX = pieces[0].bulletX;
    return line;
  });
}

const regionOf = (items: Item[]): Region => ({ ...union(items.map(boxOfItem)), items });

const orderOptions = z.object({
  minVerticalGapWidth: z.number().min(0.1).max(1000).default(5).describe('The narrowest gutter, in points.'),
  minColumnWidthInPagePercent: z
    .number()
    .min(0)
    .max(100)
    .default(5)
    .describe("The narrowest column, as a share of the page's width."),
});

/** Sets the page's regions. Turned lines come last, each on its own. */
function orderPage(page: DrawnPage, options: z.infer<typeof orderOptions>): void {
  const { lines = [], tables, figures, words } = page.content;
  const body = lines.filter((line) => line.layer === 'body');
  const items = [...body.filter((line) => line.turn === 0), ...tables, ...figures]
    .filter((item) => item.layer === 'body')
    .map(placed);
  const settings = {
    size: styleOf(page).bodySize,
    isFormula: ({ item }: PlacedItem) => isLine(item) && (isEquationNumber(item.text) || isMathematical(page, item)),
    isFixedWidth: ({ item }: PlacedItem) => isLine(item) && isFixedWidth(page, item),
    minGutter: options.minVerticalGapWidth,
    minColumn: (options.minColumnWidthInPagePercent / 100) * page.width,
    rightToLeft: countOf(body, (line) => (words.flags[line.words[0]] & WordFlag.rightToLeft) !== 0) > body.length / 2,
  };
  const columns = lines.length > MOST_LINES_A_PAGE ? [items] : cutIntoColumns(items, settings);
  const regions = [
    ...columns.filter((column) => column.length).map((column) => regionOf(inRows(page, column))),
    ...body.filter((line) => line.turn !== 0).map((line) => regionOf([line])),
  ];
  page.content.regions = regions;
  page.content.lines = [
    ...regions.flatMap((region) => region.items.filter(isLine)),
    ...lines.filter((line) => line.layer !== 'body'),
  ];
}

export const readingOrderDetection = defineModule({
  name: 'reading-order-detection',
  description: 'Finds the columns of a page, and the order in which its lines, tables and figures are read.',
  scope: 'page',
  needs: ['lines'],
  uses: ['line-numbers', 'furniture', 'tables', 'loose-tables', 'figures'],
  gives: ['reading-order'],
  options: orderOptions,
  run(page, options, { warn }) {
    if ((page.content.lines?.length ?? 0) > MOST_LINES_A_PAGE) {
      warn(
        'limit-reached',
        `page ${page.number} has more than ${MOST_LINES_A_PAGE} lines, and was read row by row`,
        page.number,
      );
    }
    orderPage(page, options);
  },
});
