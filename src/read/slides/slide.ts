// What every presentation reader finds, and the document made of it.

import type { Block, Layer, Source } from '../../model/blocks.js';
import { createDocument, type Document, type Metadata } from '../../model/document.js';
import { asDocstitchError, DocstitchError, throwIfAborted } from '../../model/errors.js';
import type { Box } from '../../model/geometry.js';
import { buildBlocks } from '../flow/build.js';
import type { Color } from '../flow/colors.js';
import type { FlowItem, FlowParagraph, PlacedShape } from '../flow/items.js';
import { hideInvisibleText } from '../flow/visibility.js';
import { inRange, parsePageRange } from '../page-range.js';
import type { ReadContext } from '../reader.js';
import { inReadingOrder } from './order.js';
import { markRunningText } from './running-text.js';
import { withSpreadWordsJoined } from './text-boxes.js';
import { guessedTitleOf, isKickerOf, withTitleLineParted } from './title.js';

export type Role = 'title' | 'header' | 'footer' | 'page-number';

export interface Shape extends PlacedShape {
  role?: Role;
  /** Absent if what lies behind it shows through. */
  fill?: Color;
  /** A `panel` is a drawn box, whose contents belong together. An `arrow` leads from one shape to another. */
  drawn?: 'panel' | 'arrow';
}

export interface Slide {
  shapes: Shape[];
  /** The speaker's notes. */
  notes: FlowItem[];
  comments: string[];
  /** Not known if absent. */
  background?: Color;
  /** The shapes that the layout and master draw behind the slide's own. */
  templateShapes?: Shape[];
  hidden: boolean;
}

export interface Size {
  width: number;
  height: number;
}

export const DEFAULT_SIZE: Size = { width: 720, height: 540 };

/** The box of a shape whose place is not known. */
export const NOWHERE: Box = { x0: 0, y0: 0, x1: 0, y1: 0 };

export const paragraphOf = (text: string): FlowParagraph => ({ kind: 'paragraph', runs: [{ text }] });

const hasContent = (item: FlowItem): boolean => item.kind !== 'paragraph' || item.runs.some((run) => run.text.trim());

/** On a crowded slide, text is not compared with the background: it would be slow, and some shape is usually behind it. */
const MOST_SHAPES_COMPARED = 2000;

const overlaps = (a: Box, b: Box): boolean => a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1;

/** A shape's text is on its own fill, else on the background, unless a filled shape, picture or table is in between. */
function hideInvisibleTextOn({ shapes, templateShapes = [], background = 'unknown' }: Slide): void {
  const opaque = [...templateShapes, ...shapes].filter(
    ({ fill, items }) => fill !== undefined || items.some(({ kind }) => kind !== 'paragraph'),
  );
  for (const { box, fill, items } of shapes) {
    const isClear =
      box !== NOWHERE &&
      opaque.length <= MOST_SHAPES_COMPARED &&
      !opaque.some((other) => other.box === NOWHERE || overlaps(other.box, box));
    // A table's style may fill its cells.
    const hasTable = items.some(({ kind }) => kind === 'table');
    hideInvisibleText(items, hasTable ? 'unknown' : (fill ?? (isClear ? background : 'unknown')));
  }
}

/** A title's lines make one heading. */
function headingOf(items: FlowItem[]): FlowItem[] {
  const lines = items.filter(hasContent).filter((item) => item.kind === 'paragraph');
  const runs = lines.flatMap((line, i) => (i === 0 ? line.runs : [{ text: '\n' }, ...line.runs]));
  return [
    { kind: 'paragraph', level: 1, size: lines[0]?.size, runs },
    ...items.filter((item) => item.kind !== 'paragraph'),
  ];
}

function setSources(block: Block, sources: Source[]): void {
  block.sources = sources;
  if (block.type === 'list') for (const item of block.items) item.sources = sources;
  if (block.type !== 'table') return;
  for (const row of block.rows) {
    row.sources = sources;
    for (const cell of row.cells) {
      cell.sources = sources;
      for (const inner of cell.blocks ?? []) setSources(inner, sources);
    }
  }
}

const rounded = (points: number): number => (Number.isFinite(points) ? Math.round(points * 100) / 100 : 0);

function blocksOf({ box, items, role, hidden }: Shape, page: number): Block[] {
  const blocks = buildBlocks({
    body: role === 'title' ? headingOf(items) : items,
    guessHeadings: false,
    background: 'unknown',
  });
  const layer: Layer | undefined = hidden ? 'hidden' : role === 'title' ? undefined : role;
  for (const block of blocks) {
    setSources(block, [
      { page, box: { x0: rounded(box.x0), y0: rounded(box.y0), x1: rounded(box.x1), y1: rounded(box.y1) } },
    ]);
    block.layer = layer ?? block.layer;
  }
  return blocks;
}

