// The unit of which formulas are built: a symbol, a word, or a construct such as a fraction.
import { type Box, boxOf, extend, heightOf } from '../../model/geometry.js';
import type { PrintedGlyph } from '../../model/math.js';
import type { SignClass } from '../../text/math-signs.js';

/** In font sizes: the height of the axis, on which fraction bars, minus signs and large operators are centred. */
export const AXIS = 0.26;
/** A script is smaller than this share of its base's size. */
export const SCRIPT_SIZE = 0.87;

export type Kind =
  /** One letter, Latin or Greek, or a sign that is used like one. */
  | 'letter'
  | 'digit'
  | 'sign'
  /** Latin letters that are read together: prose, or the name of a function. */
  | 'word'
  /** Text that never mixes with mathematics, such as Chinese. */
  | 'foreign'
  | 'accent'
  /** A piece of a tall or wide sign. */
  | 'piece'
  /** A glyph whose character is not known. */
  | 'unknown'
  | 'construct';

/** What a font sets: only mathematics; signs, in mathematics or plain text; a formula's digits and signs; or text. */
export type FontUse = 'math' | 'signs' | 'companion' | 'text';

export type Alphabet =
  'italic' | 'upright' | 'bold' | 'boldItalic' | 'script' | 'calligraphic' | 'fraktur' | 'blackboard' | 'sans' | 'mono';

/** Its box is its advance along the line, and its ink, as far as that is known, across it. */
export interface Atom extends Box {
  kind: Kind;
  role: SignClass;
  /** Without style: `x` for 𝑥. Of a construct, its characters as printed. */
  text: string;
  /** Set where `text` and `alphabet` do not say it all. */
  latex: string | undefined;
  alphabet: Alphabet;
  use: FontUse;
  size: number;
  /** The y of the axis of the row that it stands in. */
  axis: number;
  /** Whether its axis is known from its middle, not from a baseline. Its size then says little. */
  isCentred: boolean;
  /** The middle of its ink along the line. */
  middle: number;
  /** Where its ink or its scripts end along the line. */
  reach: number;
  /** The places of its first and last glyph in drawing order. */
  first: number;
  last: number;
  /** For an italic letter in a text font, the letters that it was printed with, which may be a word. */
  run: string;
  glyphs: PrintedGlyph[];
  /** The rules and paths that are part of it. */
  strokes: Box[];
  sub: Atom[] | undefined;
  sup: Atom[] | undefined;
  /** For a construct: whether anything in it comes from a mathematical font. */
  holdsMath: boolean;
  /** Whether something in it could not be read. */
  isBroken: boolean;
}

/**
 * A copy of an atom. Its fields are written out in the order of `atomOf`, as a spread would give it a
 * slow hidden class.
 */
export function copyOf(atom: Atom, changes?: Partial<Atom>): Atom {
  const copy: Atom = {
    x0: atom.x0,
    y0: atom.y0,
    x1: atom.x1,
    y1: atom.y1,
    kind: atom.kind,
    role: atom.role,
    text: atom.text,
    latex: atom.latex,
    alphabet: atom.alphabet,
    use: atom.use,
    size: atom.size,
    axis: atom.axis,
    isCentred: atom.isCentred,
    middle: atom.middle,
    reach: atom.reach,
    first: atom.first,
    last: atom.last,
    run: atom.run,
    glyphs: atom.glyphs,
    strokes: atom.strokes,
    sub: atom.sub,
    sup: atom.sup,
    holdsMath: atom.holdsMath,
    isBroken: atom.isBroken,
  };
  return changes ? Object.assign(copy, changes) : copy;
}

export const baselineOfAtom = (atom: Atom): number => atom.axis + AXIS * atom.size;

/** Whether two atoms have one size and baseline. The fonts of one formula may be scaled a little to match. */
export const shareBaseline = (a: Atom, b: Atom): boolean =>
  Math.abs(a.size - b.size) < 0.1 * a.size && Math.abs(baselineOfAtom(a) - baselineOfAtom(b)) < 0.03 * a.size;

