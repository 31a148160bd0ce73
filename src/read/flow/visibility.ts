// Hides text that a reader cannot see because it has the colour of what lies behind it.
import type { Run } from '../../model/blocks.js';
import { BLACK, WHITE } from '../../model/colors.js';
import { type Color, isInvisibleOn } from './colors.js';
import type { ColoredSpan, FlowItem, FlowParagraph } from './items.js';
import { itemsOverShapes, shapesBehind } from './shape-reach.js';

/** Points. A shape in a header that is taller than this may lie under the body too. */
const TALLEST_HEADER_SHAPE = 100;

function isInvisible({ color, shading, highlight, container }: ColoredSpan, background: Color): boolean {
  if (container?.isCovered) return true;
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

/** `background` is what lies behind the items, where they have no fill of their own. Each paragraph is judged once. */
export function hideInvisibleText(items: readonly FlowItem[], background: Color): void {
  const overShapes = itemsOverShapes(items);
  let page = background;
  for (const [index, item] of items.entries()) {
    if (item.kind === 'section') {
      for (const part of item.furniture) hideInvisibleText(part.items, page);
      const shapes = item.furniture.flatMap((part) => part.items.flatMap(shapesBehind));
      if (shapes.some(({ height }) => height > TALLEST_HEADER_SHAPE)) page = 'unknown';
    }
    const behind = overShapes.has(index) ? 'unknown' : page;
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
