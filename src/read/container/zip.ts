import { constants, crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import { DocstitchError } from '../../model/errors.js';
import type { Warn } from '../../model/warnings.js';
import { asBuffer } from './bytes.js';
import { entriesByDirectory, entriesByLocalHeaders, type ZipEntry } from './zip-directory.js';

const MIB = 2 ** 20;
const LARGEST_PART = 1024 * MIB;
/** All that is read from a zip may come to this many times its size, beyond an allowance that any zip has. */
const HIGHEST_RATIO = 200;
const FREE_ALLOWANCE = 64 * MIB;
/** Real XML seldom shrinks more. */
const USUAL_RATIO = 50;
const CHUNK_SIZE = 256 * 1024;
export const METHODS = { stored: 0, deflated: 8 };
/** Gives what there is of data that is cut short. */
const LENIENT = { finishFlush: constants.Z_SYNC_FLUSH, chunkSize: CHUNK_SIZE };

/** The form in which the names of parts are compared. */
export const keyOf = (name: string): string => name.replace(/^\//, '').toLowerCase();

/** A zip in memory. Parts are found whatever their letter case; a damaged one gives what it can, with a warning. */
export class Zip {
  readonly entries: readonly ZipEntry[];
  /** Whether the file ends before its directory begins, so that parts may be missing. */
  readonly recovered: boolean;
  private readonly byName = new Map<string, ZipEntry>();
  readonly warn: Warn;
  private allowance: number;

  /** `encoding` is that of names which are not UTF-8. */
  constructor(bytes: Uint8Array, warn: Warn, encoding?: string) {
    const listed = entriesByDirectory(asBuffer(bytes), encoding);
    const { entries, isComplete } = listed
      ? { entries: listed, isComplete: true }
      : entriesByLocalHeaders(asBuffer(bytes), encoding);
    this.entries = entries;
    this.recovered = !isComplete;
    this.warn = warn;
    this.allowance = FREE_ALLOWANCE + HIGHEST_RATIO * bytes.length;
    for (const entry of this.entries) this.byName.set(keyOf(entry.name), entry);
    if (!listed) warn(isComplete ? 'zip-directory-damaged' : 'zip-cut-short');
  }

  has(name: string): boolean {
    return this.byName.has(keyOf(name));
  }

  /** A whole part, or nothing if there is none of that name or it cannot be inflated. */
  read(name: string): Buffer | undefined {
    const entry = this.byName.get(keyOf(name));
    try {
      return entry && this.readEntry(entry);
    } catch (error) {
      if ((error as DocstitchError).code !== 'damaged-file') throw error;
      this.warnOfDamage(name);
      return undefined;
    }
  }

  /** Throws if the entry cannot be inflated. */
  readEntry(entry: ZipEntry): Buffer {
    const room = this.roomFor(entry);
    let data: Buffer;
    try {
      const stored = entry.stored();
      data = entry.method === METHODS.stored ? stored : inflateRawSync(stored, { ...LENIENT, maxOutputLength: room });
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(entry, room);
      throw new DocstitchError('damaged-file', `the part ${entry.name} is damaged`, { cause });
    }
    this.allowance -= data.length;
    this.checkSum(entry, crc32(data));
    return data;
  }

  /** A part in pieces, so that it is never whole in memory. One that is missing gives none. */
  async *stream(name: string): AsyncIterable<Buffer> {
    const entry = this.byName.get(keyOf(name));
    if (!entry) return;
    const room = this.roomFor(entry);
    let size = 0;
    let crc = 0;
    try {
      // Inflating is many times faster than parsing, so a part is measured once it outgrows a claim that can be believed.
      const claimed = entry.size ?? 0;
      let allowed = claimed <= Math.max(FREE_ALLOWANCE, USUAL_RATIO * entry.stored().length) ? claimed : 0;
      for await (const chunk of chunksOf(entry)) {
        size += chunk.length;
        if (size > allowed) allowed = await sizeOf(entry, room);
        if (allowed > room) throw tooLarge(entry, room);
        this.allowance -= chunk.length;
        crc = crc32(chunk, crc);
        yield chunk;
      }
      this.checkSum(entry, crc);
    } catch (error) {
      if (error instanceof DocstitchError) throw error;
      this.warnOfDamage(name);
    }
  }

  /** How many bytes the entry may inflate to. Throws if it cannot be read at all. */
  private roomFor(entry: ZipEntry): number {
    if (entry.encrypted) throw new DocstitchError('unsupported-encryption', 'the zip is encrypted; unpack it first');
    if (entry.method !== METHODS.stored && entry.method !== METHODS.deflated) {
      throw new DocstitchError('unsupported-format', `${entry.name} is compressed by zip method ${entry.method}`);
    }
    const room = Math.max(1, Math.min(LARGEST_PART, this.allowance));
    if ((entry.size ?? 0) > room) throw tooLarge(entry, room);
    // An entry that has outgrown the size it claims gets no more than any zip would.
    return Math.min(room, Math.max(entry.size ?? room, FREE_ALLOWANCE));
  }

  private checkSum(entry: ZipEntry, crc: number): void {
    if (entry.crc !== undefined && entry.crc !== crc) this.warnOfDamage(entry.name);
  }

  private warnOfDamage(name: string): void {
    this.warn('part-damaged', { part: name });
  }
}

function tooLarge(entry: ZipEntry, room: number): DocstitchError {
  const limit = `${Math.round(room / MIB)} MiB, the limit for a file of this size`;
  return new DocstitchError('limit-exceeded', `the part ${entry.name} inflates to more than ${limit}`);
}

/** What the entry inflates to, counted no further than just past `room`. */
async function sizeOf(entry: ZipEntry, room: number): Promise<number> {
  let size = 0;
  try {
    for await (const chunk of chunksOf(entry)) {
      size += chunk.length;
      if (size > room) break;
    }
  } catch {
    // Whoever reads the part meets the same damage, after what comes before it.
  }
  return size;
}

async function* chunksOf(entry: ZipEntry): AsyncIterable<Buffer> {
  const stored = entry.stored();
  if (entry.method === METHODS.deflated) yield* createInflateRaw(LENIENT).end(stored);
  else for (let at = 0; at < stored.length; at += CHUNK_SIZE) yield stored.subarray(at, at + CHUNK_SIZE);
}
