// What stands over and under an operator, an arrow or a horizontal brace.
import { type Box, grown, middleX, overlapX, overlapY, widthOf } from '../../model/geometry.js';
import { isFunctionName, takesLimits } from '../../text/math-signs.js';
import { type Atom, boundsOf, combine, construct, largestSize, printedText, SCRIPT_SIZE } from './atom.js';
import { ABOVE, BELOW, partBeside, type Side } from './bars.js';
import type { Field } from './field.js';
import { latexOfLines, latexOfRow } from './latex.js';
import { axisOf, linesOf } from './rows.js';
import { TOUCHING } from './spacing.js';

// Distances are in font sizes.
const LIMIT_REACH = 0.55;
const NEXT_ROW_REACH = 0.4;
const LIMIT_GAP = 0.4;
const OFF_CENTRE = 0.4;
const CENTRED = 0.15;
const WIDEST_LIMIT = 16;
const MOST_ROWS = 3;
const LONG_ARROWS: Record<string, string> = { '⟶': '\\xrightarrow', '⟵': '\\xleftarrow' };

export const mayHaveLimits = ({ kind, role, text, use }: Atom): boolean =>
  role === 'large' ||
  (kind === 'word' && isFunctionName(text) && takesLimits(text)) ||
  (role === 'relation' && (text === '=' || use !== 'text'));

/** One row of small atoms that begins within `reach` of `edge` and is centred on `base`. */
function limitRow(field: Field, base: Atom, edge: number, side: Side, reach: number): Atom[] {
  // An equation editor sets a large operator in a larger size.
  const size = base.role === 'large' ? Math.min(base.size, 1.15 * field.bodySize) : base.size;
  const far = edge + side * 1.6 * size;
  const distance = (atom: Atom): number => (side === ABOVE ? edge - atom.y1 : atom.y0 - edge) / size;
  const area = (half: number): Box => ({
    x0: base.middle - half,
    x1: base.middle + half,
    y0: Math.min(edge, far),
    y1: Math.max(edge, far),
  });
  const isSmall = (atom: Atom): boolean => atom !== base && atom.size < SCRIPT_SIZE * size && distance(atom) > -0.22;
  const [seed] = field
    .within(area(widthOf(base) / 2 + size))
    .filter(
      (atom) =>
        isSmall(atom) && overlapX(atom, base) > 0.3 * Math.min(widthOf(atom), widthOf(base)) && distance(atom) < reach,
    )
    .sort((a, b) => b.size - a.size || distance(a) - distance(b));
  if (!seed) return [];
  const inRow = (atom: Atom): boolean =>
    isSmall(atom) && Math.abs(atom.axis - seed.axis) < (atom.size < SCRIPT_SIZE * seed.size ? 0.65 : 0.3) * seed.size;
  const candidates = field
    .drawnWith(base, field.within(area((WIDEST_LIMIT * size) / 2)).filter(inRow))
    .sort((a, b) => a.x0 - b.x0);
  let from = candidates.indexOf(seed);
  if (from < 0) return [];
  let to = from + 1;
  while (from > 0 && overlapX(candidates[from - 1], candidates[from]) > -LIMIT_GAP * size) from--;
  while (to < candidates.length && candidates[to].x0 - boundsOf(candidates.slice(from, to)).x1 < LIMIT_GAP * size) to++;
  // The limits of the next operator may follow closely, so the row ends as far from the middle as it begins.
  const centre = (base.x0 + base.reach) / 2;
  const end = 2 * centre - candidates[from].x0 + (base.text === '∫' ? size : 0.1 * size);
  const whole = candidates.slice(from, to);
  const row =
    Math.abs(middleX(boundsOf(whole)) - centre) < CENTRED * size ? whole : whole.filter((atom) => atom.middle < end);
  // A long subscript begins under an integral's slope.
  if (
    base.text === '∫' &&
    row.length < whole.length &&
    overlapX(whole[row.length], row.at(-1) ?? base) > -TOUCHING * size
  )
    return [];
  const isCentred =
    row.length > 0 && Math.abs(middleX(boundsOf(row)) - centre) < (base.role === 'large' ? 1.5 : 1) * OFF_CENTRE * size;
  return isCentred && isApart(field, row, size) ? row : [];
}

