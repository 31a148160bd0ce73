import * as z from 'zod';
import type { Block, List, ListItem } from '../../model/blocks.js';
import { defineModule } from '../../model/module.js';
import { flatMap } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { sourcesOfLines } from '../../model/sources.js';
import { PARAGRAPH_BREAK } from '../../model/text.js';
import { endsWithColon } from '../../text/cell-values.js';
import { isProgramLine } from '../../text/code.js';
import { countsOn, isBullet, isSureBullet, type Marker } from '../../text/markers.js';
import { endsSentence } from '../../text/sentences.js';
import { PLAIN_BOX } from '../../text/tick-boxes.js';
import { sameSize } from '../body-style.js';
import { type DrawnParagraph, goesDown, isPlainParagraph, lastLine, mergeStretches } from '../drawn-blocks.js';
import { type Habits, habitsOf } from '../habits.js';
import { columnOf, hasTab, insetOf, markerOf, textStart } from '../line-shape.js';
import { withoutStart } from '../runs.js';

// In font sizes.
const SAME_INDENT = 0.7;
const ALIGNED = 0.3;
const SHORT_BY = 4;
/** How many marked paragraphs away the next of a sequence may stand. */
const SEQUENCE_REACH = 12;
/** A list without markers: its fewest lines, and their widest pitch as a multiple of the usual leading. */
const FEWEST_UNMARKED = 3;
const UNMARKED_PITCH = 1.15;

/** A paragraph that opens with a bullet or a number. */
interface Marked {
  block: DrawnParagraph;
  marker: Marker;
  /** From the column's edge to the marker, and to the text after it, in points. */
  inset: number;
  textInset: number;
}

function markedOf(block: DrawnParagraph, { pages }: Habits): Marked | undefined {
  const line = block.lines[0];
  const page = pages.of(line);
  const marker = markerOf(page, line);
  // The articles of a law are paragraphs.
  if (!marker || marker.kind.startsWith('第') || line.text.length === marker.text.length) return undefined;
  // In a row of options, the first box is no bullet.
  if (PLAIN_BOX.test(marker.text) && PLAIN_BOX.test(line.text.slice(1))) return undefined;
  return { block, marker, inset: insetOf(line), textInset: textStart(page, line, marker) - columnOf(line).x0 };
}

const isUnderText = (line: Line, { textInset }: Marked): boolean =>
  Math.abs(insetOf(line) - textInset) < ALIGNED * line.size;

/**
 * Whether a marked paragraph is a list's item: it has a bullet, its text hangs, or its number opens or
 * fits a sequence.
 */
function isItem(item: Marked, at: number, marked: Marked[]): boolean {
  const { block, marker } = item;
  const near = (from: number, to: number): Marker[] => marked.slice(Math.max(0, from), to).map((other) => other.marker);
  return (
    isSureBullet(marker) ||
    (block.lines.length > 1 && isUnderText(block.lines[1], item)) ||
    (marker.ordinal === 1 && !/^[A-Z]\.$/.test(marker.text)) ||
    near(at - SEQUENCE_REACH, at).some((other) => countsOn(other, marker)) ||
    near(at + 1, at + SEQUENCE_REACH).some((other) => countsOn(marker, other))
  );
}

/** The depth of an item, given the last item of each open level above it. */
function depthAmong(levels: readonly Marked[], item: Marked): number {
  const tolerance = SAME_INDENT * item.block.lines[0].size;
  const isAligned = (level: Marked): boolean =>
    Math.abs(level.inset - item.inset) < tolerance || Math.abs(level.textInset - item.textInset) < tolerance;
  const continues = (level: Marked): boolean => countsOn(level.marker, item.marker);
  const sibling = levels.findLastIndex(
    (level) => isAligned(level) && (continues(level) || level.marker.kind === item.marker.kind),
  );
  if (sibling >= 0) return sibling;
  // After a break, the column's edge may be known too poorly to compare indents.
  const isPastBreak = (level: Marked): boolean => !goesDown(level.block.lines[0], item.block.lines[0]);
  const continued = levels.findLastIndex(
    (level) => continues(level) && (!isBullet(item.marker) || (isPastBreak(level) && item.inset < level.inset)),
  );
  if (continued >= 0) return continued;
  const isOuter = (level: Marked): boolean =>
    level.inset < item.inset - tolerance || (isAligned(level) && !isBullet(level.marker));
  return levels.findLastIndex(isOuter) + 1;
}

