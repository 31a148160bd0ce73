// Finds the properties of the text at a position. They are kept by byte offset, in pages of 512 bytes.
import { NO_BYTES, slice, u8, u16, u32 } from '../container/bytes.js';
import { type Stretch, stretchesOf, stretchFrom } from './binary.js';
import type { Piece } from './pieces.js';
import type { WordStreams } from './streams.js';

const PAGE_SIZE = 512;
/** The size of an entry in each kind of page, and where Word 6's header says how many such pages there are. */
const PAGES = {
  characterPages: { entry: 1, oldEntry: 1, oldCountAt: 398 },
  paragraphPages: { entry: 13, oldEntry: 7, oldCountAt: 400 },
};
/** Both say that the paragraph's properties are in the data stream. */
const MOVED_PROPERTIES = [0x6645, 0x6646];

/** Of a paragraph, the list follows the number of its style. */
function recordAt(page: Buffer, at: number, ofParagraph: boolean, streams: WordStreams): Buffer {
  const size = u8(page, at);
  if (at === 0) return NO_BYTES;
  if (!ofParagraph) return streams.properties(slice(page, at + 1, size));
  if (streams.isOld)
    return Buffer.concat([slice(page, at + 1, 2), streams.properties(page.subarray(at + 3, at + 1 + 2 * size))]);
  return size ? slice(page, at + 1, 2 * size - 1) : slice(page, at + 2, 2 * u8(page, at + 1));
}

function pageNumbers(streams: WordStreams, kind: keyof typeof PAGES): Set<number> {
  const numbers = stretchesOf(streams.structure(kind), streams.isOld ? 2 : 4).map(
    ({ value }) => u32(value, 0) & 0x3fffff,
  );
  // Word 6 may list only the first of pages that follow each other.
  while (streams.isOld && numbers.length > 0 && numbers.length < u16(streams.main, PAGES[kind].oldCountAt))
    numbers.push(numbers[numbers.length - 1] + 1);
  return new Set(numbers);
}

function stretchesOfPages(streams: WordStreams, kind: keyof typeof PAGES): Stretch<Buffer>[] {
  const size = streams.isOld ? PAGES[kind].oldEntry : PAGES[kind].entry;
  return [...pageNumbers(streams, kind)].flatMap((number) => {
    const page = slice(streams.main, number * PAGE_SIZE, PAGE_SIZE);
    return stretchesOf(slice(page, 0, 4 + u8(page, PAGE_SIZE - 1) * (4 + size)), size).map(({ start, end, value }) => ({
      start,
      end,
      value: recordAt(page, 2 * value[0], kind === 'paragraphPages', streams),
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
