// Finds the stretches of a line that may be formulas.
import { isFunctionName } from '../../text/math-signs.js';
import { type Atom, isOperator, isSurelyMath, isTall, largestSize, withScripts } from './atom.js';

// Distances are in font sizes.
const TOUCHING = 0.11;
/** TeX's thin space is a sixth, and a word space seldom less than a fifth. */
const THIN = 0.21;
const WIDEST_SPACE = 0.85;
const AFTER_FUNCTION = 0.5;
/** Two spaces that differ by less are the same glue. */
const SAME_SPACE = 0.022;
/** Prose inside brackets is part of a formula up to this many words. */
const MOST_WORDS_INSIDE = 6;

/** Words that stand next to formulas, and never in them as names. */
const SMALL_WORDS =
  /^(?:a[nst]?|and|are|b[ey]|for|from|has|i[fnst]|let|o[fnr]|s[ot]|set|th|the|than|that|then|to|was|we|when|where|with|nd|rd)$/i;

/** The atoms `from` up to `to` of a line. */
export interface Span {
  from: number;
  to: number;
}

/** What a formula leaves open where its line ends, to go on in the next. */
export interface Carry {
  brackets: number;
}

const hasMathScript = ({ sub = [], sup = [] }: Atom): boolean =>
  withScripts([...sub, ...sup]).some((atom) => isSurelyMath(atom) && (atom.kind !== 'sign' || !/[-+]/.test(atom.text)));

/** Whether it, or a script of it, is surely mathematics. */
export const showsMath = (atom: Atom): boolean =>
  isSurelyMath(atom) || (atom.kind !== 'foreign' && !/[.,;:]/.test(atom.text) && hasMathScript(atom));

const isFunction = (atom: Atom): boolean => atom.kind === 'word' && isFunctionName(atom.text);

/** Letters that may as well be prose. */
export const isWordLike = (atom: Atom): boolean =>
  atom.kind === 'word' ? !isFunction(atom) : atom.run.length > 1 && !atom.latex;

const wordOf = (atom: Atom): string => atom.run || atom.text;

const isPunctuation = ({ kind, text }: Atom): boolean => kind === 'sign' && /^[,;:.]$/.test(text);

/** A hyphen or dash of the text, not a minus sign. */
const isHyphen = ({ text, use, glyphs }: Atom): boolean => text === '-' && use === 'text' && glyphs[0]?.text !== '−';

class Line {
  readonly atoms: readonly Atom[];
  /** The gap before each atom. */
  readonly gaps: number[];
  /** The usual gap between two words of prose. */
  private readonly wordSpace: number | undefined;

  constructor(atoms: readonly Atom[]) {
    this.atoms = atoms;
    const size = largestSize(atoms);
    this.gaps = atoms.map((atom, k) => (k > 0 ? (atom.x0 - atoms[k - 1].reach) / size : Number.POSITIVE_INFINITY));
    const spaces = this.gaps.filter(
      (gap, k) =>
        k > 0 &&
        gap > TOUCHING &&
        isWordLike(atoms[k]) &&
        isWordLike(atoms[k - 1]) &&
        !atoms[k - 1].sup &&
        !atoms[k - 1].sub,
    );
    this.wordSpace = spaces.sort((a, b) => a - b)[spaces.length >> 1];
  }

  isWordSpace(k: number): boolean {
    return this.gaps[k] > Math.min(THIN, (this.wordSpace ?? 1) - SAME_SPACE);
  }

  /** Whether the operator at `k` has the same room on both sides, and that is not the room between words. */
  private isEvenlySpaced(k: number): boolean {
    const [before, after] = [this.gaps[k], this.gaps[k + 1]];
    const isLikeWords = (gap: number): boolean =>
      this.wordSpace !== undefined && Math.abs(gap - this.wordSpace) < SAME_SPACE / 2;
    return Math.abs(before - after) < 3 * SAME_SPACE && !isLikeWords(before) && !isLikeWords(after);
  }

