import type { Bitmap } from '../../model/page.js';

/** One picture of a file, as its header describes it. */
export interface Frame {
  width: number;
  height: number;
  /** Pixels an inch, across and down. */
  resolution?: [number, number];
  /** As in EXIF and TIFF: 1 is upright, and 2 to 8 are the turns and their mirror images. */
  orientation?: number;
  decode(): Promise<Bitmap>;
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
