// Hides text that a reader cannot see because it has the colour of what lies behind it.
import type { Run } from '../../model/blocks.js';
import { BLACK, type Color, isInvisibleOn, WHITE } from './colors.js';
import type { ColoredSpan, FlowItem, FlowParagraph } from './items.js';

/** Paragraphs and tables: about a page. A shape behind the text may lie under any of so many on either side of its anchor. */
const SHAPE_REACH = 60;
/** Points. A shape in a header that is taller than this may lie under the body too. */
const TALLEST_HEADER_SHAPE = 100;

function isInvisible({ color, shading, highlight }: ColoredSpan, background: Color): boolean {
  const fill = shading ?? background;
  if (highlight === undefined) return isInvisibleOn(color, fill);
  // Automatic text adapts to a fill but not to a highlight, so a black highlight blacks it out.
  return isInvisibleOn(color ?? (fill === WHITE ? BLACK : 'unknown'), highlight);
}

/** The runs, with the characters of `spans` hidden. Both are in order. */
function withSpansHidden(runs: Run[], spans: ColoredSpan[]): Run[] {
  const result: Run[] = [];
  let [offset, next] = [0, 0];
  for (const run of runs) {
    if (run.note) {
      result.push(run);
      continue;
    }
    const end = offset + run.text.length;
    for (let at = offset; at < end; ) {
      const span: ColoredSpan | undefined = spans[next];
      const isInside = span !== undefined && span.start <= at;
      const to = Math.min(end, (isInside ? span.end : span?.start) ?? end);
      result.push({ ...run, text: run.text.slice(at - offset, to - offset), ...(isInside && { hidden: true }) });
      if (isInside && to === span.end) next++;
      at = to;
    }
    offset = end;
  }
  return result;
}

/** Joins spans that have only white space between them, so that a hidden phrase leaves no row of spaces. */
function joinedOverSpaces(spans: ColoredSpan[], text: string): ColoredSpan[] {
  const joined: ColoredSpan[] = [];
  for (const span of spans) {
    const last = joined.at(-1);
    if (last && !text.slice(last.end, span.start).trim()) last.end = span.end;
    else joined.push({ ...span });
  }
  return joined;
}

function hideInParagraph(paragraph: FlowParagraph, background: Color): void {
  const spans = paragraph.colored?.filter((span) => isInvisible(span, paragraph.fill ?? background));
  paragraph.colored = undefined;
  if (!spans?.length) return;
  const text = paragraph.runs.map((run) => (run.note ? '' : run.text)).join('');
  paragraph.runs = withSpansHidden(paragraph.runs, joinedOverSpaces(spans, text));
}

/** The height in points of the tallest shape behind the text that an item anchors; 0 if there is none. */
function shapeBehind(item: FlowItem): number {
  if (item.kind === 'paragraph') return item.shapeBehind ?? 0;
  if (item.kind !== 'table') return 0;
  let tallest = 0;
  for (const row of item.rows) {
    for (const cell of row.cells) for (const inner of cell.items) tallest = Math.max(tallest, shapeBehind(inner));
  }
  return tallest;
}

/** `background` is what lies behind the items, where they have no fill of their own. Each paragraph is judged once. */
export function hideInvisibleText(items: readonly FlowItem[], background: Color): void {
  const anchors = items.flatMap((item, index) => (shapeBehind(item) > 0 ? index : []));
  let [page, nearest] = [background, 0];
  for (const [index, item] of items.entries()) {
    if (item.kind === 'section') {
      for (const part of item.furniture) hideInvisibleText(part.items, page);
      const heights = item.furniture.flatMap((part) => part.items.map(shapeBehind));
      if (heights.some((height) => height > TALLEST_HEADER_SHAPE)) page = 'unknown';
    }
    while (anchors[nearest] < index - SHAPE_REACH) nearest++;
    const behind = anchors[nearest] <= index + SHAPE_REACH ? 'unknown' : page;
    if (item.kind === 'paragraph') {
      hideInParagraph(item, behind);
      // A text box may lie over anything.
      if (item.anchored) hideInvisibleText(item.anchored, 'unknown');
    } else if (item.kind === 'table') {
      for (const row of item.rows) {
        for (const cell of row.cells) hideInvisibleText(cell.items, cell.background ?? cell.fill ?? behind);
      }
    }
  }
}

/** Gives a text box's fill to those of its paragraphs that have none. */
export function fillParagraphs(items: readonly FlowItem[], fill: Color | undefined): void {
  for (const item of items) if (item.kind === 'paragraph') item.fill ??= fill;
}
