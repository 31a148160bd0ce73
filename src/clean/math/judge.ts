// Whether a span of a line is a formula, or text that only has a sign or an italic letter in it.
import { defineDecision } from '../../model/decision.js';
import { isUnit } from '../../text/units.js';
import { type Atom, boundsOf, isOperator, isSurelyMath, isTall, printedText, withScripts } from './atom.js';
import { isFunction, isSlantedLetter, isSmallWord, isWordLike } from './spacing.js';
import weights from './weights.json' with { type: 'json' };

/** What surrounds a span. */
export interface Setting {
  page: number;
  /** Whether it begins a line, after a formula that ended in an operator. */
  isCarried: boolean;
  /** Whether its line is running text, and not a row of a table or the labels of a chart. */
  isInProse: boolean;
  /** Whether other formulas of the page take their variables from a text font, and the line's prose is upright. */
  italicsAreVariables: boolean;
  /** Whether the page's prose is Chinese, which has no italic words of its own. */
  isChinese: boolean;
}

interface Candidate extends Setting {
  atoms: readonly Atom[];
  /** The same with their scripts. */
  all: Atom[];
  text: string;
}

/** A test statistic as journals print it: t(23) = 4.5, p < .05, n = 12. */
const STATISTIC = /^[A-Za-zχ]2?(?:\([\d,.]+\))?[=<>≤≥]-?[\d.,]+%?$/;
const NUMBER_BEFORE_UNIT = /^[-∼≈<>≤≥±\d.,]+/;
/** Signs that come from the Symbol font only when an equation editor set them. */
const EDITOR_SIGN = /^[-=+<>()[\]{}∈∂′⊥∠⊂⊆∪∩]$/;

/** In a bold heading or header, its subscript is bold too. */
const isBoldVariable = ({ alphabet, sub = [], sup = [] }: Atom): boolean =>
  alphabet === 'bold' && [...sub, ...sup].every((atom) => atom.alphabet !== 'bold');

export const isVariable = (atom: Atom): boolean =>
  (isSlantedLetter(atom) && atom.run.length <= 3 && !isSmallWord(atom)) ||
  (atom.kind === 'letter' && (atom.use === 'signs' || /[α-ω]/.test(atom.text) || isBoldVariable(atom)));

const isSignOfMathFont = (atom: Atom): boolean =>
  atom.kind === 'sign' &&
  (isOperator(atom)
    ? isSurelyMath(atom) || atom.use === 'companion' || (atom.use === 'text' && atom.glyphs[0]?.text === '−')
    : atom.role !== 'ordinary' && isSurelyMath(atom));

function isQuantity({ atoms, text }: Candidate): boolean {
  const hasPrefix = atoms.some((atom) => /[μµΩ]/.test(atom.text));
  if (!hasPrefix) return false;
  const hasUprightUnit = atoms.some((atom) => /^[A-Za-z]/.test(atom.text) && !isSlantedLetter(atom));
  const isFlat = atoms.every((atom) => !atom.sub && atom.kind !== 'construct');
  return hasUprightUnit && isFlat && isUnit(text.replace(/^\((.*)\)$/, '$1').replace(NUMBER_BEFORE_UNIT, ''));
}

const appliesFunction = (atom: Atom, k: number, atoms: readonly Atom[]): boolean =>
  isFunction(atom)
    ? k + 1 < atoms.length
    : isVariable(atom) && !isWordLike(atom) && atoms[k + 1]?.text === '(' && atoms.slice(k + 2).some(isVariable);

const hasNoteMark = ({ sup }: Atom): boolean => sup !== undefined && /^[a-f](?:,[a-f])*$/.test(printedText(sup));

const isEditorSign = ({ use, text }: Atom): boolean => use === 'signs' && EDITOR_SIGN.test(text);

const isOperand = (atom: Atom | undefined): boolean => atom !== undefined && !isOperator(atom);

const relates = (atom: Atom, k: number, atoms: readonly Atom[]): boolean =>
  atom.role === 'relation' && atom.text !== ':' && isOperand(atoms[k - 1]) && isOperand(atoms[k + 1]);

const isPowerOfTen = (atom: Atom, k: number, atoms: readonly Atom[]): boolean =>
  atom.sup !== undefined && atom.text === '0' && atoms[k - 1]?.text === '1' && atoms[k - 2]?.kind !== 'digit';

