// The tick boxes and radio buttons that browsers draw: squares with rounded corners, and rings.
import { middleX, middleY, widthOf } from '../../../model/geometry.js';
import type { Shape } from '../../../model/page.js';
import type { RoundShape } from './drawing.js';
import { type PageGrids, staysIn } from './drawn-words.js';

/** In points: between the sizes of the boxes of one form, and between the middles of a ring and its dot. */
const SLACK = 1;
/** Shares of a ring's width that its dot takes. */
const SMALLEST_DOT = 0.3;
const LARGEST_DOT = 0.8;

/**
 * The shapes that are boxes. A hollow square is one. A solid square with a mark in it may be an icon, and a ring a
 * bullet or the node of a diagram, so those count only where the page has both ticked and empty ones of their size.
 */
export function findRoundBoxes(round: readonly RoundShape[], grids: PageGrids): { shape: Shape; isTicked: boolean }[] {
  const boxes = round.flatMap(({ shape, isCircle, isHollow }) => {
    const isMark = (inner: Shape): boolean => {
      const share = widthOf(inner) / widthOf(shape);
      const offset = Math.hypot(middleX(inner) - middleX(shape), middleY(inner) - middleY(shape));
      return staysIn(inner, shape) && share > SMALLEST_DOT && share < LARGEST_DOT && (!isCircle || offset < SLACK);
    };
    const isTicked = grids.shapes.within(shape).some(isMark);
    return isHollow || (isTicked && !isCircle) ? { shape, isCircle, isHollow, isTicked } : [];
  });
  return boxes.filter(
    (box) =>
      (box.isHollow && !box.isCircle) ||
      boxes.some(
        (other) =>
          other.isCircle === box.isCircle &&
          other.isTicked !== box.isTicked &&
          Math.abs(widthOf(other.shape) - widthOf(box.shape)) < SLACK,
      ),
  );
}
