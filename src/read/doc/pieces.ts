// The text is stored in pieces, in any order, each in one or two bytes a character.
import type { Warn } from '../../model/warnings.js';
import { NO_BYTES, slice, u16, u32 } from '../container/bytes.js';
import { decoderForCodePage } from '../container/encoding.js';
import { stretchesOf } from './binary.js';
import type { WordStreams } from './streams.js';

export interface Piece {
  /** In characters. */
  start: number;
  end: number;
  /** In the main stream. */
  offset: number;
  width: 1 | 2;
  /** Properties that a fast save laid over the piece's own. */
  changes: Buffer;
}

const NARROW = 0x40000000;
const RECORDS = { changes: 1, pieces: 2 };
/** The properties that a piece may name by a short code. */
const SHORT_CODES: Record<number, number> = {
  5: 0x2461,
  12: 0x260a,
  24: 0x2416,
  25: 0x2417,
  65: 0x0800,
  85: 0x0835,
  86: 0x0836,
  87: 0x0837,
  92: 0x083c,
  94: 0x2a3e,
  117: 0x0855,
  120: 0x2640,
};

function changesOf(reference: number, lists: Buffer[]): Buffer {
  if (reference & 1) return lists[reference >> 1] ?? NO_BYTES;
  const code = SHORT_CODES[(reference & 0xff) >> 1];
  return code ? Buffer.from([code & 0xff, code >> 8, reference >> 8]) : NO_BYTES;
}

/** None if the file has no table of them. */
export function piecesOf(streams: WordStreams): Piece[] {
  const table = streams.structure('pieces');
  const lists: Buffer[] = [];
  let at = 0;
  for (; table[at] === RECORDS.changes; at += 3 + u16(table, at + 1))
    lists.push(streams.properties(slice(table, at + 3, u16(table, at + 1))));
  if (table[at] !== RECORDS.pieces) return [];
  const pieces: Piece[] = [];
  let start = 0;
  for (const { end, value } of stretchesOf(slice(table, at + 5, u32(table, at + 1)), 8)) {
    // A character takes a byte at least, so a text longer than its stream is a damaged table.
    if (end <= start || end > streams.main.length * 2) continue;
    const place = u32(value, 2);
    const offset = place & NARROW ? (place & (NARROW - 1)) >> 1 : place;
    pieces.push({
      start,
      end,
      offset,
      width: place & NARROW || !streams.isWide ? 1 : 2,
      changes: changesOf(u16(value, 6), lists),
    });
    start = end;
  }
  return pieces;
}

/** The text as one piece, between the offsets that the header gives. */
export function onlyPiece(streams: WordStreams): Piece {
  const offset = u32(streams.main, 24);
  const size = u32(streams.main, 28) - offset;
  const length = streams.story('headerBox').end;
  const width = streams.isWide && size >= 2 * length ? 2 : 1;
  return { start: 0, end: Math.min(length, streams.main.length), offset, width, changes: NO_BYTES };
}

/** Word 6's text is left undecoded. What is lost is filled in, so that positions stay right. */
export function textOfPieces(pieces: Piece[], { main, isOld }: WordStreams, warn: Warn): string {
  const western = decoderForCodePage(1252);
  return pieces
    .map((piece) => {
      const bytes = slice(main, piece.offset, (piece.end - piece.start) * piece.width);
      const text =
        piece.width === 2 ? bytes.toString('utf16le') : isOld ? bytes.toString('latin1') : western.decode(bytes);
      if (text.length < piece.end - piece.start) warn('cut-short');
      return text.padEnd(piece.end - piece.start, '\0');
    })
    .join('');
}
