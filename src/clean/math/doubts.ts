// Which formulas may be misread.
import { BoxGrid } from '../../model/box-grid.js';
import { grown, heightOf, holdsMiddleOf, widthOf } from '../../model/geometry.js';
import type { Shape } from '../../model/page.js';
import type { FoundFormula } from './formula-words.js';
import type { TextLine } from './text-lines.js';

/** A line of so few atoms may be a script, a limit or an accent that found no place. */
const LONGEST_STRAY = 6;
// In font sizes.
const STRAY_REACH = 0.3;
const WIDEST_DRAWN_SIGN = 1.2;
const TALLEST_DRAWN_SIGN = 8;
/** A shorter formula beside a drawing is its label. */
const LONGEST_LABEL = 2;

/**
 * The formulas with a glyph that is unknown or guessed, or that left out a glyph or small drawing
 * which stands in them.
 */
export function doubtfulAmong(formulas: FoundFormula[], lines: TextLine[], shapes: readonly Shape[]): FoundFormula[] {
  if (formulas.length === 0) return [];
  const short = lines.filter(
    ({ atoms }) => atoms.length <= LONGEST_STRAY && atoms.every((atom) => atom.kind !== 'foreign'),
  );
  const strays = new BoxGrid(short.flatMap(({ atoms }) => atoms));
  const taken = new Set(formulas.flatMap((formula) => formula.strokes));
  const paths = new BoxGrid(shapes.filter((shape) => shape.kind === 'path' && !taken.has(shape)));
  return formulas.filter(({ latex, glyphs, box, size }) => {
    if (latex === undefined || glyphs.some((glyph) => glyph.isGuess)) return true;
    const own = new Set(glyphs);
    const around = { ...box, y0: box.y0 - STRAY_REACH * size, y1: box.y1 + STRAY_REACH * size };
    const hasStray = strays
      .within(around)
      .some(
        (atom) =>
          atom.glyphs.some((glyph) => !own.has(glyph)) &&
          (atom.kind === 'accent' || atom.size < 0.9 * size || holdsMiddleOf(box, atom)),
      );
    const isSign = (path: Shape): boolean =>
      widthOf(path) < WIDEST_DRAWN_SIGN * size &&
      heightOf(path) < TALLEST_DRAWN_SIGN * size &&
      (heightOf(path) > size || holdsMiddleOf(around, path));
    return (
      hasStray || (glyphs.length > LONGEST_LABEL && paths.touching(grown(box, 2 * STRAY_REACH * size)).some(isSign))
    );
  });
}
