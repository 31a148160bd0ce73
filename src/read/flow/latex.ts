// The characters of an equation as LaTeX.
import { isFunctionName, latexOfFunction, ACCENTS as SIGN_ACCENTS, signOf } from '../../text/math-signs.js';

/** An equation may also name an accent by the sign that it looks like. */
export const ACCENTS = new Map([...SIGN_ACCENTS, ['~', 'tilde'], ['→', 'vec'], ['\u0305', 'overline']]);

export function latexOfText(text: string): string {
  // PowerPoint saves a variable as a mathematical italic letter, which is how LaTeX prints a plain one.
  return text
    .replace(/[\u210e\u{1d434}-\u{1d467}\u{1d6e2}-\u{1d71b}]/gu, (letter) => letter.normalize('NFKC'))
    .replace(/[\u2061-\u2064\u200b]/g, '')
    .replace(/[^a-z\d]/gi, (sign) => {
      const latex = sign === '^' ? '\\wedge' : (signOf(sign)?.latex ?? sign);
      return /[a-z]$/i.test(latex) ? `${latex} ` : latex;
    })
    .replace(/\p{Script=Han}+/gu, '\\text{$&}');
}

/** A function's name as its command; anything else as it is. */
export const latexOfName = (latex: string): string => (isFunctionName(latex) ? `${latexOfFunction(latex)} ` : latex);

/** In braces, unless it is a single sign. */
export const grouped = (latex: string): string => (/^(?:.|\\[a-z]+ ?)$/iu.test(latex) ? latex.trim() : `{${latex}}`);
