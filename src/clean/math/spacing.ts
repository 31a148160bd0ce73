// Whether two neighbours in a line belong to one formula, by what they are and the room between them.
import { startsUnspaced } from '../../model/text.js';
import { isFunctionName } from '../../text/math-signs.js';
import { isSlanted } from './alphabets.js';
import { type Atom, isOperator, isSurelyMath, isTall, largestSize, withScripts } from './atom.js';

// Distances are in font sizes.
export const TOUCHING = 0.11;
/** TeX's thin space is a sixth, and a word space seldom less than a fifth. */
const THIN = 0.21;
/** A thin space with the bearings of the glyphs beside it. */
const NARROW = 0.34;
const WIDEST_SPACE = 0.85;
const ALIGNED_SPACE = 1.6;
const AFTER_FUNCTION = 0.5;
/** Two spaces that differ by less are the same glue. */
const SAME_SPACE = 0.022;
/** By how much a unary sign is closer to what follows it than to what comes before. */
const UNARY_BIAS = 0.15;

/** Words that stand next to formulas, and never in them as names. */
const SMALL_WORDS =
  /^(?:a[nst]|and|are|b[ey]|for|from|has|i[fnst]|let|o[fnr]|s[ot]|set|the?|than|that|then|to|was|we|when|where|with|vs|via|no|et|al|cf)$/i;
const LONGEST_CHINESE_NAME = 10;
const ORDINAL_ENDING = /^(?:th|st|nd|rd)$/;

const isMathScript = (script: readonly Atom[] | undefined): boolean =>
  script !== undefined && withScripts(script).some((atom) => isSurelyMath(atom) && !/^[-+]$/.test(atom.text));

export const hasMathScript = ({ sub, sup }: Atom): boolean => isMathScript(sub) || isMathScript(sup);

export const isPunctuation = ({ kind, text }: Atom): boolean =>
  kind === 'sign' && (text === ',' || text === '.' || text === ';' || text === ':');

/** Chinese that has a mathematical subscript is the name of a quantity, if it is short or Word has slanted it. */
const isForeignProse = (atom: Atom): boolean =>
  atom.kind === 'foreign' &&
  !(
    startsUnspaced(atom.text) &&
    isMathScript(atom.sub) &&
    (isSlanted(atom) || atom.text.length <= LONGEST_CHINESE_NAME)
  );

/** Whether it, or a script of it, is surely mathematics. */
export const showsMath = (atom: Atom): boolean =>
  isSurelyMath(atom) ||
  (!isForeignProse(atom) && !isPunctuation(atom) && hasMathScript(atom)) ||
  (atom.kind === 'word' && atom.sub?.length === 1 && isSlantedLetter(atom.sub[0]));

export const isFunction = (atom: Atom): boolean => atom.kind === 'word' && isFunctionName(atom.text);

/** Letters that may as well be prose. */
export const isWordLike = (atom: Atom): boolean =>
  atom.kind === 'word' ? !isFunction(atom) : atom.run.length > 1 && !atom.latex;

const isPlainWord = (atom: Atom): boolean => isWordLike(atom) && !showsMath(atom);

/** With a capital after the first letter it is a product or a line segment: bE, OF. */
export const isSmallWordText = (text: string): boolean => SMALL_WORDS.test(text) && !/.[A-Z]/.test(text);

export const isSmallWord = (atom: Atom): boolean => isWordLike(atom) && isSmallWordText(atom.run || atom.text);

export const isSlantedLetter = (atom: Atom): boolean => atom.kind === 'letter' && isSlanted(atom);

/** A hyphen or dash of the text, not a minus sign. */
export const isHyphen = ({ text, use, glyphs }: Atom): boolean =>
  text === '-' && use === 'text' && glyphs[0]?.text !== '−';

/** Whether a mark ends a word, an abbreviation or a numbered label, and does not stand between symbols. */
const endsPhrase = (before: Atom, mark: Atom): boolean =>
  (before.kind === 'word' && isPlainWord(before)) ||
  before.text === '.' ||
  (mark.text === '.'
    ? before.kind === 'letter' && before.alphabet === 'upright'
    : mark.text === ':' && before.kind === 'digit');

/** A bracket or a mark of Chinese text, which has room of its own around it. */
export const isFullWidth = ({ glyphs }: Atom): boolean => /[（）［］｛｝，；：．]/.test(glyphs[0]?.text ?? '');

export class Spacing {
  readonly atoms: readonly Atom[];
  /** The gap before each atom. */
  readonly gaps: number[];
  /** The usual gap between two words of prose. */
  private readonly wordSpace: number | undefined;
  /** Whether the line's prose is italic, so that an italic letter says nothing. */
  readonly isItalic: boolean;

  constructor(atoms: readonly Atom[]) {
    const size = largestSize(atoms);
    const isBare = (atom: Atom | undefined): boolean =>
      atom !== undefined && isWordLike(atom) && !atom.sup && !atom.sub;
    this.atoms = atoms;
    this.gaps = atoms.map((atom, k) => (k > 0 ? (atom.x0 - atoms[k - 1].reach) / size : Number.POSITIVE_INFINITY));
    const spaces = this.gaps.filter((gap, k) => gap > TOUCHING && isWordLike(atoms[k]) && isBare(atoms[k - 1]));
    this.wordSpace = spaces.sort((a, b) => a - b)[spaces.length >> 1];
    this.isItalic = atoms.some((atom) => isSlanted(atom) && (atom.kind === 'word' || isSmallWord(atom)));
  }

