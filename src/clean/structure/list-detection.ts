import { z } from 'zod';
import type { Block, List, ListItem } from '../../model/blocks.js';
import { defineModule } from '../../model/module.js';
import type { Line } from '../../model/page.js';
import { sourcesOfLines } from '../../model/sources.js';
import { countsOn, isBullet, isSureBullet, type Marker } from '../../text/markers.js';
import { endsSentence } from '../../text/sentences.js';
import { type DrawnParagraph, goesDown, isPlainParagraph, lastLine, mergeStretches } from '../drawn-blocks.js';
import { habitsOf } from '../habits.js';
import { columnOf, insetOf, markerOf, textStart } from '../line-shape.js';
import { withoutStart } from '../runs.js';

/** In font sizes. */
const SAME_INDENT = 0.7;
/** How many marked paragraphs away the next of a sequence may stand. */
const SEQUENCE_REACH = 12;
const FEWEST_UNMARKED = 3;

interface Marked {
  block: DrawnParagraph;
  marker: Marker;
  /** From the column's edge to the marker, and to the text after it, in points. */
  inset: number;
  textInset: number;
}

/** A number or dash opens an item if another goes with it, or if the text hangs beside it. */
function isItem(marked: Marked[], at: number): boolean {
  const { block, marker, textInset } = marked[at];
  if (isSureBullet(marker)) return true;
  const hangs = block.lines.length > 1 && Math.abs(insetOf(block.lines[1]) - textInset) < 0.3 * block.lines[0].size;
  const near = (from: number, to: number): Marker[] => marked.slice(Math.max(0, from), to).map((other) => other.marker);
  return (
    hangs ||
    (marker.ordinal === 1 && !/^[A-Z]\.$/.test(marker.text)) ||
    near(at - SEQUENCE_REACH, at).some((other) => countsOn(other, marker)) ||
    near(at + 1, at + SEQUENCE_REACH).some((other) => countsOn(marker, other))
  );
}

/** The depth of an item, given the open levels above it, which it then updates. */
function depthAmong(levels: Marked[], item: Marked): number {
  const tolerance = SAME_INDENT * item.block.lines[0].size;
  const isLevel = (level: Marked): boolean =>
    Math.abs(level.inset - item.inset) < tolerance || Math.abs(level.textInset - item.textInset) < tolerance;
  const continues = (level: Marked): boolean => countsOn(level.marker, item.marker);
  // After a break, the column's edge may be known too poorly to compare indents.
  const isMoved = (level: Marked): boolean => !goesDown(level.block.lines[0], item.block.lines[0]);
  let depth = levels.findLastIndex(
    (level) => isLevel(level) && (continues(level) || level.marker.kind === item.marker.kind),
  );
  if (depth < 0)
    depth = levels.findLastIndex(
      (level) => continues(level) && (!isBullet(item.marker) || (isMoved(level) && item.inset < level.inset)),
    );
  if (depth < 0) {
    const isOuter = (level: Marked): boolean =>
      level.inset < item.inset - tolerance || (isLevel(level) && !isBullet(level.marker));
    depth = levels.findLastIndex(isOuter) + 1;
  }
  levels.length = depth;
  levels.push(item);
  return depth;
}

function listOf(items: ListItem[]): List {
  return { type: 'list', layer: 'body', sources: sourcesOfLines(items.flatMap((item) => item.lines as Line[])), items };
}

/** Short lines of one style, one under another at the usual leading, none of them a sentence. */
function withUnmarkedLists(blocks: Block[], leading: (size: number) => number): Block[] {
  const isShortLine = (block: Block): block is DrawnParagraph =>
    isPlainParagraph(block) &&
    block.lines.length === 1 &&
    !block.align &&
    !endsSentence(block.lines[0].text) &&
    block.lines[0].x1 < columnOf(block.lines[0]).x1 - 4 * block.lines[0].size;
  return mergeStretches(
    blocks,
    isShortLine,
    ({ lines: [a] }, { lines: [b] }) =>
      goesDown(a, b) &&
      a.font === b.font &&
      a.size === b.size &&
      Math.abs(a.x0 - b.x0) < 1 &&
      b.baseline - a.baseline < 1.15 * leading(a.size),
    (parts) =>
      parts.length < FEWEST_UNMARKED
        ? parts
        : [listOf(parts.map(({ runs, lines, sources }) => ({ marker: '', depth: 0, runs, lines, sources })))],
  );
}

export const listDetection = defineModule({
  name: 'list-detection',
  description: 'Finds lists, with or without markers, and how their items nest.',
  scope: 'document',
  needs: ['paragraphs'],
  uses: ['contents', 'captions', 'footnotes', 'code', 'formulas', 'headings'],
  gives: ['lists'],
  options: z.object({}),
  run(document) {
    const habits = habitsOf(document);
    const marked = document.blocks.filter(isPlainParagraph).flatMap((block) => {
      const [line] = block.lines;
      const page = habits.pages.of(line);
      const marker = markerOf(page, line);
      // The articles of a law are paragraphs.
      if (!marker || marker.kind.startsWith('第') || line.text.length === marker.text.length) return [];
      return [{ block, marker, inset: insetOf(line), textInset: textStart(page, line, marker) - columnOf(line).x0 }];
    });
    const found = new Map<Block, Marked>(
      marked.filter((_, at) => isItem(marked, at)).map((item) => [item.block, item]),
    );
    const items = new Map<Block, ListItem>();
    const levels: Marked[] = [];
    for (const block of document.blocks) {
      const item = found.get(block);
      if (item) {
        const {
          marker,
          block: { runs, lines, sources },
        } = item;
        items.set(block, {
          marker: marker.text || marker.kind,
          depth: depthAmong(levels, item),
          runs: withoutStart(runs, marker.text.length),
          lines,
          sources,
        });
      } else if (
        block.type === 'heading' ||
        (isPlainParagraph(block) && levels.length > 0 && endsList(block, levels[0]))
      ) {
        levels.length = 0;
      }
    }
    const isMember = (block: Block): block is DrawnParagraph => items.has(block);
    const lists = mergeStretches(
      document.blocks,
      isMember,
      (a, b) => goesDown(lastLine(a), b.lines[0]),
      (parts) => [listOf(parts.map((part) => items.get(part) as ListItem))],
    );
    document.blocks = withUnmarkedLists(lists, (size) => habits.leading(size));
  },
});

/** Text that goes back left of the outermost item's text, unless it may be that item going on in the next column. */
function endsList({ lines }: DrawnParagraph, outermost: Marked): boolean {
  const leftmost = Math.min(insetOf(lines[0]), insetOf(lines[lines.length - 1]));
  return (
    leftmost < outermost.textInset - SAME_INDENT * lines[0].size ||
    (lines.length > 1 && insetOf(lines[0]) > insetOf(lines[1]) + SAME_INDENT * lines[0].size)
  );
}
