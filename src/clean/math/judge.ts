// Whether a stretch of a line is a formula, or text that only has a sign or an italic letter in it.
import { defineDecision } from '../../model/decision.js';
import { isFunctionName } from '../../text/math-signs.js';
import { isUnit } from '../../text/units.js';
import { type Atom, boundsOf, isOperator, isSurelyMath, isTall, printedText, withScripts } from './atom.js';
import { isWordLike } from './spans.js';
import weights from './weights.json' with { type: 'json' };

interface Candidate {
  page: number;
  atoms: readonly Atom[];
  /** The same with their scripts. */
  all: Atom[];
  text: string;
  /** Whether it begins a line, after a formula that ended in an operator. */
  isCarried: boolean;
}

/** A test statistic as journals print it: t(23) = 4.5, p < .05, n = 12. */
const STATISTIC = /^[A-Za-zχ]2?(?:\([\d,.]+\))?[=<>≤≥]-?[\d.,]+%?$/;

const isSlanted = ({ kind, alphabet }: Atom): boolean =>
  kind === 'letter' && (alphabet === 'italic' || alphabet === 'boldItalic');
const isVariable = (atom: Atom): boolean =>
  (isSlanted(atom) && atom.run.length <= 3) || (atom.kind === 'letter' && atom.use === 'signs');
const isMathOperator = (atom: Atom): boolean =>
  isOperator(atom) && (atom.use === 'math' || atom.use === 'companion' || atom.glyphs[0]?.text === '−');
const isOperand = (atom: Atom | undefined): boolean => atom !== undefined && !isOperator(atom);

export const formula = defineDecision({
  id: 'formula',
  ...weights.formula,
  locate: ({ page, atoms, text }: Candidate) => ({ page, box: boundsOf(atoms), text }),
  rejectIf: {
    unitWithGreekLetter: ({ atoms, text }) =>
      atoms.some((atom) => /[μµΩ]/.test(atom.text)) &&
      atoms.some(
        (atom) => /letter|word/.test(atom.kind) && atom.alphabet === 'upright' && /[A-Za-z]/.test(atom.text),
      ) &&
      atoms.every((atom) => !atom.sub && atom.kind !== 'construct') &&
      isUnit(text.replace(/^[-∼≈<>≤≥±\d.,]+/, '')),
    statisticInPlainText: ({ all, text }) =>
      all.every((atom) => atom.use === 'text' || /[χ≤≥]/.test(atom.text)) && STATISTIC.test(text),
    loneSign: ({ all, isCarried }) =>
      all.length === 1 && all[0].kind !== 'letter' && all[0].kind !== 'construct' && !isCarried,
  },
  features: {
    construct: ({ all }) =>
      all.some((atom) => (atom.kind === 'construct' && atom.holdsMath) || atom.role === 'large' || isTall(atom)),
    letterOfMathFont: ({ all }) => all.some((atom) => atom.kind === 'letter' && isSurelyMath(atom)),
    operatorOfMathFont: ({ all }) =>
      all.some(
        (atom) => isMathOperator(atom) || (atom.kind === 'sign' && atom.role !== 'ordinary' && isSurelyMath(atom)),
      ),
    // Nobody who types goes to the Symbol font for these.
    signOfEquationEditor: ({ all }) =>
      all.some((atom) => atom.use === 'signs' && /^[-=+()[\]∈∂′→⊥∠⊂⊆∪∩]$/.test(atom.text)),
    variable: ({ atoms }) => atoms.some(isVariable),
    variableWithScript: ({ atoms }) =>
      atoms.some(
        (atom) => isVariable(atom) && atom.run.length <= 2 && (atom.sub || (atom.sup && atom.run.length <= 1)),
      ),
    functionOfVariable: ({ atoms }) =>
      atoms.some(
        (atom, k) =>
          (isFunctionName(atom.text) && atom.kind === 'word' && k + 1 < atoms.length) ||
          (isSlanted(atom) && !isWordLike(atom) && atoms[k + 1]?.text === '(' && atoms.slice(k + 2).some(isVariable)),
      ),
    statesRelation: ({ atoms }) =>
      atoms.some(
        (atom, k) =>
          atom.role === 'relation' && atom.text !== ':' && isOperand(atoms[k - 1]) && isOperand(atoms[k + 1]),
      ) && atoms.some((atom) => atom.use !== 'text'),
    powerOfNumber: ({ atoms }) =>
      atoms.some(
        (atom, k) =>
          atom.sup !== undefined &&
          atom.kind === 'digit' &&
          (atom.use !== 'text' || (atom.text === '0' && atoms[k - 1]?.text === '1' && atoms[k - 2]?.kind !== 'digit')),
      ),
    standardPowerOfTen: ({ atoms, text }) =>
      /^[∼≈<>]?10-?\d{1,2}$/.test(text) && atoms.some((atom) => atom.sup !== undefined),
    goesOnFromLineBefore: ({ isCarried }) => isCarried,
  },
});

export function isFormula(page: number, atoms: readonly Atom[], isCarried: boolean): boolean {
  return formula.accepts({ page, atoms, all: withScripts(atoms), text: printedText(atoms), isCarried });
}
