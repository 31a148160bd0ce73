// Finds the spans of a line that may be formulas.
import { type Atom, isBlank, isOperator, isSurelyMath, isTall, printedText } from './atom.js';
import { suggestsFormula } from './judge.js';
import {
  hasMathScript,
  isFullWidth,
  isFunction,
  isHyphen,
  isPunctuation,
  isSmallWord,
  type Spacing,
  showsMath,
  TOUCHING,
} from './spacing.js';

/** Prose inside brackets is part of a formula up to this many words, with gaps up to so many font sizes. */
const MOST_WORDS_INSIDE = 6;
const LONGEST_CHINESE_INSIDE = 6;
const WIDEST_GAP_INSIDE = 2.5;
/** Of a compound unit, such as km s⁻¹: how many parts it has at most, their letters, and the gap before each. */
const MOST_UNIT_PARTS = 3;
const UNIT_PART = /^[A-Za-z]{1,4}$/;
const UNIT_GAP = 0.5;
const ENUMERATOR = /^\((?:\d{1,2}|[A-D])\)(?=[^-+=*/<>.,)^])/;
const NEXT_ITEM = /^[;,]\([a-hA-D]\)$/;
const CHINESE_ENUMERATOR = /^\((?:\d{1,2}|[A-Da-d])\)/;

/** The atoms `from` up to `to` of a line. */
export interface Span {
  from: number;
  to: number;
}

/** What a formula leaves open where its line ends, to go on in the next. */
export interface Carry {
  brackets: number;
}

const bracketStep = ({ role, kind }: Atom): number =>
  kind !== 'sign' ? 0 : role === 'open' ? 1 : role === 'close' ? -1 : 0;

/** How many brackets the atoms open and leave open, and how many they close that they did not open. */
function unmatched(atoms: readonly Atom[]): { open: number; closed: number } {
  let depth = 0;
  let least = 0;
  for (const atom of atoms) {
    depth += bracketStep(atom);
    least = Math.min(least, depth);
  }
  return { open: depth - least, closed: -least };
}

const isOfText = (atom: Atom): boolean => atom.use === 'text' && !isTall(atom) && !hasMathScript(atom);

function linkedSpans(line: Spacing, carry: Carry | undefined): Span[] {
  const spans: Span[] = [];
  let brackets = carry?.brackets ?? 0;
  for (let k = 0; k < line.atoms.length; k++) {
    if (k > 0 && line.continues(k, brackets)) spans[spans.length - 1].to++;
    else {
      spans.push({ from: k, to: k + 1 });
      if (k > 0) brackets = 0;
    }
    brackets = Math.max(0, brackets + bracketStep(line.atoms[k]));
  }
  return spans;
}

/** How many of the following spans a span takes in, to close a bracket of its own. */
function spansToClose({ atoms, gaps }: Spacing, { from, to }: Span, following: Span[]): number {
  // A bracket of the text's font before the first symbol opens a remark.
  const start = atoms[from].text === '(' && isOfText(atoms[from]) ? from + 1 : from;
  if (unmatched(atoms.slice(start, to)).open === 0 || atoms.slice(start, to).some(isFullWidth)) return 0;
  const end = following
    .slice(0, MOST_WORDS_INSIDE + 1)
    .findIndex((span) => unmatched(atoms.slice(start, span.to)).open === 0);
  const isWhole =
    end >= 0 &&
    atoms.slice(to, following[end].to).every((atom, k) => !isBlank(atom) && gaps[to + k] < WIDEST_GAP_INSIDE);
  // A Chinese remark may follow a formula without a space.
  const isSentence =
    isWhole &&
    atoms
      .slice(to, following[end].to)
      .some(({ kind, text }) => kind === 'foreign' && text.length > LONGEST_CHINESE_INSIDE);
  return isWhole && !isSentence ? end + 1 : 0;
}

/** How many of the following spans are the unit of a span's last number, if an exponent shows that they were set as mathematics. */
function spansOfUnit({ atoms, gaps }: Spacing, { to }: Span, following: Span[]): number {
  if (atoms[to - 1].kind !== 'digit' && atoms[to - 1].text !== ')' && !UNIT_PART.test(atoms[to - 1].text)) return 0;
  if (!atoms.slice(Math.max(0, to - 2), to).some((atom) => atom.kind === 'digit')) return 0;
  let count = 0;
  for (const [k, { from }] of following.slice(0, MOST_UNIT_PARTS).entries()) {
    const part = atoms[from];
    if (!UNIT_PART.test(part.text) || part.alphabet !== 'upright' || isSmallWord(part) || gaps[from] > UNIT_GAP) break;
    if ([...(part.sup ?? []), ...(part.sub ?? [])].some(isSurelyMath)) count = k + 1;
    if (following[k].to > from + 1) break;
  }
  return count;
}

function hasAtom({ atoms }: Spacing, { from, to }: Span, test: (atom: Atom) => boolean): boolean {
  for (let k = from; k < to; k++) if (test(atoms[k])) return true;
  return false;
}

const mayTakeInMore = (atom: Atom): boolean => showsMath(atom) || (atom.kind === 'digit' && atom.sup !== undefined);

function extended(line: Spacing, spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (let i = 0; i < spans.length; i++) {
    const { from } = spans[i];
    if (hasAtom(line, spans[i], mayTakeInMore)) {
      const following = spans.slice(i + 1, i + 2 + MOST_WORDS_INSIDE);
      i += spansToClose(line, spans[i], following) || spansOfUnit(line, spans[i], following);
    }
    joined.push({ from, to: spans[i].to });
  }
  return joined;
}

