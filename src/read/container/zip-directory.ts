// Finds a zip's entries: by its central directory or, where that is lost, by the header before each entry.
import { isUtf8 } from 'node:buffer';
import { DocstitchError } from '../../model/errors.js';
import { decoderFor } from './encoding.js';

export interface ZipEntry {
  name: string;
  method: number;
  encrypted: boolean;
  /** The inflated size and its checksum, as claimed. Unknown for some entries of a zip without a directory. */
  size?: number;
  crc?: number;
  /** As stored. Throws if the entry is not where the directory says. */
  stored(): Buffer;
}

const MOST_ENTRIES = 100_000;
const LOCAL_HEADER = Buffer.from('PK\x03\x04', 'latin1');
const DIRECTORY_START = Buffer.from('PK\x01\x02', 'latin1');
const DIRECTORY_END = Buffer.from('PK\x05\x06', 'latin1');
const DIRECTORY_HEADER = 0x02014b50;
const ZIP64_LOCATOR = 0x07064b50;
const IN_ZIP64_FIELD = 0xffffffff;
const FLAGS = { encrypted: 1, sizeFollowsData: 8 };
/** A zip does not say how its names are encoded. Those not in UTF-8 mostly come from Chinese Windows. */
const LEGACY_NAME_ENCODING = 'gb18030';

function nameOf(bytes: Buffer, encoding = LEGACY_NAME_ENCODING): string {
  return (isUtf8(bytes) ? bytes.toString() : decoderFor(encoding).decode(bytes)).replaceAll('\\', '/');
}

function checkCount(entries: ZipEntry[]): void {
  if (entries.length <= MOST_ENTRIES) return;
  throw new DocstitchError('limit-exceeded', `the zip has more than ${MOST_ENTRIES} entries`);
}

const dataStart = (zip: Buffer, header: number): number =>
  header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);

/** Replaces each number that overflowed by the next one in the Zip64 extra field. */
function widened(numbers: number[], extra: Buffer): number[] {
  let at = 0;
  while (at + 4 <= extra.length && extra.readUInt16LE(at) !== 1) at += 4 + extra.readUInt16LE(at + 2);
  let taken = 0;
  return numbers.map((n) => (n === IN_ZIP64_FIELD ? Number(extra.readBigUInt64LE(at + 4 + 8 * taken++)) : n));
}

function directoryStart(zip: Buffer, end: number): number {
  if (end < 20 || zip.readUInt32LE(end - 20) !== ZIP64_LOCATOR) return zip.readUInt32LE(end + 16);
  return Number(zip.readBigUInt64LE(Number(zip.readBigUInt64LE(end - 12)) + 48));
}

/** Nothing if the directory is missing or broken. */
export function entriesByDirectory(zip: Buffer, encoding?: string): ZipEntry[] | undefined {
  const end = zip.lastIndexOf(DIRECTORY_END);
  if (end < 0) return undefined;
  const entries: ZipEntry[] = [];
  try {
    for (let at = directoryStart(zip, end); zip.readUInt32LE(at) === DIRECTORY_HEADER; ) {
      const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
      const extraEnd = nameEnd + zip.readUInt16LE(at + 30);
      const numbers = [24, 20, 42].map((offset) => zip.readUInt32LE(at + offset));
      const [size, storedSize, header] = widened(numbers, zip.subarray(nameEnd, extraEnd));
      entries.push({
        name: nameOf(zip.subarray(at + 46, nameEnd), encoding),
        method: zip.readUInt16LE(at + 10),
        encrypted: (zip.readUInt16LE(at + 8) & FLAGS.encrypted) !== 0,
        size,
        crc: zip.readUInt32LE(at + 16),
        stored: () => zip.subarray(dataStart(zip, header)).subarray(0, storedSize),
      });
      checkCount(entries);
      at = extraEnd + zip.readUInt16LE(at + 32);
    }
    return entries.length >= zip.readUInt16LE(end + 10) % 0xffff ? entries : undefined;
  } catch (error) {
    if (error instanceof DocstitchError) throw error;
    return undefined;
  }
}

/** `isComplete` says that the directory begins after the last entry found, so that no entry is lost. */
export function entriesByLocalHeaders(zip: Buffer, encoding?: string): { entries: ZipEntry[]; isComplete: boolean } {
  const entries: ZipEntry[] = [];
  let searchedFrom = 0;
  for (let at = zip.indexOf(LOCAL_HEADER); at >= 0 && at + 30 <= zip.length; ) {
    const flags = zip.readUInt16LE(at + 6);
    const start = dataStart(zip, at);
    const isSized = !(flags & FLAGS.sizeFollowsData) && zip.readUInt32LE(at + 18) !== IN_ZIP64_FIELD;
    searchedFrom = isSized ? start + zip.readUInt32LE(at + 18) : start;
    const next = zip.indexOf(LOCAL_HEADER, searchedFrom);
    const end = isSized ? start + zip.readUInt32LE(at + 18) : next < 0 ? zip.length : next;
    entries.push({
      name: nameOf(zip.subarray(at + 30, at + 30 + zip.readUInt16LE(at + 26)), encoding),
      method: zip.readUInt16LE(at + 8),
      encrypted: (flags & FLAGS.encrypted) !== 0,
      ...(isSized && { size: zip.readUInt32LE(at + 22), crc: zip.readUInt32LE(at + 14) }),
      stored: () => zip.subarray(start, end),
    });
    checkCount(entries);
    at = next;
  }
  return { entries, isComplete: entries.length > 0 && zip.includes(DIRECTORY_START, searchedFrom) };
}
