// MinerU's `para_split`, rule for rule, weak points included: see docs/modules.md.
import type { Block, List } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import { type Box, heightOf, middleX, union, widthOf } from '../../model/geometry.js';
import { countOf, shareOf } from '../../model/numbers.js';
import type { Line } from '../../model/page.js';
import { sourcesOfLines } from '../../model/sources.js';
import { startsUnspaced } from '../../model/text.js';
import { type DrawnParagraph, isPlainParagraph, lastLine } from '../drawn-blocks.js';
import type { Habits } from '../habits.js';
import { runsOfLines } from '../runs.js';
import { seamBetween } from '../wrapping.js';
import { type DrawnText, joinLists, joinText, tailOf } from './joins.js';

type ClassicKind = 'text' | 'list' | 'index';

const MOST = 0.8;
const SHORT_GAP = 0.26;
const SHORT_GAP_IN_NARROW_BLOCK = 0.36;

/** The least inset of a centred list's lines, in line heights, and the least ratio of its height to its width. */
const CENTRED_LIST = { inset: 0.7, shape: 0.4 };
/** A line ends its item if it leaves more than this share of the block's width. */
const ITEM_END_GAP = 0.1;
/** In lines. */
const LONG_BLOCK = 3;
const ITEM_END = /[.。;；]$/;
const PARAGRAPH_END = /[.!?。！？)）"”:：;；]$/;

interface Shape {
  box: Box;
  height: number;
  isFlushLeft(line: Line): boolean;
  isFlushRight(line: Line): boolean;
}

function shapeOf(lines: Line[]): Shape {
  const box = union(lines);
  const height = heightOf(lines[0]);
  return {
    box,
    height,
    isFlushLeft: (line) => line.x0 - box.x0 < height / 2,
    isFlushRight: (line) => box.x1 - line.x1 < height,
  };
}

function isCentredList(lines: Line[], { box, height }: Shape): boolean {
  const inset = countOf(
    lines,
    (line) => line.x0 - box.x0 > CENTRED_LIST.inset * height && box.x1 - line.x1 > CENTRED_LIST.inset * height,
  );
  const isCentred = lines.every((line) => Math.abs(middleX(line) - middleX(box)) < height / 2);
  return isCentred && inset >= 2 && inset >= lines.length / 2 && heightOf(box) / widthOf(box) > CENTRED_LIST.shape;
}

/** A block's kind, and the indexes of the lines that begin its items. */
function classify(lines: Line[], pageWidth: number): { kind: ClassicKind; starts: number[] } {
  const where = (test: (line: Line, k: number) => boolean): number[] =>
    lines.flatMap((line, k) => (k === 0 || test(line, k) ? [k] : []));
  if (lines.length < 2) return { kind: 'text', starts: [0] };
  const shape = shapeOf(lines);
  const { box, height, isFlushLeft, isFlushRight } = shape;
  const mostly = (test: (line: Line) => boolean): boolean => shareOf(lines, test) >= MOST;
  const startsWithDigit = (line: Line): boolean => /^\d/.test(line.text);
  const isTerminated = (line: Line): boolean => ITEM_END.test(line.text);
  if (
    (mostly(isFlushLeft) || mostly(isFlushRight)) &&
    (mostly(startsWithDigit) || mostly((line) => /\d$/.test(line.text)))
  ) {
    return { kind: 'index', starts: where(() => true) };
  }
  if (isCentredList(lines, shape)) return { kind: 'list', starts: where(() => true) };

  const isNarrow = !lines.some((line) => startsUnspaced(line.text)) && widthOf(box) < pageWidth / 2;
  const isShort = (line: Line): boolean =>
    !isFlushRight(line) && box.x1 - line.x1 > (isNarrow ? SHORT_GAP_IN_NARROW_BLOCK : SHORT_GAP) * widthOf(box);
  const last = lines[lines.length - 1];
  const isParagraph = lines[0].x0 - box.x0 > height / 2 && isFlushLeft(last) && box.x1 - last.x1 > height;
  const hasItems =
    countOf(lines, isShort) >= 2 || countOf(lines, (line) => line.x0 - box.x0 > height) >= 2 || mostly(isTerminated);
  if (countOf(lines, isFlushLeft) < 2 || !hasItems || isParagraph) return { kind: 'text', starts: [0] };

  if (shareOf(lines, isFlushLeft) <= MOST) {
    const numbered = countOf(lines, startsWithDigit);
    return {
      kind: 'list',
      starts: where(numbered >= 2 && numbered === countOf(lines, isTerminated) ? startsWithDigit : isFlushLeft),
    };
  }
  if (!lines.some(isTerminated) && shareOf(lines, isFlushRight) < 0.5)
    return { kind: 'list', starts: where(isFlushLeft) };
  const endsItem = mostly(isTerminated)
    ? isTerminated
    : (line: Line): boolean => box.x1 - line.x1 > ITEM_END_GAP * widthOf(box);
  return { kind: 'list', starts: where((_, k) => endsItem(lines[k - 1])) };
}

