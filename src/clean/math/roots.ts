// Roots: a radical sign, its bar, what stands under that, and an index.
import { type Box, grown, heightOf, widthOf } from '../../model/geometry.js';
import { type Atom, boundsOf, construct, largestSize, printedText, SCRIPT_SIZE, shareBaseline } from './atom.js';
import { hasColumns, MOST_SLACK, type Strokes, TALLEST_PART } from './bars.js';
import { type Field, isTextWord } from './field.js';
import { latexOfLines } from './latex.js';
import { axisOf, linesOf } from './rows.js';

/** In font sizes, from the end of a radical sign to the start of its bar. */
const JOINT = 0.3;

/** The radical sign whose top right corner is the start of the bar: a glyph, or paths. */
function radicalOf(field: Field, bar: Box, strokes: Strokes): { sign?: Atom; paths: Box[]; box: Box } | undefined {
  const size = field.bodySize;
  const area = { x0: bar.x0 - 2 * size, x1: bar.x0 + JOINT * size, y0: bar.y0, y1: bar.y1 + TALLEST_PART * size };
  const meets = (box: Box, x1: number): boolean =>
    Math.abs(x1 - bar.x0) < JOINT * size && Math.abs(box.y0 - bar.y0) < JOINT * size;
  const sign = field.within(area).find((atom) => atom.text === '√' && atom.kind === 'sign' && meets(atom, atom.x1));
  if (sign) return { sign, paths: [], box: sign };
  const near = strokes.paths(area);
  const rising = near.find(
    (path) =>
      heightOf(path) > 0.4 * size &&
      path.x0 < bar.x0 - 0.1 * size &&
      (meets(path, path.x1) || (meets(path, bar.x0) && Math.abs(path.x1 - bar.x1) < JOINT * size)),
  );
  if (!rising) return undefined;
  // A sign may be stroked piece by piece, and then filled in one with its bar.
  const paths = near.filter(
    (path) =>
      (path.x1 < bar.x0 + JOINT * size || Math.abs(path.x1 - bar.x1) < JOINT * size) &&
      path.x0 > rising.x0 - 0.7 * size &&
      path.x0 < bar.x0 &&
      path.y0 > rising.y0 - JOINT * size &&
      path.y1 < rising.y1 + JOINT * size,
  );
  return { paths, box: { x0: Math.min(...paths.map((path) => path.x0)), x1: bar.x0, y0: rising.y0, y1: rising.y1 } };
}

/** The small atoms in the crook of a radical sign. */
function indexOf(field: Field, radical: Box, size: number): Atom[] {
  const small = field
    .within({
      x0: radical.x0 - 2 * size,
      x1: radical.x1,
      y0: radical.y0 - 0.3 * size,
      y1: radical.y1 - 0.35 * heightOf(radical),
    })
    .filter((atom) => atom.size < SCRIPT_SIZE * size && atom.kind !== 'construct' && atom.text !== '√')
    .sort((a, b) => b.x1 - a.x1);
  const index: Atom[] = [];
  for (const atom of small) {
    const next = index.at(-1);
    if (next ? next.x0 - atom.x1 < 0.08 * size && atom.size === next.size : atom.x1 > radical.x0 + 0.15 * size)
      index.push(atom);
  }
  // The script of something in the row above goes on over the sign.
  const [last] = index;
  const goesOnOver =
    last &&
    field
      .within(grown(last, size))
      .some(
        (atom) =>
          !index.includes(atom) && atom.x0 > last.x0 && shareBaseline(atom, last) && atom.x0 - last.reach < 0.1 * size,
      );
  return goesOnOver ? [] : index;
}

/** Makes a root of a bar that a radical sign leads up to. */
export function readRoot(field: Field, bar: Box, strokes: Strokes): boolean {
  const radical = radicalOf(field, bar, strokes);
  // An overline may begin just under a root's own bar.
  const isHigher = (rule: Box): boolean =>
    widthOf(rule) >= widthOf(bar) &&
    rule.y1 < bar.y0 &&
    Math.abs(rule.y0 - (radical?.box.y0 ?? 0)) < Math.abs(bar.y0 - (radical?.box.y0 ?? 0));
  if (!radical || strokes.near(grown(bar, JOINT * field.bodySize)).some(isHigher)) return false;
  const { sign, paths, box } = radical;
  const inside = field
    .within({ x0: bar.x0, x1: bar.x1, y0: bar.y1, y1: box.y1 + 0.1 * field.bodySize })
    .filter((atom) => atom !== sign);
  if (inside.length === 0 || (!sign && inside.some(isTextWord))) return false;
  // In a diagram, a slope and a line may pass any text.
  if (
    !sign &&
    (hasColumns(inside, field.bodySize) ||
      widthOf(bar) - widthOf(boundsOf(inside)) > MOST_SLACK * field.bodySize ||
      widthOf(box) > heightOf(box))
  )
    return false;
  const lines = linesOf(inside);
  const size = largestSize(lines[0]);
  const index = indexOf(field, box, Math.max(size, sign?.size ?? 0));
  const degree = index.length > 0 ? `[${latexOfLines(linesOf(index)).replace(/.*\].*/, '{$&}')}]` : '';
  const parts = [...(sign ? [sign] : []), ...index, ...inside];
  const root = construct(
    parts,
    {
      latex: `\\sqrt${degree}{${latexOfLines(lines)}}`,
      text: `${printedText(index)}√${printedText(lines.flat())}`,
      axis: axisOf(lines[0]),
      size,
      isCentred: lines[0].every((atom) => atom.isCentred),
      holdsMath: true,
    },
    [bar, ...paths],
  );
  root.isBroken ||= lines.length > 1;
  field.replace(parts, root);
  return true;
}
