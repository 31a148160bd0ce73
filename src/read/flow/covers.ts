// What an opaque shape hides: the text boxes wholly under it, and the parts of pictures.
import { areaOf, type Box, sharedArea } from '../../model/geometry.js';
import type { PlacedShape } from './items.js';

/** Points by which a text box may stick out of its cover: less than its usual inner margin. */
const MOST_OVERHANG = 3;
/** With more covers it is a drawing, and comparing them all would be slow. */
export const MOST_COVERS = 200;

/** Points. A thinner shape is a rule, which is neither the background of a letter nor its cover. */
export const THICKEST_RULE = 4;

export const holds = (outer: Box, inner: Box): boolean =>
  Math.max(outer.x0 - inner.x0, outer.y0 - inner.y0, inner.x1 - outer.x1, inner.y1 - outer.y1) <= MOST_OVERHANG;

/** A box in shares of the width and height of `whole`. */
function sharesOf({ x0, y0, x1, y1 }: Box, whole: Box): Box {
  const x = (value: number): number => (value - whole.x0) / (whole.x1 - whole.x0);
  const y = (value: number): number => (value - whole.y0) / (whole.y1 - whole.y0);
  return { x0: x(x0), y0: y(y0), x1: x(x1), y1: y(y1) };
}

/** `shapes` are in drawing order. */
export function hideCovered(shapes: PlacedShape[]): void {
  const covers: Box[] = [];
  for (const shape of shapes.toReversed()) {
    if (shape.hidden || shape.isTurned || covers.length > MOST_COVERS) continue;
    const over = covers.filter((cover) => sharedArea(cover, shape.box) > 0);
    // A table's rows may grow past its stated box.
    const isTable = shape.items.some(({ kind }) => kind === 'table');
    if (!isTable && areaOf(shape.box) > 0 && over.some((cover) => holds(cover, shape.box))) shape.hidden = true;
    for (const item of over.length > 0 ? shape.items : []) {
      if (item.kind === 'figure' && item.image)
        item.image = { ...item.image, covered: over.map((cover) => sharesOf(cover, shape.box)) };
    }
    if (shape.isOpaque) covers.push(shape.box);
  }
}