  /** Whether the operator at `k` takes the atom at `other`, next to it, as an operand. */
  private takes(k: number, other: number): boolean {
    const { atoms, gaps } = this;
    const [operator, operand] = [atoms[k], atoms[other]];
    const gap = gaps[Math.max(k, other)];
    const opposite = atoms[2 * k - other];
    if (isHyphen(operator))
      return (
        opposite !== undefined &&
        !isWordLike(operand) &&
        !isWordLike(opposite) &&
        opposite.kind !== 'foreign' &&
        gaps[k] < TOUCHING &&
        gaps[k + 1] < TOUCHING
      );
    if (isWordLike(operand) && !showsMath(operand)) {
      if (SMALL_WORDS.test(wordOf(operand)) && gap > TOUCHING) return false;
      if (operand.use !== 'text' || (operand.run && gap < AFTER_FUNCTION && operand.run.length <= 3 && opposite))
        return true;
      return (
        opposite !== undefined &&
        (gap < TOUCHING
          ? operator.role === 'relation' || showsMath(opposite)
          : this.isEvenlySpaced(k) || this.wordSpace === undefined)
      );
    }
    if (other > k || showsMath(operand) || isOperator(operand)) return true;
    // A sign that keeps close to what follows it, and far from what comes before, begins a formula.
    return !(gap > THIN && gap > gaps[k + 1] + 0.15 && operator.role === 'binary');
  }

  /** Whether the atom at `k` is in one formula with the one before it, inside so many of that formula's brackets. */
  continues(k: number, brackets: number): boolean {
    const [a, b] = [this.atoms[k - 1], this.atoms[k]];
    const gap = this.gaps[k];
    if (a.kind === 'foreign' || b.kind === 'foreign' || gap > WIDEST_SPACE) return false;
    if (isPunctuation(b) && !(b.text === ':' && gap > TOUCHING)) return gap < THIN || b.use !== 'text' || brackets > 0;
    if (isPunctuation(a) && !(a.text === ':' && this.gaps[k - 1] > TOUCHING)) {
      if (isWordLike(b) && b.use === 'text' && this.isWordSpace(k)) return false;
      const isByDots = /[…⋯]/.test(b.text) || /[…⋯]/.test(this.atoms[k - 2]?.text ?? '');
      return !this.isWordSpace(k) || (a.text !== '.' && (brackets > 0 || isByDots || a.use === 'math'));
    }
    if (isOperator(b)) return this.takes(k, k - 1);
    if (isOperator(a)) return this.takes(k - 1, k);
    const word = [a, b].find((atom) => isWordLike(atom) && !showsMath(atom));
    // An ending, as in "the n-th" or "the x's".
    if (gap < TOUCHING)
      return (
        !(word === b && a.run === '' && b.use === 'text' && /^(?:th|st|nd|rd)$/.test(wordOf(b))) &&
        !(b.text === '’' && b.use === 'text' && this.atoms[k + 1]?.text === 's')
      );
    if (!this.isWordSpace(k)) return !word || !SMALL_WORDS.test(wordOf(word));
    if (word) return word.use !== 'text' && !SMALL_WORDS.test(wordOf(word)) && (word === a ? b : a).use !== 'text';
    if (isFunction(a) || isFunction(b))
      return gap < AFTER_FUNCTION && (brackets > 0 || showsMath(a) || showsMath(b) || this.wordSpace === undefined);
    const isMathSide = (atom: Atom): boolean => showsMath(atom) || atom.use !== 'text';
    if (isMathSide(a) && isMathSide(b)) return true;
    if (
      a.role === 'open' ||
      b.role === 'close' ||
      a.role === 'large' ||
      a.role === 'bar' ||
      b.role === 'bar' ||
      brackets > 0
    )
      return true;
    if (isTall(a) || isTall(b) || a.kind === 'construct' || b.kind === 'construct')
      return gap < 1.5 * THIN && gap < (this.wordSpace ?? 1);
    // The gap may be an italic letter's overhang, or the bearings of an editor's letters.
    return (
      a.kind === 'letter' &&
      a.alphabet !== 'upright' &&
      gap < 1.6 * THIN &&
      (b.role === 'open'
        ? a.text === 'f' || this.wordSpace === undefined
        : b.kind === 'letter' && b.alphabet !== 'upright' && !/[aAI]/.test(a.text))
    );
  }
}

const bracketStep = ({ role, kind }: Atom): number =>
  kind !== 'sign' ? 0 : role === 'open' ? 1 : role === 'close' ? -1 : 0;

/** How many brackets the atoms open and leave open, and how many they close that they did not open. */
function unmatched(atoms: readonly Atom[]): { open: number; closed: number } {
  let [depth, least] = [0, 0];
  for (const atom of atoms) {
    depth += bracketStep(atom);
    least = Math.min(least, depth);
  }
  return { open: depth - least, closed: -least };
}

