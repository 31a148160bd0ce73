// One builder for every flowing format, so that a document gives the same blocks however it was saved.

import type { Block, CellStyle, Code, Figure, Footnote, Layer, Run, Source, TextBlock } from '../../model/blocks.js';
import { WHITE } from '../../model/colors.js';
import { appendRun, textOfBlock, textOfRuns } from '../../model/text.js';
import type { Warn } from '../../model/warnings.js';
import { BLANK, withBlanks } from './blanks.js';
import { linkCaptions } from './captions.js';
import type { Color } from './colors.js';
import { markTypedContents } from './contents.js';
import { hideTextUnderShapes } from './floating.js';
import { checkNesting } from './grid.js';
import { isBold, markHeadingsByLook } from './headings.js';
import {
  type FlowFigure,
  type FlowItem,
  type FlowNote,
  type FlowParagraph,
  type FlowSection,
  type FlowTable,
  pushAll,
} from './items.js';
import { markListings } from './listings.js';
import { ListGatherer } from './lists.js';
import { isWrittenDescription } from './pictures.js';
import { buildTable, type CellContext, runsOfBlocks } from './tables.js';
import { hideInvisibleText } from './visibility.js';

/** Characters. Authors give outline levels to whole paragraphs of prose, too. */
const LONGEST_STYLED_HEADING = 250;

export interface Flow {
  body: FlowItem[];
  notes?: readonly FlowNote[];
  /** Whether looks alone can make a heading or a listing. True by default. */
  guessHeadings?: boolean;
  /** The colour of the page. White by default. */
  background?: Color;
  /** For a format that has floating shapes. */
  warn?: Warn;
}

export function buildBlocks({ body, notes = [], guessHeadings = true, background = WHITE, warn }: Flow): Block[] {
  const furniture = body.flatMap((item) => (item.kind === 'section' ? item.furniture : []));
  let count = numberParagraphs(body, 0);
  for (const { items } of [...notes, ...furniture]) count = numberParagraphs(items, count);
  for (const { items } of [{ items: body }, ...notes]) hideInvisibleText(items, background);
  if (warn) hideTextUnderShapes(body, warn);
  if (guessHeadings) {
    markListings(body);
    markTypedContents(body);
    markHeadingsByLook(body);
  }
  const builder = new Builder();
  const blocks = builder.blocksOf(body, true);
  linkCaptions(blocks);
  pushAll(blocks, builder.takeFooters());
  for (const note of notes) blocks.push(builder.footnoteOf(note));
  return blocks;
}

/** Numbers the paragraphs that follow `before` others, and gives the last number. */
function numberParagraphs(items: readonly FlowItem[], before: number, depth = 0): number {
  checkNesting(depth);
  let count = before;
  for (const item of items) {
    if (item.kind === 'paragraph') {
      item.number = ++count;
      if (item.anchored) count = numberParagraphs(item.anchored, count, depth + 1);
    } else if (item.kind === 'table') {
      for (const row of item.rows) for (const cell of row.cells) count = numberParagraphs(cell.items, count, depth + 1);
    }
  }
  return count;
}

/** Drops white space at both ends, but for underlined blanks, which a form leaves to be filled. */
function trimmed(runs: readonly Run[]): Run[] {
  const shows = (run: Run): boolean => run.underline === true || /\S/.test(run.text);
  const kept = runs.slice(Math.max(0, runs.findIndex(shows)), runs.findLastIndex(shows) + 1).map((run) => ({ ...run }));
  const [first, last] = [kept[0], kept.at(-1)];
  if (first && !first.underline) first.text = first.text.trimStart();
  if (last && !last.underline) last.text = last.text.trimEnd();
  return kept;
}

function withMarker(marker: string | undefined, runs: Run[]): Run[] {
  if (!marker) return runs;
  const marked: Run[] = [
    { text: runs.length ? `${marker} ` : marker, ...(runs.length && isBold({ runs }) ? { bold: true } : {}) },
  ];
  for (const run of runs) appendRun(marked, run);
  return marked;
}

/** A mark that the author typed stands at the start of the note's text too. A number there is the note's own text. */
function withoutTypedMark(runs: Run[], marker: string): Run[] {
  const [first, ...rest] = runs;
  const isTyped = /^[\p{L}\p{N}]/u.test(marker)
    ? first?.script === 'super' && first.text.trim() === marker
    : first?.text.startsWith(marker);
  return isTyped ? trimmed([{ ...first, text: first.text.slice(marker.length) }, ...rest]) : runs;
}

/** Removes bold, which every heading has anyway. */
function unbolded(runs: Run[]): Run[] {
  const plain: Run[] = [];
  for (const { bold: _, ...run } of runs) appendRun(plain, run);
  return plain;
}

/** Whether a table is only a frame around another. */
const isWrapper = ({ rows }: FlowTable): boolean =>
  rows.length === 1 && rows[0].cells.length === 1 && rows[0].cells[0].items.some(({ kind }) => kind === 'table');

class Builder implements CellContext {
  readonly styles = new Map<string, CellStyle>();
  private latest = 1;
  private footers: Block[] = [];
  /** The texts of the headers, and of the footers, now in force. */
  private readonly furnitureSeen = new Map<string, Set<string>>();

  latestSource(): Source {
    return { paragraph: this.latest };
  }

  blocksOfCell(items: FlowItem[]): Block[] {
    return this.blocksOf(items, false);
  }