/** Whether what a pair of brackets holds is a statement or a lone symbol, and so no tuple or factor. */
function isRemark(inside: readonly Atom[]): boolean {
  const { open, closed } = unmatched(inside);
  return open + closed === 0 && (inside.length === 1 || inside.some((atom) => atom.role === 'relation'));
}

/** Whether the atom at `k` is an apostrophe after a letter, and closes no quotation. */
const isTypedPrime = ({ atoms, gaps }: Spacing, k: number): boolean =>
  atoms[k].text === "'" &&
  /letter|word/.test(atoms[k - 1]?.kind ?? '') &&
  !atoms.some((atom, at) => at < k && atom.text === "'" && gaps[at] > TOUCHING);

/** How many atoms at the end of a span belong to the sentence. */
function textAtEnd(line: Spacing, { from, to }: Span, isCarried: boolean): number {
  const own = line.atoms.slice(from, to);
  const [before, last] = [own.at(-2), own[own.length - 1]];
  if (
    line.punctuates(to - 1) ||
    isHyphen(last) ||
    (isFunction(last) && !last.sub && !last.sup && line.gaps[to - 1] > 0.2)
  )
    return 1;
  if (/[?’']/.test(last.text) && last.use === 'text' && !showsMath(before ?? last) && !isTypedPrime(line, to - 1))
    return 1;
  // The brackets in which an exam's answer is to be written.
  if (before?.text === '(' && last.text === ')' && line.gaps[to - 1] > 0.4) return 2;
  if (
    NEXT_ITEM.test(printedText(own.slice(-4))) &&
    own.slice(-4).every((atom) => isOfText(atom) && atom.alphabet !== 'italic')
  )
    return 3;
  if (last.role === 'open' && isOfText(last)) return 1;
  return Number(
    last.role === 'close' && isOfText(last) && !isCarried && unmatched(own).closed > unmatched(own.slice(0, -1)).closed,
  );
}

/** How many atoms at the start of a span belong to the sentence. */
function textAtStart(own: readonly Atom[]): number {
  const [first] = own;
  if (isPunctuation(first) || isHyphen(first) || (/[•’']/.test(first.text) && !first.sub)) return 1;
  if (first.text === ')' && isOfText(first)) return 1;
  if (first.role !== 'open' || !isOfText(first)) return 0;
  if (unmatched(own.slice(1)).open < unmatched(own).open) return 1;
  const pattern = isFullWidth(first) ? CHINESE_ENUMERATOR : ENUMERATOR;
  const enumerator = own.slice(0, pattern.exec(printedText(own.slice(0, 5)))?.[0].length ?? 0);
  return enumerator.every((atom) => isOfText(atom) && atom.alphabet !== 'italic' && !atom.sup) ? enumerator.length : 0;
}

function trimmed(line: Spacing, span: Span, isCarried: boolean): Span {
  let { from, to } = span;
  while (to > from) {
    const own = line.atoms.slice(from, to);
    const [first, last] = [own[0], own[own.length - 1]];
    const atEnd = textAtEnd(line, { from, to }, isCarried);
    const atStart = atEnd ? 0 : textAtStart(own);
    const isBracketed = first.text === '(' && last.text === ')' && isOfText(first) && !last.sup && !last.sub;
    const around = Number(atEnd + atStart === 0 && isBracketed && isRemark(own.slice(1, -1)));
    if (atEnd + atStart + around === 0) break;
    from += atStart + around;
    to -= atEnd + around;
  }
  return { from, to };
}

/** A span longer than this is no formula, and is not worth trimming. */
const LONGEST_SPAN = 600;

const isSymbol = (atom: Atom): boolean =>
  atom.kind === 'word' || atom.kind === 'foreign' ? showsMath(atom) : !isPunctuation(atom);

/** The spans of a line whose atoms hold together as those of a formula would. The first may go on from the line before. */
export function spansOf(line: Spacing, carry: Carry | undefined): Span[] {
  const mayBeFormula = (span: Span): boolean =>
    span.to - span.from <= LONGEST_SPAN &&
    hasAtom(line, span, isSymbol) &&
    (span.from === 0 || hasAtom(line, span, suggestsFormula));
  return extended(line, linkedSpans(line, carry))
    .filter(mayBeFormula)
    .map((span) => trimmed(line, span, span.from === 0 && (carry?.brackets ?? 0) > 0))
    .filter(({ from, to }) => to > from);
}

/** In font sizes: two quads and a little. */
const WIDEST_PAUSE = 2.4;

/** In font sizes: a typed space, as before a unit. */
const WIDEST_SPACE = 0.45;

/** Joins formulas that only a space parts, or a comma and a wide space, as in "x = 1,   y = 2". */
export function joinedAtSpaces({ atoms, gaps }: Spacing, formulas: readonly Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of formulas) {
    const last = joined.at(-1);
    const isPause =
      last?.to === span.from - 1 &&
      /^[,;]$/.test(atoms[last.to].text) &&
      gaps[span.from] > 0.85 &&
      gaps[span.from] < WIDEST_PAUSE;
    const isSpace = last?.to === span.from && gaps[span.from] < WIDEST_SPACE;
    if (last && (isPause || isSpace)) last.to = span.to;
    else joined.push({ ...span });
  }
  return joined;
}

/** What a formula that ends its line leaves open, if it goes on. */
export function carryOf(formula: readonly Atom[]): Carry | undefined {
  return isOperator(formula[formula.length - 1]) ? { brackets: unmatched(formula).open } : undefined;
}
