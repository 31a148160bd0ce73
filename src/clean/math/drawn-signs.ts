// Signs that an equation editor draws with lines, where a typesetter would use a glyph.
import type { BoxGrid } from '../../model/box-grid.js';
import {
  type Box,
  extend,
  grown,
  heightOf,
  middleX,
  middleY,
  overlapX,
  overlapY,
  widthOf,
} from '../../model/geometry.js';
import { type Atom, combine, isSurelyMath, SCRIPT_SIZE } from './atom.js';
import type { Field } from './field.js';
import { isSlantedLetter } from './spacing.js';

// Distances are in font sizes.
const SHORTEST_BAR = 0.8;
const TALLEST_BAR = 12;
const THICKEST_BAR = 0.1;
/** A sign is this close to its operand, and a table's border further from its text. */
const CLOSE = 0.3;
/** A relation has wider spaces beside it. */
const RELATION_SPACE = 0.45;
const DOUBLE_BAR_GAP = 0.25;
const LARGEST_SIGN = 1.3;
const NARROWEST_PICTURE = 0.5;
const WIDEST_PICTURE = 2;
const TALLEST_PICTURE = 2.5;
const CLOSED_INTEGRALS: Record<string, string> = { '∫': '∮', '∬': '∯' };

export const isMathLike = (atom: Atom): boolean => isSurelyMath(atom) || isSlantedLetter(atom) || atom.use === 'signs';

export function drawnSign(beside: Atom, box: Box, strokes: Box[], changes: Partial<Atom>): Atom {
  const place = { ...box, middle: middleX(box), reach: box.x1, axis: middleY(box), isCentred: true };
  return combine(beside, [beside], {
    ...place,
    use: 'signs',
    alphabet: 'upright',
    latex: undefined,
    glyphs: [],
    strokes,
    ...changes,
  });
}

const unknownSign = (before: Atom, box: Box, strokes: Box[]): Atom =>
  drawnSign(before, box, strokes, {
    kind: 'unknown',
    role: 'relation',
    text: '\ufffd',
    use: 'math',
    axis: before.axis,
    isBroken: true,
  });

/** Whether a rule is a straight side of a path, such as a box with round corners. */
const isEdgeOf = (rule: Box, path: Box): boolean =>
  heightOf(path) > heightOf(rule) &&
  Math.min(Math.abs(rule.x0 - path.x0), Math.abs(rule.x1 - path.x1)) < 1 &&
  widthOf(path) > heightOf(rule) / 2;

/** Makes an atom of each vertical rule that touches no other, and stands close to a symbol: |x|, or a determinant's side. */
export function addDrawnBars(field: Field, rules: readonly Box[], grid: BoxGrid<Box>, paths: BoxGrid<Box>): void {
  const size = field.bodySize;
  const isBar = (rule: Box): boolean =>
    heightOf(rule) > SHORTEST_BAR * size &&
    heightOf(rule) < TALLEST_BAR * size &&
    widthOf(rule) < THICKEST_BAR * size &&
    grid.touching(grown(rule, 0.3)).length === 1 &&
    !paths.touching(rule).some((path) => isEdgeOf(rule, path)) &&
    // A table's vertical rules may stop short of its horizontal ones.
    !grid
      .touching({ ...rule, y0: rule.y0 - CLOSE * size, y1: rule.y1 + CLOSE * size })
      .some((other) => widthOf(other) > TALLEST_BAR * size);
  const bars = rules.filter(isBar);
  if (bars.length === 0) return;
  const taken = field.takenStrokes();
  for (const rule of bars.sort((a, b) => a.x0 - b.x0)) {
    if (taken.has(rule)) continue;
    const strokes = grid
      .touching({ ...rule, x1: rule.x1 + DOUBLE_BAR_GAP * size })
      .filter(
        (other) => other.x0 >= rule.x0 && Math.abs(other.y0 - rule.y0) + Math.abs(other.y1 - rule.y1) < 0.1 * size,
      );
    const box = {
      x0: rule.x0 - 0.05 * size,
      y0: rule.y0,
      x1: Math.max(...strokes.map((stroke) => stroke.x1)) + 0.05 * size,
      y1: rule.y1,
    };
    const near = field
      .within({ ...box, x0: box.x0 - 3 * size, x1: box.x1 + 3 * size })
      .filter((atom) => atom.glyphs.length > 0 || atom.role !== 'bar');
    const beside = near.find(
      (atom) => overlapX(atom, box) > -CLOSE * size && atom.kind !== 'foreign' && atom.kind !== 'word',
    );
    if (
      !beside ||
      !near.some(isMathLike) ||
      near.some(
        (atom) =>
          atom.size > SCRIPT_SIZE * size && overlapX(atom, rule) > 0 && Math.abs(atom.middle - rule.x0) < 0.15 * size,
      )
    )
      continue;
    for (const stroke of strokes) taken.add(stroke);
    const text = strokes.length > 1 ? '‖' : '|';
    field.replace(
      [],
      drawnSign(beside, box, strokes, {
        kind: 'sign',
        role: 'bar',
        text,
        size: Math.max(beside.size, size),
        isBroken: false,
      }),
    );
  }
}

