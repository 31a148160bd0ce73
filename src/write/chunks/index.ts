import type { Heading, Source } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import { textOfRuns } from '../../model/text.js';
import { isBareNumber } from '../../text/section-numbers.js';
import { flowOf, pageFinder, shownFootnotes } from '../flow.js';
import { roundedSources } from '../geometry.js';
import { type MarkdownContext, markdownOfBlock } from '../markdown/blocks.js';
import { Notes } from '../markdown/notes.js';
import { chunkSizesOf, type OutputFile, type WriteOptions } from '../options.js';
import { cut, type Piece, tailOf } from './cut.js';

const CHUNK_VERSION = 1;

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

/** Headings and captions stay with the next block while they take at most this share of a chunk. */
const MOST_LEAD_SHARE = 0.75;

interface Part {
  piece: Piece;
  text: string;
  /** It repeats the end of the chunk before. */
  isOverlap?: true;
}

/** A chunk that is complete, but to which the document's last headings may still be added. */
interface Draft {
  parts: Part[];
  path: Heading[];
}

type Sizes = Required<Pick<WriteOptions, 'maxTokens' | 'overlap' | 'countTokens'>>;

const isNumber = ({ piece }: Part): boolean => piece.type === 'paragraph' && isBareNumber(textOfRuns(piece.runs));

/** Whether it says nothing by itself: a heading, an article's number, or a picture without words. */
const isBare = (part: Part): boolean =>
  part.piece.type === 'heading' ||
  isNumber(part) ||
  (part.piece.type === 'figure' && part.piece.runs.length === 0 && !part.piece.description);

/** Whether it belongs with what follows it. */
const leadsIn = (part: Part): boolean => isBare(part) || (part.piece.type === 'caption' && part.piece.role === 'title');

const joined = (parts: readonly Part[]): string => parts.map((part) => part.text).join('\n\n');

/** Fills one chunk at a time. No chunk holds the text of two sections. */
class Chunker {
  private parts: Part[] = [];
  private path: Heading[] = [];
  private draft?: Draft;
  private index = 0;
  private inFootnotes = false;
  private readonly context: MarkdownContext;
  private readonly pageOf: ReturnType<typeof pageFinder>;

  constructor(
    private readonly document: Document,
    private readonly sizes: Sizes,
    notes: Notes,
  ) {
    this.context = { notes, sourceOf: () => undefined };
    this.pageOf = pageFinder(document.pages);
  }

  *add(block: Piece): Generator<Chunk> {
    const part = this.partOf(block);
    if (!part.text) return;
    yield* this.follow(block);
    if (!this.fits(part)) yield* this.makeRoom(part);
    if (block.type === 'heading') this.path = [...this.path.filter(({ level }) => level < block.level), block];
    if (this.fits(part)) {
      this.parts.push(part);
      return;
    }
    for (const piece of cut(block, (each) => this.fits(this.partOf(each)))) {
      const next = this.partOf(piece);
      if (!this.fits(next)) this.dropOverlap();
      this.parts.push(next);
      yield* this.flush(this.parts.length, true);
    }
  }

  /** Ends the body or the notes. Headings with nothing under them go into the last chunk, if it has room. */
  *finish(): Generator<Chunk> {
    const { draft } = this;
    this.dropOverlap();
    if (draft && this.parts.every(isBare) && this.within([...draft.parts, ...this.parts], this.sizes.maxTokens)) {
      draft.parts.push(...this.parts.splice(0));
    }
    yield* this.flush();
    yield* this.release();
  }

  /** Makes a chunk of the first `count` parts. If the section `goesOn`, the next chunk begins with the overlap. */
  private *flush(count = this.parts.length, goesOn = false): Generator<Chunk> {
    if (this.parts.slice(0, count).every((part) => part.isOverlap || !part.text)) {
      if (!goesOn) this.parts.splice(0, count);
      return;
    }
    const parts = this.parts.splice(0, count).filter((part) => part.text);
    yield* this.release();
    this.draft = { parts, path: this.path };
    if (goesOn) this.parts.unshift(...this.overlapOf(parts));
  }

