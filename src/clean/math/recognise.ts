// Finds a page's formulas, and puts a word in the place of each.
import { type Box, overlapX, union } from '../../model/geometry.js';
import { isMathFont } from '../../model/math.js';
import { addTo, flatMap, heaviest } from '../../model/numbers.js';
import type { DrawnPage } from '../../model/page.js';
import type { Words } from '../../model/words.js';
import { fontTraits } from './alphabets.js';
import { type Atom, AXIS, baselineOfAtom, copyOf, largestSize, printedText, withScripts } from './atom.js';
import { barsAmong, buildConstructs } from './constructs.js';
import { type Display, displaysOf, latexOfDisplay } from './displays.js';
import { doubtfulAmong, hasEquationAsScript } from './doubts.js';
import { Field } from './field.js';
import { type FoundFormula, setFormulaWords } from './formula-words.js';
import { latexOfRow } from './latex.js';
import { atomsOfPage } from './page-atoms.js';
import { axisOf } from './rows.js';
import { isPunctuation, TOUCHING } from './spacing.js';
import type { Span } from './spans.js';
import { isSearched, markMath, stretchesOf } from './stretches.js';
import { type TextLine, textLinesOf } from './text-lines.js';

/** In font sizes: punctuation this close to a formula follows it without a space. */
const PUNCTUATION_GAP = 0.4;
/** In font sizes: how far a pasted formula may be from the text beside it, and its bottom from that text's baseline. */
const PASTED = { gap: 0.9, lift: 0.6 };
const SIZE_TOLERANCE = 0.22;
/** A raised reference to the literature. One of a single digit may as well be an index. */
const CITATION = /^[[［]\d[-\d,，~]+[\]］]$/;

function formulaOf({ rows, tag }: Display, latex: string, bodySize: number): FoundFormula {
  const row = flatMap(rows, (own) => own);
  const atoms = row.concat(tag);
  const all = withScripts(atoms);
  const size = largestSize(row);
  return {
    latex: all.some((atom) => atom.isBroken) ? undefined : latex,
    box: union(all),
    isDisplayed: tag.length > 0 || rows.length > 1,
    text: printedText(atoms).replaceAll('-', '−'),
    glyphs: flatMap(all, (atom) => atom.glyphs),
    strokes: flatMap(all, (atom) => atom.strokes),
    size: sizeAmongText(size, bodySize),
    baseline: axisOf(rows[(rows.length - 1) >> 1]) + AXIS * size,
    end: Math.max(...atoms.map((atom) => atom.reach)),
    isDoubtful: all.some(hasEquationAsScript) || undefined,
  };
}

/** An inline formula takes the size and baseline of the text beside it: those of a fraction are its small parts'. */
function inlineFormula(atoms: readonly Atom[], { from, to }: Span, bodySize: number, carrier?: Atom): FoundFormula {
  const row = atoms.slice(from, to);
  const last = row[row.length - 1];
  if (last.sup && CITATION.test(printedText(last.sup)))
    row[row.length - 1] = copyOf(last, { sup: undefined, reach: last.sub?.at(-1)?.reach ?? last.x1 });
  const found = formulaOf({ rows: [row], tag: [] }, latexOfRow(row), bodySize);
  const next: Atom | undefined = atoms[to];
  const beside =
    carrier ??
    [atoms[from - 1], next].find(
      (atom) => atom && /word|foreign/.test(atom.kind) && Math.abs(atom.axis - axisOf(row)) < 0.3 * atom.size,
    );
  const fits =
    beside &&
    (carrier || row.every((atom) => atom.isCentred) || Math.abs(beside.size - found.size) < 0.25 * found.size);
  if (beside && fits) Object.assign(found, { size: beside.size, baseline: beside.axis + AXIS * beside.size });
  if (next && isPunctuation(next) && next.x0 - found.end < PUNCTUATION_GAP * found.size) found.end = next.x0;
  return found;
}

/**
 * The text before or after a line, if the line is one formula that stands on that text's baseline with its
 * bottom, as a pasted equation does in Word.
 */
function textCarrying(lines: readonly TextLine[], index: number): Atom | undefined {
  const { atoms, formulas, box } = lines[index];
  if (formulas.length !== 1 || formulas[0].to - formulas[0].from < atoms.length) return undefined;
  return [lines[index - 1]?.atoms.at(-1), lines[index + 1]?.atoms[0]].find((atom) => {
    if (atom?.use !== 'text' || atom.kind === 'construct' || atom.kind === 'letter') return false;
    const gap = -overlapX(atom, box) / atom.size;
    const lift = (baselineOfAtom(atom) - box.y1) / atom.size;
    return gap > -TOUCHING && gap < PASTED.gap && Math.abs(lift) < PASTED.lift && atom.axis > axisOf(atoms);
  });
}

function formulasOf(lines: TextLine[], rules: readonly Box[], bodySize: number): FoundFormula[] {
  const carriers = lines.map((_, index) => textCarrying(lines, index));
  const displays = displaysOf(
    lines.map((line, k) => (carriers[k] ? { ...line, formulas: [] } : line)),
    rules,
  );
  return [
    ...flatMap([...lines.entries()], ([k, line]) =>
      displays.has(line) ? [] : line.formulas.map((span) => inlineFormula(line.atoms, span, bodySize, carriers[k])),
    ),
    ...[...new Set(displays.values())].map((display) => formulaOf(display, latexOfDisplay(display), bodySize)),
  ].filter((formula) => formula.glyphs.length > 0);
}

/** An equation editor's size is often a little off the text's, which must not make a line look like a heading. */
const sizeAmongText = (size: number, bodySize: number): number =>
  Math.abs(size - bodySize) < SIZE_TOLERANCE * bodySize ? bodySize : size;

/** The size of most of the characters. */
function bodySizeOf(words: Words): number {
  const characters = new Map<number, number>();
  let length = 0;
  for (let i = 0; i < words.count; i++) {
    if (isSearched(words, i)) length += words.text[i].length;
    if (i + 1 < words.count && words.size[i + 1] === words.size[i]) continue;
    addTo(characters, words.size[i], length);
    length = 0;
  }
  return heaviest(characters) ?? 0;
}

function findFormulas({ content, number }: DrawnPage): FoundFormula[] {
  const { words } = content;
  const traits = fontTraits(content);
  const bodySize = bodySizeOf(words);
  const stretches = stretchesOf(words, traits);
  const bars = barsAmong(content, stretches, bodySize);
  markMath(stretches, words, bars);
  const plain = stretches.filter((stretch) => !stretch.mayBeMath);
  if (plain.length === stretches.length) return [];
  const field = new Field(atomsOfPage(words, stretches, traits), bodySize);
  buildConstructs(field, content, bars);
  const lines = textLinesOf(field, plain, number);
  const formulas = formulasOf(lines, content.rules, bodySize);
  for (const formula of doubtfulAmong(formulas, lines, content, bars)) formula.isDoubtful = true;
  return formulas;
}

/** Returns the formulas that are doubtful. */
export function recognise(page: DrawnPage): FoundFormula[] {
  const { content } = page;
  const formulas = findFormulas(page);
  if (formulas.length > 0) setFormulaWords(content, formulas);
  // What is left in such a font is a sign among words or numbers, which is not stressed.
  content.fonts = content.fonts.map((font) =>
    font.italic && isMathFont(font.name) ? { ...font, italic: false } : font,
  );
  return formulas.filter((formula) => formula.isDoubtful);
}
