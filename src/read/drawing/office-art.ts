// The records of Office's binary drawings ([MS-ODRAW]). A whole ppt file is made of records of the same form.
import { NO_BYTES, u32 } from '../container/bytes.js';
import { type Color, WHITE } from '../flow/colors.js';

export interface ArtRecord {
  type: number;
  instance: number;
  data: Buffer;
}

export const ART = {
  store: 0xf001,
  drawing: 0xf002,
  group: 0xf003,
  shape: 0xf004,
  storeEntry: 0xf007,
  shapeAtom: 0xf00a,
} as const;

const HEADER_SIZE = 8;

export function recordAt(stream: Buffer, at: number | undefined): ArtRecord | undefined {
  if (at === undefined || at + HEADER_SIZE > stream.length) return undefined;
  const data = stream.subarray(at + HEADER_SIZE, at + HEADER_SIZE + stream.readUInt32LE(at + 4));
  return { type: stream.readUInt16LE(at + 2), instance: stream.readUInt16LE(at) >> 4, data };
}

/** The records in a container, or those of one type. `gap` is the number of bytes between two. */
export function recordsIn(parent: Pick<ArtRecord, 'data'> | undefined, type?: number, gap = 0): ArtRecord[] {
  const records: ArtRecord[] = [];
  for (let at = 0; parent; ) {
    const record = recordAt(parent.data, at);
    if (!record) break;
    if (type === undefined || record.type === type) records.push(record);
    at += HEADER_SIZE + record.data.length + gap;
  }
  return records;
}

/** Follows a path of types, taking the first record that matches at each step. */
export function recordIn(parent: ArtRecord | undefined, ...path: number[]): ArtRecord | undefined {
  return path.reduce((container, type) => recordsIn(container, type)[0], parent);
}

const PROPERTY_TABLES = [0xf00b, 0xf122];
const PROPERTY = {
  wordArt: 0xc0,
  picture: 0x104,
  fillType: 0x180,
  fillColor: 0x181,
  fillOpacity: 0x182,
  fillFlags: 0x1bf,
  description: 0x381,
  table: 0x39f,
  groupFlags: 0x3bf,
};
const COMPLEX_FLAG = 0x8000;
/** The flag, and the bit that says it is in use. */
const HIDDEN_BITS = 0x20002;

/** A property's value is a number, or the length of data that follows the table. */
function valuesOf(shape: Pick<ArtRecord, 'data'> | undefined): Map<number, number | Buffer> {
  const properties = new Map<number, number | Buffer>();
  for (const { type, data, instance: count } of recordsIn(shape)) {
    if (!PROPERTY_TABLES.includes(type)) continue;
    for (let at = 0, extra = 6 * count; at < 6 * count && at + 6 <= data.length; at += 6) {
      const [id, value] = [data.readUInt16LE(at), data.readUInt32LE(at + 2)];
      properties.set(id & 0x3fff, id & COMPLEX_FLAG ? data.subarray(extra, extra + value) : value);
      if (id & COMPLEX_FLAG) extra += value;
    }
  }
  return properties;
}

const textIn = (value: number | Buffer | undefined): string =>
  typeof value === 'object' ? value.toString('utf16le').split('\0')[0].trim() : '';

const FILLED = { flag: 0x10, inUse: 0x100000 };
const FROM_SCHEME = 0x08;
const BACKGROUND_FLAG = 0x400;

/** A shape's fill; nothing if it has none. `scheme` is a slide's colours. */
export function fillOfShape(shape: ArtRecord | undefined, scheme: readonly number[] = []): Color | undefined {
  const values = valuesOf(shape);
  const flags = Number(values.get(PROPERTY.fillFlags));
  if (flags & FILLED.inUse && !(flags & FILLED.flag)) return undefined;
  if (values.get(PROPERTY.fillType) || values.has(PROPERTY.fillOpacity)) return 'unknown';
  const color = Number(values.get(PROPERTY.fillColor) ?? WHITE);
  if (color >>> 24 === FROM_SCHEME) return scheme[color & 255] ?? 'unknown';
  return color >>> 24 ? 'unknown' : reversedColor(color);
}

/** 0xBBGGRR as 0xRRGGBB. */
export const reversedColor = (color: number): number =>
  ((color & 255) << 16) | (color & 0xff00) | ((color >> 16) & 255);

/** The shape that stands for the background of a page or slide. */
export const backgroundShapeOf = (drawing: ArtRecord | undefined): ArtRecord | undefined =>
  recordsIn(drawing, ART.shape).find(
    (shape) => u32(recordIn(shape, ART.shapeAtom)?.data ?? NO_BYTES, 4) & BACKGROUND_FLAG,
  );

export interface ShapeProperties {
  wordArt: string;
  description: string;
  /** From 1, in the file's store of pictures. */
  picture: number;
  hidden: boolean;
  isTable: boolean;
}

export function propertiesOf(shape: Pick<ArtRecord, 'data'> | undefined): ShapeProperties {
  const values = valuesOf(shape);
  const numberOf = (id: number): number => Number(values.get(id)) || 0;
  return {
    wordArt: textIn(values.get(PROPERTY.wordArt)),
    description: textIn(values.get(PROPERTY.description)),
    picture: numberOf(PROPERTY.picture),
    hidden: (numberOf(PROPERTY.groupFlags) & HIDDEN_BITS) === HIDDEN_BITS,
    isTable: (numberOf(PROPERTY.table) & 1) === 1,
  };
}
