// A page's lines of atoms, and the formulas in each.
import { type Box, boxOf } from '../../model/geometry.js';
import { cached } from '../../model/memo.js';
import { countOf } from '../../model/numbers.js';
import { startsUnspaced } from '../../model/text.js';
import { type Atom, boundsOf, largestSize, printedText } from './atom.js';
import { type Field, isTextWord } from './field.js';
import { isFormula, isVariable, type Setting, suggestsFormula } from './judge.js';
import { axisOf, rowsOf } from './rows.js';
import { isSlantedLetter, Spacing } from './spacing.js';
import { type Carry, carryOf, joinedAtSpaces, type Span, spansOf } from './spans.js';
import { CHINESE_LETTERS, type Stretch } from './stretches.js';

/** In font sizes. */
const SAME_LINE = 0.35;
const CELL_GAP = 1.1;
/** Letters of prose, within so many atoms of a formula, that put it in running text. */
const LEAST_PROSE = 12;
const PROSE_REACH = 14;
/** Formulas with variables from a text font that a page needs, for its lone italic letters to be variables too. */
const LEAST_FORMULAS = 2;

export interface TextLine {
  /** None in a line that is far from mathematics. */
  atoms: readonly Atom[];
  box: Box;
  /** As `proseLetters` counts them. */
  prose: number;
  isChinese: boolean;
  formulas: Span[];
}

/** Counts the letters of prose among the atoms. */
export function proseLetters(atoms: readonly Atom[]): number {
  let letters = 0;
  for (const atom of atoms)
    if (isTextWord(atom)) letters += atom.text.length * (atom.kind === 'foreign' ? CHINESE_LETTERS : 1);
  return letters;
}

function lineOfAtoms(atoms: Atom[]): TextLine {
  atoms.sort((a, b) => a.x0 - b.x0);
  const isChinese = atoms.some(({ text }) => startsUnspaced(text));
  return { atoms, box: boundsOf(atoms), prose: proseLetters(atoms), isChinese, formulas: [] };
}

const lineOfStretch = (stretch: Stretch): TextLine => ({
  atoms: [],
  box: boxOf(stretch),
  prose: stretch.prose,
  isChinese: stretch.isChinese,
  formulas: [],
});

/** In drawing order. Rows that are drawn one after another on one axis are one line, however far apart. */
function linesInOrder(field: Field, plain: readonly Stretch[]): TextLine[] {
  const firstOf = (row: Atom[]): number =>
    row.reduce((first, atom) => Math.min(first, atom.first), Number.POSITIVE_INFINITY);
  const rows = rowsOf(field.all()).map((atoms) => ({ atoms, first: firstOf(atoms), axis: axisOf(atoms) }));
  const joined: typeof rows = [];
  for (const row of rows.sort((a, b) => a.first - b.first)) {
    const last = joined.at(-1);
    if (last && Math.abs(last.axis - row.axis) < SAME_LINE * largestSize(row.atoms))
      for (const atom of row.atoms) last.atoms.push(atom);
    else joined.push(row);
  }
  return joined
    .map(({ atoms, first }) => ({ first, line: lineOfAtoms(atoms) }))
    .concat(plain.map((stretch) => ({ first: stretch.first, line: lineOfStretch(stretch) })))
    .sort((a, b) => a.first - b.first)
    .map(({ line }) => line);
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

function findFormulas(
  lines: readonly TextLine[],
  spacingOf: (atoms: readonly Atom[]) => Spacing,
  { page, isChinese, italicsAreVariables }: Omit<Setting, 'isCarried' | 'isInProse'>,
): void {
  let carry: Carry | undefined;
  let followsDisplay = false;
  const formulasAmong = (atoms: readonly Atom[]): Span[] => {
    if (carry || followsDisplay ? atoms.length === 0 : !atoms.some(suggestsFormula)) return [];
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
    return joinedAtSpaces(line, accepted);
  };
  for (const line of lines) {
    const { atoms } = line;
    line.formulas = formulasAmong(atoms);
    const last = line.formulas.at(-1);
    carry = last?.to === atoms.length ? carryOf(atoms.slice(last.from)) : undefined;
    followsDisplay = last !== undefined && line.formulas[0].from === 0 && line.prose === 0;
  }
}

/** `plain` are the stretches that have no atoms in the field. */
export function textLinesOf(field: Field, plain: readonly Stretch[], page: number): TextLine[] {
  const lines = linesInOrder(field, plain);
  const spacingOf = cached((atoms: readonly Atom[]) => new Spacing(atoms));
  const isChinese = countOf(lines, (line) => line.isChinese) > lines.length / 3;
  findFormulas(lines, spacingOf, { page, isChinese, italicsAreVariables: false });
  const hasTextVariable = (atoms: Atom[]): boolean =>
    (isChinese || atoms.some((atom) => atom.use !== 'text')) &&
    atoms.some((atom) => atom.use !== 'math' && isSlantedLetter(atom) && isVariable(atom));
  let count = 0;
  for (const { atoms, formulas } of lines)
    count += countOf(formulas, ({ from, to }) => hasTextVariable(atoms.slice(from, to)));
  if (count >= LEAST_FORMULAS) findFormulas(lines, spacingOf, { page, isChinese, italicsAreVariables: true });
  return lines;
}