/** Whether a paragraph goes back left of the outermost item's text, or has an indented first line. */
function endsList({ lines }: DrawnParagraph, outermost: Marked): boolean {
  const tolerance = SAME_INDENT * lines[0].size;
  const leftmost = Math.min(insetOf(lines[0]), insetOf(lastLine({ lines })));
  return (
    leftmost < outermost.textInset - tolerance ||
    (lines.length > 1 && insetOf(lines[0]) > insetOf(lines[1]) + tolerance)
  );
}

/** Whether a paragraph right under an item is a further paragraph of it: all its lines hang under the item's text. */
function staysInItem({ lines }: DrawnParagraph, marked: Marked, item: ListItem, { indent }: Habits): boolean {
  const [first] = lines;
  // A single line may as well be the indented first line of a paragraph of the body.
  const isAtIndent = Math.abs(insetOf(first) - indent) < ALIGNED * first.size;
  const wraps = columnOf(first).x1 - first.x1 < SHORT_BY * first.size && !endsSentence(first.text);
  const mayBeIndented = lines.length === 1 && (isAtIndent || wraps);
  return (
    !mayBeIndented &&
    goesDown(lastLine({ lines: item.lines as Line[] }), first) &&
    sameSize(first.size, marked.block.lines[0].size) &&
    lines.every((line) => isUnderText(line, marked))
  );
}

function itemOf({ marker, block: { runs, lines, sources } }: Marked, depth: number): ListItem {
  return { marker: marker.text || marker.kind, depth, runs: withoutStart(runs, marker.text.length), lines, sources };
}

function listOf(items: ListItem[]): List {
  return {
    type: 'list',
    layer: 'body',
    sources: sourcesOfLines(flatMap(items, (item) => item.lines as Line[])),
    items,
  };
}

function withMarkedLists(blocks: Block[], habits: Habits): Block[] {
  const marked = blocks
    .filter(isPlainParagraph)
    .map((block) => markedOf(block, habits))
    .filter((item) => item !== undefined);
  const found = new Map<Block, Marked>(marked.filter(isItem).map((item) => [item.block, item]));
  const result: Block[] = [];
  const levels: Marked[] = [];
  let items: ListItem[] = [];
  const closeList = (): void => {
    if (items.length === 0) return;
    result.push(listOf(items));
    items = [];
  };
  for (const block of blocks) {
    const opening = found.get(block);
    const last = items.at(-1);
    if (opening) {
      if (last && !goesDown(lastLine({ lines: last.lines as Line[] }), opening.block.lines[0])) closeList();
      levels.length = depthAmong(levels, opening);
      items.push(itemOf(opening, levels.push(opening) - 1));
    } else if (last && isPlainParagraph(block) && staysInItem(block, levels[levels.length - 1], last, habits)) {
      last.runs = [...last.runs, { text: PARAGRAPH_BREAK }, ...block.runs];
      last.lines = last.lines?.concat(block.lines);
      last.sources = sourcesOfLines(last.lines as Line[]);
    } else {
      closeList();
      result.push(block);
      if (block.type === 'heading' || (isPlainParagraph(block) && levels[0] && endsList(block, levels[0])))
        levels.length = 0;
    }
  }
  closeList();
  return result;
}

/** Whether a line shows that it is part of an address, a program or a form. */
const isNoItem = (page: DrawnPage, line: Line): boolean =>
  /[,{}]$|^[│├└]|\w@\w/.test(line.text) || isProgramLine(line.text) || PLAIN_BOX.test(line.text) || hasTab(page, line);

/** Makes a list of short lines of one style that stand one under another, none of them a sentence. */
function withUnmarkedLists(blocks: Block[], habits: Habits): Block[] {
  const isShortLine = (block: Block): block is DrawnParagraph =>
    isPlainParagraph(block) &&
    block.lines.length === 1 &&
    !block.align &&
    block.lines[0].x1 < columnOf(block.lines[0]).x1 - SHORT_BY * block.lines[0].size &&
    !endsSentence(block.lines[0].text) &&
    !endsWithColon(block.lines[0].text);
  return mergeStretches(
    blocks,
    isShortLine,
    ({ lines: [a] }, { lines: [b] }) =>
      goesDown(a, b) &&
      a.font === b.font &&
      a.size === b.size &&
      Math.abs(a.x0 - b.x0) < 1 &&
      b.baseline - a.baseline < UNMARKED_PITCH * habits.leading(a.size),
    (parts) =>
      parts.length < FEWEST_UNMARKED || parts.some(({ lines: [line] }) => isNoItem(habits.pages.of(line), line))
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
    document.blocks = withUnmarkedLists(withMarkedLists(document.blocks, habits), habits);
  },
});
