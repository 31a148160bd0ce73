// Writes a row of atoms as LaTeX.
import { heightOf } from '../../model/geometry.js';
import { isFunctionName, joinLatex, latexOfFunction, latexOfProse, signOf } from '../../text/math-signs.js';
import { type Alphabet, type Atom, copyOf, isDelimiter, isOperator, isTall, largestSize } from './atom.js';
import { isTextWord } from './field.js';

// Distances are in font sizes.
const WORD_SPACE = 0.2;
/** Between two letters, more than an editor's own spacing. */
const TYPED_SPACE = 0.3;
const QUAD = 0.85;
const TWO_QUADS = 1.8;
/** A bar with this much room on both sides is a relation, as in a conditional probability. */
const RELATION_SPACE = 0.2;
/** A script that begins further from its base leaves room for the other one. */
const STAGGER = 0.3;

const COMMANDS: Record<Alphabet, string> = {
  italic: '',
  upright: '\\mathrm',
  bold: '\\mathbf',
  boldItalic: '\\boldsymbol',
  script: '\\mathscr',
  calligraphic: '\\mathcal',
  fraktur: '\\mathfrak',
  blackboard: '\\mathbb',
  sans: '\\mathsf',
  mono: '\\mathtt',
};
const PRIMES: Record<string, string> = { '′': "'", "'": "'", '’': "'", '″': "''", '‴': "'''" };
/** Commands for a delimiter that has no partner, by its least height. */
const DELIMITER_SIZES: [number, string][] = [
  [2.7, '\\Bigg'],
  [2.1, '\\bigg'],
  [1.5, '\\Big'],
  [0, '\\big'],
];

/** The command that sets an atom's alphabet, if it needs one. */
function commandOf({ kind, text, alphabet, latex }: Atom): string {
  const isBold = alphabet === 'bold' || alphabet === 'boldItalic';
  if (latex !== undefined) return '';
  if (kind === 'digit') return isBold ? '\\mathbf' : alphabet === 'blackboard' ? '\\mathbb' : '';
  if (kind !== 'letter') return '';
  if (/[A-Za-z]/.test(text)) return COMMANDS[alphabet];
  return isBold ? '\\boldsymbol' : '';
}

function latexOfWord({ text, alphabet }: Atom, next: Atom | undefined): string {
  if (isFunctionName(text) && alphabet === 'upright') return latexOfFunction(text);
  // Word sets no space between a function and an upright argument.
  const [, name, argument] = /^(sin|cos|tan|log|ln)([A-Zxyz])$/.exec(text) ?? [];
  if (name) return `${latexOfFunction(name)}\\mathrm{${argument}}`;
  if (/[^A-Za-z]/.test(text)) return `\\text{${latexOfProse(text)}}`;
  if (alphabet === 'italic') return `\\mathit{${text}}`;
  return `${alphabet === 'upright' && next?.role === 'open' ? '\\operatorname' : COMMANDS[alphabet]}{${text}}`;
}

function latexOfSymbol(atom: Atom, next?: Atom): string {
  const { kind, text, latex } = atom;
  if (latex !== undefined) return latex;
  if (kind === 'word') return latexOfWord(atom, next);
  if (kind === 'digit' || /^[A-Za-z]$/.test(text)) return text;
  return signOf(text)?.latex ?? `\\text{${latexOfProse(text)}}`;
}

/** In braces, unless it is one letter or digit. */
const argument = (latex: string): string => (/^[A-Za-z\d]$/.test(latex) ? latex : `{${latex}}`);

const isPrime = (atom: Atom): boolean => atom.kind === 'sign' && atom.text in PRIMES;

