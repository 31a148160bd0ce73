// Which formulas may be misread.
import { BoxGrid } from '../../model/box-grid.js';
import { type Box, grown, heightOf, holdsMiddleOf, overlapX, overlapY, widthOf } from '../../model/geometry.js';
import type { PageContent, Shape } from '../../model/page.js';
import type { Atom } from './atom.js';
import { isBorder } from './bars.js';
import type { FoundFormula } from './formula-words.js';
import type { TextLine } from './text-lines.js';

/** A line of so few atoms may be a script, a limit or an accent that found no place. */
const LONGEST_STRAY = 6;
// In font sizes.
const STRAY_REACH = 0.3;
const BAR_REACH = 0.6;
const WIDEST_DRAWN_SIGN = 1.2;
const TALLEST_DRAWN_SIGN = 8;
/** A shorter formula beside a drawing is its label. */
const LONGEST_LABEL = 2;

/** No script begins with an equals sign: the rest of its row was taken for one. */
export const hasEquationAsScript = ({ sub, sup }: Atom): boolean =>
  [sub, sup].some((script) => script?.[0].text === '=' && script.length > 1);

/** Whether a bar that nothing took lies in a formula or just over it, as that of a fraction or an overline would. */
const isLeftOverBar = (bar: Box, { box, size, baseline }: FoundFormula): boolean =>
  bar.y0 > box.y0 - BAR_REACH * size &&
  bar.y1 < baseline - STRAY_REACH * size &&
  overlapX(bar, box) > Math.max(widthOf(bar) / 2, widthOf(bar) - 2 * size);

/** Word draws the signs of a font that it may not embed as one picture, which lies over the rest of their formula. */
const isPictureOfSigns = (image: Box, { box, size }: FoundFormula): boolean =>
  heightOf(image) < heightOf(box) + size && overlapX(image, box) > size / 2 && overlapY(image, box) > size / 2;

/**
 * The formulas with a glyph that is unknown or guessed, or that left out a glyph, bar, picture or small
 * drawing which stands in them.
 */
export function doubtfulAmong(
  formulas: FoundFormula[],
  lines: TextLine[],
  { rules, shapes, images }: PageContent,
  bars: readonly Box[],
): FoundFormula[] {
  if (formulas.length === 0) return [];
  const short = lines.filter(
    ({ atoms }) => atoms.length <= LONGEST_STRAY && atoms.every((atom) => atom.kind !== 'foreign'),
  );
  const strays = new BoxGrid(short.flatMap(({ atoms }) => atoms));
  const taken = new Set(formulas.flatMap((formula) => formula.strokes));
  const paths = new BoxGrid(shapes.filter((shape) => shape.kind === 'path' && !taken.has(shape)));
  const freeBars = new BoxGrid(bars.filter((bar) => !taken.has(bar) && !isBorder(bar, rules)));
  const pictures = new BoxGrid(images);
  return formulas.filter((formula) => {
    const { latex, glyphs, box, size } = formula;
    if (latex === undefined || glyphs.some((glyph) => glyph.isGuess)) return true;
    if (freeBars.touching(grown(box, size)).some((bar) => isLeftOverBar(bar, formula))) return true;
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
    if (hasStray || glyphs.length <= LONGEST_LABEL) return hasStray;
    return (
      paths.touching(grown(box, 2 * STRAY_REACH * size)).some(isSign) ||
      pictures.touching(box).some((image) => isPictureOfSigns(image, formula))
    );
  });
}
