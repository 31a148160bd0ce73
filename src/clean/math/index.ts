import { z } from 'zod';
import { type Box, grown, union } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import type { DrawnPage } from '../../model/page.js';
import { type Atom, AXIS, boundsOf, largestSize, printedText, withScripts } from './atom.js';
import { buildConstructs } from './constructs.js';
import { type Display, displaysOf, latexOfDisplay, type TextLine } from './displays.js';
import { Field } from './field.js';
import { type FoundFormula, setFormulaWords } from './formula-words.js';
import { isFormula } from './judge.js';
import { latexOfRow } from './latex.js';
import { atomsOfPage } from './page-atoms.js';
import { axisOf, rowsOf } from './rows.js';
import { type Carry, carryOf, spansOf } from './spans.js';

/** A page with more words is a map or a listing, on which no formulas are looked for. */
const MAX_WORDS = 30_000;
/** In font sizes. */
const SAME_LINE = 0.35;

/** The page's lines in drawing order. Rows that are drawn one after another on one axis are one line, however far apart. */
function linesOfPage(field: Field, page: number): TextLine[] {
  const firstOf = (row: Atom[]): number =>
    row.reduce((first, atom) => Math.min(first, atom.first), Number.POSITIVE_INFINITY);
  const rows = rowsOf(field.all()).map((atoms) => ({ atoms, first: firstOf(atoms), axis: axisOf(atoms) }));
  const joined: typeof rows = [];
  for (const row of rows.sort((a, b) => a.first - b.first)) {
    const last = joined.at(-1);
    if (last && Math.abs(last.axis - row.axis) < SAME_LINE * largestSize(row.atoms))
      last.atoms = last.atoms.concat(row.atoms);
    else joined.push(row);
  }
  let carry: Carry | undefined;
  return joined.map(({ atoms }) => {
    atoms.sort((a, b) => a.x0 - b.x0);
    const formulas = spansOf(atoms, carry).filter(({ from, to }) =>
      isFormula(page, atoms.slice(from, to), from === 0 && carry !== undefined && atoms[0].kind !== 'word'),
    );
    const last = formulas.at(-1);
    carry = last?.to === atoms.length ? carryOf(atoms.slice(last.from)) : undefined;
    return { atoms, box: boundsOf(atoms), formulas };
  });
}

function formulaOf({ rows, tag }: Display, latex: string, isDisplayed: boolean): FoundFormula {
  const all = withScripts([...rows.flat(), ...tag]);
  const size = Math.max(...rows.map((row) => largestSize(row)));
  return {
    latex: all.some((atom) => atom.isBroken) ? undefined : latex,
    box: union(all),
    isDisplayed,
    text: printedText([...rows.flat(), ...tag]).replaceAll('-', '−'),
    glyphs: all.flatMap((atom) => atom.glyphs),
    strokes: all.flatMap((atom) => atom.strokes),
    size,
    baseline: axisOf(rows[(rows.length - 1) >> 1]) + AXIS * size,
  };
}

function formulasOf(lines: TextLine[], rules: readonly Box[]): FoundFormula[] {
  const displays = displaysOf(lines, rules);
  const inline = lines
    .filter((line) => !displays.has(line))
    .flatMap(({ atoms, formulas }) => {
      // A fraction in a line has the size of its small parts.
      const size = largestSize(atoms);
      return formulas.map(({ from, to }) => {
        const row = atoms.slice(from, to);
        const found = formulaOf({ rows: [row], tag: [] }, latexOfRow(row), false);
        const near = atoms[from - 1] ?? atoms[to];
        const own = row.every((atom) => atom.isCentred) && near ? Math.min(size, near.size) : found.size;
        return { ...found, size: own, baseline: axisOf(row) + AXIS * own };
      });
    });
  const displayed = [...new Set(displays.values())].map((display) =>
    formulaOf(display, latexOfDisplay(display), display.tag.length > 0 || display.rows.length > 1),
  );
  return [...inline, ...displayed];
}

function recognise(page: DrawnPage): { formulas: FoundFormula[]; doubts: Box[] } {
  const field = new Field(atomsOfPage(page.content));
  buildConstructs(field, page.content);
  const lines = linesOfPage(field, page.number);
  const formulas = formulasOf(lines, page.content.rules);
  const strays = new Field(
    lines
      .filter(({ atoms }) => atoms.length <= 4 && atoms.every((atom) => atom.kind !== 'foreign'))
      .flatMap(({ atoms }) => atoms),
  );
  const doubts = formulas.filter((formula) => {
    const own = new Set(formula.glyphs);
    return (
      formula.latex === undefined ||
      formula.glyphs.some((glyph) => glyph.isGuess) ||
      strays
        .within(grown(formula.box, -0.1 * formula.size))
        .some((atom) => atom.glyphs.some((glyph) => !own.has(glyph)))
    );
  });
  return { formulas, doubts: doubts.map(({ box }) => box) };
}

export const formulaRecognition = defineModule({
  name: 'formula-recognition',
  description: "Parses a PDF's formulas from their glyphs, and gives each as one word with its LaTeX.",
  scope: 'page',
  needs: [],
  uses: ['visible-words', 'links'],
  gives: ['visible-words'],
  options: z.object({}),
  run(page, _options, { warn }) {
    const { words } = page.content;
    if (!words.glyphs) return;
    if (words.count > MAX_WORDS) warn('too-many-words-for-formulas', { page: page.number, limit: MAX_WORDS });
    else {
      const { formulas, doubts } = recognise(page);
      if (formulas.length > 0) setFormulaWords(page.content, formulas);
      if (doubts.length > 0) warn('doubtful-formula', { page: page.number, box: union(doubts), count: doubts.length });
    }
    page.content.words.glyphs = undefined;
  },
});