/** The row with each prime and degree sign as a superscript, as LaTeX needs them wherever their glyphs' origins lie. */
function withRaisedSigns(row: readonly Atom[]): Atom[] {
  const atoms: Atom[] = [];
  for (const atom of row) {
    const base = atoms.at(-1);
    if (!isPrime(atom) && atom.text !== '°') atoms.push(atom);
    else {
      const raised = copyOf(atom, {
        sub: undefined,
        sup: undefined,
        latex: atom.text === '°' ? '\\circ' : '\\prime'.repeat(PRIMES[atom.text].length),
      });
      const { sub, sup = [] } = base ?? {};
      atoms[Math.max(0, atoms.length - 1)] = copyOf(base ?? copyOf(atom, { latex: '{}' }), {
        sup: [...sup, raised, ...(atom.sup ?? [])],
        sub: sub || atom.sub ? [...(sub ?? []), ...(atom.sub ?? [])] : undefined,
        reach: atom.reach,
      });
    }
  }
  return atoms;
}

function latexOfScript(row: readonly Atom[]): string {
  // These are raised already.
  const flat = row.map((atom) =>
    isPrime(atom) || atom.text === '°'
      ? copyOf(atom, { text: '', latex: atom.latex ?? (atom.text === '°' ? '\\circ' : '\\prime') })
      : atom,
  );
  return argument(latexOfRow(flat));
}

function latexOfScripts({ sub, sup, size, x1, role }: Atom): string {
  const lower = sub ? `_${latexOfScript(sub)}` : '';
  if (sup?.every((atom) => isPrime(atom) && !atom.sub && !atom.sup))
    return sup.map((atom) => PRIMES[atom.text]).join('') + lower;
  if (!sup) return lower;
  // The order of a tensor's indices has a meaning.
  const isAfter = (a: Atom[], b: Atom[]): boolean =>
    a[0].x0 > b[b.length - 1].reach - 0.1 * size && a[0].x0 > x1 + STAGGER * size;
  if (sub && role !== 'large' && isAfter(sub, sup)) return `^${latexOfScript(sup)}{}${lower}`;
  return `${lower}${sub && role !== 'large' && isAfter(sup, sub) ? '{}' : ''}^${latexOfScript(sup)}`;
}

/** `\left` and `\right` for the tall delimiters that pair up, and a fixed size for the others. */
function sizeCommands(row: readonly Atom[]): Map<Atom, string> {
  const commands = new Map<Atom, string>();
  const open: Atom[] = [];
  for (const atom of row.filter((each) => isTall(each) && each.latex === undefined && !/[⌜⌝⟦⟧]/.test(each.text))) {
    commands.set(atom, DELIMITER_SIZES.find(([least]) => heightOf(atom) > least * atom.size)?.[1] ?? '');
    const last = open.at(-1);
    const isPartner =
      last &&
      Math.abs(heightOf(last) - heightOf(atom)) < 0.2 * atom.size &&
      (atom.role === 'close' || (atom.role === 'bar' && last.text === atom.text));
    if (last && isPartner) {
      commands.set(last, '\\left').set(atom, '\\right');
      open.pop();
    } else if (atom.role !== 'close' && !atom.sub && !atom.sup) open.push(atom);
  }
  return commands;
}

const isPlainWord = (atom: Atom): boolean => isTextWord(atom) && atom.latex === undefined;

/** Where the phrase of prose that begins at `from` ends; at `from` if there is none. */
function endOfPhrase(row: readonly Atom[], from: number, gapBefore: (k: number) => number): number {
  const isWordLike = (k: number): boolean =>
    k < row.length &&
    (isPlainWord(row[k]) ||
      (row[k].kind === 'letter' &&
        row[k].alphabet === 'upright' &&
        row[k].use === 'text' &&
        /[a-zA-Z]/.test(row[k].text)));
  let to = from;
  while (
    isWordLike(to) &&
    !row[to].sub &&
    !row[to].sup &&
    (to === from || (gapBefore(to) < QUAD && row[to].alphabet === row[from].alphabet))
  )
    to++;
  const words = row.slice(from, to);
  if (!words.some(isPlainWord)) return from;
  const isSpaced = (k: number): boolean =>
    k > 0 && k < row.length && gapBefore(k) > WORD_SPACE && !isOperator(row[k]) && !isOperator(row[k - 1]);
  return words.length > 1 || words[0].kind === 'foreign' || isSpaced(from) || isSpaced(to) ? to : from;
}

