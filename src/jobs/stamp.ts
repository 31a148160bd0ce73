// A stamp changes when content does. It guards against accidents, not forgery, so a length and a fast checksum serve.
import { closeSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';

const BYTES_PER_READ = 1 << 18;

/** Makes the stamp of content that comes in pieces. */
export class Stamper {
  private length = 0;
  private checksum = 0;

  add(piece: Uint8Array | string): this {
    this.length += piece.length;
    // zlib takes an empty buffer as a request for the initial value.
    if (piece.length > 0) this.checksum = crc32(piece, this.checksum);
    return this;
  }

  get stamp(): string {
    return `${this.length}-${this.checksum.toString(16)}`;
  }
}

export const stampOf = (content: Uint8Array | string): string => new Stamper().add(content).stamp;

/** Nothing if the file is missing or cannot be read. */
export function stampOfFile(path: string): string | undefined {
  const stamper = new Stamper();
  const buffer = Buffer.allocUnsafe(BYTES_PER_READ);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    for (let size = readSync(descriptor, buffer); size > 0; size = readSync(descriptor, buffer)) {
      stamper.add(buffer.subarray(0, size));
    }
    return stamper.stamp;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
