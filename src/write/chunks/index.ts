import type { Heading, Source } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import { DocstitchError } from '../../model/errors.js';
import { textOfRuns } from '../../model/text.js';
import { flowOf, pageFinder, shownFootnotes } from '../flow.js';
import { roundedSources } from '../geometry.js';
import { type MarkdownContext, markdownOfBlock } from '../markdown/blocks.js';
import { Notes } from '../markdown/notes.js';
import type { OutputFile, WriteOptions } from '../options.js';
import { cut, type Piece } from './cut.js';

const CHUNK_VERSION = 1;
const DEFAULT_MAX_TOKENS = 512;
const LEAST_MAX_TOKENS = 16;

export interface Chunk {
  version: typeof CHUNK_VERSION;
  file?: string;
  /** From 0. */
  index: number;
  /** Markdown. */
  text: string;
  tokens: number;
  /** The headings that it stands under, outermost first. */
  headings: string[];
  /** The numbers of its pages, sheets or slides. */
  pages: number[];
  sources: Source[];
}

/** A token for up to five Latin letters or three digits, and for any other character. */
const estimateTokens = (text: string): number => text.match(/[A-Za-z]{1,5}|\d{1,3}|\S/gu)?.length ?? 0;

interface Part {
  piece: Piece;
  text: string;
}

/** Headings and captions belong with what follows them. */
const leadsIn = ({ piece }: Part): boolean =>
  piece.type === 'heading' || (piece.type === 'caption' && piece.role === 'title');

const joined = (parts: readonly Part[]): string => parts.map((part) => part.text).join('\n\n');

/** Fills one chunk at a time. No chunk holds the text of two sections. */
class Chunker {
  private parts: Part[] = [];
  private path: Heading[] = [];
  private index = 0;
  private inFootnotes = false;
  private readonly context: MarkdownContext;
  private readonly pageOf: ReturnType<typeof pageFinder>;

  constructor(
    private readonly document: Document,
    private readonly budget: number,
    private readonly count: (text: string) => number,
    notes: Notes,
  ) {
    this.context = { notes, sourceOf: () => undefined };
    this.pageOf = pageFinder(document.pages);
  }

  *add(block: Piece): Generator<Chunk> {
    const part = this.partOf(block);
    if (!part.text) return;
    yield* this.follow(block);
    if (!this.fits(part)) yield* this.makeRoom();
    if (this.fits(part)) {
      this.parts.push(part);
      return;
    }
    for (const piece of cut(block, (each) => this.fits(this.partOf(each)))) {
      this.parts.push(this.partOf(piece));
      yield* this.flush();
    }
  }

  *flush(count = this.parts.length): Generator<Chunk> {
    const parts = this.parts.splice(0, count).filter((part) => part.text);
    if (parts.length === 0) return;
    const text = joined(parts);
    const sources = roundedSources(parts.flatMap((part) => part.piece.sources));
    const pages = new Set(sources.flatMap((source) => this.pageOf({ sources: [source] }) ?? []));
    yield {
      version: CHUNK_VERSION,
      file: this.document.metadata.name,
      index: this.index++,
      text,
      tokens: this.count(text),
      headings: this.path.map((heading) => textOfRuns(heading.runs).trim()),
      pages: [...pages].sort((a, b) => a - b).map((index) => this.document.pages[index].number),
      sources,
    };
  }

  /** Ends the chunk where a section ends, and keeps the path of headings. */
  private *follow(block: Piece): Generator<Chunk> {
    if (block.type === 'heading') {
      const path = this.path.filter((heading) => heading.level < block.level);
      if (path.length < this.path.length || this.parts.some((part) => part.piece.type !== 'heading'))
        yield* this.flush();
      this.path = [...path, block];
    } else if (block.type === 'footnote' && !this.inFootnotes) {
      yield* this.flush();
      this.path = [];
      this.inFootnotes = true;
    }
  }

  /** Ends the chunk, but for what leads in to the next block, unless that would leave the block little room. */
  private *makeRoom(): Generator<Chunk> {
    const leadStart = this.parts.findLastIndex((part) => !leadsIn(part)) + 1;
    const isShort = this.count(joined(this.parts.slice(leadStart))) <= this.budget / 4;
    yield* this.flush(isShort ? leadStart : this.parts.length);
  }

  private partOf(piece: Piece): Part {
    return { piece, text: Array.from(markdownOfBlock(piece, this.context)).join('') };
  }

  private fits(part: Part): boolean {
    return this.count(joined([...this.parts, part])) <= this.budget;
  }
}

function* chunksOfFlow(document: Document, chunker: Chunker, options: WriteOptions): Generator<Chunk> {
  for (const item of flowOf(document, options)) if (item.type !== 'page-start') yield* chunker.add(item);
  yield* chunker.flush();
}

/** Cuts a document along its structure into pieces of Markdown, each within `maxTokens`. */
export function chunksOf(document: Document, options: WriteOptions = {}): Iterable<Chunk> {
  const { maxTokens = DEFAULT_MAX_TOKENS, countTokens = estimateTokens } = options;
  if (!(maxTokens >= LEAST_MAX_TOKENS))
    throw new DocstitchError('usage', `a chunk needs at least ${LEAST_MAX_TOKENS} tokens`);
  const notes = new Notes(shownFootnotes(document, options));
  return chunksOfFlow(document, new Chunker(document, maxTokens, countTokens, notes), options);
}

export function writeChunks(document: Document, name: string, options: WriteOptions): OutputFile[] {
  function* lines(chunks: Iterable<Chunk>): Generator<string> {
    for (const chunk of chunks) yield `${JSON.stringify(chunk)}\n`;
  }
  return [{ path: `${name}.chunks.jsonl`, content: lines(chunksOf(document, options)) }];
}