/** The first seven rules for two text blocks. The eighth, that their group has a long block, is the caller's. */
function joinsClassically(a: Line[], b: Line[]): boolean {
  const [boxA, boxB] = [union(a), union(b)];
  const last = a[a.length - 1];
  const [first] = b;
  return (
    first.x0 - boxB.x0 < heightOf(first) / 2 &&
    boxA.x1 - last.x1 < heightOf(last) &&
    !PARAGRAPH_END.test(last.text) &&
    Math.abs(widthOf(boxA) - widthOf(boxB)) < Math.min(widthOf(boxA), widthOf(boxB)) &&
    !/^[\d\p{Lu}]/u.test(first.text) &&
    boxB.y0 < boxA.y1 &&
    (a.length > 1 || b.length > 1)
  );
}

/** The groups within which blocks may join: the body, cut at each heading and displayed formula. */
function groupsOf(blocks: readonly Block[]): Block[][] {
  const groups: Block[][] = [[]];
  for (const block of blocks) {
    if (block.layer !== 'body') continue;
    if (block.type === 'heading' || block.type === 'formula') groups.push([]);
    else groups[groups.length - 1].push(block);
  }
  return groups;
}

/** A paragraph that the classic rules take for a list or an index, cut into its items. */
function asClassicList({ lines, sources }: DrawnParagraph, starts: number[], { pages }: Habits): List {
  const items = starts.map((start, k) => {
    const own = lines.slice(start, starts[k + 1]);
    return {
      marker: '',
      depth: 0,
      runs: runsOfLines(pages.of(own[0]), own, {}),
      lines: own,
      sources: sourcesOfLines(own),
    };
  });
  return { type: 'list', layer: 'body', sources, items };
}

export function stitchClassically(document: Document, habits: Habits): void {
  const kinds = new Map<Block, ClassicKind>();
  const blocks = document.blocks.map((block) => {
    if (block.type === 'list' && block.items[0].lines) kinds.set(block, 'list');
    if (!isPlainParagraph(block)) return block;
    const { kind, starts } = classify(block.lines, habits.pages.of(block.lines[0]).width);
    const classified = kind === 'text' ? block : asClassicList(block, starts, habits);
    kinds.set(classified, kind);
    return classified;
  });
  const absorbed = new Set<Block>();
  for (const group of groupsOf(blocks).map((all) => all.filter((block) => kinds.has(block)))) {
    const lines = group.map((block) =>
      block.type === 'list' ? block.items.flatMap((item) => item.lines ?? []) : [...tailOf(block).lines],
    );
    const hasLongBlock = lines.some((each) => each.length > LONG_BLOCK);
    let head = group[0];
    group.forEach((block, k) => {
      const isAlike = k > 0 && kinds.get(block) === kinds.get(head);
      if (isAlike && head.type === 'list' && block.type === 'list') joinLists(head, block, { classic: 1 });
      else if (isAlike && hasLongBlock && joinsClassically(lines[k - 1], lines[k]))
        joinClassicText(head, tailOf(block));
      else head = block;
      if (head !== block) absorbed.add(block);
    });
  }
  document.blocks = blocks.filter((block) => !absorbed.has(block));
}

/** Joins the texts, and drops any hyphen between a Latin letter and a lower-case one. */
function joinClassicText(block: Block, next: DrawnText): void {
  const [before, after] = [lastLine(tailOf(block)).text, next.lines[0].text];
  const isBroken = /[A-Za-z]-$/.test(before) && /^[a-z]/.test(after);
  joinText(block, next, { classic: 1 }, isBroken ? 'unhyphenate' : seamBetween(before, after));
}