const formula = defineDecision({
  id: 'formula',
  ...weights.formula,
  locate: ({ page, atoms, text }: Candidate) => ({ page, box: boundsOf(atoms), text }),
  rejectIf: {
    quantityWithGreekUnit: isQuantity,
    statisticInPlainText: ({ all, text }) =>
      all.every((atom) => atom.use === 'text' || /[χ≤≥]/.test(atom.text)) && STATISTIC.test(text),
    wordWithNoteMark: ({ atoms }) =>
      atoms.some(hasNoteMark) &&
      atoms.every((atom) => !atom.sub && (atom.use === 'text' || /^[.,±]$/.test(atom.text)) && !isSlantedLetter(atom)),
    loneSign: ({ all, isCarried }) =>
      all.length === 1 && all[0].kind !== 'letter' && all[0].kind !== 'construct' && !isCarried,
  },
  features: {
    construct: ({ all }) =>
      all.some(
        (atom) =>
          (atom.kind === 'construct' && atom.holdsMath) ||
          atom.role === 'large' ||
          (isTall(atom) && atom.glyphs.length > 0),
      ),
    letterOfMathFont: ({ all }) => all.some((atom) => atom.kind === 'letter' && isSurelyMath(atom)),
    signOfMathFont: ({ all }) => all.some(isSignOfMathFont),
    signOfEquationEditor: ({ all }) => all.some(isEditorSign),
    variable: ({ atoms }) => atoms.some(isVariable),
    variableAmongFormulas: ({ atoms, italicsAreVariables, isChinese }) =>
      italicsAreVariables &&
      atoms.some((atom) => isVariable(atom) && atom.alphabet !== 'bold') &&
      atoms.every(
        (atom) => atom.kind !== 'word' && (isChinese || !/[a-z]{2}/.test(atom.run) || atoms.some(isOperator)),
      ),
    variableWithScript: ({ atoms }) =>
      atoms.some((atom) => isVariable(atom) && (atom.sub ? atom.run.length <= 2 : atom.sup && atom.run.length <= 1)),
    // Chinese authors often leave an equation editor's variables upright.
    scriptByEditorSignInChinese: ({ atoms, isChinese }) =>
      isChinese &&
      atoms.some(isEditorSign) &&
      atoms.some(({ kind, role, sub, sup }) => (kind === 'letter' || role === 'close') && (sub || sup) !== undefined),
    appliesFunction: ({ atoms }) => atoms.some(appliesFunction),
    statesRelation: ({ atoms }) =>
      atoms.some(relates) &&
      (atoms.some(isVariable) || atoms.every(({ kind }) => kind !== 'word')) &&
      atoms.some((atom) => isSignOfMathFont(atom) || (isSlantedLetter(atom) && atoms.some(isEditorSign))),
    powerOfTen: ({ atoms, isInProse }) => atoms.some(isPowerOfTen) && (isInProse || atoms.some(isOperator)),
    numbersSetAsMathInProse: ({ atoms, isInProse }) =>
      isInProse &&
      atoms.every((atom) => atom.kind === 'digit' || atom.kind === 'sign') &&
      atoms.some((atom, k) => atom.use === 'math' && isOperator(atom) && (k > 0 || atom.role === 'relation')),
    tupleSetAsMath: ({ atoms }) =>
      atoms[0].role === 'open' && atoms.some((atom) => atom.text === ',' && atom.use === 'math'),
    goesOnFromLineBefore: ({ isCarried }) => isCarried,
  },
});

/**
 * Whether an atom or a script of it can make a feature hold. A line with none has a formula only if
 * one is carried into it.
 */
export const suggestsFormula = (atom: Atom): boolean =>
  atom.use !== 'text' ||
  atom.kind === 'construct' ||
  atom.role === 'large' ||
  atom.sub !== undefined ||
  atom.sup !== undefined ||
  isVariable(atom) ||
  isFunction(atom) ||
  isTall(atom) ||
  isSignOfMathFont(atom);

export function isFormula(atoms: readonly Atom[], setting: Setting): boolean {
  const { page, isCarried, isInProse, italicsAreVariables, isChinese } = setting;
  const all = withScripts(atoms);
  const text = printedText(atoms);
  return formula.accepts({ page, isCarried, isInProse, italicsAreVariables, isChinese, atoms, all, text });
}