  /** Whether the atom at `k` is in one formula with the one before it, inside so many of that formula's brackets. */
  continues(k: number, brackets: number): boolean {
    const a = this.atoms[k - 1];
    const b = this.atoms[k];
    const gap = this.gaps[k];
    if (isForeignProse(a) || isForeignProse(b)) return false;
    if (this.isAlignedRelation(k) || this.isAlignedRelation(k - 1)) return true;
    if (gap > WIDEST_SPACE * (a.role === 'large' ? 1.5 : 1)) return false;
    if (brackets === 0 && isPunctuation(a) && isFullWidth(a)) return false;
    if (brackets === 0 && b.role === 'open' && isFullWidth(b))
      return gap < NARROW && (isOperator(a) || isFunction(a) || (this.isVariable(a) && !this.opensRemark(k)));
    if (this.punctuates(k)) return gap < THIN || b.use !== 'text' || brackets > 0;
    if (this.punctuates(k - 1)) return this.goesOnAfterPunctuation(k, brackets);
    if (isOperator(b)) return this.takesOperand(k, k - 1);
    if (isOperator(a)) return this.takesOperand(k - 1, k);
    if (gap < TOUCHING) return !this.isEnding(k) && !(brackets === 0 && this.runsIntoLetter(a, b));
    if (!this.isWordSpace(k)) {
      const words = [a, b].filter((atom) => this.isProseWord(atom));
      return (
        words.length === 0 ||
        (!words.some(isSmallWord) && (this.isApplied(k) || gap < (this.wordSpace ?? 1) - 3 * SAME_SPACE))
      );
    }
    return this.goesOnAfterSpace(k, brackets);
  }

  /** Whether the atom at `k` is punctuation. A colon with room before it is a relation instead. */
  punctuates(k: number): boolean {
    return isPunctuation(this.atoms[k]) && !(this.atoms[k].text === ':' && k > 0 && this.gaps[k] > TOUCHING);
  }

  /** Whether the atom at `k` is a relation in a column of its own, as `eqnarray` and Word's equation arrays set one. */
  private isAlignedRelation(k: number): boolean {
    const { role, use } = this.atoms[k];
    if (role !== 'relation' || k + 1 === this.atoms.length) return false;
    const [before, after] = [this.gaps[k], this.gaps[k + 1]];
    return (
      after > WIDEST_SPACE &&
      after < ALIGNED_SPACE &&
      (use !== 'text' || showsMath(this.atoms[k + 1])) &&
      (k === 0 || Math.abs(before - after) < NARROW) &&
      this.wordSpace === undefined
    );
  }

  private isWordSpace(k: number): boolean {
    return this.gaps[k] > Math.min(THIN, (this.wordSpace ?? 1) - SAME_SPACE);
  }

  private isVariable(atom: Atom): boolean {
    if (!isSlantedLetter(atom)) return false;
    return this.isItalic ? !isWordLike(atom) && !/[aAI]/.test(atom.text) : atom.run.length <= 2 && !isSmallWord(atom);
  }

  private isProseWord(atom: Atom): boolean {
    return isPlainWord(atom) && !this.isVariable(atom);
  }

  /** Whether a word of the sentence was set with no space before or after a variable. */
  private runsIntoLetter(...pair: Atom[]): boolean {
    const isSentenceWord = (atom: Atom): boolean =>
      atom.kind === 'word' && isPlainWord(atom) && !atom.sub && (atom.text.length > 3 || isSmallWord(atom));
    return (
      this.wordSpace !== undefined &&
      pair.some(isSentenceWord) &&
      !pair.some(({ role }) => role === 'open' || role === 'close')
    );
  }

  /** Whether the word at `k` is the name of a function, by the bracket that touches it. */
  private isApplied(k: number): boolean {
    return this.atoms[k + 1]?.role === 'open' && this.gaps[k + 1] < TOUCHING;
  }

  /** Whether prose comes before the bracket at `k` is closed. */
  private opensRemark(k: number): boolean {
    const end = this.atoms.find((atom, at) => at > k && (atom.role === 'close' || isForeignProse(atom)));
    return end?.kind === 'foreign';
  }

  /** Whether the atom at `k` is a slash between two operands. */
  private divides(k: number): boolean {
    const isOperand = (atom: Atom | undefined): boolean =>
      atom !== undefined && atom.text !== '/' && !isForeignProse(atom);
    return this.atoms[k].text === '/' && isOperand(this.atoms[k - 1]) && isOperand(this.atoms[k + 1]);
  }

  /** The ending of "the nth" or "the x's". */
  private isEnding(k: number): boolean {
    const { text, use, kind } = this.atoms[k];
    return (
      use === 'text' && (kind === 'word' ? ORDINAL_ENDING.test(text) : text === '’' && this.atoms[k + 1]?.text === 's')
    );
  }

