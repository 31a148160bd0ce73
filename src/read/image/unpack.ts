// TIFF's LZW and PackBits.

const CLEAR = 256;
const END = 257;
const TABLE_SIZE = 4096;

/** Gives `size` bytes. Every string of the table is somewhere in the output already, so only its place is kept. */
export function decodeLzw(bytes: Uint8Array, size: number): Uint8Array {
  const output = new Uint8Array(size);
  const [starts, lengths] = [new Uint32Array(TABLE_SIZE), new Uint32Array(TABLE_SIZE)];
  for (let bit = 0, written = 0, known = END + 1; written < size; ) {
    // The newest entry is counted before its last byte is known, which is when TIFF widens its codes.
    const width = Math.min(12, 32 - Math.clz32(known));
    const at = bit >> 3;
    const code =
      (((bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2]) >> (24 - (bit & 7) - width)) & ((1 << width) - 1);
    bit += width;
    if (code === END) break;
    if (bit > 8 * bytes.length || code >= known) throw new Error('its LZW data is broken');
    if (code === CLEAR) {
      known = END + 1;
      continue;
    }
    const length = code < CLEAR ? 1 : lengths[code];
    for (let i = 0; i < length; i++) output[written + i] = code < CLEAR ? code : output[starts[code] + i];
    if (known < TABLE_SIZE) {
      starts[known] = written;
      lengths[known++] = length + 1;
    }
    written += length;
  }
  return output;
}

/** Gives `size` bytes. A count below 128 precedes that many bytes and one more; one above it, a byte to repeat. */
export function decodePackBits(bytes: Uint8Array, size: number): Uint8Array {
  const output = new Uint8Array(size);
  for (let at = 0, written = 0; at < bytes.length && written < size; ) {
    const code = bytes[at++];
    if (code === 128) continue;
    const count = Math.min(code < 128 ? code + 1 : 257 - code, size - written);
    if (code < 128) output.set(bytes.subarray(at, at + count), written);
    else output.fill(bytes[at], written, written + count);
    at += code < 128 ? count : 1;
    written += count;
  }
  return output;
}
