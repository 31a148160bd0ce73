// Finds the properties of the text at a position. They are kept by byte offset, in pages of 512 bytes.
import { NO_BYTES, type Stretch, slice, stretchesOf, stretchFrom, u8, u16, u32 } from './binary.js';
import type { Piece } from './pieces.js';
import type { WordStreams } from './streams.js';

const PAGE_SIZE = 512;
const ENTRY_SIZES = { characterPages: 1, paragraphPages: 13 };
/** Both say that the paragraph's properties are in the data stream. */
const MOVED_PROPERTIES = [0x6645, 0x6646];

function listAt(page: Buffer, at: number, ofParagraph: boolean): Buffer {
  const size = u8(page, at);
  if (at === 0) return NO_BYTES;
  if (!ofParagraph) return slice(page, at + 1, size);
  return size ? slice(page, at + 1, 2 * size - 1) : slice(page, at + 2, 2 * u8(page, at + 1));
}

function stretchesOfPages(streams: WordStreams, kind: keyof typeof ENTRY_SIZES): Stretch<Buffer>[] {
  const numbers = new Set(stretchesOf(streams.structure(kind), 4).map(({ value }) => u32(value, 0) & 0x3fffff));
  return [...numbers].flatMap((number) => {
    const page = slice(streams.main, number * PAGE_SIZE, PAGE_SIZE);
    const size = ENTRY_SIZES[kind];
    return stretchesOf(slice(page, 0, 4 + u8(page, PAGE_SIZE - 1) * (4 + size)), size).map((entry) => ({
      ...entry,
      value: listAt(page, 2 * entry.value[0], kind === 'paragraphPages'),
    }));
  });
}

const joined = (own: Buffer, changes: Buffer): Buffer => (changes.length ? Buffer.concat([own, changes]) : own);

export class Formatting {
  private readonly characters: Stretch<Buffer>[];
  private readonly paragraphs: Stretch<Buffer>[];

  constructor(
    private readonly streams: WordStreams,
    private readonly pieces: Piece[],
  ) {
    this.characters = stretchesOfPages(streams, 'characterPages');
    this.paragraphs = stretchesOfPages(streams, 'paragraphPages');
  }

  /** The properties of the character at a position, and the position up to which they hold. */
  ofCharacter(position: number): { list: Buffer; end: number } {
    const piece = stretchFrom(this.pieces, position);
    if (!piece) return { list: NO_BYTES, end: Number.POSITIVE_INFINITY };
    const offset = piece.offset + (position - piece.start) * piece.width;
    const stretch = stretchFrom(this.characters, offset);
    if (!stretch) return { list: piece.changes, end: piece.end };
    const covers = stretch.start <= offset;
    const length = Math.ceil(((covers ? stretch.end : stretch.start) - offset) / piece.width);
    return {
      list: joined(covers ? stretch.value : NO_BYTES, piece.changes),
      end: Math.min(piece.end, position + length),
    };
  }

  /** `position` is that of the paragraph's mark. */
  ofParagraph(position: number): { style: number; list: Buffer } {
    const piece = stretchFrom(this.pieces, position);
    if (!piece) return { style: 0, list: NO_BYTES };
    const record =
      stretchFrom(this.paragraphs, piece.offset + (position - piece.start) * piece.width)?.value ?? NO_BYTES;
    const { data } = this.streams;
    const moved = u32(record, 4);
    const list = MOVED_PROPERTIES.includes(u16(record, 2))
      ? slice(data, moved + 2, u16(data, moved))
      : record.subarray(2);
    return { style: u16(record, 0), list: joined(list, piece.changes) };
  }
}