function linkedSpans(line: Line, carry: Carry | undefined): Span[] {
  const { atoms } = line;
  const spans: Span[] = [];
  let brackets = carry?.brackets ?? 0;
  for (let k = 0; k < atoms.length; k++) {
    if (k > 0 && line.continues(k, brackets)) spans[spans.length - 1].to++;
    else {
      spans.push({ from: k, to: k + 1 });
      if (k > 0) brackets = 0;
    }
    brackets = Math.max(0, brackets + bracketStep(atoms[k]));
  }
  return spans;
}

/** Joins a span that leaves one of its own brackets open to the span that closes it, over any words between them. */
function joinedOverWords(atoms: readonly Atom[], spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (let i = 0; i < spans.length; i++) {
    const { from } = spans[i];
    const own = atoms.slice(from, spans[i].to);
    // A bracket of the text's font before the first symbol opens a remark.
    const start = own[0].text === '(' && own[0].use === 'text' && !isTall(own[0]) ? from + 1 : from;
    if (own.some(showsMath) && unmatched(atoms.slice(start, spans[i].to)).open > 0) {
      const rest = spans.slice(i + 1, i + 2 + MOST_WORDS_INSIDE);
      const end = rest.findIndex((span) => unmatched(atoms.slice(start, span.to)).open === 0);
      const isWhole = atoms
        .slice(from, rest[end]?.to)
        .every((atom, k, all) => atom.glyphs.length > 0 && (k === 0 || atom.x0 - all[k - 1].reach < 2.5 * atom.size));
      if (end >= 0 && isWhole) i += end + 1;
    }
    joined.push({ from, to: spans[i].to });
  }
  return joined;
}

/** Less the punctuation and brackets at its ends that belong to the sentence. */
function trimmed(line: Line, { from, to }: Span, isCarried: boolean): Span {
  const { atoms } = line;
  const isOfText = (atom: Atom): boolean => atom.use === 'text' && !isTall(atom) && !hasMathScript(atom);
  for (let before = -1; to > from && to - from !== before; ) {
    before = to - from;
    const [first, last] = [atoms[from], atoms[to - 1]];
    const { open, closed } = unmatched(atoms.slice(from, to));
    const text = atoms
      .slice(from, from + 5)
      .map((atom) => atom.text)
      .join('');
    const enumerator = /^\((?:\d{1,2}|[A-D])\)(?=[^-+=*/<>.,)^])/.exec(text)?.[0].length ?? 0;
    if (
      (isPunctuation(last) && !(last.text === ':' && line.gaps[to - 1] > TOUCHING)) ||
      isHyphen(last) ||
      (/[?’']/.test(last.text) && last.use === 'text' && !showsMath(atoms[to - 2] ?? last))
    )
      to--;
    else if (isPunctuation(first) || isHyphen(first)) from++;
    else if (last.role === 'close' && closed > 0 && isOfText(last) && !isCarried) to--;
    else if (first.role === 'open' && isOfText(first) && unmatched(atoms.slice(from + 1, to)).open < open) from++;
    else if (
      enumerator > 0 &&
      enumerator < before &&
      atoms.slice(from, from + enumerator).every((atom) => isOfText(atom) && atom.alphabet !== 'italic' && !atom.sup)
    )
      from += enumerator;
    else if (
      first.text === '(' &&
      last.text === ')' &&
      isOfText(first) &&
      !last.sup &&
      !last.sub &&
      isRemark(atoms.slice(from + 1, to - 1))
    )
      [from, to] = [from + 1, to - 1];
  }
  return { from, to };
}

/** Whether what a pair of brackets holds is a statement or a lone symbol, and so no tuple or factor. */
function isRemark(inside: readonly Atom[]): boolean {
  const { open, closed } = unmatched(inside);
  return open + closed === 0 && (inside.length === 1 || inside.some((atom) => atom.role === 'relation'));
}

/** The stretches of a line whose atoms hold together as those of a formula would. */
export function spansOf(atoms: readonly Atom[], carry: Carry | undefined): Span[] {
  const line = new Line(atoms);
  return joinedOverWords(atoms, linkedSpans(line, carry))
    .filter(({ from, to }) => to - from > 1 || atoms[from].kind !== 'word' || showsMath(atoms[from]))
    .map((span) => trimmed(line, span, span.from === 0 && (carry?.brackets ?? 0) > 0))
    .filter(({ from, to }) => to > from && atoms[from].kind !== 'foreign');
}

/** What a formula that ends its line leaves open, if it goes on. */
export function carryOf(formula: readonly Atom[]): Carry | undefined {
  return isOperator(formula[formula.length - 1]) ? { brackets: unmatched(formula).open } : undefined;
}
