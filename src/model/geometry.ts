/** A rectangle in points, with the origin at the page's top left. */
export interface Box {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
}

export const widthOf = (box: Box): number => box.x1 - box.x0;
export const heightOf = (box: Box): number => box.y1 - box.y0;
export const areaOf = (box: Box): number => widthOf(box) * heightOf(box);
export const middleX = (box: Box): number => (box.x0 + box.x1) / 2;
export const middleY = (box: Box): number => (box.y0 + box.y1) / 2;

/** Length shared along the x axis; negative for a gap. */
export const overlapX = (a: Box, b: Box): number => Math.min(a.x1, b.x1) - Math.max(a.x0, b.x0);

/** Length shared along the y axis; negative for a gap. */
export const overlapY = (a: Box, b: Box): number => Math.min(a.y1, b.y1) - Math.max(a.y0, b.y0);

export const sharedArea = (a: Box, b: Box): number => Math.max(0, overlapX(a, b)) * Math.max(0, overlapY(a, b));

export const holdsPoint = (box: Box, x: number, y: number): boolean =>
  x >= box.x0 && x <= box.x1 && y >= box.y0 && y <= box.y1;

export const holdsMiddleOf = (outer: Box, inner: Box): boolean => holdsPoint(outer, middleX(inner), middleY(inner));

// For sorting.
export const fromTop = (a: Box, b: Box): number => a.y0 - b.y0;
export const fromLeft = (a: Box, b: Box): number => a.x0 - b.x0;

export const boxOf = ({ x0, y0, x1, y1 }: Box): Box => ({ x0, y0, x1, y1 });

export const grown = (box: Box, margin: number): Box => ({
  x0: box.x0 - margin,
  y0: box.y0 - margin,
  x1: box.x1 + margin,
  y1: box.y1 + margin,
});

/** Grows `box`, in place, to cover `other`. */
export function extend(box: Box, other: Box): void {
  if (other.x0 < box.x0) box.x0 = other.x0;
  if (other.y0 < box.y0) box.y0 = other.y0;
  if (other.x1 > box.x1) box.x1 = other.x1;
  if (other.y1 > box.y1) box.y1 = other.y1;
}

/** The smallest box around one or more boxes. */
export function union(boxes: readonly Box[]): Box {
  const all = boxOf(boxes[0]);
  for (let i = 1; i < boxes.length; i++) extend(all, boxes[i]);
  return all;
}

/** Clockwise quarter turns. */
export type Turn = 0 | 1 | 2 | 3;

/** Where `box` lands when a page of the given size is turned clockwise. */
export function turned(box: Box, turn: Turn, width: number, height: number): Box {
  switch (turn) {
    case 0:
      return boxOf(box);
    case 1:
      return { x0: height - box.y1, y0: box.x0, x1: height - box.y0, y1: box.x1 };
    case 2:
      return { x0: width - box.x1, y0: height - box.y1, x1: width - box.x0, y1: height - box.y0 };
    case 3:
      return { x0: box.y0, y0: width - box.x1, x1: box.y1, y1: width - box.x0 };
  }
}
