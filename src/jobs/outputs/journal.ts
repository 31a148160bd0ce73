// What earlier runs did, as a file with one line of JSON for each key; a later line replaces an earlier one. A line that
// is torn or of another version, or a journal that cannot be written, costs a redo or a backup, and never a result.
import { appendFileSync, closeSync, fchmodSync, fstatSync, openSync, readSync, rmSync } from 'node:fs';
import { writeAtomically } from './write.js';

const JOURNAL_VERSION = 2;
const BYTES_PER_READ = 1 << 16;
/** It holds extracted values. */
const OWNER_ONLY = 0o600;

/** One kind of entry, by name. Reading gives what the journal held when it was opened. */
export interface JournalSection<Value> {
  names(): string[];
  get(name: string): Value | undefined;
  set(name: string, value: Value): void;
  delete(name: string): void;
}

type Place = [offset: number, length: number];

/** Where each key's last line is, by the key's JSON. Values stay on disk, so that memory does not grow with them. */
function indexOf(descriptor: number): Map<string, Place> {
  const places = new Map<string, Place>();
  const start = new RegExp(`^\\{"version":${JOURNAL_VERSION},"key":("(?:[^"\\\\]|\\\\.)*")`);
  let buffer = Buffer.allocUnsafe(BYTES_PER_READ);
  for (let offset = 0; ; ) {
    const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset));
    let from = 0;
    for (let end = chunk.indexOf('\n'); end >= 0; from = end + 1, end = chunk.indexOf('\n', from)) {
      const key = start.exec(chunk.toString('utf8', from, end))?.[1];
      if (key) places.set(key, [offset + from, end + 1 - from]);
    }
    if (chunk.length < buffer.length) return places;
    if (from === 0) buffer = Buffer.allocUnsafe(buffer.length * 2);
    offset += from;
  }
}

function lineIn(descriptor: number, [offset, length]: Place): Buffer {
  const line = Buffer.alloc(length);
  readSync(descriptor, line, 0, length, offset);
  return line;
}

function valueIn(descriptor: number, place: Place): unknown {
  try {
    return JSON.parse(lineIn(descriptor, place).toString()).value;
  } catch {
    return undefined;
  }
}

export class Journal {
  private descriptor: number | undefined;
  private places = new Map<string, Place>();
  private readonly deleted = new Set<string>();
  private hasAppended = false;

  constructor(
    private readonly path: string,
    private readonly staging: string,
  ) {
    try {
      this.descriptor = openSync(path, 'a+', OWNER_ONLY);
      this.places = indexOf(this.descriptor);
      fchmodSync(this.descriptor, OWNER_ONLY);
    } catch {
      // It works with as much as could be opened.
    }
  }

  /** One section of a journal, which is neither made nor changed. */
  static entriesOf(path: string, section: string): Map<string, unknown> {
    const entries = new Map<string, unknown>();
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, 'r');
      for (const [key, place] of indexOf(descriptor)) {
        const name: string = JSON.parse(key);
        if (name.startsWith(`${section}:`)) entries.set(name.slice(section.length + 1), valueIn(descriptor, place));
      }
    } catch {
      // There is none, or it is another user's.
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
    return entries;
  }

  section<Value>(section: string): JournalSection<Value> {
    const keyOf = (name: string): string => JSON.stringify(`${section}:${name}`);
    const prefix = keyOf('').slice(0, -1);
    return {
      names: () =>
        [...this.places.keys()]
          .filter((key) => key.startsWith(prefix))
          .map((key) => JSON.parse(key).slice(section.length + 1)),
      get: (name) => this.valueAt(keyOf(name)) as Value | undefined,
      set: (name, value) => this.append(keyOf(name), value),
      delete: (name) => this.deleted.add(keyOf(name)),
    };
  }

  /** Drops replaced and deleted entries and sorts the rest, so that the order of finishing leaves no trace. */
  async close(): Promise<void> {
    if (this.descriptor === undefined) return;
    const isEmpty = fstatSync(this.descriptor).size === 0;
    if (this.hasAppended || this.deleted.size > 0) {
      await writeAtomically(this.path, this.latestLines(this.descriptor), this.staging).catch(() => {});
    }
    this.release();
    if (isEmpty) rmSync(this.path, { force: true });
  }

  private valueAt(key: string): unknown {
    const place = this.places.get(key);
    return place && this.descriptor !== undefined ? valueIn(this.descriptor, place) : undefined;
  }

  private append(key: string, value: unknown): void {
    if (this.descriptor === undefined) return;
    this.deleted.delete(key);
    const line = `{"version":${JOURNAL_VERSION},"key":${key},"value":${JSON.stringify(value)}}\n`;
    try {
      // A killed run may have left its last line open.
      appendFileSync(this.descriptor, this.hasAppended ? line : `\n${line}`);
      this.hasAppended = true;
    } catch {
      // The disk is full, which writing the output reports.
    }
  }

  private *latestLines(descriptor: number): Iterable<Uint8Array> {
    const places = [...indexOf(descriptor)].sort(([a], [b]) => (a < b ? -1 : 1));
    for (const [key, place] of places) if (!this.deleted.has(key)) yield lineIn(descriptor, place);
    this.release();
  }

  /** Windows cannot replace a file that is open. */
  private release(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}
