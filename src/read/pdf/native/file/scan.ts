const CHUNK_BYTES = 2 ** 24;
const OVERLAP_BYTES = 64;
const LANDMARK = /(?<!\d)(\d{1,7})\s{1,4}\d{1,5}\s{1,4}obj|trailer(?=\s{0,4}<<)/g;

export interface Landmark {
  /** NaN for a trailer. */
  id: number;
  offset: number;
  /** Where its value begins. */
  end: number;
}

/** All that looks like the start of an object or a trailer, in order. */
export function scanObjects(bytes: Buffer): Landmark[] {
  const found: Landmark[] = [];
  for (let base = 0; base < bytes.length; base += CHUNK_BYTES) {
    const from = Math.max(0, base - OVERLAP_BYTES);
    for (const match of bytes.toString('latin1', from, base + CHUNK_BYTES + OVERLAP_BYTES).matchAll(LANDMARK)) {
      const offset = from + match.index;
      if (offset >= base && offset < base + CHUNK_BYTES)
        found.push({ id: Number(match[1]), offset, end: offset + match[0].length });
    }
  }
  return found;
}
