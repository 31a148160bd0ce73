// A page's lines of atoms, and the formulas in each.
import type { Box } from '../../model/geometry.js';
import { cached } from '../../model/memo.js';
import { startsUnspaced } from '../../model/text.js';
import { type Atom, boundsOf, largestSize, printedText } from './atom.js';
import { type Field, isProse } from './field.js';
import { isFormula, isVariable, type Setting, suggestsFormula } from './judge.js';
import { axisOf, rowsOf } from './rows.js';
import { isSlantedLetter, Spacing } from './spacing.js';
import { type Carry, carryOf, joinedAtCommas, type Span, spansOf } from './spans.js';

/** In font sizes. */
const SAME_LINE = 0.35;
const CELL_GAP = 1.1;
/** Letters of prose, within so many atoms of a formula, that put it in running text. */
const LEAST_PROSE = 12;
const PROSE_REACH = 14;
/** Formulas with variables from a text font that a page needs, for its lone italic letters to be variables too. */
const LEAST_FORMULAS = 2;

export interface TextLine {
  atoms: readonly Atom[];
  box: Box;
  formulas: Span[];
}

/** Counts the letters of prose among the atoms. A Chinese character counts as three. */
export const proseLetters = (atoms: readonly Atom[]): number =>
  atoms.reduce((sum, atom) => sum + (isProse(atom) ? atom.text.length * (atom.kind === 'foreign' ? 3 : 1) : 0), 0);

/** In drawing order. Rows that are drawn one after another on one axis are one line, however far apart. */
function atomsByLine(field: Field): Atom[][] {
  const firstOf = (row: Atom[]): number =>
    row.reduce((first, atom) => Math.min(first, atom.first), Number.POSITIVE_INFINITY);
  const rows = rowsOf(field.all()).map((atoms) => ({ atoms, first: firstOf(atoms), axis: axisOf(atoms) }));
  const lines: typeof rows = [];
  for (const row of rows.sort((a, b) => a.first - b.first)) {
    const last = lines.at(-1);
    if (last && Math.abs(last.axis - row.axis) < SAME_LINE * largestSize(row.atoms))
      for (const atom of row.atoms) last.atoms.push(atom);
    else lines.push(row);
  }
  return lines.map(({ atoms }) => atoms.sort((a, b) => a.x0 - b.x0));
}

function isInProse({ atoms, gaps }: Spacing, span: Span): boolean {
  let { from, to } = span;
  while (span.from - from < PROSE_REACH && gaps[from] < CELL_GAP) from--;
  while (to - span.to < PROSE_REACH && gaps[to] < CELL_GAP) to++;
  return proseLetters(atoms.slice(from, to)) >= LEAST_PROSE;
}

/** Whether a line begins with a word, or with an enumerator such as "2." or "(b)". */
const opensItem = (atoms: readonly Atom[], { to }: Span): boolean =>
  atoms[0].kind === 'word' || /^\(?\w+[.):]$/.test(printedText(atoms.slice(0, to + 1)));

function withFormulas(
  lines: readonly Atom[][],
  spacingOf: (atoms: Atom[]) => Spacing,
  { page, isChinese, italicsAreVariables }: Omit<Setting, 'isCarried' | 'isInProse'>,
): TextLine[] {
  let carry: Carry | undefined;
  let followsDisplay = false;
  return lines.map((atoms) => {
    if (!carry && !followsDisplay && !atoms.some(suggestsFormula)) return { atoms, box: boundsOf(atoms), formulas: [] };
    const line = spacingOf(atoms);
    const accepted = spansOf(line, carry).filter((span) =>
      isFormula(atoms.slice(span.from, span.to), {
        page,
        isChinese,
        isCarried:
          span.from === 0 && (carry ? !opensItem(atoms, span) : followsDisplay && atoms[0].role === 'relation'),
        isInProse: isInProse(line, span),
        italicsAreVariables: italicsAreVariables && !line.isItalic,
      }),
    );
    const formulas = joinedAtCommas(line, accepted);
    const last = formulas.at(-1);
    carry = last?.to === atoms.length ? carryOf(atoms.slice(last.from)) : undefined;
    followsDisplay = formulas[0]?.from === 0 && proseLetters(atoms) === 0;
    return { atoms, box: boundsOf(atoms), formulas };
  });
}

export function textLinesOf(field: Field, page: number): TextLine[] {
  const lines = atomsByLine(field);
  const spacingOf = cached((atoms: Atom[]) => new Spacing(atoms));
  const isChinese = lines.filter((atoms) => atoms.some(({ text }) => startsUnspaced(text))).length > lines.length / 3;
  const found = withFormulas(lines, spacingOf, { page, isChinese, italicsAreVariables: false });
  const hasTextVariable = (atoms: Atom[]): boolean =>
    (isChinese || atoms.some((atom) => atom.use !== 'text')) &&
    atoms.some((atom) => atom.use !== 'math' && isSlantedLetter(atom) && isVariable(atom));
  const count = found.flatMap(({ atoms, formulas }) =>
    formulas.filter(({ from, to }) => hasTextVariable(atoms.slice(from, to))),
  ).length;
  return count >= LEAST_FORMULAS
    ? withFormulas(lines, spacingOf, { page, isChinese, italicsAreVariables: true })
    : found;
}
