// Gathers the strokes that may be one grid: those that touch, less the boxes that only stand in its frame.
import { flatMap, rankOf } from '../../../model/numbers.js';
import { lengthOf, placeOf, type Stroke, type Strokes, strokesBetween } from '../strokes.js';

/** Points by which strokes may miss each other and still meet, as double rules and those of a scan do. */
export const TOUCH = 3;
/** Points by which a vertical rule may stop short of a horizontal one, which may have space set around it. */
export const REACH = 4.5;
const MOST_MEETINGS = 5_000_000;

/** Groups of strokes that touch; undefined if there are too many to try. */
export function touchingGroups({ horizontal, vertical }: Strokes): Strokes[] | undefined {
  if (horizontal.length === 0 || vertical.length === 0) return [];
  const parents = horizontal.concat(vertical).map((_, i) => i);
  const rootOf = (start: number): number => {
    let i = start;
    for (; parents[i] !== i; i = parents[i]) parents[i] = parents[parents[i]];
    return i;
  };
  let meetings = 0;
  for (let v = 0; v < vertical.length; v++) {
    const { at, from, to } = vertical[v];
    for (
      let h = rankOf(horizontal, from - REACH, placeOf);
      h < horizontal.length && horizontal[h].at <= to + REACH;
      h++
    ) {
      if (++meetings > MOST_MEETINGS) return undefined;
      if (horizontal[h].from - TOUCH <= at && at <= horizontal[h].to + TOUCH)
        parents[rootOf(h)] = horizontal.length + v;
    }
  }
  // Each root is a vertical stroke, unless it is a horizontal one that touches none.
  const groups = new Map<number, Strokes>();
  for (let h = 0; h < horizontal.length; h++) {
    const root = rootOf(h);
    const group = groups.get(root);
    if (group) group.horizontal.push(horizontal[h]);
    else if (root !== h) groups.set(root, { horizontal: [horizontal[h]], vertical: [] });
  }
  for (let v = 0; v < vertical.length; v++) groups.get(rootOf(horizontal.length + v))?.vertical.push(vertical[v]);
  return [...groups.values()].filter((group) => group.horizontal.length + group.vertical.length > 2);
}

const firstAt = (strokes: Stroke[]): number => strokes[0].at;
const lastAt = (strokes: Stroke[]): number => strokes[strokes.length - 1].at;

/** Whether no stroke runs on past the outer ones, and an inner vertical one runs down most of the way. */
function isBoxOfColumns({ horizontal, vertical }: Strokes): boolean {
  const endWithin = (strokes: Stroke[], across: Stroke[]): boolean =>
    strokes.every(({ from, to }) => from > firstAt(across) - TOUCH && to < lastAt(across) + TOUCH);
  const partsColumns = (stroke: Stroke): boolean =>
    stroke.at > firstAt(vertical) + TOUCH &&
    stroke.at < lastAt(vertical) - TOUCH &&
    2 * lengthOf(stroke) > lastAt(horizontal) - firstAt(horizontal);
  return endWithin(horizontal, vertical) && endWithin(vertical, horizontal) && vertical.some(partsColumns);
}

/** The boxes that stand inside a group's frame and clear of its sides, as the tables in a panel do. */
function boxesInFrame({ horizontal, vertical }: Strokes): Strokes[] {
  const left = firstAt(vertical) + TOUCH;
  const right = lastAt(vertical) - TOUCH;
  const isClear = ({ from, to }: Stroke): boolean => from > left && to < right;
  const clear = horizontal.filter(isClear);
  if (clear.length < 2) return [];
  const inner = touchingGroups({ horizontal: clear, vertical: vertical.filter(({ at }) => at > left && at < right) });
  // Where each cell is a box of its own, the rows of the middle columns go on to the sides.
  const rowsGoOn = (box: Strokes): boolean =>
    strokesBetween(horizontal, firstAt(box.horizontal) + REACH, lastAt(box.horizontal) - REACH).some(
      (stroke) =>
        !isClear(stroke) &&
        stroke.to > firstAt(box.vertical) - 2 * TOUCH &&
        stroke.from < lastAt(box.vertical) + 2 * TOUCH,
    );
  return (inner ?? []).filter((box) => isBoxOfColumns(box) && !rowsGoOn(box));
}

/** The boxes in a group's frame, and the rest of the group. */
export function apartFromFrame(group: Strokes): Strokes[] {
  const boxes = boxesInFrame(group);
  if (boxes.length === 0) return [group];
  const taken = new Set(flatMap(boxes, (box) => box.horizontal.concat(box.vertical)));
  const [horizontal, vertical] = [group.horizontal, group.vertical].map((all) =>
    all.filter((each) => !taken.has(each)),
  );
  return [...boxes, { horizontal, vertical }];
}
