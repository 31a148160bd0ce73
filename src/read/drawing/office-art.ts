// The records of Office's binary drawings ([MS-ODRAW]). A whole ppt file is made of records of the same form.

import { WHITE } from '../../model/colors.js';
import { NO_BYTES, u32 } from '../container/bytes.js';
import type { Color } from '../flow/colors.js';
import type { FloatingShape } from '../flow/items.js';

export interface ArtRecord {
  type: number;
  instance: number;
  isContainer: boolean;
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
  const head = stream.readUInt16LE(at);
  return { type: stream.readUInt16LE(at + 2), instance: head >> 4, isContainer: (head & 15) === 15, data };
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
  rotation: 0x4,
  wordArt: 0xc0,
  picture: 0x104,
  fillType: 0x180,
  fillColor: 0x181,
  fillOpacity: 0x182,
  lineStartHead: 0x1d0,
  lineEndHead: 0x1d1,
  fillFlags: 0x1bf,
  master: 0x301,
  description: 0x381,
  horizontalAlignment: 0x38f,
  horizontalOrigin: 0x390,
  verticalAlignment: 0x391,
  verticalOrigin: 0x392,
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

export const idOfShape = (shape: ArtRecord): number => u32(recordIn(shape, ART.shapeAtom)?.data ?? NO_BYTES, 0);

/** A shape's fill; nothing if it has none. `scheme` is a slide's colours, and `masters` the shapes to inherit from, by id. */
export function fillOfShape(
  shape: ArtRecord | undefined,
  scheme: readonly number[] = [],
  masters?: ReadonlyMap<number, ArtRecord>,
): Color | undefined {
  const own = valuesOf(shape);
  const master = masters?.get(Number(own.get(PROPERTY.master)));
  const inherited = valuesOf(master);
  const flags = [own, inherited].map((one) => Number(one.get(PROPERTY.fillFlags))).find((one) => one & FILLED.inUse);
  if (flags !== undefined && !(flags & FILLED.flag)) return undefined;
  if (flags === undefined && own.get(PROPERTY.master)) return 'unknown';
  const values = new Map([...inherited, ...own]);
  if (values.get(PROPERTY.fillType) || values.has(PROPERTY.fillOpacity)) return 'unknown';
  const color = Number(values.get(PROPERTY.fillColor) ?? WHITE);
  if (color >>> 24 === FROM_SCHEME) return scheme[color & 255] ?? 'unknown';
  return color >>> 24 ? 'unknown' : reversedColor(color);
}

/** Types of shape: a rectangle, a flowchart's process and a text box; and with them, a rounded rectangle and an ellipse. */
const RECTANGLES = [1, 109, 202];
const SOLID_TYPES = [...RECTANGLES, 2, 3];
const FULLY_OPAQUE = 0x10000;

export type Opacity = Pick<FloatingShape, 'isSolid' | 'isOpaque' | 'isTurned'>;

/** How much a shape hides, by the properties that RTF names as the binary formats number them. */
export function opacityOf(
  type: number,
  isFilled: boolean,
  numberOf: (name: 'fillType' | 'fillOpacity' | 'rotation') => number | undefined,
): Opacity {
  const isSolid =
    SOLID_TYPES.includes(type) &&
    isFilled &&
    !numberOf('fillType') &&
    (numberOf('fillOpacity') ?? FULLY_OPAQUE) >= FULLY_OPAQUE;
  return { isSolid, isOpaque: isSolid && RECTANGLES.includes(type), isTurned: Boolean(numberOf('rotation')) };
}

export function opacityOfShape(shape: ArtRecord): Opacity {
  const values = valuesOf(shape);
  const numberOf = (name: keyof typeof PROPERTY): number | undefined =>
    values.has(PROPERTY[name]) ? Number(values.get(PROPERTY[name])) : undefined;
  return opacityOf(
    recordIn(shape, ART.shapeAtom)?.instance ?? 0,
    fillOfShape(shape) !== undefined && !values.get(PROPERTY.master),
    numberOf,
  );
}

/** Whether a shape is a line with a head at either end. */
export function isArrow(shape: ArtRecord): boolean {
  const values = valuesOf(shape);
  return Boolean(values.get(PROPERTY.lineStartHead) || values.get(PROPERTY.lineEndHead));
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
  /** In Word, names what it is placed from. Absent if it is aligned, not placed by an offset. */
  origin?: string;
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
    origin:
      numberOf(PROPERTY.horizontalAlignment) || numberOf(PROPERTY.verticalAlignment)
        ? undefined
        : `${values.get(PROPERTY.horizontalOrigin)} ${values.get(PROPERTY.verticalOrigin)}`,
  };
}