/** With so many arrows, and more texts than that, a slide holds a diagram. */
const FEWEST_ARROWS = 3;

/** Headers, the title, the rest in reading order, footers, and last what the audience does not see. */
function arranged({ shapes, notes, comments }: Slide, size: Size): { shapes: Shape[]; isDoubtful: boolean } {
  const given = withSpreadWordsJoined(shapes.filter((shape) => shape.items.some(hasContent)));
  const hasTitle = given.some(({ role }) => role === 'title');
  const filled = hasTitle ? given : withTitleLineParted(given, size.height);
  const guessed = hasTitle
    ? undefined
    : guessedTitleOf(
        filled.filter(({ role }) => !role),
        size.height,
      );
  for (const shape of filled) if (shape === guessed) shape.role = 'title';
  const inRoles = (...roles: Role[]): Shape[] =>
    roles.flatMap((role) => inReadingOrder(filled.filter((shape) => shape.role === role)).shapes);
  const boxesOf = (kind: Shape['drawn']): Box[] =>
    shapes.filter(({ drawn, hidden }) => drawn === kind && !hidden).map(({ box }) => box);
  const title = filled.find(({ role }) => role === 'title');
  const kickers = filled.filter((shape) => title && !shape.role && isKickerOf(title, shape));
  const body = inReadingOrder(
    filled.filter((shape) => !shape.role && !kickers.includes(shape)),
    boxesOf('panel'),
  );
  const textCount = body.shapes.filter(({ items }) => items[0].kind !== 'figure').length;
  const isDiagram = boxesOf('arrow').length >= FEWEST_ARROWS && textCount > FEWEST_ARROWS;
  const box = { x0: 0, y0: 0, x1: size.width, y1: size.height };
  const aside = (text: string, items: FlowItem[]): Shape[] =>
    items.some(hasContent) ? [{ box, items: [{ ...paragraphOf(text), level: 2 }, ...items] }] : [];
  const asides = [...aside('Notes', notes), ...aside('Comments', comments.map(paragraphOf))];
  return {
    shapes: [...inRoles('header', 'title'), ...kickers, ...body.shapes, ...inRoles('footer', 'page-number'), ...asides],
    isDoubtful: body.isDoubtful || isDiagram,
  };
}

export function documentOf(metadata: Metadata, size: Size, slides: Iterable<Slide>, context: ReadContext): Document {
  const document = createDocument(metadata);
  const chosen = parsePageRange(context.options.pages);
  let hasHeadings = false;
  const all = [...slides];
  markRunningText(all, size);
  for (const slide of all) {
    const number = document.pages.length + 1;
    document.pages.push({ number, kind: 'slide', width: rounded(size.width), height: rounded(size.height) });
    // Once shown, a hidden slide's footers are footers again, which a layer alone could not say.
    const isLeftOut = slide.hidden && context.options.hidden !== 'include';
    hideInvisibleTextOn(slide);
    const { shapes, isDoubtful } = arranged(slide, size);
    if (isDoubtful && !isLeftOut && inRange(chosen, number)) context.warn('slide-order-unsure', { page: number });
    // Without a heading, a slide would read as more of the one before it, or of that one's notes.
    if (shapes.some(({ role }) => role === 'title')) hasHeadings ||= !isLeftOut;
    else if (hasHeadings && shapes.some(({ role }) => !role))
      shapes.unshift({ box: NOWHERE, role: 'title', items: [paragraphOf(`Slide ${number}`)] });
    hasHeadings ||= !isLeftOut && slide.notes.some(hasContent);
    for (const shape of shapes) {
      for (const block of blocksOf(isLeftOut ? { ...shape, hidden: true } : shape, number)) document.blocks.push(block);
    }
  }
  return document;
}

/** Reads slides one by one. A damaged one is left empty, with a warning. */
export function* readEach<Entry>(
  entries: Entry[],
  read: (entry: Entry, number: number) => Slide,
  { warn, signal }: ReadContext,
): Iterable<Slide> {
  let failures = 0;
  for (const [i, entry] of entries.entries()) {
    throwIfAborted(signal);
    try {
      yield read(entry, i + 1);
    } catch (thrown) {
      const { code, reason } = asDocstitchError(thrown, 'damaged-file');
      if (code !== 'damaged-file') throw thrown;
      if (++failures === entries.length) throw new DocstitchError(code, 'the file is damaged: no slide could be read');
      warn('slide-damaged', { page: i + 1, cause: reason });
      yield { shapes: [], notes: [], comments: [], hidden: false };
    }
  }
}