  /** Only the body has headings. */
  blocksOf(items: readonly FlowItem[], inBody: boolean): Block[] {
    const blocks: Block[] = [];
    const lists = new ListGatherer(blocks);
    for (const item of items) {
      if (item.kind === 'paragraph') {
        this.addParagraph(item, blocks, lists, inBody);
        if (item.anchored) pushAll(blocks, this.blocksOf(item.anchored, inBody));
      } else if (item.kind === 'figure') blocks.push(this.figureOf(item));
      else if (item.kind === 'section') this.beginSection(item, blocks);
      else if (isWrapper(item)) pushAll(blocks, this.blocksOf(item.rows[0].cells[0].items, false));
      else {
        const table = buildTable(item, this);
        if (table) blocks.push(table);
      }
    }

    return blocks;
  }

  takeFooters(): Block[] {
    return this.footers.splice(0);
  }

  footnoteOf({ id, reference: { text: marker }, items }: FlowNote): Footnote {
    const blocks = this.blocksOf(items, false);
    const sources = blocks[0]?.sources ?? [this.latestSource()];
    return {
      type: 'footnote',
      layer: 'body',
      sources,
      id,
      marker,
      runs: withoutTypedMark(runsOfBlocks(blocks), marker),
    };
  }

  /** A section's headers stand before it and its footers after, unless they only repeat the last section's. */
  private beginSection({ furniture }: FlowSection, blocks: Block[]): void {
    pushAll(blocks, this.takeFooters());
    const texts = new Map<string, Set<string>>();
    for (const { layer, items } of furniture) {
      const own = this.blocksOf(items, false);
      const text = own.map(textOfBlock).join('\n');
      const seen = texts.get(layer) ?? new Set();
      const repeats = seen.has(text) || this.furnitureSeen.get(layer)?.has(text);
      texts.set(layer, seen.add(text));
      if (repeats) continue;
      for (const block of own) if (block.layer === 'body') block.layer = layer;
      pushAll(layer === 'footer' ? this.footers : blocks, own);
    }
    for (const [layer, seen] of texts) this.furnitureSeen.set(layer, seen);
  }

  private figureOf({ description, text, image, object }: FlowFigure): Figure {
    const figure: Figure = {
      type: 'figure',
      layer: 'body',
      sources: [this.latestSource()],
      runs: text ? [{ text }] : [],
    };
    if (isWrittenDescription(description)) figure.description = description;
    if (image) figure.image = image;
    if (object) object.figure = figure;
    return figure;
  }

  private addParagraph(paragraph: FlowParagraph, blocks: Block[], lists: ListGatherer, inBody: boolean): void {
    this.latest = paragraph.number ?? this.latest;
    const sources = [this.latestSource()];
    const { label, role } = paragraph;
    if (role === 'code') {
      addCode(paragraph.runs, sources, blocks);
      return;
    }
    // An underlined tab after a heading is a rule, not a blank.
    let runs = trimmed(paragraph.level ? paragraph.runs : withBlanks(paragraph));
    const hidden =
      runs.length > 0 && runs.every((run) => run.hidden || !run.text.trim()) && runs.some((run) => run.hidden);
    if (hidden) runs = runs.map(({ hidden: _, ...run }) => run);
    const text = textOfRuns(runs);
    // An empty numbered paragraph still prints its number, as in a column of serial numbers.
    if (!text && !/[\p{L}\p{N}]/u.test(label?.marker ?? '')) return;
    const isHeading =
      inBody &&
      role !== 'contents' &&
      runs.some((run) => !run.note) &&
      text !== BLANK &&
      text.length <= LONGEST_STYLED_HEADING;
    const level = isHeading ? paragraph.level : undefined;
    if (label?.marker && text && !hidden && !level && role !== 'contents' && role !== 'caption') {
      lists.add({ marker: label.marker, runs, sources }, label.level);
      return;
    }
    const block = textBlockOf(paragraph, level, withMarker(label?.marker, runs), hidden ? 'hidden' : 'body', sources);
    if (paragraph.size) block.size = paragraph.size;
    if (paragraph.align) block.align = paragraph.align;
    blocks.push(block);
  }
}

function textBlockOf(
  paragraph: FlowParagraph,
  level: number | undefined,
  runs: Run[],
  layer: Layer,
  sources: Source[],
): TextBlock {
  if (level) return { type: 'heading', layer, sources, level, runs: unbolded(runs) };
  if (paragraph.role === 'caption') return { type: 'caption', layer, sources, role: 'title', runs };
  if (paragraph.role === 'contents') {
    const spaced = runs.map((run) => ({ ...run, text: run.text.replace(/\t+/g, ' ') }));
    return { type: 'contents-entry', layer, sources, depth: (paragraph.level ?? 1) - 1, runs: spaced };
  }
  return { type: runs.length === 1 && runs[0].math ? 'formula' : 'paragraph', layer, sources, runs };
}

/** Adds a paragraph to the listing before it, or starts one. */
function addCode(runs: Run[], sources: Source[], blocks: Block[]): void {
  const last = blocks.at(-1);
  const code: Code = last?.type === 'code' ? last : { type: 'code', layer: 'body', sources, runs: [] };
  if (code === last) appendRun(code.runs, { text: '\n' });
  else if (runs.some((run) => run.text.trim())) blocks.push(code);
  for (const { text, hidden } of runs) appendRun(code.runs, hidden ? { text, hidden } : { text });
}
