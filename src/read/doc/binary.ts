// The small structures that recur throughout Word's binary format ([MS-DOC]).
import { slice, u8, u16, u32 } from '../container/bytes.js';

/** A string that its length in characters precedes. */
export const countedString = (bytes: Buffer, at: number): string =>
  slice(bytes, at + 2, 2 * u16(bytes, at)).toString('utf16le');

export interface Stretch<Value> {
  start: number;
  end: number;
  value: Value;
}

/** A "PLC": positions, and then a record of `size` bytes for each stretch between two of them. */
export function stretchesOf(bytes: Buffer, size: number): Stretch<Buffer>[] {
  const count = Math.max(0, Math.floor((bytes.length - 4) / (4 + size)));
  return Array.from({ length: count }, (_, index) => ({
    start: u32(bytes, 4 * index),
    end: u32(bytes, 4 * index + 4),
    value: slice(bytes, 4 * (count + 1) + size * index, size),
  }));
}

/** The first of the sorted stretches that ends after a position. */
export function stretchFrom<Item extends { end: number }>(
  stretches: readonly Item[],
  position: number,
): Item | undefined {
  let [low, high] = [0, stretches.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (stretches[middle].end > position) high = middle;
    else low = middle + 1;
  }
  return stretches[low];
}

/** By the top three bits of a property's code; 0 where the operand states its own. */
const OPERAND_SIZES = [1, 1, 2, 4, 2, 2, 0, 3];
const TABLE_DEFINITION = 0xd608;
const TAB_CHANGES = 0xc615;

/** The code and operand of each property ("sprm") in a list. */
export function* propertiesOf(list: Buffer): Generator<[code: number, operand: Buffer]> {
  for (let at = 0; at + 2 < list.length; ) {
    const code = u16(list, at);
    let size = OPERAND_SIZES[code >> 13];
    at += 2;
    if (code === TABLE_DEFINITION) {
      size = Math.max(0, u16(list, at) - 1);
      at += 2;
    } else if (size === 0) size = u8(list, at++);
    if (code === TAB_CHANGES && size === 255) size = 2 + 4 * u8(list, at) + 3 * u8(list, at + 1 + 4 * u8(list, at));
    yield [code, slice(list, at, size)];
    at += size;
  }
}