export function latexOfRow(atoms: readonly Atom[]): string {
  const row = withRaisedSigns(atoms);
  const size = largestSize(row);
  const gapBefore = (k: number): number => (k > 0 && k < row.length ? (row[k].x0 - row[k - 1].reach) / size : 0);
  const sizes = sizeCommands(row);
  const pieces: string[] = [];
  for (let k = 0; k < row.length; ) {
    const atom = row[k];
    const isAligned = (at: number): boolean =>
      row[at]?.role === 'relation' && !/[⇒⟹⇔⟺]/.test(row[at].text) && gapBefore(k) < TWO_QUADS;
    if (gapBefore(k) > QUAD && !isAligned(k) && !isAligned(k - 1))
      pieces.push(gapBefore(k) > TWO_QUADS ? '\\qquad' : '\\quad');
    let end = endOfPhrase(row, k, gapBefore);
    if (end > k) {
      const space = (at: number): string => (gapBefore(at) > WORD_SPACE && gapBefore(at) <= QUAD ? ' ' : '');
      const phrase =
        row
          .slice(k, end)
          .map((word, i) => space(k + i) + word.text)
          .join('') + space(end);
      pieces.push(`\\${atom.alphabet === 'bold' ? 'textbf' : 'text'}{${latexOfProse(phrase)}}`);
      k = end;
      continue;
    }
    // Neighbours in one alphabet share its command.
    const command = commandOf(atom);
    end = k + 1;
    while (
      command &&
      end < row.length &&
      commandOf(row[end]) === command &&
      !row[end - 1].sub &&
      !row[end - 1].sup &&
      !row[end].sub &&
      !row[end].sup &&
      gapBefore(end) < WORD_SPACE
    )
      end++;
    let latex = joinLatex(row.slice(k, end).map((each) => latexOfSymbol(each, row[end])));
    const isRelation =
      latex === '|' &&
      !sizes.has(atom) &&
      Math.min(gapBefore(k), gapBefore(end)) > RELATION_SPACE &&
      !isOperator(row[k - 1]) &&
      !isOperator(row[end]);
    if (isRelation) latex = '\\mid';
    if (command) latex = `${command}{${latex}}`;
    if (atom.kind === 'digit' && row[k - 1]?.kind === 'digit' && gapBefore(k) > 0.12 && gapBefore(k) <= QUAD)
      pieces.push('\\,');
    if (atom.kind === 'letter' && row[k - 1]?.kind === 'letter' && gapBefore(k) > TYPED_SPACE && gapBefore(k) <= QUAD)
      pieces.push('\\ ');
    if (isDelimiter(atom)) pieces.push(sizes.get(atom) ?? '');
    const scripts = latexOfScripts(row[end - 1]);
    // A construct that has limits already takes further scripts as a group.
    const hasLimits = atom.kind === 'construct' && (atom.role === 'large' || /^\\(?:under|over)brace/.test(latex));
    pieces.push(scripts && hasLimits ? `{${latex}}` : latex, scripts);
    k = end;
  }
  return joinLatex(pieces);
}

/** Rows one above another, as under a sum. */
export const latexOfLines = (lines: readonly Atom[][]): string =>
  lines.length === 1 ? latexOfRow(lines[0]) : `\\substack{${joinRows(lines.map(latexOfRow))}}`;

/** Joins rows with LaTeX's line break, such that a bracket which opens a row is not read as its optional argument. */
export const joinRows = (rows: readonly string[]): string =>
  rows.map((row) => row.replace(/^[[*]/, '{}$&')).join(' \\\\ ');
