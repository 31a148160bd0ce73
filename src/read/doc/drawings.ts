// Where a doc keeps its shapes and pictures.

import type { Picture } from '../../model/blocks.js';
import { u8, u16, u32 } from '../container/bytes.js';
import {
  ART,
  type ArtRecord,
  backgroundShapeOf,
  fillOfShape,
  idOfShape,
  type Opacity,
  opacityOfShape,
  propertiesOf,
  recordIn,
  recordsIn,
  type ShapeProperties,
} from '../drawing/office-art.js';
import { pictureOfEntry } from '../drawing/picture-store.js';
import type { Color } from '../flow/colors.js';
import { checkNesting } from '../flow/grid.js';

export interface Shape extends Partial<ShapeProperties>, Partial<Opacity> {
  id: number;
  /** A shape with a higher number is in front. */
  order?: number;
}

const NAMED_PICTURE = 0x66;
/** A byte before each drawing says whether it is the body's or the headers'. */
const DRAWING_GAP = 1;

function shapesOf(record: ArtRecord, depth = 0): Shape[] {
  checkNesting(depth);
  if (record.type === ART.group) return recordsIn(record).flatMap((each) => shapesOf(each, depth + 1));
  if (record.type !== ART.shape) return [];
  return [{ id: idOfShape(record), ...propertiesOf(record), ...opacityOfShape(record) }];
}

/** The floating shapes, by the id that an anchor names: a shape, or all the shapes of a group. */
export function floatingShapesOf(drawings: Buffer): Map<number, Shape[]> {
  const groups = recordsIn({ data: drawings }, ART.drawing, DRAWING_GAP)
    .flatMap((drawing) => recordsIn(recordIn(drawing, ART.group)))
    .map((record, order) => shapesOf(record).map((shape) => ({ ...shape, order })));
  return new Map(groups.filter((shapes) => shapes.length > 0).map((shapes) => [shapes[0].id, shapes]));
}

/** The colour of the page, if it has one. */
export function pageColorOf(drawings: Buffer): Color | undefined {
  const [shape] = recordsIn({ data: drawings }, ART.drawing, DRAWING_GAP).flatMap(
    (drawing) => backgroundShapeOf(drawing) ?? [],
  );
  return shape && fillOfShape(shape);
}

/** A picture that stands in the line, from its record in the data stream. */
export function inlinePicture(record: Buffer): { description?: string; load(): Picture | undefined } {
  const start = u16(record, 4);
  const data = record.subarray(start + (u16(record, 6) === NAMED_PICTURE ? 1 + u8(record, start) : 0), u32(record, 0));
  return {
    description: propertiesOf(recordsIn({ data }, ART.shape)[0]).description,
    load: () => pictureOfEntry(recordsIn({ data }, ART.storeEntry)[0]),
  };
}