  private goesOnAfterPunctuation(k: number, brackets: number): boolean {
    const [before, mark, next] = [this.atoms[k - 2], this.atoms[k - 1], this.atoms[k]];
    const isTextMark = mark.use === 'text' && brackets === 0;
    // A label or a sentence ends here, however closely the formula follows.
    if (isTextMark && before?.use === 'text' && endsPhrase(before, mark)) return false;
    if (!this.isWordSpace(k)) return true;
    if (this.isProseWord(next) && next.use === 'text') return false;
    const isByDots = /[…⋯]/.test(next.text + (before?.text ?? ''));
    if (mark.text === '.') return false;
    // The overhang of an italic letter widens a thin space.
    return !isTextMark || isByDots || (this.isVariable(next) && this.gaps[k] < (this.wordSpace ?? 0) - 2 * SAME_SPACE);
  }

  /** Whether the operator at `k` has the same room on both sides, and that is not the room between words. */
  private isEvenlySpaced(k: number): boolean {
    const [before, after] = [this.gaps[k], this.gaps[k + 1]];
    const isLikeWords = (gap: number): boolean => Math.abs(gap - (this.wordSpace ?? -1)) < SAME_SPACE / 2;
    return Math.abs(before - after) < 3 * SAME_SPACE && !isLikeWords(before) && !isLikeWords(after);
  }

  /** Whether the operator at `k` takes the atom at `other`, next to it, as an operand. */
  private takesOperand(k: number, other: number): boolean {
    const { atoms, gaps } = this;
    const [operator, operand, opposite] = [atoms[k], atoms[other], atoms[2 * k - other]];
    const gap = gaps[Math.max(k, other)];
    if (isHyphen(operator)) {
      const [before, after] = [atoms[k - 1], atoms[k + 1]];
      const isUnary =
        before?.role === 'relation' &&
        before.text !== ':' &&
        after !== undefined &&
        (after.kind === 'digit' ||
          after.kind === 'construct' ||
          after.role === 'open' ||
          after.use === 'signs' ||
          this.isVariable(after));
      if (isUnary) return true;
      const joinsSymbols = opposite && opposite.kind !== 'foreign' && !isWordLike(operand) && !isWordLike(opposite);
      const isMinus =
        joinsSymbols &&
        [operand, opposite].every(
          (atom) =>
            this.isVariable(atom) ||
            ((atom.kind === 'sign' || atom.kind === 'construct') &&
              !isPunctuation(atom) &&
              this.wordSpace === undefined),
        );
      return Boolean(joinsSymbols) && Math.max(gaps[k], gaps[k + 1]) < (isMinus ? WIDEST_SPACE : TOUCHING);
    }
    if (this.isProseWord(operand)) {
      if (isSmallWord(operand) && gap > TOUCHING) return false;
      if (operand.use !== 'text') return true;
      if (!opposite) return false;
      if (operand.run && operand.run.length <= 3 && gap < AFTER_FUNCTION) return true;
      if (gap < TOUCHING) return operator.role === 'relation' || showsMath(opposite);
      return this.isEvenlySpaced(k) || this.wordSpace === undefined;
    }
    if (other > k || operand.sub || showsMath(operand) || isOperator(operand) || this.isVariable(operand)) return true;
    // A unary sign after an enumerator or a number begins a formula.
    return !(operator.role === 'binary' && gap > THIN && gap > gaps[k + 1] + UNARY_BIAS);
  }

  /** Between two operands, with as much room as words have. */
  private goesOnAfterSpace(k: number, brackets: number): boolean {
    const pair = [this.atoms[k - 1], this.atoms[k]];
    const [a, b] = pair;
    const gap = this.gaps[k];
    if (b.text === '(' && this.atoms[k + 1]?.text === 'mod') return true;
    if (a.role === 'large' && isSlantedLetter(b) && !isSmallWord(b)) return true;
    if (pair.some((atom) => this.isProseWord(atom)))
      return pair.every((atom) => atom.use !== 'text' && !isSmallWord(atom));
    if (pair.some(isFunction))
      return (
        gap < AFTER_FUNCTION &&
        (brackets > 0 || this.wordSpace === undefined || pair.some((atom) => showsMath(atom) || this.isVariable(atom)))
      );
    if (pair.every((atom) => showsMath(atom) || atom.use !== 'text' || this.isVariable(atom))) return true;
    if (brackets > 0 || a.role === 'open' || a.role === 'large' || b.role === 'close') return true;
    if (a.kind === 'digit' && this.isVariable(b)) return gap < Math.min(NARROW, this.wordSpace ?? 1);
    if (a.role === 'bar' || b.role === 'bar') return true;
    if (this.divides(k - 1) || this.divides(k)) return gap < AFTER_FUNCTION;
    if (pair.some((atom) => isTall(atom) || atom.kind === 'construct'))
      return gap < Math.min(NARROW, pair.some(({ use }) => use === 'math') ? (this.wordSpace ?? 1) : 1);
    return this.isVariable(a) && b.role === 'open' && gap < NARROW && (a.text === 'f' || this.wordSpace === undefined);
  }
}