  private *release(): Generator<Chunk> {
    if (!this.draft) return;
    const { parts, path } = this.draft;
    this.draft = undefined;
    const text = joined(parts);
    const sources = roundedSources(parts.flatMap((part) => part.piece.sources));
    const pages = new Set(sources.flatMap((source) => this.pageOf({ sources: [source] }) ?? []));
    yield {
      version: CHUNK_VERSION,
      file: this.document.metadata.name,
      index: this.index++,
      text,
      tokens: this.sizes.countTokens(text),
      headings: path.map((heading) => textOfRuns(heading.runs).trim()),
      pages: [...pages].sort((a, b) => a - b).map((index) => this.document.pages[index].number),
      sources,
    };
  }

  /** The prose at the end of a chunk, up to `overlap` tokens. */
  private overlapOf(parts: readonly Part[]): Part[] {
    const repeated: Part[] = [];
    const fits = (piece: Piece): boolean => this.within([this.partOf(piece), ...repeated], this.sizes.overlap);
    for (const { piece, text } of this.sizes.overlap > 0 ? parts.toReversed() : []) {
      const tail = tailOf(piece, fits, repeated.length === 0);
      if (tail) repeated.unshift({ ...this.partOf(tail), isOverlap: true });
      if (!tail || repeated[0].text !== text) break;
    }
    return repeated;
  }

  private dropOverlap(): void {
    this.parts = this.parts.filter((part) => !part.isOverlap);
  }

  /** Ends the chunk where a section ends. An empty section's heading, or a number before a heading, goes on to the next. */
  private *follow(block: Piece): Generator<Chunk> {
    if (block.type === 'heading') {
      if (this.parts.every((part) => part.isOverlap || isBare(part))) this.dropOverlap();
      else yield* this.flush(this.parts.findLastIndex((part) => !isNumber(part) || /^[\d.]*\d$/.test(part.text)) + 1);
    } else if (block.type === 'footnote' && !this.inFootnotes) {
      yield* this.finish();
      this.path = [];
      this.inFootnotes = true;
    }
  }

  /** Ends the chunk, but for what leads in to the next part, unless that would leave the part no room. */
  private *makeRoom(next: Part): Generator<Chunk> {
    const leadStart = this.parts.findLastIndex((part) => part.isOverlap || !leadsIn(part)) + 1;
    const lead = this.parts.slice(leadStart);
    const room = this.sizes.maxTokens * MOST_LEAD_SHARE;
    const keepsLead = next.piece.type === 'heading' ? this.within([...lead, next], room) : this.within(lead, room);
    yield* this.flush(keepsLead ? leadStart : this.parts.length, true);
    // Only prose is cut to make room for the overlap.
    const isProse = next.piece.type === 'paragraph' || next.piece.type === 'list';
    if (!this.fits(next) && !(isProse && this.within(this.parts, room))) this.dropOverlap();
  }

  private partOf(piece: Piece): Part {
    return { piece, text: Array.from(markdownOfBlock(piece, this.context)).join('') };
  }

  private within(parts: readonly Part[], tokens: number): boolean {
    return this.sizes.countTokens(joined(parts)) <= tokens;
  }

  private fits(part: Part): boolean {
    return this.within([...this.parts, part], this.sizes.maxTokens);
  }
}

function* chunksOfFlow(document: Document, chunker: Chunker, options: WriteOptions): Generator<Chunk> {
  for (const item of flowOf(document, options)) if (item.type !== 'page-start') yield* chunker.add(item);
  yield* chunker.finish();
}

/** Cuts a document along its structure into pieces of Markdown, each within `maxTokens`. */
export function chunksOf(document: Document, options: WriteOptions = {}): Iterable<Chunk> {
  const sizes = { ...chunkSizesOf(options), countTokens: options.countTokens ?? estimateTokens };
  return chunksOfFlow(document, new Chunker(document, sizes, new Notes(shownFootnotes(document, options))), options);
}

export function writeChunks(document: Document, name: string, options: WriteOptions): OutputFile[] {
  function* lines(chunks: Iterable<Chunk>): Generator<string> {
    for (const chunk of chunks) yield `${JSON.stringify(chunk)}\n`;
  }
  return [{ path: `${name}.chunks.jsonl`, content: lines(chunksOf(document, options)) }];
}
