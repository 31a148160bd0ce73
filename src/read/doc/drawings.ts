// Shapes and pictures, in Office's drawing records ([MS-ODRAW]).
import { inflateSync } from 'node:zlib';
import type { Picture } from '../../model/blocks.js';
import { NO_BYTES, slice, u8, u16, u32 } from './binary.js';

interface DrawingRecord {
  type: number;
  instance: number;
  body: Buffer;
}

export interface Shape {
  id: number;
  description?: string;
  /** The text of WordArt. */
  text?: string;
  /** From 1, in the store of pictures. */
  picture?: number;
}

const TYPES = { store: 0xf001, group: 0xf003, shape: 0xf004, storeEntry: 0xf007, identity: 0xf00a, options: 0xf00b };
const OPTIONS = { text: 0xc0, picture: 0x104, description: 0x381 };
const BITMAPS: Record<number, string> = {
  61469: 'image/jpeg',
  61470: 'image/png',
  61481: 'image/tiff',
  61482: 'image/jpeg',
};
const METAFILES: Record<number, string> = { 61466: 'image/emf', 61467: 'image/wmf', 61468: 'image/pict' };
const LARGEST_METAFILE = 64 * 2 ** 20;
const DEEPEST_GROUP = 32;
const NAMED_PICTURE = 0x66;

const recordAt = (bytes: Buffer, at: number): DrawingRecord => ({
  type: u16(bytes, at + 2),
  instance: u16(bytes, at) >> 4,
  body: slice(bytes, at + 8, u32(bytes, at + 4)),
});

/** `gap` is the number of bytes between two records. */
function recordsOf(bytes: Buffer = NO_BYTES, gap = 0): DrawingRecord[] {
  const records: DrawingRecord[] = [];
  for (let at = 0; at + 8 <= bytes.length; at += 8 + u32(bytes, at + 4) + gap) records.push(recordAt(bytes, at));
  return records;
}

const firstOf = (records: DrawingRecord[], type: number): DrawingRecord | undefined =>
  records.find((each) => each.type === type);

function shapeOf(container: Buffer | undefined): Shape {
  const records = recordsOf(container);
  const shape: Shape = { id: u32(firstOf(records, TYPES.identity)?.body ?? NO_BYTES, 0) };
  const { body = NO_BYTES, instance: count = 0 } = firstOf(records, TYPES.options) ?? {};
  let extraAt = 6 * count;
  for (let at = 0; at < Math.min(6 * count, body.length); at += 6) {
    const [option, value] = [u16(body, at) & 0x3fff, u32(body, at + 2)];
    const extra = slice(body, extraAt, u16(body, at) & 0x8000 ? value : 0);
    const text = (): string => extra.toString('utf16le').split('\0')[0].trim();
    extraAt += extra.length;
    if (option === OPTIONS.picture) shape.picture = value;
    else if (option === OPTIONS.description) shape.description = text();
    else if (option === OPTIONS.text) shape.text = text();
  }
  return shape;
}

function shapesOf({ type, body }: DrawingRecord, depth = 0): Shape[] {
  if (type === TYPES.shape) return [shapeOf(body)];
  return type === TYPES.group && depth < DEEPEST_GROUP
    ? recordsOf(body).flatMap((each) => shapesOf(each, depth + 1))
    : [];
}

/** An entry holds its picture, or says where in the main stream it is. */
function pictureOf(entry: Buffer = NO_BYTES, main: Buffer = NO_BYTES): Picture | undefined {
  const end = 36 + u8(entry, 33);
  const { type, instance, body } = entry.length > end ? recordAt(entry, end) : recordAt(main, u32(entry, 28));
  const content = body.subarray(instance & 1 ? 32 : 16);
  if (BITMAPS[type]) return { mediaType: BITMAPS[type], data: content.subarray(1) };
  if (!METAFILES[type]) return undefined;
  const stored = content.subarray(34);
  try {
    return {
      mediaType: METAFILES[type],
      data: content[32] === 0 ? inflateSync(stored, { maxOutputLength: LARGEST_METAFILE }) : stored,
    };
  } catch {
    return undefined;
  }
}

/** A picture that stands in the line, from its record in the data stream. */
export function inlinePicture(record: Buffer): { description?: string; load(): Picture | undefined } {
  const start = u16(record, 4);
  const records = recordsOf(
    record.subarray(start + (u16(record, 6) === NAMED_PICTURE ? 1 + u8(record, start) : 0), u32(record, 0)),
  );
  return {
    description: shapeOf(firstOf(records, TYPES.shape)?.body).description,
    load: () => pictureOf(firstOf(records, TYPES.storeEntry)?.body),
  };
}

/** The floating shapes. */
export class Drawings {
  /** By the id that an anchor names: a shape, or all the shapes of a group. */
  readonly anchored = new Map<number, Shape[]>();
  private readonly store: DrawingRecord[];

  constructor(
    bytes: Buffer,
    private readonly main: Buffer,
  ) {
    const [common, ...drawings] = recordsOf(bytes, 1);
    this.store = recordsOf(firstOf(recordsOf(common?.body), TYPES.store)?.body);
    for (const drawing of drawings) {
      for (const record of recordsOf(firstOf(recordsOf(drawing.body), TYPES.group)?.body)) {
        const shapes = shapesOf(record);
        if (shapes.length) this.anchored.set(shapes[0].id, shapes);
      }
    }
  }

  picture(number: number): Picture | undefined {
    return pictureOf(this.store[number - 1]?.body, this.main);
  }
}