/** Whether an atom is a blank to fill in, or a tick box. */
export const isBlank = ({ kind, text }: Atom): boolean => kind === 'foreign' && /^[_☐☒]/.test(text);

export const isDelimiter = ({ kind, role }: Atom): boolean =>
  kind === 'sign' && (role === 'open' || role === 'close' || role === 'bar');

export const isOperator = ({ role }: Atom): boolean => role === 'binary' || role === 'relation';

/** In font sizes. A delimiter of the text's own size is about 1 tall. */
const TALL = 1.12;

export const isTall = (atom: Atom): boolean => isDelimiter(atom) && heightOf(atom) > TALL * atom.size;

/** The atoms with their scripts, and the scripts of those, in the order in which they are read. */
export function withScripts(atoms: readonly Atom[], all: Atom[] = []): Atom[] {
  for (const atom of atoms) {
    all.push(atom);
    if (atom.sub) withScripts(atom.sub, all);
    if (atom.sup) withScripts(atom.sup, all);
  }
  return all;
}

export function printedText(atoms: readonly Atom[]): string {
  let text = '';
  for (const atom of withScripts(atoms)) text += atom.text;
  return text;
}

/** The box of atoms and their scripts. */
export function boundsOf(atoms: readonly Atom[]): Box {
  const box = boxOf(atoms[0]);
  for (const atom of atoms) {
    extend(box, atom);
    if (atom.sub) extend(box, boundsOf(atom.sub));
    if (atom.sup) extend(box, boundsOf(atom.sup));
  }
  return box;
}

/** The largest font size among the atoms. Centred atoms count only where there are no others. */
export function largestSize(atoms: readonly Atom[]): number {
  let onBaseline = 0;
  let centred = 0;
  for (const { size, isCentred } of atoms) {
    if (isCentred) centred = Math.max(centred, size);
    else onBaseline = Math.max(onBaseline, size);
  }
  return onBaseline || centred;
}

/** Whether only mathematics would have it. Note marks, bullets and commas come from mathematical fonts too. */
export function isSurelyMath(atom: Atom): boolean {
  if (atom.kind === 'construct') return atom.holdsMath;
  if (atom.use !== 'math') return atom.role === 'large' || (atom.use === 'signs' && isTall(atom));
  if (atom.kind === 'letter') return atom.alphabet !== 'upright' || !/[A-Za-z]/.test(atom.text);
  return atom.kind !== 'word' && atom.kind !== 'digit' && !/^[,.;:*†‡§¶•]$/.test(atom.text);
}

/** One atom in place of several, which is like `model` in all that `changes` does not say. */
export function combine(model: Atom, parts: readonly Atom[], changes: Partial<Atom>, strokes: Box[] = []): Atom {
  const all = withScripts(parts);
  const box = boundsOf(parts);
  for (const stroke of strokes) extend(box, stroke);
  const whole = copyOf(model, {
    x0: box.x0,
    y0: box.y0,
    x1: box.x1,
    y1: box.y1,
    middle: (box.x0 + box.x1) / 2,
    reach: box.x1,
    first: all.reduce((first, atom) => Math.min(first, atom.first), Number.POSITIVE_INFINITY),
    last: all.reduce((last, atom) => Math.max(last, atom.last), 0),
    run: '',
    glyphs: all.flatMap((atom) => atom.glyphs),
    strokes: all.flatMap((atom) => atom.strokes).concat(strokes),
    sub: undefined,
    sup: undefined,
    holdsMath: all.some(isSurelyMath),
    isBroken: all.some((atom) => atom.isBroken),
  });
  return Object.assign(whole, changes);
}

/** A construct that stands in a row as an operand. */
export const construct = (parts: readonly Atom[], changes: Partial<Atom>, strokes?: Box[]): Atom =>
  combine(parts[0], parts, { kind: 'construct', role: 'ordinary', text: printedText(parts), ...changes }, strokes);