/** Makes ∮ or ∯ of an integral that has a ring on its middle, drawn or as a glyph. */
export function addRings(field: Field, paths: BoxGrid<Box>): void {
  for (const integral of field.all().filter(({ text }) => text in CLOSED_INTEGRALS)) {
    const isRing = (box: Box): boolean =>
      Math.abs(middleY(box) - middleY(integral)) < 0.15 * heightOf(integral) &&
      Math.abs(middleX(box) - integral.middle) < 0.25 * widthOf(integral) &&
      heightOf(box) < 0.7 * heightOf(integral);
    const glyphs = field.within(integral).filter((atom) => atom.text === '○' && isRing(atom));
    const strokes = paths.touching(integral).filter(isRing);
    if (glyphs.length + strokes.length === 0) continue;
    const parts = [integral, ...glyphs];
    field.replace(parts, combine(integral, parts, { text: CLOSED_INTEGRALS[integral.text] }, strokes));
  }
}

/** Makes an unknown atom of each small drawing between two symbols, so that its formula is not given without it. */
export function addDrawnUnknowns(field: Field, paths: readonly Box[], grid: BoxGrid<Box>): void {
  if (paths.length === 0) return;
  const size = field.bodySize;
  const taken = field.takenStrokes();
  for (const path of paths) {
    if (taken.has(path) || Math.max(widthOf(path), heightOf(path)) > LARGEST_SIGN * size) continue;
    // The markers of a plot have many paths around them, and no symbols.
    if (!field.within(grown(path, (LARGEST_SIGN + 1) * size)).some(isMathLike)) continue;
    const strokes = grid.touching(grown(path, 0.2 * size));
    const box = grown(path, 0);
    for (const stroke of strokes) extend(box, stroke);
    if (Math.max(widthOf(box), heightOf(box)) > LARGEST_SIGN * size || widthOf(box) < CLOSE * size) continue;
    const near = field
      .within(grown(box, size))
      .filter(
        (atom) => overlapY(atom, box) > 0 && overlapX(atom, box) > -RELATION_SPACE * size && atom.kind !== 'foreign',
      );
    const [before, after] = [near.find((atom) => atom.middle < box.x0), near.find((atom) => atom.middle > box.x1)];
    if (
      !before ||
      !after ||
      near.some((atom) => atom.middle > box.x0 && atom.middle < box.x1) ||
      ![before, after].some(isMathLike)
    )
      continue;
    for (const stroke of strokes) taken.add(stroke);
    field.replace([], unknownSign(before, box, strokes));
  }
}

/** Word draws a sign whose font it may not embed as a small picture. Makes an unknown atom of each gap that one fills. */
export function addPicturedUnknowns(field: Field, images: readonly Box[]): void {
  const size = field.bodySize;
  for (const image of images.filter((box) => heightOf(box) < TALLEST_PICTURE * size)) {
    const row = field
      .within({ ...image, x0: image.x0 - 2 * size, x1: image.x1 + 2 * size })
      .filter((atom) => atom.size > SCRIPT_SIZE * size)
      .sort((a, b) => a.x0 - b.x0);
    for (const [k, after] of row.slice(1).entries()) {
      const before = row[k];
      const gap = { x0: Math.max(before.reach, image.x0), x1: after.x0, y0: before.y0, y1: before.y1 };
      const isEmpty =
        widthOf(gap) > NARROWEST_PICTURE * size &&
        widthOf(gap) < WIDEST_PICTURE * size &&
        gap.x0 < image.x1 - CLOSE * size &&
        field.within({ ...gap, y0: image.y0, y1: image.y1 }).length === 0;
      if (
        isEmpty &&
        [before, after].every((atom) => atom.kind !== 'foreign' && atom.kind !== 'word') &&
        row.some(isMathLike)
      )
        field.replace([], unknownSign(before, gap, [image]));
    }
  }
}
