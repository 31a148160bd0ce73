// What earlier runs finished, so that a batch that is run again does only the rest. Each line is one file's entry.
// It only saves time: a line that is torn or of another version, or a journal that cannot be written, costs a redo.
import { appendFileSync, closeSync, openSync, readSync } from 'node:fs';
import { writeAtomically } from './write.js';

const JOURNAL_VERSION = 1;
const BYTES_PER_READ = 1 << 16;

export interface Entry<Result> {
  /** Stamps of the build with the options, and of the input's bytes. */
  settings: string;
  input: string;
  result: Result;
}

type Place = [offset: number, length: number];

/** Where each key's last line is. Results stay on disk, so that memory does not grow with them. */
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

export class Journal<Result> {
  private descriptor: number | undefined;
  private places = new Map<string, Place>();
  private changed = false;

  /** `scope` keeps apart the entries of runs that share a folder, such as one for each output format. */
  constructor(
    private readonly path: string,
    private readonly scope: string,
    private readonly staging: string,
  ) {
    try {
      this.descriptor = openSync(path, 'a+');
      this.places = indexOf(this.descriptor);
    } catch {
      this.descriptor = undefined;
    }
  }

  find(name: string): Entry<Result> | undefined {
    const place = this.places.get(JSON.stringify(`${this.scope}:${name}`));
    try {
      return place && JSON.parse(this.read(place).toString());
    } catch {
      return undefined;
    }
  }

  record(name: string, entry: Entry<Result>): void {
    if (this.descriptor === undefined) return;
    const line = JSON.stringify({ version: JOURNAL_VERSION, key: `${this.scope}:${name}`, ...entry });
    try {
      // A killed run may have left its last line open.
      appendFileSync(this.descriptor, `${this.changed ? '' : '\n'}${line}\n`);
      this.changed = true;
    } catch {
      // The disk is full, which writing the output reports.
    }
  }

  /** Drops the entries that later ones replace and sorts the rest, so that the order of finishing leaves no trace. */
  async close(): Promise<void> {
    if (this.changed) await writeAtomically(this.path, this.latestLines(), this.staging).catch(() => {});
    this.release();
  }

  private *latestLines(): Iterable<Uint8Array> {
    const places = [...indexOf(this.descriptor as number)].sort(([a], [b]) => (a < b ? -1 : 1));
    for (const [, place] of places) yield this.read(place);
    this.release();
  }

  /** Windows cannot replace a file that is open. */
  private release(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private read([offset, length]: Place): Buffer {
    const line = Buffer.alloc(length);
    readSync(this.descriptor as number, line, 0, length, offset);
    return line;
  }
}