/** Whether small atoms are no scripts of something in the line above or below. */
function isApart(field: Field, row: Atom[], size: number): boolean {
  const box = boundsOf(row);
  const isSideScript = field
    .within(grown(box, 1.5 * size))
    .some(
      (atom) => atom.role === 'large' && Math.abs(box.x0 - atom.x1) < 0.15 * size && overlapY(atom, box) > 0.2 * size,
    );
  return (
    !isSideScript &&
    !field
      .within({ x0: box.x0 - 1.5 * size, x1: box.x0, y0: box.y0 - 0.3 * size, y1: box.y1 + 0.3 * size })
      .some(
        (atom) =>
          atom.last + 1 === row[0].first &&
          !atom.isCentred &&
          atom.size > row[0].size / SCRIPT_SIZE &&
          Math.abs(box.x0 - atom.reach) < 0.15 * size &&
          Math.abs(atom.axis - row[0].axis) < 0.55 * size,
      )
  );
}

function limitOf(field: Field, base: Atom, side: Side): Atom[] {
  let limit: Atom[] = [];
  for (let rows = 0; rows < MOST_ROWS; rows++) {
    const box = rows === 0 ? base : boundsOf(limit);
    const row = limitRow(
      field,
      base,
      side === ABOVE ? box.y0 : box.y1,
      side,
      rows === 0 ? LIMIT_REACH : NEXT_ROW_REACH,
    ).filter((atom) => !limit.includes(atom));
    // The upper limit of an operator in the next line is no second row of this one.
    if (row.length === 0 || (rows > 0 && Math.abs(row[0].first - limit[0].first) > limit.length + row.length + 8))
      break;
    limit = limit.concat(row);
  }
  return limit;
}

const latexOfLimit = (limit: Atom[]): string => (limit.length > 0 ? latexOfLines(linesOf(limit)) : '');

function latexWithLimits(base: Atom, lower: string, upper: string): string {
  const own = latexOfRow([base]);
  if (LONG_ARROWS[base.text]) return `${LONG_ARROWS[base.text]}${lower && `[{${lower}}]`}{${upper}}`;
  if (base.role !== 'relation') {
    const name = own.replace('\\operatorname', '$&*').replace(/^\\(?:i+|oi+)nt$/, '$&\\limits');
    return `${name}${lower && `_{${lower}}`}${upper && `^{${upper}}`}`;
  }
  const over = upper ? `\\overset{${upper}}{${own}}` : own;
  return lower ? `\\underset{${lower}}{${over}}` : over;
}

export function readLimits(field: Field, base: Atom): void {
  if (!field.has(base)) return;
  const [lower, upper] = [limitOf(field, base, BELOW), base.kind === 'word' ? [] : limitOf(field, base, ABOVE)];
  if (lower.length + upper.length === 0) return;
  const parts = [base, ...lower, ...upper];
  const latex = latexWithLimits(base, latexOfLimit(lower), latexOfLimit(upper));
  const role = base.kind === 'word' ? 'large' : base.role;
  field.replace(
    parts,
    combine(base, parts, { kind: 'construct', role, latex, text: printedText(parts), holdsMath: true }),
  );
}

export const isBrace = ({ text }: Atom): boolean => text === '⏞' || text === '⏟';

export function readBrace(field: Field, brace: Atom): void {
  const side = brace.text === '⏟' ? BELOW : ABOVE;
  const inside = field.has(brace) ? partBeside(field, brace, -side as Side, 1) : [];
  if (inside.length === 0) return;
  const lines = linesOf(inside);
  const label = limitOf(field, brace, side);
  const [command, script] = side === BELOW ? ['\\underbrace', '_'] : ['\\overbrace', '^'];
  const latex = `${command}{${latexOfLines(lines)}}${label.length > 0 ? `${script}{${latexOfLimit(label)}}` : ''}`;
  const parts = [...inside, brace, ...label];
  const isBroken = parts.some((atom) => atom !== brace && atom.isBroken);
  const isCentred = lines[0].every((atom) => atom.isCentred);
  field.replace(
    parts,
    construct(parts, {
      latex,
      axis: axisOf(lines[0]),
      size: largestSize(lines[0]),
      isCentred,
      holdsMath: true,
      isBroken,
    }),
  );
}
